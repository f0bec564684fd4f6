"""A hero's things and money."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from kubik.core.errors import KubikError, UsageError, as_usage_error, flatten
from kubik.core.fields import NOTHING
from kubik.core.i18n import _
from kubik.core.names import did_you_mean
from kubik.core.numerals import parse_whole
from kubik.el5.character.card import Hero, Item, as_hero, completed_item
from kubik.el5.events import Bought, Paid, Received
from kubik.el5.items import equipment, money, trade
from kubik.el5.rulebook import Rulebook
from kubik.storage.files.card_patching import Carried
from kubik.storage.toml.schema import Reader, dump
from kubik.workspace.drafts import Draft
from kubik.workspace.workspace import Workspace

_AND = ("and", "и")


class Buy(NamedTuple):
    """So many of each thing, at the shop's price unless a `price` for one is given."""

    card: str
    things: Sequence[str]
    number: int = 1
    price: str | None = None
    equip: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all([self.card], living=True):
            hero, find = draft.hero, partial(_find_ware, rules)
            for id in map(find, item_names(self.things, find)):
                each = (
                    rules.shop[id].price
                    if self.price is None
                    else money.coins_in(self.price, rules)
                )
                hero, place = trade.buy(hero, id, rules, self.number, each, self.force)
                work.tell(draft, Bought(hero.items[place], self.number, each))
                objections = [*equipment.skill_objections(hero, hero.items[place], rules)]
                if not objections:
                    _weigh_up(hero, place, work)
                elif not self.equip:
                    work.warn(KubikError(objections[0]))
                hero = equipment.equip(hero, place, rules, force=self.force) if self.equip else hero
            draft.card = hero


class Sell(NamedTuple):
    """So many of each thing, for what a shop would pay unless a `price` for one is given."""

    card: str
    things: Sequence[str]
    number: int = 1
    price: str | None = None

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all([self.card], living=True):
            price = None if self.price is None else money.coins_in(self.price, rules)
            for place in _places(draft, self.things, rules):
                draft.card, sale = trade.sell(draft.hero, place, self.number, price, rules)
                work.tell(draft, sale)


class Equip(NamedTuple):
    """What was in its place goes into the pack, unless this is a `second` weapon."""

    card: str
    things: Sequence[str]
    second: bool = False
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all([self.card], living=True):
            for place in _places(draft, self.things, rules, equipped=not self.second):
                before = draft.hero
                draft.card = equipment.equip(before, place, rules, self.second, self.force)
                _weigh_up(before, place, work)


class Unequip(NamedTuple):
    card: str
    things: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        for draft in work.open_all([self.card], living=True):
            for place in _places(draft, self.things, work.library.el5, equipped=True):
                draft.card = equipment.unequip(draft.hero, place)


class Drop(NamedTuple):
    """Things and coins leave the card, and go to nobody."""

    card: str
    things: Sequence[str]
    coins: str | None = None
    number: int = 1
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        rules = work.library.el5
        for draft in work.open_all([self.card], living=True):
            words, coins = _sorted_out(self.things, self.coins, rules)
            for place in _places(draft, words, rules):
                draft.card = equipment.remove(draft.hero, place, self.number, rules)
            draft.card = trade.pay(draft.hero, coins, rules, self.force)
            work.tell(draft, *[Paid(coins)] * bool(coins))


class Give(NamedTuple):
    """Loot, or with a `giver` their own. `numbers` are keys of an item, as a card writes them.

    More takers may stand before the things. Coins are split among them, and each gets the things.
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
        giver = None if self.giver is None else work.find(work.one(self.giver), own=True)
        more = self._more_takers(giver, work)
        takers = work.open_all([self.card, *self.things[:more]], living=True)
        if giver and giver in takers[: len(takers) * (len(takers) > 1)]:
            takers.remove(giver)
        elif self.giver is not None:
            work.open(self.giver)
        words, coins = _sorted_out(self.things[more:], self.coins, rules)
        if giver:
            giver.card = trade.pay(giver.hero, coins, rules, self.force)
            work.tell(giver, *[Paid(coins)] * bool(coins))
        number, rest = self._counted(words)
        number, names = self._things(words, giver, rules) or (number, [" ".join(rest)])
        for taker, share in zip(takers, trade.shares(coins, len(takers)), strict=True):
            taker.card = trade.receive(taker.hero, share)
            work.tell(taker, *[Received(share)] * bool(share))
            for name in filter(None, names):
                if giver:
                    place = equipment.find_item(giver.hero, name, rules)
                    taker.carried += _origin(giver, place)
                    giver.card, item = trade.hand_over(giver.hero, place, number, rules)
                else:
                    item = _loot(name, {**self.numbers, "count": number}, rules)
                hero, place = equipment.add(taker.hero, item, rules)
                taker.card = (
                    equipment.equip(hero, place, rules, force=self.force) if self.equip else hero
                )
                work.tell(taker, Received(item=item))
        for name in names if not (giver or self.numbers) else ():
            _note_likeness(name, work)

    def _more_takers(self, giver: Draft | None, work: Workspace) -> int:
        """How many of the words are cards. They are, if only money or known things follow."""
        rules, more = work.library.el5, 0
        while (
            self.things[more:]
            and not self._things(self.things[more : more + 1], giver, rules)
            and work.is_at_table(self.things[more])
        ):
            more += 1
        rest = self.things[more:]
        if not more or not (rest or self.coins):
            return 0
        is_money = not _sorted_out(rest, self.coins, rules)[0]
        return more if is_money or self._things(rest, giver, rules) else 0

    def _counted(self, words: Sequence[str]) -> tuple[int, Sequence[str]]:
        """A number before the things says how many."""
        if len(words) > 1 and self.number == 1 and (number := parse_whole(words[0]) or 0) > 0:
            return number, words[1:]
        return self.number, words

    def _things(
        self, words: Sequence[str], giver: Draft | None, rules: Rulebook
    ) -> tuple[int, list[str]] | None:
        """How many of which known things the words name; None if they are one new thing's name."""
        words = [word for word in words if word.lower() not in _AND]
        number, words = self._counted(words)
        find: Callable[[str], object] = partial(_exact_ware, rules)
        if giver:
            find = partial(equipment.find_item, giver.hero, rules=rules)
        names = item_names(words, find)
        if (self.numbers and len(names) > 1) or not all(_finds(find, [name]) for name in names):
            return None
        return number, names if giver else [_exact_ware(rules, name) for name in names]


