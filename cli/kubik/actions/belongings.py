"""Putting a hero's things on, taking them off, and dropping them."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.actions.item_words import find_carried_items, split_off_money
from kubik.el5.character.card import Hero
from kubik.el5.events import Paid
from kubik.el5.items import equipment, trade
from kubik.workspace.workspace import Workspace


class Equip(NamedTuple):
    """Equips things. What was in their place goes into the pack, but for a `second` weapon."""

    card: str
    things: Sequence[str]
    second: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all([self.card], living=True):
            for place in find_carried_items(draft, self.things, rules, equipped=not self.second):
                before = draft.hero
                draft.card = equipment.equip(before, place, rules, self.second, self.force)
                check_armor_suits(before, place, work)


class Unequip(NamedTuple):
    """Puts things back into the pack."""

    card: str
    things: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        for draft in work.open_all([self.card], living=True):
            for place in find_carried_items(draft, self.things, work.library.el5, equipped=True):
                draft.card = equipment.unequip(draft.hero, place)


class Drop(NamedTuple):
    """Takes things and coins off the card, and gives them to nobody."""

    card: str
    things: Sequence[str]
    coins: str | None = None
    number: int = 1
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all([self.card], living=True):
            words, coins = split_off_money(self.things, self.coins, rules)
            for place in find_carried_items(draft, words, rules):
                draft.card = equipment.remove_item(draft.hero, place, self.number, rules)
            draft.card = trade.pay_coins(draft.hero, coins, rules, self.force)
            if coins:
                work.emit(draft, Paid(coins))


def check_armor_suits(hero: Hero, place: int, work: Workspace) -> None:
    """Warns if the item at this place is armour that would make the hero worse than now."""
    item = hero.items[place]
    if item.kind != "armor":
        return
    from kubik.el5.encounters.prowess import warn_of_poor_armor

    rules = work.library.el5
    wearing = equipment.equip(hero, place, rules, force=True)
    for warning in warn_of_poor_armor(hero, wearing, item, rules):
        work.warn(warning)
