"""Giving things and coins to heroes or the stash: as loot, or from one of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from kubik.actions.item_words import ListWords, pick_portions
from kubik.core.errors import KubikError, UsageError, as_usage_error, flatten_errors
from kubik.core.fields import NOTHING
from kubik.core.i18n import _
from kubik.core.names import Vocabulary, stem_name
from kubik.core.numerals import parse_whole
from kubik.el5.character.card import Item, complete_item
from kubik.el5.events import Paid, Received
from kubik.el5.items import equipment, money, picking, trade
from kubik.el5.items.goods import CountedThing, Goods, describe_unknown_thing, make_listed_item
from kubik.el5.items.holders import Holder, as_holder
from kubik.el5.items.list_tokens import AND_WORDS
from kubik.el5.items.lists import ListEntry
from kubik.el5.rulebook import Rulebook
from kubik.storage.files.item_remarks import CarriedItem
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.schema import Reader
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import refuse_henchman
from kubik.workspace.holders import find_holder, names_party, open_holders
from kubik.workspace.workspace import Workspace

_WORDS_BEFORE_TAKER = ("to", "into", "в")


class Give(NamedTuple):
    """Gives loot or, with a `giver`, that hero's own things and coins. Of several, each gives.

    More takers may stand before the `things`. Coins are split among the takers, and each of them
    gets all the things. `numbers` are the keys of a new item, as a card writes them.
    """

    card: str
    things: Sequence[str]
    coins: str | None = None
    giver: str | None = None
    number: int = 1
    numbers: Mapping[str, Any] = NOTHING
    equip: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        if self.giver is None:
            self._give_from(None, work)
            return
        if self.numbers:
            raise UsageError(_("A thing that is passed on keeps its own numbers."))
        if len(work.expand_names([self.giver])) == 1:
            self._give_from(find_holder(self.giver, work), work)
            return
        givers = open_holders([self.giver], work)
        if work.is_at_table(self.card):
            taker = find_holder(self.card, work)
            givers = [giver for giver in givers if giver is not taker]
        work.keep_fit(givers, partial(self._give_from, work=work))

    def _give_from(self, giver: Draft | None, work: Workspace) -> None:
        cards, words = _Line(giver, self.coins, work).split_off_takers(self.card, self.things)
        takers = _open_takers(cards, giver, work)
        goods = self._read_goods(ListWords(words, self.coins, self.number), giver, work)
        if goods.coins:
            self._give_coins(goods.coins, giver, _leave_out_henchmen(takers, cards, work), work)
        if giver:
            for thing in goods.things:  # So that a wrong name is one error, however many take.
                picking.choose_items(giver.holder, thing.name, "pass on", work.library.el5)
            work.keep_fit(takers, partial(self._pass_on, giver, goods.things, work))
        else:
            items = [self._make_item(thing, takers, work) for thing in goods.things]
            work.keep_fit(takers, partial(self._give_items, items, work))

    def _read_goods(self, listed: ListWords, giver: Draft | None, work: Workspace) -> Goods:
        if giver:
            return listed.read_carried(giver, work)
        if not self.numbers or not listed.words:
            return listed.read(work)
        # The flags describe one thing, so all the words are its name, but for a count before them.
        words, number = listed.words, listed.number
        count = parse_whole(words[0])
        if len(words) > 1 and number == 1 and count is not None and count > 0:
            words, number = words[1:], count
        name = " ".join(words)
        coins = 0 if self.coins is None else ListWords([], self.coins).read(work).coins
        return Goods([CountedThing(name, number)], coins, [])

    def _give_coins(
        self, coins: int, giver: Draft | None, takers: list[Draft], work: Workspace
    ) -> None:
        if giver:
            giver.card = trade.pay_coins(giver.holder, coins, work.library.el5, self.force)
            work.emit(giver, Paid(coins))
        for taker, share in zip(takers, trade.split_coins(coins, len(takers)), strict=True):
            taker.card = trade.receive_coins(taker.holder, share)
            if share:
                work.emit(taker, Received(share))

    def _make_item(self, thing: CountedThing, takers: list[Draft], work: Workspace) -> Item:
        if not self.numbers:
            return make_found_item(thing, takers, work)
        name = make_listed_item(thing, work.library.el5).name
        return _make_loot(name, {**self.numbers, "count": thing.number}, work.library.el5)

    def _give_items(self, items: Sequence[Item], work: Workspace, taker: Draft) -> None:
        for item in items:
            place = receive_item(taker, item, work)
            if self.equip:
                taker.card = equipment.equip(taker.hero, place, work.library.el5, force=self.force)
            work.emit(taker, Received(item=item))

    def _pass_on(
        self, giver: Draft, things: Sequence[CountedThing], work: Workspace, taker: Draft
    ) -> None:
        rules = work.library.el5
        for thing in things:
            for place, number in pick_portions(giver, thing, "pass on", work):
                origin = _find_in_givers_file(giver, place)
                if origin:
                    taker.carried.append(origin)
                giver.card, item = trade.hand_over_item(giver.holder, place, number, rules)
                self._give_items([item], work, taker)


class _Line(NamedTuple):
    """Tells the takers from the list among the words of a gift."""

    giver: Draft | None
    coins: str | None
    work: Workspace

    def split_off_takers(self, card: str, words: Sequence[str]) -> tuple[list[str], Sequence[str]]:
        """Returns the takers and the list. They stand before it, or else one stands after it."""
        card, *words = _drop_article_of_stash([card, *words])
        if card.lower() in _WORDS_BEFORE_TAKER and words and not self.work.find_file(card):
            card, *words = words
        if self._has_taker_last(card, words):
            *listed, taker = [card, *words]
            return [taker], _strip_preposition(listed)
        cards = [card]
        rest = words
        while rest:
            has_and = len(rest) > 1 and rest[0].lower() in AND_WORDS
            word, *after = rest[1:] if has_and else rest
            if self._is_known(word) or not self.work.is_at_table(word):
                break
            cards.append(word)
            rest = after
        if len(cards) > 1 and self._is_clearly_list(rest):
            return cards, rest
        return [card], words

    def _has_taker_last(self, card: str, words: Sequence[str]) -> bool:
        """Whether the line is like `rope to mira`."""
        if not words or self.work.is_at_table(card) or not self.work.is_at_table(words[-1]):
            return False
        return self._is_clearly_list(_strip_preposition([card, *words[:-1]]))

    def _is_clearly_list(self, words: Sequence[str]) -> bool:
        """Whether the words begin with money, a count or a known thing, and so end no name."""
        try:
            first = self._parse(words)[0]
        except UsageError:
            return False
        if self.giver:
            return True  # What the giver lacks is an error, and never a new name.
        return bool(first.amount) or self._is_known(first.name)

    def _parse(self, words: Sequence[str]) -> list[ListEntry]:
        return ListWords(words, self.coins).parse(self.work, self._list_givers_things())

    def _is_known(self, name: str) -> bool:
        carried = self._list_givers_things()
        if carried:
            return carried.get_loosely(name) is not None
        return self.work.library.el5.vocabularies["ware"].get_inflected(name) is not None

    def _list_givers_things(self) -> Vocabulary | None:
        if self.giver is None:
            return None
        return picking.list_carried_names(self.giver.holder, self.work.library.el5)


def _drop_article_of_stash(words: Sequence[str]) -> list[str]:
    pairs = zip(words, [*words[1:], ""], strict=True)
    return [word for word, after in pairs if (word.lower(), after.lower()) != ("the", "stash")]


def _strip_preposition(words: Sequence[str]) -> Sequence[str]:
    return words[:-1] if words[-1].lower() in _WORDS_BEFORE_TAKER else words


def _open_takers(cards: Sequence[str], giver: Draft | None, work: Workspace) -> list[Draft]:
    """Opens the takers and the giver. A hero who gives to the party gives to the others."""
    takers = open_holders(cards, work)
    if takers == [giver]:
        raise UsageError(_("The same card is named twice."), fix=_("Name each card once."))
    if giver and giver not in work.named:
        work.named.append(giver)
    return [taker for taker in takers if taker is not giver]


def _leave_out_henchmen(takers: list[Draft], cards: Sequence[str], work: Workspace) -> list[Draft]:
    """Returns those who share in coins. A henchman does only if named, and not as of the party."""
    if not names_party(cards):
        return takers
    return work.keep_fit(takers, lambda taker: refuse_henchman(taker, work))


def make_found_item(thing: CountedThing, takers: Sequence[Draft], work: Workspace) -> Item:
    """Returns the shop's ware of this name, or else a plain thing.

    A plain thing keeps the name under which a taker has it. A new one brings a warning.
    """
    item = make_listed_item(thing, work.library.el5)
    if item.id:
        return item
    for taker in takers:
        renamed = _rename_as_owned(item, taker.holder)
        if any(owned.name == renamed.name for owned in taker.holder.items):
            return renamed
    work.warn(describe_unknown_thing(item.name, work.library.el5))
    return item


def receive_item(taker: Draft, item: Item, work: Workspace) -> int:
    """Puts the item on the card, and returns its place."""
    if taker not in work.named:
        work.named.append(taker)
    item = _rename_as_owned(item, taker.holder)
    taker.card, place = equipment.add_item(taker.holder, item, work.library.el5)
    return place


def _rename_as_owned(item: Item, holder: Holder) -> Item:
    """Lets `5 стрел` join `3 стрелы`: plain things that were named in different plurals."""
    for owned in holder.items:
        has_plural = max(owned.count, item.count) > 1
        is_same_word = not item.id and stem_name(owned.name) == stem_name(item.name)
        renamed = replace(item, name=owned.name)
        if has_plural and is_same_word and replace(renamed, count=owned.count) == owned:
            return renamed
    return item


def _find_in_givers_file(giver: Draft, place: int) -> CarriedItem | None:
    """Finds a thing's remarks in the giver's file, however many have left the card since."""
    item = giver.holder.items[place]
    in_file = as_holder(giver.before).items
    alike = [at for at, each in enumerate(in_file) if replace(each, count=item.count) == item]
    written = giver.find_items_in_file()
    if written is None or not alike:
        return None
    same = [at for at in alike if in_file[at] is item]
    return CarriedItem(item, written.read_remarks((same or alike)[0]))


def _make_loot(name: str, numbers: dict[str, Any], rules: Rulebook) -> Item:
    """Makes an item from `numbers`, laid over the shop's ware of this name or the one `like` it."""
    like = numbers.pop("like", None)
    if "price" in numbers:
        numbers["price"] = money.parse_coins(numbers["price"], rules)
    model = Item(name=name, id=rules.find("ware", like) if like else "")
    if like or rules.vocabularies["ware"].get(name):
        model = complete_item(model, rules)
    reader = Reader("", rules.vocabularies.__getitem__, strict=True)
    try:
        item = reader.build(Item, dump(model) | numbers)
    except KubikError as error:
        # The key `armor[2]` or `bonus.luck` came from the flag --armor or --bonus.
        key = flatten_errors(error)[0].key.partition(".")[0].partition("[")[0]
        raise as_usage_error(error, "--" + key.replace("_", "-")) from None
    return complete_item(item, rules)
