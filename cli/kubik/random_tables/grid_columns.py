"""The columns of an upright grid: which hold the numbers to roll, and which the results."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.markdown.inline import plain_text
from kubik.random_tables import keywords
from kubik.random_tables.die import STATED_DIE
from kubik.random_tables.model import FoundTable, Surroundings, TableRow
from kubik.random_tables.numbering import find_mentioned_die, list_title_dice
from kubik.random_tables.ranges import RollRange, parse_range

_MOST_COLUMNS = 100
_MOST_WARNINGS = 5
_HIGHEST_START = 11
_NOTHING = ("", "-", "–", "—")


class GridRow(NamedTuple):
    """A row's cells in Markdown, without spaces around them."""

    cells: list[str]
    line: int

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class _Grid(NamedTuple):
    """A header in plain text, which is as wide as the widest of the `rows` under it."""

    header: list[str]
    rows: list[GridRow]
    line: int


def is_roll_header(text: str) -> bool:
    """Whether a header says that the numbers under it are rolled."""
    return bool(STATED_DIE.search(text) or keywords.ROLL_HEADER.search(text))


def read_columns(rows: list[GridRow], around: Surroundings) -> list[FoundTable]:
    """Returns the tables in rows that have at most one header."""
    grid = _join_bounds(_split_off_header(rows))
    if not grid.rows:
        return []
    keys = _find_key_columns(grid, around)
    if not keys:
        return _read_unnumbered(grid, around)
    tables: list[FoundTable] = []
    for key in keys:
        table = _read_table(grid, key, _find_result_columns(grid, key, keys), around)
        if not table.rows:
            continue
        if tables and _goes_on(tables[-1], table):
            earlier = tables.pop()
            table = earlier._replace(
                rows=earlier.rows + table.rows, warnings=[*earlier.warnings, *table.warnings]
            )
        tables.append(table)
    return tables


def _split_off_header(rows: list[GridRow]) -> _Grid:
    width = min(max(len(row.cells) for row in rows), _MOST_COLUMNS)
    first = rows[0]
    if parse_range(first.cells[0]):
        return _Grid([""] * width, rows, first.line)
    header = [plain_text(first.cell(column)) for column in range(width)]
    # A header that is repeated, as after a page break, is no row.
    body = [row for row in rows if row.cells != first.cells]
    return _Grid(header, body, first.line)


def _join_bounds(grid: _Grid) -> _Grid:
    """Makes one column of a first two such as `min` and `max`."""
    if len(grid.header) < 3:
        return grid
    low, high, *others = grid.header
    if not (keywords.LOW_HEADER.fullmatch(low) and keywords.HIGH_HEADER.fullmatch(high)):
        return grid
    rows = []
    for row in grid.rows:
        totals = f"{row.cell(0)}-{row.cell(1) or row.cell(0)}"
        rows.append(GridRow([totals, *row.cells[2:]], row.line))
    return _Grid(["roll", *others], rows, grid.line)


def _list_ranges(grid: _Grid, column: int) -> list[RollRange]:
    """Returns the ranges in a column, or none if it mostly holds something else."""
    cells = [cell for cell in (row.cell(column) for row in grid.rows) if cell not in _NOTHING]
    ranges = [totals for totals in map(parse_range, cells) if totals]
    return ranges if 2 * len(ranges) >= len(cells) else []


def _find_key_columns(grid: _Grid, around: Surroundings) -> list[int]:
    """Returns the columns whose numbers are rolled."""
    keys = []
    if _is_first_column_rolled(grid, around):
        keys.append(0)
    for column, title in enumerate(grid.header[1:], 1):
        is_repeated = bool(keys) and title == grid.header[0]
        if is_repeated or STATED_DIE.match(title) or (not keys and is_roll_header(title)):
            ranges = _list_ranges(grid, column)
            if is_repeated and title:
                is_key = bool(ranges) and _mostly_ascend(ranges)
            else:
                is_key = len(ranges) > 1 and _follow_closely(ranges)
            if is_key:
                keys.append(column)
    return keys or _find_columns_of_places(grid)


def _is_first_column_rolled(grid: _Grid, around: Surroundings) -> bool:
    title = grid.header[0]
    ranges = _list_ranges(grid, 0)
    if not ranges or len(grid.header) < 2:
        return False
    if STATED_DIE.search(title):
        return True
    if is_roll_header(title):
        return _mostly_ascend(ranges)
    if any(die.fits(ranges) for die in list_title_dice(around, grid.header)):
        return True
    if not keywords.COUNTER_HEADER.fullmatch(title) or len(ranges) < 2:
        return False
    if find_mentioned_die(around, ranges):
        return True
    if min(ranges).low > _HIGHEST_START or not _mostly_ascend(ranges):
        return False
    if any(totals.low < totals.high for totals in ranges):
        return True
    return _follow_closely(ranges) and not _is_other_list(grid, around)


