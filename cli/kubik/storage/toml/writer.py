"""Values as the text of a new TOML file. tomli-w spells keys and values; the layout is ours."""

from functools import lru_cache
from typing import Any

import tomli_w

from kubik.storage.toml.schema import dump

_COLUMNS = 90


def toml_text(value: object, heading: str = "") -> str:
    return "".join(f"# {line}\n" for line in heading.splitlines()) + _document(dump(value), ())


def _document(data: dict[str, Any], path: tuple[str, ...]) -> str:
    """Lists of tables always get `[[…]]` sections, which tomli-w gives only to long ones."""
    parts = [
        f"{key_text(k)} = {_value(value)}\n" for k, value in data.items() if not _is_section(value)
    ]
    for key, value in data.items():
        if _is_section(value):
            name = ".".join(map(key_text, (*path, key)))
            if isinstance(value, list):
                parts += [f"\n[[{name}]]\n{_document(each, (*path, key))}" for each in value]
            else:
                only_tables = value and all(map(_is_section, value.values()))
                parts.append(
                    ("" if only_tables else f"\n[{name}]\n") + _document(value, (*path, key))
                )
    return "".join(parts)


def _is_section(value: object) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


@lru_cache(256)
def key_text(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def inline_text(value: object) -> str:
    """On one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_text(key)} = {inline_text(each)}" for key, each in value.items())
        return f"{{{pairs}}}"
    return f"[{', '.join(map(inline_text, value))}]" if isinstance(value, list) else _value(value)


def _value(value: object) -> str:
    """A list stands on as few lines as it fits, where tomli-w gives each value its own."""
    if type(value) is int:
        return str(value)
    if not isinstance(value, list):
        return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")
    lines = [""]
    for text in map(_value, value):
        if lines[-1] and len(lines[-1]) + len(text) >= _COLUMNS:
            lines.append("")
        lines[-1] += f" {text},"
    if len(lines) == 1:
        return f"[{lines[0][1:-1]}]"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
