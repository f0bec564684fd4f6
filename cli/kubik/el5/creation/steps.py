"""The steps of making a hero. Dice go in the rulebook's order: characteristics, money, pools."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import NamedTuple, TypeVar

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError, enforce
from kubik.core.i18n import _
from kubik.dice import el
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.character.derived import stat_line
from kubik.el5.creation import eligibility
from kubik.el5.progression import advancement, levels, skills
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import STATS

T = TypeVar("T")
_MOST_REROLLS = 5_000
# The order in which the rulebook's ninth step names them.
POOL_ORDER = ("character", "life", "crystals")


class StatRoll(NamedTuple):
    faces: tuple[int, ...]
    change: int
    value: int


def roll_stats(race: str | None, dice: Dice, rules: Rulebook) -> dict[str, StatRoll]:
    rolls = {}
    for stat in STATS:
        faces, change = el.throw_stat(dice), rules.races[race].changes.get(stat, 0) if race else 0
        rolls[stat] = StatRoll(
            faces, change, max(el.stat_total(faces) + change, rules.stats.lowest)
        )
    return rolls


def values(rolls: Mapping[str, StatRoll]) -> dict[str, int]:
    return {stat: roll.value for stat, roll in rolls.items()}


def roll_stats_for(
    race: str, role: str | None, dice: Dice, rules: Rulebook
) -> tuple[dict[str, StatRoll], int]:
    """Rolls that allow the role (or any role), and how many whole sets were thrown away."""
    for rerolls in range(_MOST_REROLLS):
        rolls = roll_stats(race, dice, rules)
        if _suits(values(rolls), race, role, rules):
            return rolls, rerolls
    raise KubikError(
        _("{n} sets of rolls all missed the role's minimums.", n=_MOST_REROLLS),
        fix=_("Lower the minimums in the house rules."),
    )


def throw_ordinary(throw: Callable[[], T], fits: Callable[[T], bool]) -> T:
    """Throws until the result fits. Under house rules where none can, the last one stands."""
    for _try in range(_MOST_REROLLS):
        if fits(thrown := throw()):
            break
    return thrown


def roll_ordinary_stats(
    race: str, least: Mapping[str, int], dice: Dice, rules: Rulebook
) -> dict[str, StatRoll]:
    """Each is thrown until it is neither poor nor outstanding, and is no less than the `least`."""

    def ordinary(stat: str) -> StatRoll:
        change = rules.races[race].changes.get(stat, 0)
        low, high = rules.preparing.hero.rolls.get(stat, (0, el.FOUR_SIXES))
        low = max(low, least.get(stat, 0) - change)
        faces = throw_ordinary(
            partial(el.throw_stat, dice), lambda f: low <= el.stat_total(f) <= max(high, low + 1)
        )
        return StatRoll(faces, change, max(el.stat_total(faces) + change, rules.stats.lowest))

    return {stat: ordinary(stat) for stat in STATS}


def _suits(stats: Mapping[str, int], race: str, role: str | None, rules: Rulebook) -> bool:
    if role is None:
        return bool(eligibility.allowed_roles(race, stats, rules))
    playable = all(stats[stat] >= least for stat, least in rules.stats.playable.items())
    return playable and not any(eligibility.stat_objections(stats, role, rules))


def best_role(race: str, stats: Mapping[str, int], rules: Rulebook) -> str:
    """The allowed role whose required characteristics came out highest."""
    allowed = eligibility.allowed_roles(race, stats, rules)
    if not allowed:
        raise KubikError(_("These rolls allow no role."), fix=_("Throw the dice again."))

    def fitness(role: str) -> float:
        asked = rules.roles[role].minimums
        return sum(stats[stat] for stat in asked) / max(len(asked), 1)

    return max(allowed, key=fitness)


def even_spread(
    role: str, rules: Rulebook, given: Mapping[str, int] | None = None
) -> dict[str, int]:
    """`given`, with the rest of the role's units going round its other skills."""
    spread, starting = dict(given or {}), rules.roles[role]
    turns = [skill for skill in starting.skills if skill not in spread] or list(starting.skills)
    for _turn, skill in zip(range(starting.units * len(turns)), cycle(turns)):
        parent = rules.skills[skill].parent
        has_room = not parent or spread.get(parent, 0) > spread.get(skill, 0)
        if has_room and sum(spread.values()) < starting.units:
            spread[skill] = spread.get(skill, 0) + 1
    return {skill: units for skill, units in spread.items() if units}


