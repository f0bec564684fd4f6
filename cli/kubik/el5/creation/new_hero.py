"""The rulebook's nine steps to an Enchanted Land hero, with a chooser for each open question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core.errors import UsageError, enforce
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
    """The flags of `hero new`, as typed."""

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
    """Takes the default wherever the flags are silent."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    def dice(self, given: Dice) -> tuple[Dice, bool]:
        """The dice to throw, and whether they are real, so that a poor roll has to stand."""
        return given, isinstance(given, ListedDice)

    def race(self) -> str:
        return "human"

    def role(self, race: str, rolls: Mapping[str, StatRoll]) -> str:
        return steps.best_role(race, steps.values(rolls), self.rules)

    def alignment(self, allowed: list[str]) -> str:
        return allowed[0]

    def skills(self, hero: Hero) -> Hero:
        return steps.with_skills(
            hero, steps.even_spread(hero.role, self.rules), self.rules, force=True
        )

    def shopping(self, hero: Hero, purse: Sum) -> Hero:
        return kit.buy_kit(hero, self.rules)

    def spells(self, hero: Hero) -> list[str]:
        return []


def parse_units(texts: Sequence[str], rules: Rulebook) -> dict[str, int]:
    """The units of each skill, from texts such as `sword=3` or `sword 3`."""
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
    """The hero, and the rolls that made them."""
    rules = chooser.rules
    spread = parse_units(wishes.skills, rules)
    spells = [rules.find("spell", spell) for spell in wishes.spells]
    hero, rerolls, dice = _born(name, wishes, chooser, dice)
    ordinary = wishes.auto and not isinstance(dice, ListedDice)
    if wishes.auto and not spread:
        spread = career.starting_units(hero.role, rules)
    if spread:
        hero = steps.with_skills(
            hero, steps.even_spread(hero.role, rules, spread), rules, wishes.force
        )
    else:
        hero = chooser.skills(hero)
    purse = steps.roll_money(hero, dice, rules, ordinary)
    # Spells come before the shop, so that armour is not bought that would make casting too slow.
    hero = steps.with_spells(
        replace(hero, coins=purse.total), spells or chooser.spells(hero), rules
    )
    hero = chooser.shopping(hero, purse) if wishes.kit and not wishes.auto else hero
    hero, thrown = steps.with_pools(hero, dice, rules, ordinary)
    hero = steps.starting_at(hero, wishes.level, rules)
    events: list[Event] = [*[Rerolled(rerolls)] * bool(rerolls), MoneyRolled(purse)]
    for pool in POOLS:
        span = pools.starting_span(hero.race, hero.role, pool, rules)
        events.append(PoolRolled(pool, thrown[pool], span, pools.maximum(hero, pool, rules)))
    if wishes.auto:
        hero, trained = career.matured(hero, dice, rules, wishes.kit)
        events.append(trained)
    return hero, events


def _born(name: str, wishes: Wishes, chooser: Chooser, dice: Dice) -> tuple[Hero, int, Dice]:
    """Steps 1 to 3: race, characteristics and role, and the alignment that goes with them."""
    rules = chooser.rules
    role = wishes.role and rules.find("role", wishes.role)
    alignment = wishes.alignment and rules.find("alignment", wishes.alignment)
    race = rules.find("race", wishes.race) if wishes.race else chooser.race()
    if role:
        enforce(eligibility.race_objections(race, role, rules), wishes.force)
    dice, are_real = chooser.dice(dice)
    if are_real:
        rolls, rerolls = steps.roll_stats(race, dice, rules), 0
    elif wishes.auto:
        least = career.least_stats(role, rules) if role else {}
        rolls, rerolls = steps.roll_ordinary_stats(race, least, dice, rules), 0
    else:
        rolls, rerolls = steps.roll_stats_for(race, role, dice, rules)
    role = role or chooser.role(race, rolls)
    enforce(eligibility.stat_objections(steps.values(rolls), role, rules), wishes.force)
    allowed = eligibility.allowed_alignments(race, role, rules) or list(rules.alignments)
    alignment = alignment or chooser.alignment(allowed)
    enforce(eligibility.alignment_objections(race, role, alignment, rules), wishes.force)
    stats = steps.values(rolls)
    return Hero(name=name, race=race, role=role, alignment=alignment, stats=stats), rerolls, dice
