"""A Lost Worlds card, and the numbers that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from kubik.core.fields import BaseCard, Count, IdOf, empty_mapping
from kubik.core.i18n import N_
from kubik.core.names import Name, Vocabulary
from kubik.lostworlds.booklet import Booklet, Rules

GAME = "lost-worlds"


@dataclass(frozen=True, kw_only=True)
class Card(BaseCard):
    """One character's career. `raised` counts the raises of each row of the sheet."""

    ALWAYS_WRITTEN: ClassVar = ("format", "game", "xp", "on")

    game: str = GAME
    booklet: Annotated[str, IdOf("booklet")]
    height: Count | None = None
    xp: Count = 0
    on: Count = 0
    dead: bool = False
    free_raises: Count = 0
    heir: str = ""
    heir_of: str = ""
    raised: Mapping[Annotated[str, IdOf("row")], Count] = empty_mapping()


def row_vocabulary(booklet: Booklet) -> Vocabulary:
    """Returns the rows of a sheet, known by page or by any name that fits one maneuver alone."""
    names = {row: Name(row) for row in booklet.rows}
    for page, spellings in booklet.spellings.items():
        unambiguous = tuple(text for text in spellings if booklet.pages_named(text) == [page])
        names[str(page)] = Name(str(page), also=unambiguous)
    return Vocabulary(N_("The sheet has no row “{name}”."), names)


def height_of(card: Card, booklet: Booklet) -> int:
    return booklet.height if card.height is None else card.height


def completed_colours(card: Card, booklet: Booklet) -> dict[str, int]:
    """Returns, for each colour, how many times every one of its rows has been raised."""
    times: dict[str, list[int]] = {}
    for row, colour in booklet.rows.items():
        times.setdefault(colour, []).append(card.raised.get(row, 0))
    return {colour: min(raises) for colour, raises in times.items()}


def body_points(card: Card, booklet: Booklet, rules: Rules) -> int:
    """Returns the card's maximum: the booklet's, and more for each completed colour."""
    gained = sum(completed_colours(card, booklet).values())
    return booklet.body_points + gained * rules.body_per_colour
