"""Explains what TOML forbids, from the parser's report and the line that it points to."""

import re
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.storage.toml.patterns import BASIC_STRING, LITERAL_STRING

_LONGEST_LINE = 2000
_LONGEST_KEY_SHOWN = 60

# What Python's parser says.
_REPORTED_PLACE = re.compile(r" \(at (?:line (?P<line>\d+), column \d+|end of document)\)")
_REPORTED_REPEAT = re.compile("overwrite|twice|redefine|Duplicate|immutable")
_REPORTED_ESCAPE = re.compile("Unescaped|hex value|Unicode scalar")

# What a person may have written.
_STRING_OR_REMARK = re.compile(rf"(?P<string>{BASIC_STRING}|{LITERAL_STRING})|#.*")
_COMMENT_OF_ANOTHER_LANGUAGE = re.compile(r"(^|\s)(//|;|--)")
_TYPOGRAPHIC_QUOTE = re.compile("[“”„«»‘’]")
_ODD_SPACE = r"[^\S \t]"
_CONTROL_OR_ZERO_WIDTH = r"[\0-\x08\x0e-\x1f\x7f\u200b-\u200f\ufeff]"
_INVISIBLE_CHARACTER = re.compile(f"{_ODD_SPACE}|{_CONTROL_OR_ZERO_WIDTH}")
_LETTER_BEYOND_ASCII = r"[^\W\0-\x7f]"
_FOREIGN_KEY = rf"(?P<key>[\w -]*{_LETTER_BEYOND_ASCII}[\w -]*)"
_FOREIGN_KEY_IN_BRACES = rf"[{{,]\s*{_FOREIGN_KEY}="
_DIGITS_WITH_SEPARATORS = r"[-+−]?[0-9][0-9 ,.]*"
_DIGITS_AFTER_DASH = r"[−–][0-9]+"
_MISWRITTEN_NUMBER = re.compile(f"{_DIGITS_WITH_SEPARATORS}|{_DIGITS_AFTER_DASH}")
_FEW_PLAIN_WORDS = re.compile(r"[\w .+-]{1,60}")


class _Diagnosis(NamedTuple):
    cause: str
    fix: str = ""


class _FaultyLine:
    """A line in parts. `bare`, `key` and `value` have no comment, and their strings are emptied."""

    def __init__(self, text: str) -> None:
        self.written_key = text.partition("=")[0].strip()
        self.bare = _STRING_OR_REMARK.sub(_empty_string_or_remark, text[:_LONGEST_LINE])
        key, equals_sign, value = self.bare.partition("=")
        self.key = key.strip()
        self.value = value.strip()
        self.has_equals_sign = bool(equals_sign)
        self.is_header = self.key.startswith("[")


def _empty_string_or_remark(match: re.Match[str]) -> str:
    return '""' if match["string"] else ""


def explain_syntax_error(report: str, content: str, file: str) -> KubikError:
    """Returns an error with the line, the likeliest cause and its fix, for a parser's `report`."""
    lines = content.rstrip("\n").split("\n")
    number = len(lines)
    place = _REPORTED_PLACE.search(report)
    if place and place["line"]:
        number = min(int(place["line"]), number)
    line = _FaultyLine(lines[number - 1])
    diagnosis = (
        _diagnose_repeat(report, line)
        or _diagnose_signs(line)
        or _diagnose_key(report, line)
        or _diagnose_value(report, line)
        or _diagnose_brackets(report)
    )
    return KubikError(diagnosis.cause, fix=diagnosis.fix, file=file, line=number)


def _diagnose_repeat(report: str, line: _FaultyLine) -> _Diagnosis | None:
    if not _REPORTED_REPEAT.search(report):
        return None
    key = line.written_key[:_LONGEST_KEY_SHOWN]
    return _Diagnosis(_("{key} is given twice.", key=key), _("Remove one of the two."))


def _diagnose_signs(line: _FaultyLine) -> _Diagnosis | None:
    if _COMMENT_OF_ANOTHER_LANGUAGE.search(line.bare):
        return _Diagnosis(_("A comment begins with #."))
    if _TYPOGRAPHIC_QUOTE.search(line.bare):
        return _Diagnosis(
            _("Typographic quotes do not count as quotes."), _('Use straight ones: "…".')
        )
    invisible = _INVISIBLE_CHARACTER.search(line.bare)
    if invisible:
        return _Diagnosis(
            _("The line has an invisible character, U+{code}.", code=f"{ord(invisible[0]):04X}"),
            _("Type the line again, with ordinary spaces."),
        )
    return None


def _diagnose_key(report: str, line: _FaultyLine) -> _Diagnosis | None:
    has_key = line.has_equals_sign or line.is_header
    foreign = re.search(_FOREIGN_KEY, line.key) if has_key else None
    if not foreign:
        foreign = re.search(_FOREIGN_KEY_IN_BRACES, line.value)
    if foreign:
        return _Diagnosis(
            _("TOML allows a key in other letters than Latin only in quotes."),
            _("Write it like this: {example}", example=f'"{foreign["key"].strip()}"'),
        )
    if not has_key and "'='" in report:
        return _Diagnosis(_("A key needs = and a value."), _('Write it like this: name = "Kenji"'))
    return None


def _diagnose_value(report: str, line: _FaultyLine) -> _Diagnosis | None:
    if _REPORTED_ESCAPE.search(report):
        return _Diagnosis(
            _("A backslash inside double quotes is an escape."), _("Use / or single quotes.")
        )
    if '"' in line.bare.replace('""', "") or "'" in line.bare:
        return _Diagnosis(_("A quote is never closed."), _("Close it on the same line."))
    if _MISWRITTEN_NUMBER.fullmatch(line.value):
        return _Diagnosis(_("This is not how TOML writes a number."), _("Write 1200, -3 or 1.25."))
    if line.has_equals_sign and not line.value:
        return _Diagnosis(
            _("A key needs = and a value."), _("Give it a value, or remove the line.")
        )
    if fold_name(line.value) in ("true", "false"):
        return _Diagnosis(_("true and false are written in small letters."))
    if "Invalid value" in report or (line.value[:1].isalnum() and "Expected newline" in report):
        example = 'moves = ["charge"]'
        if _FEW_PLAIN_WORDS.fullmatch(line.value):
            example = f'{line.written_key} = "{line.value}"'
        return _Diagnosis(
            _("Text must stand in quotes."), _("Write it like this: {example}", example=example)
        )
    return None


def _diagnose_brackets(report: str) -> _Diagnosis:
    if "Unclosed" in report:
        return _Diagnosis(
            _("A list or a table is not closed, or lacks a comma."), _("Look above this line too.")
        )
    return _Diagnosis(
        _("This line is not valid TOML."), _("Check its brackets, commas and quotes.")
    )
