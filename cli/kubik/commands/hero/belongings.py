"""`kubik hero buy`, `sell`, `give`, `drop`, `equip` and `unequip`."""

from typing import Annotated

from kubik.actions.belongings import Drop, Equip, Unequip
from kubik.actions.giving import Give
from kubik.actions.shopping import Buy, Sell
from kubik.commands.framework import command
from kubik.commands.options import CardArgument, Overrule, argument, flag, integer, option
from kubik.core.i18n import N_

Things = Annotated[list[str], argument(N_("ITEM"), N_("One thing, or a list with commas."))]
Count = Annotated[int, integer("--count", N_("How many."), 1, 1_000_000)]
AtOnce = Annotated[bool, flag("--equip", N_("Put it on, or take it in hand, at once."))]
Price = Annotated[str | None, option("--price", N_("AMOUNT"), N_("The price of one, as haggled."))]
Coins = Annotated[
    str | None, option("--coins", N_("AMOUNT"), N_('Money: 520, or "4 ecu 12 ranger".'))
]


@command(
    N_("Buy things from the shop."),
    "kubik hero buy borin helmet --equip",
    "kubik hero buy borin 5 rations, 2 torches, rope",
    "kubik hero buy party 3 rations --from stash",
    acts=True,
)
def buy(
    card: CardArgument,
    things: Things,
    count: Count = 1,
    price: Price = None,
    payer: Annotated[
        str | None, option("--from", N_("CARD"), N_("Who pays: the stash, or another hero."))
    ] = None,
    equip: AtOnce = False,
    force: Overrule = False,
) -> Buy:
    return Buy(card, tuple(things), count, price, equip, force, payer)


@command(
    N_("Sell things."),
    "kubik hero sell borin torch",
    'kubik hero sell borin helmet --price "1 ecu"',
    details=N_(
        "A shop pays half the price, and more to a hero with the trade skill (a house rule). "
        "Gems and other valuables sell at their worth."
    ),
    acts=True,
)
def sell(
    card: CardArgument,
    things: Things,
    count: Count = 1,
    price: Price = None,
) -> Sell:
    return Sell(card, tuple(things), count, price)


@command(
    N_("Give a hero loot or money."),
    'kubik hero give borin Sting --like "short sword" --damage 14-24 --attack 2',
    'kubik hero give borin "Ring of might" --bonus strength=2 --equip',
    'kubik hero give borin --coins "3 ecu"',
    "kubik hero give borin rope --from mira",
    "kubik hero give party 12 ecu, 2 rations",
    details=N_(
        "A thing from the shop brings its numbers; flags change them or describe a new thing. "
        "Coins given to several are split, with the odd ones to the first."
    ),
    acts=True,
    rolls=True,
)
def give(
    card: CardArgument,
    words: Annotated[
        list[str] | None, argument(N_("ITEM"), N_("One thing, or a list with commas."))
    ] = None,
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
    equip: AtOnce = False,
    force: Overrule = False,
) -> Give:
    flags = {
        "like": like,
        "kind": kind,
        "damage": damage,
        "attack": attack,
        "skill": skill,
        "two_handed": True if two_handed else None,
        "armor": armor,
        "slot": slot,
        "time_factor": time_factor,
        "bonus": _parse_bonuses(bonus) if bonus else None,
        "price": price,
    }
    numbers = {key: value for key, value in flags.items() if value is not None}
    return Give(card, tuple(words or ()), coins, giver, count, numbers, equip, force)


def _parse_bonuses(texts: list[str]) -> dict[str, str]:
    """Splits each STAT=N. The action checks both halves."""
    bonuses = {}
    for text in texts:
        stat, _equals_sign, amount = text.partition("=")
        bonuses[stat] = amount
    return bonuses


@command(
    N_("Take things or money off a card: eaten, lost or spent."),
    "kubik hero drop borin rations",
    "kubik hero drop borin --coins 15",
    acts=True,
    rolls=True,
)
def drop(
    card: CardArgument,
    things: Annotated[
        list[str] | None, argument(N_("ITEM"), N_("One thing, or a list with commas."))
    ] = None,
    coins: Coins = None,
    count: Count = 1,
    force: Overrule = False,
) -> Drop:
    return Drop(card, tuple(things or ()), coins, count, force)


@command(
    N_("Put on armour, or take up a weapon."),
    "kubik hero equip borin helmet",
    details=N_("Whatever was in that place goes into the pack. Only equipped things count."),
    acts=True,
)
def equip(
    card: CardArgument,
    things: Things,
    second: Annotated[
        bool, flag("--second", N_("Hold this weapon beside the one in hand."))
    ] = False,
    force: Overrule = False,
) -> Equip:
    return Equip(card, tuple(things), second, force)


@command(N_("Take off armour, or put a weapon away."), "kubik hero unequip borin helmet", acts=True)
def unequip(
    card: CardArgument,
    things: Things,
) -> Unequip:
    return Unequip(card, tuple(things))
