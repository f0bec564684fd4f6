"""A command's help page."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.views.plain import wrap

_NAME_COLUMN = 22


class HelpPage(NamedTuple):
    summary: str
    examples: Sequence[str]
    usage: str
    details: str
    commands: dict[str, list[tuple[str, str]]]
    parameters: dict[str, list[tuple[str, str]]]


def render(page: HelpPage, columns: int) -> str:
    columns = min(columns, 100)
    blocks = [wrap(page.summary, columns)]
    if page.examples:
        blocks.append([_("Examples:"), *(f"  {example}" for example in page.examples)])
    blocks.append([_("Usage: {usage}", usage=page.usage)])
    blocks += [wrap(text, columns) for text in page.details.split("\n") if text]
    commands = [row for rows in page.commands.values() for row in rows]
    for title, rows in page.commands.items():
        blocks.append([title, *_definitions(rows, _margin(commands), columns)])
    for title, rows in page.parameters.items():
        if rows:
            blocks.append([title, *_definitions(rows, _margin(rows), columns)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _margin(rows: list[tuple[str, str]]) -> int:
    return min(max(len(name) for name, _text in rows), _NAME_COLUMN) + 4


def _definitions(rows: list[tuple[str, str]], margin: int, columns: int) -> list[str]:
    lines = []
    for name, meaning in rows:
        wrapped = wrap(meaning, columns - margin) or [""]
        if len(name) + 4 > margin:
            lines.append(f"  {name}")
        else:
            lines.append(f"  {name}".ljust(margin) + wrapped.pop(0))
        lines += [" " * margin + line for line in wrapped]
    return lines
