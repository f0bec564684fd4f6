"""The rulebook's nine steps to an Enchanted Land hero, with a chooser for each open question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core.errors import UsageError, enforce_rules
from kubik.core.events import Event
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.dice.source import Dice, ListedDice
from kubik.el5.character import pools
from kubik.el5.character.card import Hero
from kubik.el5.creation import career, eligibility, kit, steps
from kubik.el5.creation.steps import StatRoll
from kubik.el5.events import MoneyRolled, PoolRolled, Rerolled
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Sum
from kubik.el5.terms import POOLS

_MOST_UNITS = 100


class Wishes(NamedTuple):
    """What the user asks of a new hero: the flags of `hero new`, as typed."""

    race: str | None
    role: str | None
    alignment: str | None
    level: int
    skills: Sequence[str]
    spells: Sequence[str]
    kit: bool
    force: bool
    auto: bool = False


class Chooser:
    """Answers each question that the flags leave open. This one always takes the default."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    def choose_dice(self, given: Dice) -> tuple[Dice, bool]:
        """Returns the dice to throw, and whether they are real ones, whose poor rolls stand."""
        return given, isinstance(given, ListedDice)

    def choose_race(self) -> str:
        return "human"

    def choose_role(self, race: str, rolls: Mapping[str, StatRoll]) -> str:
        return steps.best_role(race, steps.stat_values(rolls), self.rules)

    def choose_alignment(self, allowed: list[str]) -> str:
        return allowed[0]

    def spread_units(self, hero: Hero) -> Hero:
        """Returns the hero with their starting units spread."""
        spread = steps.spread_units_evenly(hero.role, self.rules)
        return steps.set_starting_skills(hero, spread, self.rules, force=True)

    def buy_equipment(self, hero: Hero, purse: Sum) -> Hero:
        """Returns the hero after their first visit to the shop."""
        return kit.buy_kit(hero, self.rules)

    def choose_spells(self, hero: Hero) -> list[str]:
        """Returns the spells to prefer among those that the starting knowledge brings."""
        return []


def parse_units(texts: Sequence[str], rules: Rulebook) -> dict[str, int]:
    """Returns the units of each skill, from texts such as `sword=3` or `sword 3`."""
    spread = {}
    for text in texts:
        skill, _sign, count = text.strip().replace("=", " ").rpartition(" ")
        units = parse_whole(count)
        if units is None or not 0 <= units <= _MOST_UNITS:
            raise UsageError(
                _("“{text}” is not a skill and its units.", text=text),
                fix=_("Write it like this: {example}", example=_("sword=3")),
            )
        spread[rules.find("skill", skill)] = units
    return spread


def make_hero(name: str, wishes: Wishes, chooser: Chooser, dice: Dice) -> tuple[Hero, list[Event]]:
    """Returns a new hero, and the rolls that made them."""
    rules = chooser.rules
    spread = parse_units(wishes.skills, rules)
    spells = [rules.find("spell", spell) for spell in wishes.spells]
    events: list[Event] = []

    hero, rerolls, dice = _start_hero(name, wishes, chooser, dice)
    if rerolls:
        events.append(Rerolled(rerolls))
    hero = _choose_skills(hero, spread, wishes, chooser)

    is_ordinary = wishes.auto and not isinstance(dice, ListedDice)
    purse = steps.roll_money(hero, dice, rules, is_ordinary)
    events.append(MoneyRolled(purse))
    # Spells come before the shop, so that armour is not bought that would make casting too slow.
    spells = spells or chooser.choose_spells(hero)
    hero = steps.add_starting_spells(replace(hero, coins=purse.total), spells, rules)
    if wishes.kit and not wishes.auto:
        hero = chooser.buy_equipment(hero, purse)

    hero, faces = steps.roll_pools(hero, dice, rules, is_ordinary)
    for pool in POOLS:
        span = pools.starting_span(hero.race, hero.role, pool, rules)
        events.append(PoolRolled(pool, faces[pool], span, pools.maximum(hero, pool, rules)))

    hero = steps.set_starting_level(hero, wishes.level, rules)
    if wishes.auto:
        hero, trained = career.play_out_career(hero, dice, rules, shops=wishes.kit)
        events.append(trained)
    return hero, events


def _start_hero(name: str, wishes: Wishes, chooser: Chooser, dice: Dice) -> tuple[Hero, int, Dice]:
    """Takes steps 1 to 3: race, characteristics and role, and the alignment that goes with them.

    Returns the hero, how many sets of rolls were thrown away, and the dice to go on with.
    """
    rules = chooser.rules
    role = rules.find("role", wishes.role) if wishes.role else None
    alignment = rules.find("alignment", wishes.alignment) if wishes.alignment else None
    race = rules.find("race", wishes.race) if wishes.race else chooser.choose_race()
    if role:
        enforce_rules(eligibility.race_objections(race, role, rules), wishes.force)

    dice, are_real = chooser.choose_dice(dice)
    rerolls = 0
    if are_real:
        rolls = steps.roll_stats(race, dice, rules)
    elif wishes.auto:
        least = career.least_stats(role, rules) if role else {}
        rolls = steps.roll_ordinary_stats(race, least, dice, rules)
    else:
        rolls, rerolls = steps.roll_stats_for(race, role, dice, rules)
    stats = steps.stat_values(rolls)

    role = role or chooser.choose_role(race, rolls)
    enforce_rules(eligibility.stat_objections(stats, role, rules), wishes.force)
    alignment = alignment or chooser.choose_alignment(
        eligibility.alignments_to_offer(race, role, rules)
    )
    enforce_rules(eligibility.alignment_objections(race, role, alignment, rules), wishes.force)
    return Hero(name=name, race=race, role=role, alignment=alignment, stats=stats), rerolls, dice


def _choose_skills(hero: Hero, spread: dict[str, int], wishes: Wishes, chooser: Chooser) -> Hero:
    """Spreads the starting units: around those that were asked for, or else as the chooser says."""
    rules = chooser.rules
    if wishes.auto and not spread:
        spread = career.starting_units(hero.role, rules)
    if not spread:
        return chooser.spread_units(hero)
    spread = steps.spread_units_evenly(hero.role, rules, spread)
    return steps.set_starting_skills(hero, spread, rules, wishes.force)
