"""`kubik trap`."""

from typing import Annotated

from kubik.actions.traps import SpringTrap
from kubik.commands.framework import command
from kubik.commands.hero.health import DaysOption, PoolOption, RoundsOption, make_condition
from kubik.commands.options import CardsArgument, integer, option, parse_numbers
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _


@command(
    N_("Spring a trap: a check, and harm to those who fail it."),
    "kubik trap party --stat dexterity --need 12 --damage 3d6",
    "kubik trap pip --skill thievery --need 15 --condition poisoned --days 2",
    details=N_(
        "The damage is rolled once for all who fail. A harmful condition with no length lasts the "
        "rounds that the table gives it: they count in a battle, or all at once when time passes."
    ),
    acts=True,
    rolls=True,
)
def trap(
    cards: CardsArgument,
    need: Annotated[int, integer("--need", N_("Succeed on N or more."))],
    stat: Annotated[
        str | None, option("--stat", N_("STAT"), N_("The hero's characteristic that helps."))
    ] = None,
    skill: Annotated[
        str | None, option("--skill", N_("SKILL"), N_("The hero's skill that helps."))
    ] = None,
    damage: Annotated[
        str | None, option("--damage", N_("AMOUNT"), N_("A number or a roll."))
    ] = None,
    pool: PoolOption = "life",
    condition: Annotated[
        str | None, option("--condition", N_("NAME"), N_("The condition."))
    ] = None,
    rounds: RoundsOption = None,
    days: DaysOption = None,
    rolled: Annotated[
        str | None, option("--rolled", "N,N", N_("The totals that the players rolled, in order."))
    ] = None,
) -> SpringTrap:
    if not stat and not skill:
        raise UsageError(_("A trap tests a characteristic or a skill: name one."))
    if condition is None and (rounds or days):
        raise UsageError(_("Rounds and days are those of a condition, and none is named."))
    return SpringTrap(
        cards=tuple(cards),
        need=need,
        stat=stat,
        skill=skill,
        totals=() if rolled is None else parse_numbers(rolled, "--rolled", "12,7"),
        damage=damage,
        pool=pool,
        condition=None if condition is None else make_condition(condition, rounds, days),
    )
