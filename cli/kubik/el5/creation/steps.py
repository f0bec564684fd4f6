"""The steps of making a hero. Dice go in the rulebook's order: characteristics, money, pools."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError, enforce_rules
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

_MOST_REROLLS = 5_000
_ANY_STAT_ROLL = (0, el.FOUR_SIXES)
_ANY_FACE = (1, el.SIDES)
# The order in which the rulebook's ninth step names them.
POOL_ORDER = ("character", "life", "crystals")


class StatRoll(NamedTuple):
    """A characteristic's roll: its dice, the race's `change`, and the `value` that results."""

    faces: tuple[int, ...]
    change: int
    value: int


def _make_stat_roll(faces: tuple[int, ...], change: int, rules: Rulebook) -> StatRoll:
    return StatRoll(faces, change, max(el.stat_total(faces) + change, rules.stats.lowest))


def roll_stats(race: str | None, dice: Dice, rules: Rulebook) -> dict[str, StatRoll]:
    """Rolls each characteristic once, with the changes of the race if there is one."""
    changes = rules.races[race].changes if race else {}
    return {
        stat: _make_stat_roll(el.throw_stat(dice), changes.get(stat, 0), rules) for stat in STATS
    }


def stat_values(rolls: Mapping[str, StatRoll]) -> dict[str, int]:
    return {stat: roll.value for stat, roll in rolls.items()}


def roll_stats_for(
    race: str, role: str | None, dice: Dice, rules: Rulebook
) -> tuple[dict[str, StatRoll], int]:
    """Returns rolls that allow the role (or any role), and how many whole sets were thrown away."""
    for rerolls in range(_MOST_REROLLS):
        rolls = roll_stats(race, dice, rules)
        if _is_playable(stat_values(rolls), race, role, rules):
            return rolls, rerolls
    raise KubikError(
        _("{n} sets of rolls all missed the role's minimums.", n=_MOST_REROLLS),
        fix=_("Lower the minimums in the house rules."),
    )


def _throw_stat_within(low: int, high: int, dice: Dice) -> tuple[int, ...]:
    """Throws a characteristic's dice until their total is within bounds, and returns the faces.

    Under house rules where it cannot be, the last throw stands.
    """
    for _try in range(_MOST_REROLLS):
        faces = el.throw_stat(dice)
        if low <= el.stat_total(faces) <= high:
            break
    return faces


def _throw_die_within(low: int, high: int, dice: Dice) -> int:
    """Throws a die until it is within bounds. Where it cannot be, the last throw stands."""
    for _try in range(_MOST_REROLLS):
        face = dice.throw(el.SIDES)
        if low <= face <= high:
            break
    return face


def roll_ordinary_stats(
    race: str, least: Mapping[str, int], dice: Dice, rules: Rulebook
) -> dict[str, StatRoll]:
    """Rolls each characteristic until it is middling, and no less than the `least` for it."""
    rolls = {}
    for stat in STATS:
        change = rules.races[race].changes.get(stat, 0)
        low, high = rules.preparing.hero.rolls.get(stat, _ANY_STAT_ROLL)
        low = max(low, least.get(stat, 0) - change)
        high = max(high, low + 1)
        rolls[stat] = _make_stat_roll(_throw_stat_within(low, high, dice), change, rules)
    return rolls


def _is_playable(stats: Mapping[str, int], race: str, role: str | None, rules: Rulebook) -> bool:
    """Whether these characteristics are good enough for the role, or allow any role at all."""
    if role is None:
        return bool(eligibility.allowed_roles(race, stats, rules))
    if any(stats[stat] < least for stat, least in rules.stats.playable.items()):
        return False
    return not any(eligibility.stat_objections(stats, role, rules))


def best_role(race: str, stats: Mapping[str, int], rules: Rulebook) -> str:
    """Returns the allowed role whose required characteristics came out highest."""
    allowed = eligibility.allowed_roles(race, stats, rules)
    if not allowed:
        raise KubikError(_("These rolls allow no role."), fix=_("Throw the dice again."))

    def mean_required_stat(role: str) -> float:
        required = rules.roles[role].minimums
        return sum(stats[stat] for stat in required) / max(len(required), 1)

    return max(allowed, key=mean_required_stat)


def spread_units_evenly(
    role: str, rules: Rulebook, given: Mapping[str, int] | None = None
) -> dict[str, int]:
    """Returns the `given` units, with the rest of the role's dealt in turn to its other skills.

    With none given, its first skill gets the `first_units`. No skill is dealt more than its parent.
    """
    starting = rules.roles[role]
    spread = dict(given or {})
    if not spread and starting.first_units and starting.skills:
        spread[starting.skills[0]] = min(starting.first_units, starting.units)
    takers = [skill for skill in starting.skills if skill not in spread] or list(starting.skills)
    for _round in range(starting.units):
        for skill in takers:
            parent = rules.skills[skill].parent
            has_room = not parent or spread.get(parent, 0) > spread.get(skill, 0)
            if has_room and sum(spread.values()) < starting.units:
                spread[skill] = spread.get(skill, 0) + 1
    return {skill: units for skill, units in spread.items() if units}


def set_starting_skills(
    hero: Hero, spread: Mapping[str, int], rules: Rulebook, force: bool = False
) -> Hero:
    """Returns the hero with the role's starting units spread like this, if the rules allow it."""
    role = rules.roles[hero.role]
    objections = []
    if sum(spread.values()) > role.units:
        objections.append(
            _("The role {role} starts with only {units} units.", role=role.name, units=role.units)
        )
    if set(spread) - set(role.skills):
        names = rules.join_names("skill", role.skills)
        objections.append(
            _("The role {role} starts with these skills: {skills}.", role=role.name, skills=names)
        )
    for skill, units in spread.items():
        hero = skills.set_mastery(hero, skill, units=units)
    for skill in spread:
        objections += skills.mastery_objections(hero, skill, rules)
    enforce_rules(objections, force)
    return hero


