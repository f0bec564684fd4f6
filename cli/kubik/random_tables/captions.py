"""Which line of text is the caption of the table beside it."""

import re

from kubik.markdown.inline import plain_text
from kubik.random_tables import keywords
from kubik.random_tables.die import STATED_DIE
from kubik.random_tables.naming import TABLE_LABEL, clean_title

_CALLOUT = re.compile(r"\[![\w|-]+\][+-]?\s*")
_EMPHASIZED = re.compile(r"(\*{1,3}|_{1,3})[^*_]+\1:?(?: \([^()]*\):?)?")
_LONGEST_LINE = 160
_MOST_WORDS = 8
_MOST_WORDS_BEFORE_COLON = 4


def read_caption(line: str) -> str:
    """Returns the line as plain text if it reads like a title, and else an empty text."""
    callout = _CALLOUT.match(line)
    if callout:
        return plain_text(line[callout.end() :])
    if len(line) > _LONGEST_LINE:
        return ""
    text = plain_text(line)
    if TABLE_LABEL.match(text) or STATED_DIE.match(text) or _EMPHASIZED.fullmatch(line):
        return text
    if not clean_title(text):
        return text if STATED_DIE.search(text) else ""
    if text.endswith((".", "!", ",", ";")) or ": " in text or text.startswith("#"):
        return ""
    words = len(clean_title(text).split())
    if words > (_MOST_WORDS_BEFORE_COLON if text.endswith(":") else _MOST_WORDS):
        return ""
    return "" if keywords.INSTRUCTION.search(clean_title(text)) else text


def read_caption_below(line: str) -> str:
    """Returns a caption that may stand under its table, which is one labelled `Table:`."""
    text = plain_text(line[:_LONGEST_LINE])
    return text if TABLE_LABEL.match(text) else ""
