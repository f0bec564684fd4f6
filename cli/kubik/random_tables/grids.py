"""Tables in a grid of cells, be it Markdown's or a spreadsheet's.

A grid is first turned upright, then cut where a header repeats, and then read column by column.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kubik.markdown.inline import plain_text
from kubik.random_tables import keywords
from kubik.random_tables.grid_columns import GridRow, is_roll_header, read_columns
from kubik.random_tables.model import FoundTable, Surroundings
from kubik.random_tables.ranges import RollRange, parse_range

_BLOCK_ID = re.compile(r"\^([\w-]+)")
_RULE_CELL = re.compile(r":?-{2,}:?")
_D6_FACES = range(1, 7)


class _GridPart(NamedTuple):
    """The rows under one header, and the `titles` that stand alone in rows above it."""

    titles: list[str]
    rows: list[GridRow]


def read_grid(rows: Sequence[GridRow], around: Surroundings) -> list[FoundTable]:
    """Returns the tables for rolling that the grid holds, which may be none."""
    block_id, filled = _tidy_rows(rows)
    tables = []
    for section in _split_sections(filled):
        here = around
        if section.titles:
            here = around._replace(caption=section.titles[0], prose=section.titles)
        tables += read_columns(_turn_upright(section.rows), here)
    return [table._replace(block_id=block_id) for table in tables]


def _tidy_rows(rows: Sequence[GridRow]) -> tuple[str, list[GridRow]]:
    """Returns the block id under the grid, and the other rows without an empty left margin."""
    block_id = ""
    filled = []
    for row in rows:
        first = next(filter(None, row.cells), "")
        mark = _BLOCK_ID.fullmatch(first)
        if mark:
            block_id = mark[1]
        elif first and not all(map(_RULE_CELL.fullmatch, filter(None, row.cells))):
            filled.append(row)
    margin = min(map(_count_leading_blanks, filled), default=0)
    if margin:
        filled = [row._replace(cells=row.cells[margin:]) for row in filled]
    return block_id, filled


def _count_leading_blanks(row: GridRow) -> int:
    return row.cells.index(next(filter(None, row.cells)))


def _split_sections(rows: list[GridRow]) -> list[_GridPart]:
    """Cuts the grid above each header after which the numbers start again."""
    has_columns = any(_count_filled(row) > 1 for row in rows)
    sections = [_GridPart([], [])]
    wordy: list[GridRow] = []
    last: RollRange | None = None
    for row in rows:
        totals = parse_range(row.cells[0])
        if not totals:
            wordy.append(row)
            continue
        if wordy and last and totals.low <= last.low:
            headers = [each for each in wordy if each.cells[0] or each is wordy[-1]]
            sections[-1].rows.extend(wordy[: wordy.index(headers[0])])
            sections.append(_GridPart([], headers))
        elif wordy:
            sections[-1].rows.extend(wordy)
        sections[-1].rows.append(row)
        wordy = []
        last = totals
    sections[-1].rows.extend(wordy)
    if has_columns:
        sections = [_split_off_titles(section.rows) for section in sections]
    return [section for section in sections if section.rows]


def _split_off_titles(rows: list[GridRow]) -> _GridPart:
    """Takes from the top whatever stands above the header: a title, or a note on the sheet."""
    first_numbered = next((at for at, row in enumerate(rows) if parse_range(row.cells[0])), 0)
    start = 0
    while start < len(rows) - 1 and _count_filled(rows[start]) == 1:
        is_header = start == first_numbered - 1 and not rows[start].cells[0]
        if is_header or parse_range(rows[start].cells[0]):
            break
        start += 1
    for at in range(start, first_numbered):
        if is_roll_header(plain_text(rows[at].cells[0])):
            start = at
    titles = [plain_text(" ".join(row.cells)) for row in rows[:start]]
    return _GridPart(titles, rows[start:])


def _count_filled(row: GridRow) -> int:
    return len(row.cells) - row.cells.count("")


def _turn_upright(rows: list[GridRow]) -> list[GridRow]:
    """Returns the rows of a table that lies on its side, or is a square of d6 by d6, as columns."""
    corner, *across = rows[0].cells
    while across and not across[-1]:
        across.pop()
    ranges = [totals for totals in map(parse_range, across) if totals]
    if len(rows) < 2 or not ranges or len(ranges) < len(across) or not _ascend(ranges):
        return rows
    down = [totals for totals in (parse_range(row.cells[0]) for row in rows[1:]) if totals]
    if len(down) == len(rows) - 1:
        is_square = _covers_d6(ranges) and _covers_d6(down)
        label = plain_text(corner)
        if is_square and (is_roll_header(label) or keywords.COUNTER_HEADER.fullmatch(label)):
            return _unfold_square(rows, down, ranges)
        return rows
    columns = []
    for at in range(len(across) + 1):
        columns.append(GridRow([row.cell(at) for row in rows], rows[0].line))
    return columns


def _ascend(ranges: Sequence[RollRange]) -> bool:
    return all(left.low < right.low for left, right in pairwise(ranges))


def _covers_d6(ranges: Sequence[RollRange]) -> bool:
    return _ascend(ranges) and (ranges[0].low, ranges[-1].high) == (_D6_FACES[0], _D6_FACES[-1])


def _unfold_square(
    rows: list[GridRow], down: list[RollRange], across: list[RollRange]
) -> list[GridRow]:
    """Returns a d66 table: the first die picks the row, and the second the column."""
    unfolded = [GridRow(["d66", ""], rows[0].line)]
    for tens in _D6_FACES:
        for row, faces in zip(rows[1:], down, strict=True):
            if not faces.low <= tens <= faces.high:
                continue
            for at, units in enumerate(across, 1):
                totals = f"{tens}{units.low}-{tens}{units.high}"
                unfolded.append(GridRow([totals, row.cell(at)], row.line))
    return unfolded
