"""Formats values as a new TOML file. tomli-w spells keys and values; the layout is ours."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import tomli_w

from kubik.storage.toml.dumping import dump

_LIST_COLUMNS = 90


def format_toml(value: object, heading: str = "") -> str:
    """Returns the text of a whole file, with the lines of `heading` as comments at its top."""
    comments = "".join(f"# {line}\n" for line in heading.splitlines())
    return comments + _format_table(dump(value), ())


def _format_table(table: dict[str, Any], path: tuple[str, ...]) -> str:
    """Returns a table's pairs, and below them its sections."""
    pairs = []
    sections = []
    for key, value in table.items():
        if _is_section(value):
            sections.append(_format_sections(value, (*path, key)))
        else:
            pairs.append(f"{format_key(key)} = {_format_value(value)}\n")
    return "".join(pairs + sections)


def _format_sections(value: dict[str, Any] | list[Any], path: tuple[str, ...]) -> str:
    """Returns a table with its header, or a list of tables with a header for each.

    tomli-w would give `[[…]]` sections only to long lists.
    """
    name = format_key_path(path)
    if isinstance(value, list):
        return "".join(f"\n[[{name}]]\n{_format_table(table, path)}" for table in value)
    if value and all(_is_section(inner) for inner in value.values()):
        return _format_table(value, path)  # Its own header would have nothing under it.
    return f"\n[{name}]\n{_format_table(value, path)}"


def _is_section(value: object) -> bool:
    if isinstance(value, list) and value:
        return isinstance(value[0], dict)
    return isinstance(value, dict)


@lru_cache(256)
def format_key(key: str) -> str:
    """Returns a key, in quotes if TOML needs them."""
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def format_key_path(keys: Iterable[str]) -> str:
    return ".".join(format_key(key) for key in keys)


def format_inline(value: object) -> str:
    """Returns a value on one line."""
    if isinstance(value, dict):
        pairs = [f"{format_key(key)} = {format_inline(inner)}" for key, inner in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(format_inline(element) for element in value) + "]"
    return _format_value(value)


def _format_value(value: object) -> str:
    if type(value) is int:  # A record holds thousands of dice, and tomli-w is slow.
        return str(value)
    if isinstance(value, list):
        return _format_list(value)
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


def _format_list(elements: list[Any]) -> str:
    """Returns a list on as few lines as it fits, where tomli-w gives each value its own."""
    texts = [_format_value(element) for element in elements]
    lines = [""]
    for text in texts:
        if lines[-1] and len(lines[-1]) + len(text) >= _LIST_COLUMNS:
            lines.append("")
        lines[-1] += f" {text},"
    if len(lines) == 1:
        return "[" + ", ".join(texts) + "]"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
