"""Parses TOML, and refuses a file that is too deep to read or is of a newer format."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from kubik.core.errors import KubikError
from kubik.core.fields import FORMAT
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.storage.toml.synonyms import KEYS

_DEEPEST_NESTING = 50
# Python's parser needs quadratic time for a long dotted key, so such a key is looked for first.
_TOO_MANY_DOTS = 500
_START_OF_KEY = r"(?:^|[{,])[ \t\[]*+"
_STEP_OF_KEY = r"""(?:[\w \t-]|"[^"\n]*+"|'[^'\n]*+')++"""
_LONG_DOTTED_KEY = re.compile(
    rf"{_START_OF_KEY}(?:{_STEP_OF_KEY}\.){{{_TOO_MANY_DOTS}}}", re.MULTILINE
)
_DIGITS_AMONG_SPACES = r"\s*[0-9]{1,30}\s*"


def parse_toml(content: str, file: str) -> dict[str, Any]:
    """Returns the values of a text. Whatever is wrong with it is a `KubikError` about `file`."""
    too_deep = KubikError(_("Tables or lists are nested too deeply."), file=file)
    if _LONG_DOTTED_KEY.search(content):
        raise too_deep
    try:
        data = _parse_or_repair(content, file)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise KubikError(_("A number is too long."), file=file) from None
    if _is_nested_too_deeply(data):
        raise too_deep
    _refuse_newer_format(data, file)
    return data


def is_plain_toml(content: str) -> bool:
    """Whether Python's parser reads the text as it is, with no repairs."""
    try:
        tomllib.loads(content)
    except tomllib.TOMLDecodeError:
        return False
    return True


def find_entry(data: dict[str, Any], name: str) -> Any:
    """Returns the value under this key in any of its spellings, or None."""
    spellings = (fold_name(name), *KEYS.get(name, ()))
    for key, value in data.items():
        if fold_name(key) in spellings:
            return value
    return None


def _parse_or_repair(content: str, file: str) -> dict[str, Any]:
    """Parses a text, and if that fails, undoes what a chat or a newer editor has done to it."""
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(content)
    from kubik.storage.toml.pasted import flatten_inline_tables, undo_chat_changes

    content = undo_chat_changes(content)
    flat = flatten_inline_tables(content)
    # If a brace is never closed, the lines after it have been joined, and tell nothing.
    if flat.count("\n") == content.count("\n"):
        content = flat
    try:
        return tomllib.loads(content)
    except tomllib.TOMLDecodeError as error:
        from kubik.storage.toml.syntax_errors import explain_syntax_error

        raise explain_syntax_error(str(error), content, file) from None


def _is_nested_too_deeply(value: dict[str, Any] | list[Any], depth: int = 0) -> bool:
    if depth == _DEEPEST_NESTING:
        return True
    children = value.values() if isinstance(value, dict) else value
    for child in children:
        if isinstance(child, dict | list) and _is_nested_too_deeply(child, depth + 1):
            return True
    return False


def _refuse_newer_format(data: dict[str, Any], file: str) -> None:
    version = find_entry(data, "format")
    if isinstance(version, str) and re.fullmatch(_DIGITS_AMONG_SPACES, version):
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
