"""A character sheet as plain values, for the terminal, Markdown and HTML to lay out."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.views.plain import Part


class Bar(NamedTuple):
    current: int
    maximum: int

    def __str__(self) -> str:
        return f"{self.current}/{self.maximum}".replace("-", "−")

    def parts(self, length: int = 16) -> list[Part]:
        """Returns the bar as text, green over a half, yellow over a quarter, and else red."""
        full = self._count_full_cells(length)
        if full > length / 2:
            style = "green"
        elif full > length / 4:
            style = "yellow"
        else:
            style = "red"
        return [("█" * full, style), ("░" * (length - full), "dim"), f" {self}"]

    def _count_full_cells(self, length: int) -> int:
        """Rounds up but spares the last cell, so only what is really full or empty looks it."""
        if not self.maximum:
            return 0
        full, remainder = divmod(max(self.current, 0) * (length - 1), self.maximum)
        if remainder:
            full += 1
        if 0 < self.maximum <= self.current:
            full += 1
        return full


class Swatch(NamedTuple):
    """A maneuver's colour: its id, and its name for those who cannot see it."""

    colour: str
    name: str

    def __str__(self) -> str:
        return self.name


Cell = str | Bar | Swatch


class Grid(NamedTuple):
    """A table of cells. `align` has `<` or `>` for each column.

    Where it is too wide, the columns from `fold_at` on may stand in a second table.
    """

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str
    fold_at: int | None = None

    def without_empty_columns(self) -> "Grid":
        columns = range(len(self.align))
        kept = [column for column in columns if any(row[column] for row in self.rows)]
        return self._pick_columns(kept)

    def fold(self) -> list["Grid"]:
        """Returns the grid in two that both have its first column, or whole if it has no fold."""
        if self.fold_at is None:
            return [self]
        columns = range(len(self.align))
        before = self._pick_columns(columns[: self.fold_at])
        after = self._pick_columns([0, *columns[self.fold_at :]])
        return [before, after._replace(rows=[row for row in after.rows if any(row[1:])])]

    def _pick_columns(self, kept: Sequence[int]) -> "Grid":
        return Grid(
            headers=[self.headers[column] for column in kept],
            rows=[[row[column] for column in kept] for row in self.rows],
            align="".join(self.align[column] for column in kept),
        )


class SheetBand(NamedTuple):
    """Grids across a sheet: those of the `left` one below another, and beside them the `right`."""

    left: Sequence[Grid]
    right: Sequence[Grid] = ()

    @property
    def grids(self) -> list[Grid]:
        return [*self.left, *self.right]


class Sheet(NamedTuple):
    """What a character sheet holds, from what a game master needs most to what they need least.

    `facts` are labelled lines. The `arithmetic` shows where the numbers above it come from, and
    the grids for `reference` are only on paper.
    """

    title: str
    subtitle: str
    alarms: Sequence[str]
    bands: Sequence[SheetBand]
    facts: Sequence[tuple[str, str]]
    footer: str
    arithmetic: Sequence[Grid] = ()
    reference: Sequence[Grid] = ()


def named_rolls_line(card: BaseCard) -> tuple[str, str]:
    """Returns the label and the text of the line with a card's own rolls."""
    return _("rolls"), " · ".join(f"{name} {roll}" for name, roll in card.rolls.items())