def _origin(giver: Draft, place: int) -> list[Carried]:
    """Where the thing stands in the giver's file, however many have left it since."""
    item, before = giver.hero.items[place], as_hero(giver.before).items
    alike = [at for at, each in enumerate(before) if replace(each, count=item.count) == item]
    at = next((at for at in alike if before[at] is item), alike[0] if alike else None)
    return [Carried(item, giver.loaded, at)] if giver.loaded and at is not None else []


def _weigh_up(hero: Hero, place: int, work: Workspace) -> None:
    """Warns of armour that would make the hero worse than they are now."""
    item, rules = hero.items[place], work.library.el5
    if item.kind == "armor":
        from kubik.el5.encounters.prowess import drawbacks

        wearing = equipment.equip(hero, place, rules, force=True)
        for warning in drawbacks(hero, wearing, item, rules):
            work.warn(warning)


def _note_likeness(name: str, work: Workspace) -> None:
    """`potion` makes a keepsake of that name, where the shop's potion may have been meant."""
    wares = work.library.el5.vocabularies["ware"]
    if name and not wares.get(name) and (id := wares.get_loosely(name)):
        cause = _("“{name}” is not in the shop, so it has no numbers.", name=name)
        work.warn(KubikError(cause, fix=did_you_mean([wares.names[id]])))


def _exact_ware(rules: Rulebook, text: str) -> str:
    """Its name as typed, or the shop's own if it was typed in the plural or another case."""
    wares = rules.vocabularies["ware"]
    id = wares.get_inflected(text) or wares.find(text)
    return text if wares.get(text) else str(rules.shop[id].name)


def _find_ware(rules: Rulebook, text: str) -> str:
    if text.isdigit():
        raise UsageError(
            _("The shop has no “{name}”.", name=text), fix=_("A number goes after --count.")
        )
    return rules.vocabularies["ware"].get_loosely(text) or rules.find("ware", text)


def _places(
    draft: Draft, words: Sequence[str], rules: Rulebook, equipped: bool = False
) -> Iterator[int]:
    """The place of each thing named, on the card as it is by then."""
    for name in item_names(words, partial(equipment.find_item, draft.hero, rules=rules)):
        yield equipment.find_item(draft.hero, name, rules, equipped)


def _sorted_out(
    words: Sequence[str], coins: str | None, rules: Rulebook
) -> tuple[Sequence[str], int]:
    """The words that name things, and the money. `3 ecu` is money, with `--coins` or without."""
    if not words and coins is None:
        raise UsageError(_("Name a thing, or give --coins."))
    with suppress(UsageError):
        return [], money.coins_in(" ".join((coins or "", *words)), rules)
    return words, 0 if coins is None else money.coins_in(coins, rules)


def _loot(name: str, numbers: dict[str, Any], rules: Rulebook) -> Item:
    """The numbers are read as a card's item is, over the shop's ware of the same name or `like`."""
    like = numbers.pop("like", None)
    if "price" in numbers:
        numbers["price"] = money.coins_in(numbers["price"], rules)
    model = Item(name=name, id=rules.find("ware", like) if like else "")
    is_ware = like or rules.vocabularies["ware"].get(name)
    data = dump(completed_item(model, rules) if is_ware else model) | numbers
    try:
        item = Reader("", rules.vocabularies.__getitem__, strict=True).build(Item, data)
    except KubikError as error:
        key = flatten(error)[0].key.partition(".")[0].partition("[")[0]
        raise as_usage_error(error, "--" + key.replace("_", "-")) from None
    return completed_item(item, rules)


def item_names(words: Sequence[str], find: Callable[[str], object]) -> list[str]:
    """The things that the words name, so that `chain mail helmet` needs no quotes."""
    names, start = [], 0
    words = [word if _finds(find, [word]) else word.rstrip(",") for word in words]
    while start < len(words):
        stop = next(
            (
                end
                for end in range(min(len(words), start + 6), start, -1)
                if _finds(find, words[start:end])
            ),
            None,
        )
        names.append(" ".join(words[start:stop]))
        start = stop or len(words)
    return names


def _finds(find: Callable[[str], object], words: Sequence[str]) -> bool:
    try:
        find(" ".join(words))
    except KubikError:
        return False
    return True
