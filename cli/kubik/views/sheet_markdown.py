"""A sheet as Markdown, padded so that it also reads well where tables are not rendered."""

import re

from kubik.views.plain import strip_controls
from kubik.views.sheet import Grid, Sheet

# An ampersand before a space starts no entity.
_SPECIAL_SIGNS = r"[\\`*_\[\]|~#<>]|&(?! )"
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_NARROWEST_COLUMN = 3


def _escape_markdown(value: object) -> str:
    text = strip_controls(str(value))
    return re.sub(_SPECIAL_SIGNS, lambda match: _ENTITIES.get(match[0], "\\" + match[0]), text)


def _format_row(cells: list[str], align: str, widths: list[int]) -> str:
    columns = zip(cells, align, widths, strict=True)
    padded = [f"{cell:{side}{width}}" for cell, side, width in columns]
    return "| " + " | ".join(padded) + " |"


def _format_grid(grid: Grid) -> str:
    headers = [_escape_markdown(header) for header in grid.headers]
    rows = [[_escape_markdown(cell) for cell in row] for row in grid.rows]
    columns = zip(headers, *rows, strict=True)
    widths = [max(_NARROWEST_COLUMN, *map(len, column)) for column in columns]
    ruler = []
    for side, width in zip(grid.align, widths, strict=True):
        last_sign = ":" if side == ">" else "-"
        ruler.append(last_sign.rjust(width, "-"))
    return "\n".join(_format_row(row, grid.align, widths) for row in (headers, ruler, *rows))


def format_markdown(sheet: Sheet) -> str:
    blocks = [f"# {_escape_markdown(sheet.title)}", _escape_markdown(sheet.subtitle)]
    blocks += [f"**{_escape_markdown(alarm)}**" for alarm in sheet.alarms]
    for band in sheet.bands:
        blocks += [_format_grid(grid) for grid in band.grids if grid.rows]
    facts = [
        f"- **{_escape_markdown(label)}:** {_escape_markdown(value)}"
        for label, value in sheet.facts
    ]
    blocks.append("\n".join(facts))
    blocks += [_format_grid(grid) for grid in sheet.arithmetic]
    return "\n\n".join(filter(None, blocks)) + "\n"
