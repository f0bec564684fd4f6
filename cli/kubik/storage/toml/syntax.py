"""Reading TOML, and explaining what it forbids."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from kubik.core.errors import KubikError
from kubik.core.fields import FORMAT
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.storage.toml.synonyms import KEYS

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']*')|#.*""")
# Python's parser needs quadratic time for a long dotted key.
_DEEP_KEY = re.compile(r"(?m)(?:^|[{,])[ \t\[]*+(?:(?:[\w \t-]|\"[^\"\n]*+\"|'[^'\n]*+')++\.){500}")
_DEPTH = 50


def parse_toml(content: str, file: str) -> dict[str, Any]:
    too_deep = KubikError(_("Tables or lists are nested too deeply."), file=file)
    if _DEEP_KEY.search(content):
        raise too_deep
    try:
        data = _loaded(content, file)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise KubikError(_("A number is too long."), file=file) from None
    level: list[Any] = [data]
    for _depth in range(_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise too_deep
    refuse_newer(data, file)
    return data


def is_plain_toml(content: str) -> bool:
    try:
        tomllib.loads(content)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _loaded(content: str, file: str) -> dict[str, Any]:
    """What a chat or a newer editor does to a file is undone, if it does not read as it is."""
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(content)
    from kubik.storage.toml.pasted import flattened, mended

    content = mended(content)
    flat = flattened(content)
    # If a brace is never closed, the lines after it have been joined, and tell nothing.
    content = flat if flat.count("\n") == content.count("\n") else content
    try:
        return tomllib.loads(content)
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), content, file) from None


def entry(data: dict[str, Any], name: str) -> Any:
    """The value under this key, in any of its spellings."""
    spellings = (name, *KEYS.get(name, ()))
    return next((value for key, value in data.items() if fold(key) in spellings), None)


def refuse_newer(data: dict[str, Any], file: str) -> None:
    version = entry(data, "format")
    if isinstance(version, str) and re.fullmatch(r"\s*[0-9]{1,30}\s*", version):
        version = int(version)
    if isinstance(version, int | float) and version > FORMAT:
        raise KubikError(
            _(
                "The file is in a newer format than {known}, the one this kubik reads.",
                known=FORMAT,
            ),
            fix=_("Upgrade kubik. The file was not touched."),
            file=file,
            key="format",
        )


def _explained(report: str, content: str, file: str) -> KubikError:
    lines = content.rstrip("\n").split("\n")
    place = _PLACE.search(report)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    cause, fix = _diagnosis(report, lines[number - 1])
    return KubikError(cause, fix=fix, file=file, line=number)


def _diagnosis(report: str, line: str) -> tuple[str, str]:
    bare = _QUOTED.sub(lambda match: '""' if match[1] else "", line[:2000])
    key, equals, value = (part.strip() for part in bare.partition("="))
    if re.search("overwrite|twice|redefine|Duplicate|immutable", report):
        repeated = line.partition("=")[0].strip()[:60]
        return _("{key} is given twice.", key=repeated), _("Remove one of the two.")
    if re.search(r"(^|\s)(//|;|--)", bare):
        return _("A comment begins with #."), ""
    if re.search("[“”„«»‘’]", bare):
        return _("Typographic quotes do not count as quotes."), _('Use straight ones: "…".')
    if invisible := re.search(r"[^\S \t]|[\0-\x08\x0e-\x1f\x7f\u200b-\u200f\ufeff]", bare):
        cause = _("The line has an invisible character, U+{code}.", code=f"{ord(invisible[0]):04X}")
        return cause, _("Type the line again, with ordinary spaces.")
    if (equals or key.startswith("[")) and (word := re.search(r"[\w -]*[^\W\0-\x7f][\w -]*", key)):
        return _unquoted_key(word[0])
    if word := re.search(r"[{,]\s*([\w -]*[^\W\0-\x7f][\w -]*)=", value):
        return _unquoted_key(word[1])
    if not equals and not key.startswith("[") and "'='" in report:
        return _("A key needs = and a value."), _('Write it like this: name = "Kenji"')
    if re.search(r"Unescaped|hex value|Unicode scalar", report):
        return _("A backslash inside double quotes is an escape."), _("Use / or single quotes.")
    if bare.replace('""', "").count('"') or bare.count("'"):
        return _("A quote is never closed."), _("Close it on the same line.")
    if re.fullmatch(r"[-+−]?[0-9][0-9 ,.]*|[−–][0-9]+", value):
        return _("This is not how TOML writes a number."), _("Write 1200, -3 or 1.25.")
    if equals and not value:
        return _("A key needs = and a value."), _("Give it a value, or remove the line.")
    if fold(value) in ("true", "false"):
        return _("true and false are written in small letters."), ""
    simple = equals and re.fullmatch(r"[\w .+-]{1,60}", value)
    quoted = f'{line.partition("=")[0].strip()} = "{value}"' if simple else 'moves = ["charge"]'
    if "Invalid value" in report or (value[:1].isalnum() and "Expected newline" in report):
        return _("Text must stand in quotes."), _("Write it like this: {example}", example=quoted)
    if "Unclosed" in report:
        return _("A list or a table is not closed, or lacks a comma."), _(
            "Look above this line too."
        )
    return _("This line is not valid TOML."), _("Check its brackets, commas and quotes.")


def _unquoted_key(word: str) -> tuple[str, str]:
    return (
        _("TOML allows a key in other letters than Latin only in quotes."),
        _("Write it like this: {example}", example=f'"{word.strip()}"'),
    )
