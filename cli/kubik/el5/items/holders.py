"""Whoever can hold coins and things: a hero, or the party's stash."""

from dataclasses import dataclass
from typing import TypeVar

from kubik.core.fields import BaseCard
from kubik.el5.character.card import GAME, Hero, Item, as_hero


@dataclass(frozen=True, kw_only=True)
class StashCard(BaseCard):
    """The stash as a card with nothing but coins and things, so that it trades as a hero does."""

    game: str = GAME
    name: str = "Stash"
    name_ru: str = "Казна"
    coins: int = 0
    items: tuple[Item, ...] = ()


Holder = Hero | StashCard
AnyHolder = TypeVar("AnyHolder", Hero, StashCard, Holder)


def as_holder(card: BaseCard) -> Holder:
    """Returns the card as a hero or the stash, and refuses any other."""
    return card if isinstance(card, StashCard) else as_hero(card)