def with_skills(
    hero: Hero, spread: Mapping[str, int], rules: Rulebook, force: bool = False
) -> Hero:
    """With the role's starting units spread like this, if the rules allow it."""
    role, objections = rules.roles[hero.role], []
    if sum(spread.values()) > role.units:
        objections.append(
            _("The role {role} starts with only {units} units.", role=role.name, units=role.units)
        )
    if set(spread) - set(role.skills):
        names = rules.listed("skill", role.skills)
        objections.append(
            _("The role {role} starts with these skills: {skills}.", role=role.name, skills=names)
        )
    for skill, units in spread.items():
        hero = skills.with_mastery(hero, skill, units=units)
    objections += [text for skill in spread for text in skills.objections(hero, skill, rules)]
    enforce(objections, force)
    return hero


def starting_knowledge(hero: Hero, rules: Rulebook) -> dict[str, int]:
    """The knowledge that a new hero has in each of their schools of magic."""
    return {
        skill: mastery.units
        if skills.gains_knowledge_with_units(hero, skill, rules)
        else min(mastery.units, rules.training.starting_knowledge)
        for skill, mastery in hero.skills.items()
        if rules.skills[skill].group == "magic"
    }


def with_spells(hero: Hero, wishes: Sequence[str], rules: Rulebook) -> Hero:
    """With the starting knowledge and the spells that it brings, the `wishes` first."""
    for school, knowledge in starting_knowledge(hero, rules).items():
        for _point in range(knowledge):
            hero = skills.add_knowledge(hero, school, rules, wishes, force=True)
    skills.require_granted(hero, wishes, rules)
    return hero


def roll_money(hero: Hero, dice: Dice, rules: Rulebook, ordinary: bool = False) -> Sum:
    """The starting purse. An `ordinary` one is rolled again until it is middling."""
    low, high = rules.preparing.hero.money_roll if ordinary else (0, el.FOUR_SIXES)
    faces = throw_ordinary(partial(el.throw_stat, dice), lambda f: low <= el.stat_total(f) <= high)
    each = rules.money.starting_coins
    rolled = Line(f"{list(faces)} → {el.stat_total(faces)} × {each}", el.stat_total(faces) * each)
    money = Sum.of(rolled, stat_line(hero.stats, "luck", rules.stats.coins, rules))
    return money.plus(Line(_("up to the least"), max(-money.total, 0)))


def with_pools(
    hero: Hero, dice: Dice, rules: Rulebook, ordinary: bool = False
) -> tuple[Hero, dict[str, int]]:
    """The hero, and the face that each pool was rolled with."""
    low, high = rules.preparing.hero.pool_roll if ordinary else (1, el.SIDES)
    faces = {
        pool: throw_ordinary(partial(dice.throw, el.SIDES), lambda face: low <= face <= high)
        for pool in POOL_ORDER
    }
    for pool, face in faces.items():
        span = pools.starting_span(hero.race, hero.role, pool, rules)
        hero = pools.with_pool(hero, pool, base=pools.by_die(span, face))
        hero = pools.with_pool(hero, pool, current=pools.maximum(hero, pool, rules).total)
    return hero, faces


def starting_at(hero: Hero, level: int, rules: Rulebook) -> Hero:
    """With exactly that level's experience, and its choices still to make."""
    xp = levels.threshold(advancement.curve_of(hero, rules), level, rules.levels) or 0
    if xp > limits.EXPERIENCE:
        most = levels.level_for(advancement.curve_of(hero, rules), limits.EXPERIENCE, rules.levels)
        raise UsageError(_("A card can hold the experience for level {n} at the most.", n=most))
    return replace(hero, level=level, xp=xp, choices=level)
