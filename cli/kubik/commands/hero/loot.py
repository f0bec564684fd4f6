"""`kubik hero give` and `drop`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from kubik.commands.cards import CardArgument
from kubik.commands.changing import change_hero
from kubik.commands.framework import command
from kubik.commands.hero.things import Count, Equip, item_names
from kubik.commands.options import DryRun, Json, Overrule, argument, flag, integer, option
from kubik.el5 import equipment, money
from kubik.el5.card import Hero, Item, completed_item
from kubik.el5.rulebook import Rulebook
from kubik.errors import KubikError, UsageError, flatten
from kubik.i18n import N_, _
from kubik.storage.schema import Reader, dump

Coins = Annotated[
    str | None, option("--coins", N_("AMOUNT"), N_('Money: 520, or "4 ecu 12 ranger".'))
]


def _sorted_out(words: list[str], coins: str | None, rules: Rulebook) -> tuple[list[str], int]:
    """The words that name things, and the money. In `--coins 3 ecu`, the ecu is no thing."""
    if not words and coins is None:
        raise UsageError(_("Name a thing, or give --coins."))
    if coins is None:
        return words, 0
    with suppress(UsageError):
        return [], money.coins_in(" ".join((coins, *words)), rules)
    return words, money.coins_in(coins, rules)


def _loot(name: str, like: str | None, numbers: dict[str, Any], rules: Rulebook) -> Item:
    """The flags are read as a card's item is, over the shop's ware of the same name or `like`."""
    model = Item(name=name, id=rules.find("ware", like) if like else "")
    is_ware = like or rules.vocabularies["ware"].get(name)
    data = dump(completed_item(model, rules) if is_ware else model)
    data |= {key: value for key, value in numbers.items() if value is not None}
    try:
        item = Reader("", rules.vocabularies.__getitem__, strict=True).build(Item, data)
    except KubikError as error:
        first = flatten(error)[0]
        key = "--" + first.key.partition(".")[0].partition("[")[0].replace("_", "-")
        raise UsageError(first.message, fix=first.fix, key=key) from None
    return completed_item(item, rules)


@command(
    N_("Give a hero loot or money."),
    'kubik hero give borin Sting --like "short sword" --damage 14-24 --attack 2',
    'kubik hero give borin "Ring of might" --bonus strength=2 --equip',
    'kubik hero give borin --coins "3 ecu"',
    details=N_(
        "A thing from the shop brings its numbers; flags change them or describe a new thing."
    ),
)
def give(
    card: CardArgument,
    words: Annotated[list[str] | None, argument(N_("ITEM"), N_("The thing's name."))] = None,
    coins: Coins = None,
    count: Count = 1,
    like: Annotated[
        str | None, option("--like", N_("ITEM"), N_("Start from this thing in the shop."))
    ] = None,
    kind: Annotated[
        str | None, option("--kind", N_("KIND"), N_("melee, ranged, armor, gear or food."))
    ] = None,
    damage: Annotated[str | None, option("--damage", "N-N", N_("A weapon's damage."))] = None,
    attack: Annotated[int | None, integer("--attack", N_("A weapon's attack."))] = None,
    skill: Annotated[
        str | None, option("--skill", N_("SKILL"), N_("The skill that it needs."))
    ] = None,
    two_handed: Annotated[bool, flag("--two-handed", N_("It takes both hands."))] = False,
    armor: Annotated[
        str | None, option("--armor", "N,N,N", N_("What it takes off the armour classes."))
    ] = None,
    slot: Annotated[
        str | None, option("--slot", N_("SLOT"), N_("Where it is worn: body, head, back, hand…"))
    ] = None,
    time_factor: Annotated[
        int | None, integer("--time-factor", N_("What it takes off the time factor."))
    ] = None,
    bonus: Annotated[
        list[str] | None,
        option("--bonus", N_("STAT=N"), N_("What it adds to a characteristic. May be repeated.")),
    ] = None,
    price: Annotated[str | None, option("--price", N_("AMOUNT"), N_("What it is worth."))] = None,
    equip: Equip = False,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    def change(hero: Hero, rules: Rulebook, notes: list[str]) -> Hero:
        name, amount = _sorted_out(words or [], coins, rules)
        hero = replace(hero, coins=hero.coins + amount)
        if not name:
            return hero
        numbers = {
            "kind": kind, "count": count, "damage": damage, "attack": attack, "skill": skill,
            "two_handed": two_handed or None, "armor": armor, "slot": slot,
            "time_factor": time_factor,
            "bonus": dict(text.partition("=")[::2] for text in bonus) if bonus else None,
            "price": None if price is None else money.coins_in(price, rules),
        }  # fmt: skip
        hero, place = equipment.add(hero, _loot(" ".join(name), like, numbers, rules), rules)
        return equipment.equip(hero, place, rules, force=force) if equip else hero

    change_hero(card, change, dry_run, as_json)


@command(
    N_("Take things or money off a card: eaten, lost or spent."),
    "kubik hero drop borin rations",
    "kubik hero drop borin --coins 15",
)
def drop(
    card: CardArgument,
    things: Annotated[list[str] | None, argument(N_("ITEM"), N_("One thing or several."))] = None,
    coins: Coins = None,
    count: Count = 1,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    def change(hero: Hero, rules: Rulebook, notes: list[str]) -> Hero:
        words, amount = _sorted_out(things or [], coins, rules)
        for name in item_names(words, partial(equipment.find_item, hero, rules=rules)):
            hero = equipment.remove(hero, equipment.find_item(hero, name, rules), count, rules)
        return equipment.pay(hero, amount, rules, force)

    change_hero(card, change, dry_run, as_json)
