"""Buying from the shop, and selling to it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kubik.actions.belongings import check_armor_suits
from kubik.actions.item_words import ListWords, drop_known_start, pick_portions, split_off_cards
from kubik.core.errors import KubikError
from kubik.el5.events import Bought, Paid
from kubik.el5.items import equipment, money, trade
from kubik.el5.items.goods import CountedThing
from kubik.el5.rulebook import Rulebook
from kubik.workspace.draft import Draft
from kubik.workspace.holders import find_holder, open_holders
from kubik.workspace.workspace import Workspace


class Buy(NamedTuple):
    """Buys a list of things, at the shop's price unless a `price` for one is given.

    Each buyer pays, unless there is a `payer`: another hero, or the stash.
    """

    card: str
    things: Sequence[str]
    number: int = 1
    price: str | None = None
    equip: bool = False
    force: bool = False
    payer: str | None = None

    def apply_to(self, work: Workspace) -> None:
        cards, words = split_off_cards(self.card, self.things, work)
        buyers = open_holders(cards, work)
        payer = None if self.payer is None else find_holder(self.payer, work)
        if payer and payer not in work.named:
            work.named.append(payer)
        wares = work.library.el5.vocabularies["ware"]
        goods = ListWords(words, number=self.number).read(work, wares, with_money=False)

        def buy_all(draft: Draft) -> None:
            for thing in goods.things:
                self._buy_ware(draft, payer or draft, thing, work)

        work.keep_fit(buyers, buy_all)

    def _buy_ware(self, draft: Draft, payer: Draft, thing: CountedThing, work: Workspace) -> None:
        rules = work.library.el5
        ware = _find_ware(thing.name, rules)
        price = (
            rules.shop[ware].price if self.price is None else money.parse_coins(self.price, rules)
        )
        cost = thing.number * price
        payer.card = trade.pay_coins(payer.holder, cost, rules, self.force)
        if payer is not draft:
            work.emit(payer, Paid(cost))
        draft.card, place = trade.buy_ware(draft.holder, ware, rules, thing.number, price=0)
        work.emit(draft, Bought(draft.holder.items[place], thing.number, price))
        if not draft.is_stash:
            self._warn_if_unsuitable(draft, place, work)
        if self.equip:
            draft.card = equipment.equip(draft.hero, place, rules, force=self.force)

    def _warn_if_unsuitable(self, draft: Draft, place: int, work: Workspace) -> None:
        hero = draft.hero
        objections = list(equipment.skill_objections(hero, hero.items[place], work.library.el5))
        if not objections:
            check_armor_suits(hero, place, work)
        elif not self.equip:
            work.warn(KubikError(objections[0]))


class Sell(NamedTuple):
    """Sells a list of things, for what a shop pays unless a `price` for one is given."""

    card: str
    things: Sequence[str]
    number: int = 1
    price: str | None = None

    def apply_to(self, work: Workspace) -> None:
        cards, words = split_off_cards(self.card, self.things, work)
        listed = ListWords(words, number=self.number)
        work.keep_fit(open_holders(cards, work), partial(self._sell, listed=listed, work=work))

    def _sell(self, draft: Draft, listed: ListWords, work: Workspace) -> None:
        rules = work.library.el5
        price = None if self.price is None else money.parse_coins(self.price, rules)
        for thing in listed.read_carried(draft, work, with_money=False).things:
            for place, number in pick_portions(draft, thing, "part with", work):
                draft.card, sale = trade.sell_item(draft.holder, place, number, price, rules)
                work.emit(draft, sale)


def _find_ware(text: str, rules: Rulebook) -> str:
    """Returns the id of the ware with this name, or with these words in its name."""
    wares = rules.vocabularies["ware"]
    found = wares.get_loosely(text)
    if found:
        return found
    unknown = drop_known_start(text, wares)
    return wares.find(text if wares.get(unknown) else unknown)
