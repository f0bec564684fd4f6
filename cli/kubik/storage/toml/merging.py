"""Gives a TOML text the values of another, one edit at a time, so that its comments stay."""

import re
import tomllib
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from kubik.core.errors import KubikError
from kubik.storage.toml.editing import Remarks, TomlText, Verbatim
from kubik.storage.toml.list_changes import list_changes
from kubik.storage.toml.outline import KeyPath
from kubik.storage.toml.patterns import STRING_OR_COMMENT
from kubik.storage.toml.syntax import parse_toml
from kubik.storage.toml.writer import format_inline

_BLANK_OR_COMMENT_LINES = re.compile(r"(?:[ \t]*(?:#.*)?\n)*")


def merge_values(old: str, fresh: str) -> str:
    """Returns a text with the values of `fresh` and all the comments of `old`.

    A comment stays by its value while that is there. The comments at the top of `fresh` give way.
    """
    heading, body = _split_heading(old)
    _fresh_heading, fresh_body = _split_heading(fresh)
    if not _find_comments(body):
        # Editing takes many times as long, and here it has nothing to save.
        return heading + fresh_body
    content = _edit_values(old, tomllib.loads(fresh_body))
    if content is None:
        content = heading + fresh_body
    lost = Counter(_find_comments(old)) - Counter(_find_comments(content))
    return content + "".join(f"{comment}\n" for comment in lost.elements())


def _split_heading(content: str) -> tuple[str, str]:
    """Returns the comments and blank lines at the top, and the rest."""
    heading = _BLANK_OR_COMMENT_LINES.match(content)
    end = heading.end() if heading else 0
    return content[:end], content[end:]


def _find_comments(content: str) -> list[str]:
    return [match[0] for match in STRING_OR_COMMENT.finditer(content) if match["comment"]]


def _edit_values(content: str, wanted: dict[str, Any]) -> str | None:
    """Returns the text with the `wanted` values, or None if it cannot be made to read as them."""
    with suppress(KubikError, LookupError, ValueError):
        text = TomlText(content)
        if not text.outline.root.last_piece:
            # A script may begin with a section, and the editor puts a key only after another.
            text = TomlText(f"format = {wanted['format']}\n\n{content}")
        _edit_table(text, (), parse_toml(text.content, ""), wanted)
        if parse_toml(text.content, "") == wanted:
            return text.content
    return None


def _edit_table(text: TomlText, path: KeyPath, old: dict[str, Any], new: dict[str, Any]) -> None:
    for key in old:
        if key not in new:
            text.remove((*path, key))
    for key, value in new.items():
        _edit_value(text, (*path, key), old.get(key), value)


def _edit_value(text: TomlText, path: KeyPath, old: Any, new: Any) -> None:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        _edit_table(text, path, old, new)
    elif isinstance(old, list) and isinstance(new, list):
        _edit_list(text, path, old, new)
    else:
        text.put(path, new)


class _Element(NamedTuple):
    """An element of a list, with the `name` by which it is known again after it has changed."""

    name: str
    value: Any


def _name_elements(values: list[Any]) -> list[_Element]:
    elements = []
    for value in values:
        name = value.get("name") if isinstance(value, dict) else value
        elements.append(_Element(str(name), value))
    return elements


def _edit_list(text: TomlText, path: KeyPath, old: list[Any], new: list[Any]) -> None:
    if len(old) == len(new):
        for at, (before, after) in enumerate(zip(old, new, strict=True)):
            _edit_value(text, (*path, at), before, after)
    elif not any(isinstance(value, dict) for value in (*old, *new)):
        _edit_plain_list(text, path, old, new)
    else:
        for change in list_changes(_name_elements(old), _name_elements(new)):
            at = change.start
            if change.replacement is None:
                _remove_element(text, path, at)
            elif change.start == change.stop:
                text.insert(path, at, change.replacement.value)
            else:
                _edit_value(text, (*path, at), old[at], change.replacement.value)


def _edit_plain_list(text: TomlText, path: KeyPath, old: list[Any], new: list[Any]) -> None:
    """Makes one edit and not one for each value, since a fight may add thousands of dice."""
    if new[: len(old)] == old:
        added = ", ".join(format_inline(value) for value in new[len(old) :])
        text.insert(path, len(old), Verbatim(added))
    else:
        text.put(path, new)


def _remove_element(text: TomlText, path: KeyPath, at: int) -> None:
    """Removes an element, and puts above its list the comments that the editor takes with it."""
    remarks = text.read_remarks((*path, at), known={})
    text.remove((*path, at))
    comments = [*remarks.above, *remarks.beside.values()]
    text.add_remarks(path, Remarks(above=comments, beside={}, keys={}), spellings={})
