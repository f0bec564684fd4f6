"""`kubik hero damage`, `heal`, `condition` and `rest`."""

from typing import Annotated

from kubik.actions.health import ChangePool, SetCondition
from kubik.actions.rest import Rest
from kubik.commands.framework import command
from kubik.commands.options import (
    CardArgument,
    CardsArgument,
    Overrule,
    argument,
    count_option,
    flag,
    option,
)
from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.el5.character.card import Condition

PoolOption = Annotated[
    str, option("--pool", N_("POOL"), N_("life (the default), crystals or character."))
]
RoundsOption = Annotated[int | None, count_option("--rounds", N_("How many rounds it lasts."), 1)]
DaysOption = Annotated[
    int | None, count_option("--days", N_("How many days it lasts."), 1, limits.CONDITION_DAYS)
]


def make_condition(name: str, rounds: int | None, days: int | None) -> Condition:
    if rounds and days:
        raise UsageError(_("A condition lasts some rounds or some days, not both."))
    return Condition(name, rounds, days)


@command(
    N_("Take life, crystals or character points off a card."),
    "kubik hero damage borin 7",
    "kubik hero damage borin 2d6 --pool character",
    signed_arguments=True,
    acts=True,
    rolls=True,
)
def damage(
    card: CardArgument,
    amount: Annotated[str, argument(N_("AMOUNT"), N_("A number or a roll."))],
    pool: PoolOption = "life",
) -> ChangePool:
    return ChangePool(card, -1, amount, pool)


@command(
    N_("Give life, crystals or character points back."),
    "kubik hero heal borin 5",
    "kubik hero heal mira --pool crystals",
    details=N_("Only --force brings the dead back."),
    signed_arguments=True,
    acts=True,
    rolls=True,
)
def heal(
    card: CardArgument,
    amount: Annotated[
        str | None, argument(N_("AMOUNT"), N_("A number or a roll; by default, in full."))
    ] = None,
    pool: PoolOption = "life",
    force: Overrule = False,
) -> ChangePool:
    return ChangePool(card, 1, amount, pool, force)


@command(
    N_("Sleep a night."),
    "kubik hero rest borin mira",
    "kubik hero rest borin --nights 3",
    "kubik hero rest party --fed --rate 50",
    details=N_(
        "A night restores part of what each pool lacks. One die a night for each such pool sets "
        "the percentage: life first, then crystals, then character points. Endurance, intellect "
        "and mind add to it.\n"
        "Each hero eats a day's food: their own, or else the stash's. Who starves for too long "
        "heals slowly.\n"
        "When all the party's heroes rest, the campaign's day moves on."
    ),
    acts=True,
    rolls=True,
)
def rest(
    cards: CardsArgument,
    nights: Annotated[int, count_option("--nights", N_("How many nights."), 1, 1000)] = 1,
    rates: Annotated[
        list[str] | None,
        option(
            "--rate", "N|POOL=N", N_("The percentage of what is missing that a night restores.")
        ),
    ] = None,
    fed: Annotated[bool, flag("--fed", N_("They eat at an inn, and keep their own food."))] = False,
    force: Overrule = False,
) -> Rest:
    return Rest(tuple(cards), nights, force, tuple(rates or ()), fed)


@command(
    N_("Put a condition on a card, or take one off."),
    "kubik hero condition borin poisoned --rounds 3",
    "kubik hero condition borin poisoned --days 2",
    "kubik hero condition borin poisoned --remove",
    details=N_(
        "kubik rules show conditions lists them; any other name is a reminder. With no length it "
        "stays until it is removed.\n"
        "Rounds count down in a battle, and end with it. If a day passes first, the harm of the "
        "rounds that are left is dealt at once. A condition that lasts days outlasts a battle, and "
        "does its harm once a day."
    ),
    acts=True,
)
def condition(
    card: CardArgument,
    words: Annotated[list[str], argument(N_("NAME"), N_("The condition."))],
    rounds: RoundsOption = None,
    days: DaysOption = None,
    remove: Annotated[bool, flag("--remove", N_("Take it off."))] = False,
    force: Overrule = False,
) -> SetCondition:
    return SetCondition(card, make_condition(" ".join(words), rounds, days), remove, force)
