"""The party's stash: putting loot in it, paying out of it, and sharing its coins."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.actions.giving import make_found_item, receive_item
from kubik.actions.item_words import ListWords
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, ngettext
from kubik.el5.character.card import Item
from kubik.el5.events import Looted, Received
from kubik.el5.items import equipment, money, trade
from kubik.el5.items.item_events import Shared
from kubik.el5.items.list_tokens import AND_WORDS
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import refuse_henchman, takes_share
from kubik.workspace.holders import open_stash, require_holder
from kubik.workspace.workspace import Workspace


def pay_into_stash(coins: int, work: Workspace) -> None:
    if coins:
        stash = open_stash(work)
        stash.card = trade.receive_coins(stash.holder, coins)


def pay_from_stash(coins: int, work: Workspace) -> int:
    """Pays as much of a sum as the stash has, and returns what was paid."""
    paid = min(coins, work.stash.holder.coins)
    if paid:
        stash = open_stash(work)
        stash.card = trade.pay_coins(stash.holder, paid, work.library.el5)
    return paid


def take_from_stash(is_wanted: Callable[[Item], bool], work: Workspace) -> Item | None:
    """Takes one of the first thing that is wanted out of the stash, if there is any."""
    for at, item in enumerate(work.stash.holder.items):
        if is_wanted(item):
            stash = open_stash(work)
            stash.card = equipment.remove_item(stash.holder, at, 1, work.library.el5)
            return replace(item, count=1)
    return None


def put_in_stash(found: Looted, work: Workspace) -> None:
    """Tells of loot, and puts it in the stash."""
    work.emit(None, found)
    pay_into_stash(found.coins, work)
    for item in found.items:
        receive_item(work.stash, item, work)


class StoreLoot(NamedTuple):
    """Puts a list of coins and things in the stash."""

    words: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        stash = open_stash(work)
        goods = ListWords(self.words).read(work)
        items = [make_found_item(thing, [stash], work) for thing in goods.things]
        put_in_stash(Looted(goods.coins, items), work)


class Share(NamedTuple):
    """Splits the stash's coins evenly among living heroes. The odd ones stay.

    The `words` may name a sum and the heroes; by default those are all the coins and the party.
    The heroes in `without` get nothing.
    """

    words: Sequence[str] = ()
    without: Sequence[str] = ()

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        cards, amount = _split_off_amount(self.words, work)
        coins = _count_coins_to_share(amount, work)
        heroes = self._find_sharers(cards, work)
        each = coins // len(heroes)
        if not each:
            raise KubikError(
                ngettext(
                    "Too little to share: {coins} for {n} hero.",
                    "Too little to share: {coins} for {n} heroes.",
                    len(heroes),
                    coins=money.format_coins(coins, rules),
                )
            )
        for hero in heroes:
            work.named.append(hero)
            hero.card = trade.receive_coins(hero.holder, each)
            work.emit(hero, Received(each))
        pay_from_stash(each * len(heroes), work)
        work.emit(None, Shared(each, len(heroes), work.stash.holder.coins))
        _warn_of_unpaid_wages(work)

    def _find_sharers(self, cards: Sequence[str], work: Workspace) -> list[Draft]:
        """Returns the living heroes. Unless they are named, henchmen go without a warning."""
        absent = _find_cards([word for text in self.without for word in text.split()], work)
        drafts = _find_cards(cards or ["party"], work)
        drafts = [draft for draft in drafts if draft not in absent]
        if not cards:
            drafts = [draft for draft in drafts if takes_share(draft, work)]
        if all(draft.is_dead(work.library) for draft in drafts):
            raise KubikError(_("There is no living hero to share with."))

        def require_share(draft: Draft) -> None:
            refuse_henchman(draft, work)
            require_holder(draft, work)
            if draft.is_dead(work.library):
                raise KubikError(_("{name} is dead.", name=draft.shown))

        return work.keep_fit(drafts, require_share)


def _find_cards(words: Sequence[str], work: Workspace) -> list[Draft]:
    """Returns each card that the words stand for once, with "and" passed over."""
    words = [word for word in words if word.lower() not in AND_WORDS or work.find_file(word)]
    names = work.expand_names(work.join_split_names(words))
    return list(dict.fromkeys(work.find(name, own=True) for name in names))


def _split_off_amount(words: Sequence[str], work: Workspace) -> tuple[list[str], str]:
    """Parts the names of heroes, which may stand before the sum or after it, from the sum."""
    coins = work.library.el5.vocabularies["coin"]
    cards: list[str] = []
    amount: list[str] = []
    for word in words:
        begins_with_number = word.lstrip("-−")[:1].isdigit()
        continues_sum = bool(amount) and not work.is_at_table(word)
        if begins_with_number or continues_sum or coins.get_inflected(word):
            amount.append(word)
        else:
            cards.append(word)
    while amount and amount[-1].lower() in AND_WORDS:
        amount.pop()
    return cards, " ".join(amount).rstrip(",")


def _count_coins_to_share(amount: str, work: Workspace) -> int:
    rules = work.library.el5
    held = work.stash.holder.coins
    coins = money.parse_coins(amount, rules) if amount else held
    if amount and not coins:
        raise UsageError(_("{value} is below the limit of {low}.", value=0, low=1))
    if not held:
        loot = suggest_command("loot", *_("12 ecu").split())
        fix = advise(_("Put some there: {command}"), command=loot)
        raise KubikError(_("The stash has no coins to share."), fix=fix)
    if coins > held:
        raise KubikError(_("The stash has only {coins}.", coins=money.format_coins(held, rules)))
    return coins


def _warn_of_unpaid_wages(work: Workspace) -> None:
    owed = sum(henchman.owed for henchman in work.party().henchmen)
    if owed:
        coins = money.format_coins(owed, work.library.el5)
        work.warn(KubikError(_("The henchmen are still owed {coins}.", coins=coins)))
