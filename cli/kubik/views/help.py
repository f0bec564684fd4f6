"""A command's help page."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.i18n import _
from kubik.views.plain import wrap

_NAME_COLUMN = 22


class HelpPage(NamedTuple):
    summary: str
    examples: Sequence[str]
    usage: str
    details: str
    sections: dict[str, list[tuple[str, str]]]


def render(page: HelpPage, columns: int) -> str:
    columns = min(columns, 100)
    blocks = [wrap(page.summary, columns)]
    if page.examples:
        blocks.append([_("Examples:"), *(f"  {example}" for example in page.examples)])
    blocks.append([_("Usage: {usage}", usage=page.usage)])
    blocks += [wrap(text, columns) for text in page.details.split("\n") if text]
    for title, rows in page.sections.items():
        if rows:
            blocks.append([title, *_definitions(rows, columns)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _definitions(rows: list[tuple[str, str]], columns: int) -> list[str]:
    margin = min(max(len(name) for name, _text in rows), _NAME_COLUMN) + 4
    lines = []
    for name, meaning in rows:
        wrapped = wrap(meaning, columns - margin) or [""]
        if len(name) + 4 > margin:
            lines.append(f"  {name}")
        else:
            lines.append(f"  {name}".ljust(margin) + wrapped.pop(0))
        lines += [" " * margin + line for line in wrapped]
    return lines
