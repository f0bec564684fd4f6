"""Reading the things and the money that the words of a command name."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import Vocabulary, fold_name
from kubik.el5.character.card import Item
from kubik.el5.items import money, picking
from kubik.el5.items.goods import CountedThing, Goods, count_goods
from kubik.el5.items.item_events import Picked
from kubik.el5.items.list_tokens import AND_WORDS
from kubik.el5.items.lists import ListEntry, parse_list
from kubik.workspace.draft import Draft
from kubik.workspace.events import Rolled
from kubik.workspace.workspace import Workspace

_ALL_MONEY = ("all coins", "all money", "все деньги", "все монеты", "все коины")


class Portion(NamedTuple):
    """A `number` of the item at this `place` on a card."""

    place: int
    number: int


class ListWords(NamedTuple):
    """A list as a command was given it: its `words`, `--coins`, and `--count` for every thing."""

    words: Sequence[str]
    coins: str | None = None
    number: int = 1

    def parse(
        self, work: Workspace, known: Vocabulary | None = None, with_money: bool = True
    ) -> list[ListEntry]:
        """Returns the entries. With `known` names, some words of a name will do."""
        rules = work.library.el5
        if self.coins is not None:
            # Without quotes, `--coins 1 ecu` leaves the coin among the words.
            with suppress(UsageError):
                total = money.parse_coins(" ".join((self.coins, *self.words)), rules)
                return parse_list([str(total)], rules)
        entries = parse_list(self.words, rules, known, known is not None, with_money)
        if self.coins is not None:
            entries += self._parse_coins_flag(self.coins, work)
        if not entries:
            raise UsageError(
                _("Name a thing or a sum of money.") if with_money else _("Name a thing."),
            )
        return entries

    def read(
        self, work: Workspace, known: Vocabulary | None = None, with_money: bool = True
    ) -> Goods:
        """Returns what the list comes to, and tells of the dice that were thrown for it."""
        goods = count_goods(self.parse(work, known, with_money), work.dice, work.library.el5)
        for roll in goods.rolls:
            work.emit(None, Rolled(roll.expression, roll.dice, roll.total))
        things = [thing._replace(number=thing.number * self.number) for thing in goods.things]
        return goods._replace(things=things)

    def read_carried(self, owner: Draft, work: Workspace, with_money: bool = True) -> Goods:
        """Does as `read`, for a list of the owner's things. `all coins` are all that they have."""
        known = picking.list_carried_names(owner.holder, work.library.el5)
        goods = self.read(work, known, with_money)
        things = [thing for thing in goods.things if fold_name(thing.name) not in _ALL_MONEY]
        if with_money and len(things) < len(goods.things):
            return goods._replace(things=things, coins=owner.holder.coins)
        return goods

    @staticmethod
    def _parse_coins_flag(text: str, work: Workspace) -> list[ListEntry]:
        """Reads `--coins`, which may be rolled. Anything but money in it is an error."""
        rules = work.library.el5
        with suppress(UsageError):
            entries = parse_list(text.split(), rules)
            if entries and all(entry.coin for entry in entries):
                return entries
        return parse_list([str(money.parse_coins(text, rules))], rules)


def split_off_cards(
    card: str, words: Sequence[str], work: Workspace
) -> tuple[list[str], Sequence[str]]:
    """Returns the cards of `borin and mira rope`, and the words of the list after them."""
    cards = [card]
    while len(words) > 2 and words[0].lower() in AND_WORDS and work.is_at_table(words[1]):
        cards.append(words[1])
        words = words[2:]
    return cards, words


def drop_known_start(text: str, known: Vocabulary) -> str:
    """Returns an unknown name without the known ones before it, for an error that names it."""
    words = text.split()
    for length in range(len(words) - 1, 0, -1):
        if known.get_inflected(" ".join(words[:length])):
            return drop_known_start(" ".join(words[length:]), known)
    return text


def pick_portions(
    draft: Draft, thing: CountedThing, purpose: picking.Purpose, work: Workspace
) -> list[Portion]:
    """Returns so many of a thing on the card, from several entries if one has too few.

    The last place comes first, so that taking one portion does not move the others.
    """
    rules, holder = work.library.el5, draft.holder
    choice = picking.choose_items(holder, thing.name, purpose, rules)
    there_are = sum(holder.items[at].count for at in choice.places)
    wanted = there_are if choice.is_all else thing.number
    if wanted > there_are:
        raise picking.too_few_error(holder, choice.places, rules)
    is_a_choice = wanted < there_are
    portions = []
    for at in choice.places:
        number = min(wanted, holder.items[at].count)
        wanted -= number
        if number:
            portions.append(Portion(at, number))
        if number and is_a_choice:
            _tell_choice(draft, holder.items[at], choice.rivals, work)
    return sorted(portions, reverse=True)


def _tell_choice(draft: Draft, item: Item, rivals: Sequence[Item], work: Workspace) -> None:
    """Says which thing was taken, if the name fitted others that differ from it."""
    others = [each for each in rivals if not picking.are_alike(each, item, work.library.el5)]
    if not others:
        return
    ratings = [picking.rate_item(each) for each in others]
    which: Literal["best", "plainest", "other"] = "other"
    if picking.rate_item(item) > max(ratings):
        which = "best"
    elif picking.rate_item(item) < min(ratings):
        which = "plainest"
    work.emit(draft, Picked(item, which))
