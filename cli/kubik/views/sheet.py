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
        """The bar as text. Only what is really full or empty looks it."""
        full = -(-max(self.current, 0) * (length - 1) // self.maximum) if self.maximum else 0
        full += 0 < self.maximum <= self.current
        style = "green" if full * 2 > length else "yellow" if full * 4 > length else "red"
        return [("█" * full, style), ("░" * (length - full), "dim"), f" {self}"]


class Swatch(NamedTuple):
    """A maneuver's colour: its id, and its name for those who cannot see it."""

    colour: str
    name: str

    def __str__(self) -> str:
        return self.name


Cell = str | Bar | Swatch


class Grid(NamedTuple):
    """`align` has `<` or `>` for each column."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str

    def without_empty_columns(self) -> "Grid":
        kept = [at for at in range(len(self.align)) if any(row[at] for row in self.rows)]
        rows = [[row[at] for at in kept] for row in self.rows]
        return Grid([self.headers[at] for at in kept], rows, "".join(self.align[at] for at in kept))


class Sheet(NamedTuple):
    """`main` stands on the left and `beside` on its right; `facts` are labelled lines.

    The `wide` grids come before the facts. Those for `reference` are only on paper.
    """

    title: str
    subtitle: str
    alarms: Sequence[str]
    main: Sequence[Grid]
    beside: Sequence[Grid]
    facts: Sequence[tuple[str, str]]
    footer: str
    wide: Sequence[Grid] = ()
    reference: Sequence[Grid] = ()


def named_rolls(card: BaseCard) -> tuple[str, str]:
    return _("rolls"), " · ".join(f"{name} {roll}" for name, roll in card.rolls.items())
