"""Giving things and coins to heroes: as loot, or from another hero."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from kubik.actions.item_words import FindThing, group_into_names, is_found, split_off_money
from kubik.core.errors import KubikError, UsageError, as_usage_error, flatten_errors
from kubik.core.fields import NOTHING
from kubik.core.i18n import _
from kubik.core.names import did_you_mean
from kubik.core.numerals import parse_whole
from kubik.el5.character.card import Item, as_hero, complete_item
from kubik.el5.events import Paid, Received
from kubik.el5.items import equipment, money, trade
from kubik.el5.rulebook import Rulebook
from kubik.storage.files.card_patching import CarriedItem
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.schema import Reader
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace

_AND = ("and", "и")


class _Gifts(NamedTuple):
    """A `number` of each of the things with these `names`."""

    number: int
    names: list[str]


class Give(NamedTuple):
    """Gives loot or, with a `giver`, that hero's own things and coins.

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
        if self.giver is not None and self.numbers:
            raise UsageError(_("A thing passed on with --from keeps its own numbers."))
        rules = work.library.el5
        giver = (
            None if self.giver is None else work.find(work.expand_one_name(self.giver), own=True)
        )
        more_takers = self._count_more_takers(giver, work)
        takers = work.open_all([self.card, *self.things[:more_takers]], living=True)
        if giver and giver in takers and len(takers) > 1:
            takers.remove(giver)  # A hero who gives to the party gives to the others.
        elif self.giver is not None:
            work.open(self.giver)
        words, coins = split_off_money(self.things[more_takers:], self.coins, rules)
        if giver:
            giver.card = trade.pay_coins(giver.hero, coins, rules, self.force)
            if coins:
                work.emit(giver, Paid(coins))
        gifts = self._read_known_things(words, giver, rules) or self._read_new_thing(words)
        for taker, share in zip(takers, trade.split_coins(coins, len(takers)), strict=True):
            taker.card = trade.receive_coins(taker.hero, share)
            if share:
                work.emit(taker, Received(share))
            for name in filter(None, gifts.names):
                self._give_thing(name, gifts.number, giver, taker, work)
        if not giver and not self.numbers:
            for name in gifts.names:
                _warn_of_similar_ware(name, work)

    def _give_thing(
        self, name: str, number: int, giver: Draft | None, taker: Draft, work: Workspace
    ) -> None:
        rules = work.library.el5
        if giver:
            place = equipment.find_item(giver.hero, name, rules)
            origin = _find_in_givers_file(giver, place)
            if origin:
                taker.carried.append(origin)
            giver.card, item = trade.hand_over_item(giver.hero, place, number, rules)
        else:
            item = _make_loot(name, {**self.numbers, "count": number}, rules)
        hero, place = equipment.add_item(taker.hero, item, rules)
        if self.equip:
            hero = equipment.equip(hero, place, rules, force=self.force)
        taker.card = hero
        work.emit(taker, Received(item=item))

    def _count_more_takers(self, giver: Draft | None, work: Workspace) -> int:
        """Counts the first `things` that are cards. They are, if money or known things follow."""
        rules = work.library.el5
        count = 0
        for word in self.things:
            if self._read_known_things([word], giver, rules) or not work.is_at_table(word):
                break
            count += 1
        rest = self.things[count:]
        if count == 0 or not (rest or self.coins):
            return 0
        is_money = not split_off_money(rest, self.coins, rules).words
        return count if is_money or self._read_known_things(rest, giver, rules) else 0

    def _split_off_number(self, words: Sequence[str]) -> tuple[int, Sequence[str]]:
        """Returns how many to give, which a number before the things may say, and the rest."""
        if len(words) > 1 and self.number == 1:
            number = parse_whole(words[0])
            if number is not None and number > 0:
                return number, words[1:]
        return self.number, words

    def _read_known_things(
        self, words: Sequence[str], giver: Draft | None, rules: Rulebook
    ) -> _Gifts | None:
        """Reads the words as things of the giver's or the shop's. None if any is unknown."""
        number, words = self._split_off_number([word for word in words if word.lower() not in _AND])
        find: FindThing
        if giver:
            find = partial(equipment.find_item, giver.hero, rules=rules)
        else:
            find = partial(_name_ware, rules=rules)
        names = group_into_names(words, find)
        if self.numbers and len(names) > 1:
            return None
        if not all(is_found(name, find) for name in names):
            return None
        if not giver:
            names = [_name_ware(name, rules) for name in names]
        return _Gifts(number, names)

    def _read_new_thing(self, words: Sequence[str]) -> _Gifts:
        number, words = self._split_off_number(words)
        return _Gifts(number, [" ".join(words)])


def _find_in_givers_file(giver: Draft, place: int) -> CarriedItem | None:
    """Finds where a thing stands in the giver's file, however many have left the card since."""
    item = giver.hero.items[place]
    in_file = as_hero(giver.before).items
    alike = [at for at, each in enumerate(in_file) if replace(each, count=item.count) == item]
    if not giver.loaded or not alike:
        return None
    same = [at for at in alike if in_file[at] is item]
    return CarriedItem(item, giver.loaded, (same or alike)[0])


def _warn_of_similar_ware(name: str, work: Workspace) -> None:
    """Warns when `potion` makes a keepsake of that name, and the shop's may have been meant."""
    wares = work.library.el5.vocabularies["ware"]
    if not name or wares.get(name):
        return
    similar = wares.get_loosely(name)
    if similar:
        cause = _("“{name}” is not in the shop, so it has no numbers.", name=name)
        work.warn(KubikError(cause, fix=did_you_mean([wares.names[similar]])))


def _name_ware(text: str, rules: Rulebook) -> str:
    """Returns a ware's name as typed, or the shop's own for a plural or another case."""
    wares = rules.vocabularies["ware"]
    if wares.get(text):
        return text
    ware = wares.get_inflected(text) or wares.find(text)
    return str(rules.shop[ware].name)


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
