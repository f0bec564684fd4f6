"""What the lines of `person` and `quest` have alike: a name, and words that correct its entry."""

import re
from collections.abc import Sequence

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.prompt.short_forms import ShortForm, find_key
from kubik.prompt.splitting import cut_first_word, split_line

_OPENING_QUOTES = ('"', "«", "“", "„", "'", "‘")
_WORDS_BEFORE_NEW_NAME = ("to", "в")


def cut_quoted_name(line: str) -> tuple[str, str]:
    """Returns the name in quotes that the line begins with, if it does, and the rest of it."""
    name, rest = cut_first_word(line)
    if not line.startswith(_OPENING_QUOTES) or name.startswith(_OPENING_QUOTES):
        return "", line
    return name, rest


def cut_real_flags(line: str, flags: Sequence[str]) -> tuple[str, list[str]]:
    """Returns the line up to the first of the command's own flags, and its words from there on."""
    first = re.search(rf"(?<!\S)(?:{'|'.join(flags)})(?![^\s=])", line)
    if not first:
        return line, []
    return line[: first.start()].strip(), split_line(line[first.start() :])


def read_correction(text: str, form: ShortForm) -> list[str]:
    """Returns the flag that the text stands for, if it forgets, renames or erases."""
    word, rest = cut_first_word(text)
    flag = find_key(form.flags, word)
    if flag == "--forget" and not rest:
        return [flag]
    if flag == "--erase=":
        return [flag + (_unquote(rest) or "last")]
    if flag == "--rename=":
        preposition, name = cut_first_word(rest)
        if preposition not in _WORDS_BEFORE_NEW_NAME or not name:
            name = rest
        if not name:
            raise UsageError(_("The new name is missing."))
        return [flag + _unquote(name)]
    return []


def _unquote(text: str) -> str:
    quoted, rest = cut_quoted_name(text)
    return text if rest else quoted


def join_command(arguments: Sequence[str], flags: Sequence[str]) -> list[str]:
    """Returns a command's words, in which no argument can be taken for a flag."""
    arguments = [word for word in arguments if word]
    if any(word.startswith("-") for word in arguments):
        return [*flags, "--", *arguments]
    return [*arguments, *flags]
