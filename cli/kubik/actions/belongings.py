"""Putting a hero's things on, taking them off, and dropping them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kubik.actions.item_words import ListWords, pick_portions
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.el5.character.card import Hero
from kubik.el5.events import Paid
from kubik.el5.items import equipment, trade
from kubik.el5.items.picking import Purpose
from kubik.workspace.draft import Draft
from kubik.workspace.holders import open_holders
from kubik.workspace.workspace import Workspace


class Equip(NamedTuple):
    """Equips things. What was in their place goes into the pack, but for a `second` weapon."""

    card: str
    things: Sequence[str]
    second: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        work.open_fit([self.card], partial(self._equip, work=work), living=True)

    def _equip(self, draft: Draft, work: Workspace) -> None:
        purpose: Purpose = "hold second" if self.second else "equip"
        for place in _find_one_of_each(draft, self.things, purpose, work):
            before = draft.hero
            draft.card = equipment.equip(before, place, work.library.el5, self.second, self.force)
            check_armor_suits(before, place, work)


class Unequip(NamedTuple):
    """Puts things back into the pack."""

    card: str
    things: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        work.open_fit([self.card], partial(self._unequip, work=work), living=True)

    def _unequip(self, draft: Draft, work: Workspace) -> None:
        for place in _find_one_of_each(draft, self.things, "unequip", work):
            draft.card = equipment.unequip(draft.hero, place)


def _find_one_of_each(
    draft: Draft, words: Sequence[str], purpose: Purpose, work: Workspace
) -> Iterator[int]:
    """Yields the place of each thing named, on the card as the caller has left it by then."""
    for thing in ListWords(words).read_carried(draft, work, with_money=False).things:
        for portion in pick_portions(draft, thing, purpose, work):
            if portion.number > 1 and purpose != "unequip":
                raise UsageError(_("Things are put on one at a time."))
            yield portion.place


class Drop(NamedTuple):
    """Takes things and coins off the card, and gives them to nobody."""

    card: str
    things: Sequence[str]
    coins: str | None = None
    number: int = 1
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        work.keep_fit(open_holders([self.card], work), partial(self._drop, work=work))

    def _drop(self, draft: Draft, work: Workspace) -> None:
        rules = work.library.el5
        goods = ListWords(self.things, self.coins, self.number).read_carried(draft, work)
        for thing in goods.things:
            for place, number in pick_portions(draft, thing, "part with", work):
                draft.card = equipment.remove_item(draft.holder, place, number, rules)
        draft.card = trade.pay_coins(draft.holder, goods.coins, rules, self.force)
        if goods.coins:
            work.emit(draft, Paid(goods.coins))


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
