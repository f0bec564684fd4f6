"""`kubik hero give` and `drop`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from kubik.commands.cards import CardArgument, as_hero
from kubik.commands.changing import Draft, change_hero, save_changes, tell
from kubik.commands.framework import command
from kubik.commands.hero.things import Count, Equip, item_names
from kubik.commands.options import DryRun, Json, Overrule, argument, flag, integer, option
from kubik.commands.settings import open_library
from kubik.el5 import equipment, money
from kubik.el5.card import Hero, Item, completed_item
from kubik.el5.pools import settled
from kubik.el5.rulebook import Rulebook
from kubik.errors import KubikError, UsageError, as_usage_error, flatten
from kubik.i18n import N_, _
from kubik.storage.schema import Reader, dump

Coins = Annotated[
    str | None, option("--coins", N_("AMOUNT"), N_('Money: 520, or "4 ecu 12 ranger".'))
]


def _sorted_out(words: list[str], coins: str | None, rules: Rulebook) -> tuple[list[str], int]:
    """The words that name things, and the money. `3 ecu` is money, with `--coins` or without."""
    if not words and coins is None:
        raise UsageError(_("Name a thing, or give --coins."))
    with suppress(UsageError):
        return [], money.coins_in(" ".join((coins or "", *words)), rules)
    return words, 0 if coins is None else money.coins_in(coins, rules)


def _loot(name: str, like: str | None, numbers: dict[str, Any], rules: Rulebook) -> Item:
    """The flags are read as a card's item is, over the shop's ware of the same name or `like`."""
    model = Item(name=name, id=rules.find("ware", like) if like else "")
    is_ware = like or rules.vocabularies["ware"].get(name)
    data = dump(completed_item(model, rules) if is_ware else model)
    data |= {key: value for key, value in numbers.items() if value is not None}
    try:
        item = Reader("", rules.vocabularies.__getitem__, strict=True).build(Item, data)
    except KubikError as error:
        key = flatten(error)[0].key.partition(".")[0].partition("[")[0]
        raise as_usage_error(error, "--" + key.replace("_", "-")) from None
    return completed_item(item, rules)


@command(
    N_("Give a hero loot or money."),
    'kubik hero give borin Sting --like "short sword" --damage 14-24 --attack 2',
    'kubik hero give borin "Ring of might" --bonus strength=2 --equip',
    'kubik hero give borin --coins "3 ecu"',
    "kubik hero give borin rope --from mira",
    details=N_(
        "A thing from the shop brings its numbers; flags change them or describe a new thing."
    ),
)
def give(
    card: CardArgument,
    words: Annotated[list[str] | None, argument(N_("ITEM"), N_("The thing's name."))] = None,
    coins: Coins = None,
    giver: Annotated[
        str | None, option("--from", N_("CARD"), N_("Take the thing or the money from this hero."))
    ] = None,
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
        item = _loot(" ".join(name), like, numbers, rules)
        if item.kind == "armor" and not item.slot:
            notes.append(_("With no --slot or --like, this is worn over all other armour."))
        hero, place = equipment.add(hero, item, rules)
        return equipment.equip(hero, place, rules, force=force) if equip else hero

    if giver is None:
        change_hero(card, change, dry_run, as_json)
        return
    described = (like, kind, damage, attack, skill, armor, slot, time_factor, bonus, price)
    if two_handed or any(flag is not None for flag in described):
        raise UsageError(_("A thing passed on with --from keeps its own numbers."))
    library = open_library()

    def pass_on(drafts: list[Draft]) -> None:
        rules, (taker, owner) = library.el5, (as_hero(draft.card) for draft in drafts)
        name, amount = _sorted_out(words or [], coins, rules)
        owner = equipment.pay(owner, amount, rules, force)
        taker = replace(taker, coins=taker.coins + amount)
        if name:
            place = equipment.find_item(owner, " ".join(name), rules)
            item = replace(owner.items[place], count=count, equipped=False)
            owner = equipment.remove(owner, place, count, rules)
            taker, place = equipment.add(taker, item, rules)
            taker = equipment.equip(taker, place, rules, force=force) if equip else taker
        drafts[0].card, drafts[1].card = settled(taker, rules), settled(owner, rules)

    tell(save_changes([card, giver], library, pass_on, dry_run), dry_run, as_json)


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