def _is_other_list(grid: _Grid, around: Surroundings) -> bool:
    """Whether rows that are merely counted are prices, figures or steps."""
    if any(map(keywords.PRICE_HEADER.search, grid.header)):
        return True
    if keywords.OTHER_TITLE.search(around.title):
        return True
    results = [" ".join(row.cells[1:]) for row in grid.rows]
    figures = [text for text in results if keywords.PRICE.search(text) or not _has_words(text)]
    return 2 * len(figures) > len(results) and not keywords.TABLE_TITLE.search(around.title)


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text))


def _find_columns_of_places(grid: _Grid) -> list[int]:
    """Finds the columns of `Creature | Forest | Hills`, where each place has its own d100."""
    keys = []
    for column in range(len(grid.header)):
        ranges = _list_ranges(grid, column)
        is_percentile = bool(ranges) and (ranges[0].low, ranges[-1].high) == (1, 100)
        if is_percentile and len(ranges) < 100 and _follow_closely(ranges):
            keys.append(column)
    return keys if len(keys) > 1 else []


def _mostly_ascend(ranges: Sequence[RollRange]) -> bool:
    """Whether the ranges run one way, up or down, but for a few slips."""
    rises = [left for left, right in pairwise(ranges) if left.low < right.low]
    falls = [left for left, right in pairwise(ranges) if left.low > right.low]
    return 3 * max(len(rises), len(falls)) >= 2 * (len(ranges) - 1)


def _follow_closely(ranges: Sequence[RollRange]) -> bool:
    """Whether most ranges begin where the one before ends."""
    close = [left for left, right in pairwise(ranges) if right.low == left.high + 1]
    return 3 * len(close) >= 2 * (len(ranges) - 1)


def _find_result_columns(grid: _Grid, key: int, keys: list[int]) -> list[int]:
    """Returns the filled columns from a key to the next, or with none there, all but the keys."""
    filled = [
        column
        for column in range(len(grid.header))
        if column not in keys and any(row.cell(column) for row in grid.rows)
    ]
    next_key = min((other for other in keys if other > key), default=len(grid.header))
    own = [column for column in filled if key < column < next_key]
    return own if own and len(keys) > 1 else filled


def _read_table(grid: _Grid, key: int, results: list[int], around: Surroundings) -> FoundTable:
    rows: list[TableRow] = []
    warnings: list[KubikError] = []
    for row in grid.rows:
        number = row.cell(key)
        cells = tuple([row.cell(column) for column in results])
        totals = parse_range(number)
        if totals and results:
            rows.append(TableRow(totals, cells, row.line))
        elif rows and not number and any(cells) and key == 0:
            joined = (" ".join(pair).strip() for pair in zip(rows[-1].cells, cells, strict=True))
            rows[-1] = rows[-1]._replace(cells=tuple(joined))
        elif number not in _NOTHING and any(cells) and len(warnings) < _MOST_WARNINGS:
            warnings.append(_bad_number_warning(number, row.line))
    columns = tuple(grid.header[column] for column in results)
    roll_header = grid.header[key]
    if not is_roll_header(roll_header) and not keywords.COUNTER_HEADER.fullmatch(roll_header):
        around = around._replace(caption=around.caption or _name_place(grid, key, around))
    return FoundTable(rows, around, grid.line, roll_header, columns, warnings=warnings)


def _name_place(grid: _Grid, key: int, around: Surroundings) -> str:
    """Returns a caption for numbers whose header is a place, if other places stand beside it."""
    if len(_find_columns_of_places(grid)) < 2:
        return ""
    return f"{around.title}: {grid.header[key]}"


def _bad_number_warning(number: str, line: int) -> KubikError:
    return KubikError(
        _("“{text}” is no number or range, so its row is left out.", text=shorten_text(number)),
        fix=_("Write it like this: {example}", example="3-5"),
        line=line,
    )


def _goes_on(earlier: FoundTable, later: FoundTable) -> bool:
    """Whether the later columns are the rest of a table that is folded to save room."""
    is_alike = len(earlier.columns) == len(later.columns)
    earlier_lows = {row.totals.low for row in earlier.rows}
    is_same_die = later.roll_header in (earlier.roll_header, "")
    return is_alike and is_same_die and later.rows[0].totals.low not in earlier_lows


def _read_unnumbered(grid: _Grid, around: Surroundings) -> list[FoundTable]:
    """Reads rows without numbers, if a title has a die for them or one column is all there is."""
    dice = list_title_dice(around, nearest_only=True)
    header = grid.header
    rows = grid.rows
    if len(header) == 1:
        dice = list_title_dice(around, header)
    is_stated = any(len(die.list_totals()) == len(rows) for die in dice)
    is_one_list = len(header) == 1 and keywords.TABLE_TITLE.search(f"{around.title} {header[0]}")
    if not is_stated and not is_one_list:
        return []
    numbered = []
    for number, row in enumerate(rows, 1):
        cells = tuple(row.cell(column) for column in range(len(header)))
        numbered.append(TableRow(RollRange(number, number), cells, row.line))
    return [FoundTable(numbered, around, grid.line, "", tuple(header), has_own_numbers=False)]
