"""A sheet in the terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kubik.views.plain import width
from kubik.views.sheet import Bar, Cell, Grid, Sheet, Swatch
from kubik.views.terminal import PAGE_WIDTH, as_text, show, table, text

# Black and white have to stay readable on both dark and light screens.
_STYLES = {"orange": "dark_orange", "brown": "orange4", "black": "grey50", "white": "default"}
_GAP = 3


def colour_style(colour: str) -> str:
    return _STYLES.get(colour, colour)


def cell_text(cell: Cell) -> Text:
    if isinstance(cell, Swatch):
        return text((cell.name, colour_style(cell.colour)))
    return text(*cell.parts()) if isinstance(cell, Bar) else text(cell)


def grid_table(grid: Grid) -> Table:
    shown = table(grid.headers, ([*map(cell_text, row)] for row in grid.rows), grid.align)
    for column in shown.columns:  # Where room is short, words wrap and numbers stay whole.
        column.no_wrap = column.justify == "right"
    return shown


def _stack(grids: Sequence[Grid]) -> RenderableType:
    parts = [part for grid in grids if grid.rows for part in (grid_table(grid), Text())]
    return Group(*parts[:-1])


def show_grids(grids: Sequence[Grid]) -> None:
    show(_stack(grids))


def show_sheet(sheet: Sheet) -> None:
    show(_laid_out(sheet, width()))


def sheet_text(sheet: Sheet) -> str:
    return as_text(_laid_out(sheet, PAGE_WIDTH))


def _width(grids: Sequence[Grid]) -> int:
    def natural(grid: Grid) -> int:
        rows = (grid.headers, *([cell_text(cell) for cell in row] for row in grid.rows))
        return sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True)) - 2

    return max(map(natural, grids))


def _laid_out(sheet: Sheet, columns: int) -> RenderableType:
    """The two sides stand one above the other where they do not fit side by side."""
    body: RenderableType
    if sheet.beside and _width(sheet.main) + _GAP + _width(sheet.beside) <= columns:
        body = sides = Table.grid(padding=(0, _GAP))
        sides.add_row(_stack(sheet.main), _stack(sheet.beside))
    else:
        body = _stack([*sheet.main, *sheet.beside])
    heading = [text((sheet.title, "bold"), f" — {sheet.subtitle}")]
    heading += [text((alarm, "bold red")) for alarm in sheet.alarms]
    facts = table(("", ""), (((label, "bold"), value) for label, value in sheet.facts))
    facts.columns[0].no_wrap = True
    wide = [_stack(sheet.wide), Text()] if sheet.wide else []
    return Group(*heading, Text(), body, Text(), *wide, facts)
