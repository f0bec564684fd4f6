"""Values as the text of a new TOML file."""

import re
from typing import Any

import tomli_w

from kubik.storage.schema import dump

_LIST = re.compile(r"= \[\n((?:    [^\n\[{][^\n]*,\n)+)\]")
_COLUMNS = 90


def toml_text(value: object, heading: str = "") -> str:
    return "".join(f"# {line}\n" for line in heading.splitlines()) + _document(dump(value), ())


def _document(data: dict[str, Any], path: tuple[str, ...]) -> str:
    """Lists of tables always get `[[…]]` sections, which tomli-w gives only to long ones."""
    plain = {key: value for key, value in data.items() if not _is_section(value)}
    parts = [_LIST.sub(_compact, tomli_w.dumps(plain))]
    for key, value in data.items():
        if _is_section(value):
            name = ".".join(
                tomli_w.dumps({step: 0}).removesuffix(" = 0\n") for step in (*path, key)
            )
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


def _compact(match: re.Match[str]) -> str:
    """A list on as few lines as it fits, where tomli-w gives each value its own."""
    lines = [""]
    for value in (line.strip(" ") for line in match[1].split("\n")[:-1]):
        if lines[-1] and len(lines[-1]) + len(value) > _COLUMNS:
            lines.append("")
        lines[-1] += f" {value}"
    if len(lines) == 1:
        return f"= [{lines[0][1:-1]}]"
    return "= [\n" + "".join(f"   {line}\n" for line in lines) + "]"
