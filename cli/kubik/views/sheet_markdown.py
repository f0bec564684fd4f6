"""A sheet as Markdown, padded so that it also reads well where tables are not rendered."""

import re

from kubik.views.plain import clean
from kubik.views.sheet import Grid, Sheet

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def _escaped(value: object) -> str:
    # An ampersand before a space starts no entity.
    special = r"[\\`*_\[\]|~#<>]|&(?! )"
    return re.sub(
        special, lambda match: _ENTITIES.get(match[0], "\\" + match[0]), clean(str(value))
    )


def _table(grid: Grid) -> str:
    rows = [[_escaped(cell) for cell in row] for row in (grid.headers, *grid.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    columns = list(zip(grid.align, widths, strict=True))
    rows.insert(1, ["-" * (width - 1) + (":" if side == ">" else "-") for side, width in columns])
    return "\n".join(
        "| "
        + " | ".join(
            f"{cell:{side}{width}}" for cell, (side, width) in zip(row, columns, strict=True)
        )
        + " |"
        for row in rows
    )


def markdown(sheet: Sheet) -> str:
    blocks = [f"# {_escaped(sheet.title)}", _escaped(sheet.subtitle)]
    blocks += [f"**{_escaped(alarm)}**" for alarm in sheet.alarms]
    blocks += [_table(grid) for grid in (*sheet.main, *sheet.beside, *sheet.wide) if grid.rows]
    blocks.append(
        "\n".join(f"- **{_escaped(label)}:** {_escaped(value)}" for label, value in sheet.facts)
    )
    return "\n\n".join(filter(None, blocks)) + "\n"
