"""Cutting a line of the prompt into words, and telling a roll by its first word."""

import re

_QUOTED = re.compile('"[^"]*"|«[^»]*»|“[^”]*”|„[^“”]*[“”]')
# Single quotes count only around a whole word, since either may be an apostrophe.
_SINGLE_QUOTED = "'[^']*'|‘[^‘]*?’"
_WORD = re.compile(rf"(?:{_SINGLE_QUOTED})(?!\S)|(?:{_QUOTED.pattern}|\S)+")
_DICE = re.compile(
    r"[-+−(0-9*×/]*(?:[dкд](?:[0-9%]|f\b)|(?:el|stat)\b|[{(]|(?:floor|ceil|round|abs)\()",
    re.IGNORECASE,
)


def split_line(line: str) -> list[str]:
    """Returns a line's words. Quotes keep words together; a backslash or an apostrophe is text."""
    return [_strip_quotes(word) for word in _WORD.findall(line)]


def cut_first_word(line: str) -> tuple[str, str]:
    """Returns a line's first word, as `split_line` has it, and the rest as it was typed."""
    first = _WORD.search(line)
    if not first:
        return "", ""
    return _strip_quotes(first.group()), line[first.end() :].strip()


def _strip_quotes(word: str) -> str:
    if len(word) > 1 and word[0] + word[-1] in ("''", "‘’"):
        return word[1:-1]
    return _QUOTED.sub(lambda quoted: quoted.group()[1:-1], word)


def is_dice(word: str) -> bool:
    return bool(_DICE.match(word))
