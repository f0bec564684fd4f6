"""Buying from the shop, and selling to it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kubik.actions.belongings import check_armor_suits
from kubik.actions.item_words import find_carried_items, group_into_names
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.el5.events import Bought
from kubik.el5.items import equipment, money, trade
from kubik.el5.rulebook import Rulebook
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace


class Buy(NamedTuple):
    """Buys a `number` of each thing, at the shop's price unless a `price` for one is given."""

    card: str
    things: Sequence[str]
    number: int = 1
    price: str | None = None
    equip: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        find_ware = partial(_find_ware, rules=work.library.el5)
        for draft in work.open_all([self.card], living=True):
            for name in group_into_names(self.things, find_ware):
                self._buy_ware(draft, name, work)

    def _buy_ware(self, draft: Draft, name: str, work: Workspace) -> None:
        rules, buyer = work.library.el5, draft.hero
        ware = _find_ware(name, rules)
        price = (
            rules.shop[ware].price if self.price is None else money.parse_coins(self.price, rules)
        )
        hero, place = trade.buy_ware(buyer, ware, rules, self.number, price, self.force)
        work.emit(draft, Bought(hero.items[place], self.number, price))
        objections = list(equipment.skill_objections(hero, hero.items[place], rules))
        if not objections:
            check_armor_suits(hero, place, work)
        elif not self.equip:
            work.warn(KubikError(objections[0]))
        if self.equip:
            hero = equipment.equip(hero, place, rules, force=self.force)
        draft.card = hero


class Sell(NamedTuple):
    """Sells a `number` of each thing, for what a shop pays unless a `price` for one is given."""

    card: str
    things: Sequence[str]
    number: int = 1
    price: str | None = None

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all([self.card], living=True):
            price = None if self.price is None else money.parse_coins(self.price, rules)
            for place in find_carried_items(draft, self.things, rules):
                draft.card, sale = trade.sell_item(draft.hero, place, self.number, price, rules)
                work.emit(draft, sale)


def _find_ware(text: str, rules: Rulebook) -> str:
    """Returns the id of the ware with this name, or with these words in its name."""
    if text.isdigit():
        raise UsageError(
            _("The shop has no “{name}”.", name=text), fix=_("A number goes after --count.")
        )
    return rules.vocabularies["ware"].get_loosely(text) or rules.find("ware", text)