def starting_knowledge(hero: Hero, rules: Rulebook) -> dict[str, int]:
    """Returns the knowledge that a new hero has in each of their schools of magic."""
    knowledge = {}
    for skill, mastery in hero.skills.items():
        if rules.skills[skill].group != "magic":
            continue
        if skills.has_knowledge_with_units(hero, skill, rules):
            knowledge[skill] = mastery.units
        else:
            knowledge[skill] = min(mastery.units, rules.training.starting_knowledge)
    return knowledge


def add_starting_spells(hero: Hero, wishes: Sequence[str], rules: Rulebook) -> Hero:
    """Adds the starting knowledge and the spells that it brings, the `wishes` first."""
    for school, knowledge in starting_knowledge(hero, rules).items():
        for _point in range(knowledge):
            hero = skills.add_knowledge(hero, school, rules, wishes, force=True)
    skills.require_wished_feats(hero, wishes, rules)
    return hero


def roll_money(hero: Hero, dice: Dice, rules: Rulebook, ordinary: bool = False) -> Sum:
    """Rolls the starting purse. An `ordinary` one is rolled again until it is middling."""
    low, high = rules.preparing.hero.money_roll if ordinary else _ANY_STAT_ROLL
    faces = _throw_stat_within(low, high, dice)
    points = el.stat_total(faces)
    per_point = rules.money.starting_coins
    rolled = Line(f"{list(faces)} → {points} × {per_point}", points * per_point)
    money = Sum.of(rolled, stat_line(hero.stats, "luck", rules.stats.coins, rules))
    return money.plus(Line(_("up to the least"), max(-money.total, 0)))


def roll_pools(
    hero: Hero, dice: Dice, rules: Rulebook, ordinary: bool = False
) -> tuple[Hero, dict[str, int]]:
    """Returns the hero with all pools rolled and full, and the face that each was rolled with."""
    low, high = rules.preparing.hero.pool_roll if ordinary else _ANY_FACE
    faces = {pool: _throw_die_within(low, high, dice) for pool in POOL_ORDER}
    for pool, face in faces.items():
        span = pools.starting_span(hero.race, hero.role, pool, rules)
        hero = pools.set_pool(hero, pool, base=pools.value_for_face(span, face))
        hero = pools.fill_pool(hero, pool, rules)
    return hero, faces


def set_starting_level(hero: Hero, level: int, rules: Rulebook) -> Hero:
    """Returns the hero with exactly that level's experience, and all its choices still to make."""
    curve = advancement.curve_of(hero, rules)
    xp = levels.threshold(curve, level, rules.levels) or 0
    if xp > limits.EXPERIENCE:
        most = levels.level_for(curve, limits.EXPERIENCE, rules.levels)
        raise UsageError(_("A card can hold the experience for level {n} at the most.", n=most))
    return replace(hero, level=level, xp=xp, choices=level)
