"""Opening cards for a command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from kubik.commands.options import argument
from kubik.errors import KubikError, UsageError
from kubik.fields import BaseCard
from kubik.i18n import N_, _
from kubik.storage.cards import Loaded, load_card
from kubik.storage.library import Library
from kubik.views.errors import warn

if TYPE_CHECKING:
    from kubik.el5.card import Creature, Hero

CardArgument = Annotated[
    str, argument(N_("CARD"), N_("A file (.toml is optional) or a ready-made card."))
]
OptionalCard = Annotated[str | None, argument(N_("CARD"), N_("A card to take the numbers from."))]
CardsArgument = Annotated[list[str], argument(N_("CARD"), N_("One card or several."))]


def open_card(typed: str, library: Library, base: Path | None = Path()) -> Loaded:
    loaded = load_card(typed, library, base)
    for warning in loaded.parsed.warnings:
        warn(warning)
    return loaded


def as_creature(card: BaseCard) -> "Creature":
    from kubik.el5.card import Hero, Monster

    if not isinstance(card, Hero | Monster):
        raise KubikError(
            _(
                "{name} is a Lost Worlds card, and this is for Enchanted Land.",
                name=card.shown_name,
            ),
            fix=_("Lost Worlds cards go to duel and advance."),
        )
    return card


def as_hero(card: BaseCard) -> "Hero":
    from kubik.el5.card import Hero

    creature = as_creature(card)
    if not isinstance(creature, Hero):
        raise KubikError(
            _("{name} is a monster, and this is for heroes.", name=card.shown_name),
            fix=_("A monster's numbers are edited in its file."),
        )
    return creature


def refuse_both(card: str | None, *numbers: object) -> None:
    """A calculator works from a card or from flags."""
    if card is not None and any(value is not None for value in numbers):
        raise UsageError(_("Give a card or the numbers, not both."))
