"""A sheet in the terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kubik.views.plain import terminal_width
from kubik.views.sheet import Bar, Cell, Grid, Sheet, SheetBand, Swatch
from kubik.views.terminal import PAGE_WIDTH, format_page, make_table, make_text, show_blocks

# Black and white have to stay readable on both dark and light screens.
_STYLES = {"orange": "dark_orange", "brown": "orange4", "black": "grey50", "white": "default"}
_GAP_BETWEEN_SIDES = 3
_GAP_BETWEEN_COLUMNS = 2


def colour_style(colour: str) -> str:
    """Returns rich's style for a maneuver's colour."""
    return _STYLES.get(colour, colour)


def make_cell(cell: Cell) -> Text:
    if isinstance(cell, Swatch):
        return make_text((cell.name, colour_style(cell.colour)))
    if isinstance(cell, Bar):
        return make_text(*cell.parts())
    return make_text(cell)


def _make_rows(grid: Grid) -> list[list[Text]]:
    return [[make_cell(cell) for cell in row] for row in grid.rows]


def _lay_out_grid(grid: Grid) -> Table:
    table = make_table(grid.headers, _make_rows(grid), grid.align)
    for column in table.columns:  # Where room is short, words wrap and numbers stay whole.
        column.no_wrap = column.justify == "right"
    return table


def _stack_grids(grids: Sequence[Grid]) -> RenderableType:
    """Returns the grids that have rows, with an empty line between them."""
    blocks: list[RenderableType] = []
    for grid in grids:
        if not grid.rows:
            continue
        if blocks:
            blocks.append(Text())
        blocks.append(_lay_out_grid(grid))
    return Group(*blocks)


def show_grids(grids: Sequence[Grid]) -> None:
    show_blocks(_stack_grids(grids))


def show_sheet(sheet: Sheet) -> None:
    show_blocks(_lay_out_sheet(sheet, terminal_width()))


def sheet_text(sheet: Sheet) -> str:
    return format_page(_lay_out_sheet(sheet, PAGE_WIDTH))


def _measure_grid(grid: Grid) -> int:
    """Returns the width that a grid takes when nothing in it wraps."""
    columns = zip(grid.headers, *_make_rows(grid), strict=True)
    widths = [max(map(len, column)) for column in columns]
    return sum(widths) + _GAP_BETWEEN_COLUMNS * (len(widths) - 1)


def _lay_out_band(band: SheetBand, columns: int) -> RenderableType:
    """Puts the two sides beside each other, or one above the other where they do not fit."""
    if band.right:
        left_width = max(map(_measure_grid, band.left))
        right_width = max(map(_measure_grid, band.right))
        if left_width + _GAP_BETWEEN_SIDES + right_width <= columns:
            sides = Table.grid(padding=(0, _GAP_BETWEEN_SIDES))
            sides.add_row(_stack_grids(band.left), _stack_grids(band.right))
            return sides
    grids = []
    for grid in band.grids:
        grids += grid.fold() if _measure_grid(grid) > columns else [grid]
    return _stack_grids(grids)


def _lay_out_sheet(sheet: Sheet, columns: int) -> RenderableType:
    blocks: list[RenderableType] = [make_text((sheet.title, "bold"), f" — {sheet.subtitle}")]
    blocks += [make_text((alarm, "bold red")) for alarm in sheet.alarms]
    for band in sheet.bands:
        if any(grid.rows for grid in band.grids):
            blocks += [_lay_out_band(band, columns), Text()]
    facts = make_table(("", ""), [((label, "bold"), value) for label, value in sheet.facts])
    facts.columns[0].no_wrap = True
    blocks.append(facts)
    if sheet.arithmetic:
        blocks += [Text(), _stack_grids(sheet.arithmetic)]
    return Group(*blocks)
