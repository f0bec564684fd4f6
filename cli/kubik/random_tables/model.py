"""A random table: first as a reader finds it, and then with its name and its die."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.random_tables.die import TableDie
from kubik.random_tables.ranges import RollRange


class TableRow(NamedTuple):
    """The totals that give a row, its `cells` in Markdown, one for each column, and its line."""

    totals: RollRange
    cells: tuple[str, ...]
    line: int


class Surroundings(NamedTuple):
    """What stands above a table, as plain text.

    `headings` run from the outermost to the nearest. `prose` is the Markdown of the nearby text,
    and `has_introduction` says that some of it stands between the table and its title.
    """

    file_title: str
    headings: tuple[str, ...] = ()
    caption: str = ""
    prose: Sequence[str] = ()
    has_introduction: bool = False

    @property
    def heading(self) -> str:
        return self.headings[-1] if self.headings else ""

    @property
    def title(self) -> str:
        """The nearest of the caption, the heading and the file's title."""
        return self.caption or self.heading or self.file_title


class FoundTable(NamedTuple):
    """Rows that a reader has found.

    `roll_header` stands above their numbers, and `columns` above their cells. Without
    `has_own_numbers`, the rows are merely counted from 1. `block_id` is Obsidian's `^id`.
    """

    rows: list[TableRow]
    surroundings: Surroundings
    line: int
    roll_header: str = ""
    columns: tuple[str, ...] = ("",)
    has_own_numbers: bool = True
    block_id: str = ""
    warnings: Sequence[KubikError] = ()


@dataclass(frozen=True, eq=False)
class RandomTable:
    """A table that can be rolled. Its `id` is unique, and its `name` is so within its `file`.

    `aliases` are its other titles, and `headings` all those above it. If the `columns`
    `are_independent`, each makes sense alone; otherwise the later ones describe the first.
    """

    id: str
    name: str
    file: str
    line: int
    die: TableDie
    rows: Sequence[TableRow]
    columns: tuple[str, ...] = ("",)
    are_independent: bool = False
    aliases: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    block_id: str = ""
    warnings: Sequence[KubikError] = ()
    is_ready_made: bool = False

    def find_row(self, total: int) -> TableRow | None:
        """Returns the first row that has this total."""
        rows = self.rows
        if self._are_rows_in_order:
            at = bisect_left(rows, total, key=lambda row: row.totals.high)
            rows = rows[at : at + 1]
        return next((row for row in rows if row.totals.low <= total <= row.totals.high), None)

    @cached_property
    def _are_rows_in_order(self) -> bool:
        return all(left.totals.high < right.totals.low for left, right in pairwise(self.rows))


class TableFile(NamedTuple):
    """The tables of one file, and the `problems` that kept all or a part of it from being read."""

    tables: Sequence[RandomTable] = ()
    problems: Sequence[KubikError] = ()
