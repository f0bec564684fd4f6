"""The rulebook's nine steps to an Enchanted Land hero, with a chooser for each open question."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from kubik.commands.options import dice_source, parse_whole
from kubik.commands.prompts import on_terminal
from kubik.dice.source import Dice, ListedDice
from kubik.el5 import creation, eligibility, kit, money, pools
from kubik.el5.card import Hero
from kubik.el5.creation import StatRoll
from kubik.el5.refusal import enforce
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Sum
from kubik.el5.terms import POOLS
from kubik.errors import UsageError
from kubik.i18n import _, ngettext
from kubik.views.el5.arithmetic import inline
from kubik.views.el5.sheet import span_text

_MOST_UNITS = 100


class Wishes(NamedTuple):
    """The flags of `hero new`, as typed."""

    race: str | None
    role: str | None
    alignment: str | None
    level: int
    skills: list[str]
    spells: list[str]
    kit: bool
    force: bool


class Chooser:
    """Takes the default wherever the flags are silent."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    def race(self) -> str:
        return "human"

    def role(self, race: str, rolls: Mapping[str, StatRoll]) -> str:
        return creation.best_role(race, creation.values(rolls), self.rules)

    def alignment(self, allowed: list[str]) -> str:
        return allowed[0]

    def skills(self, hero: Hero) -> Hero:
        return creation.with_skills(
            hero, creation.even_spread(hero.role, self.rules), self.rules, force=True
        )

    def shopping(self, hero: Hero, purse: Sum) -> Hero:
        return kit.buy_kit(hero, self.rules)

    def spells(self, hero: Hero) -> list[str]:
        return []


def parse_units(texts: list[str], rules: Rulebook) -> dict[str, int]:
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


def money_note(purse: Sum, rules: Rulebook) -> str:
    coins = money.in_coins(purse.total, rules)
    return _("Money: {parts} = {coins}.", parts=inline(purse), coins=coins)


def make_hero(
    name: str,
    wishes: Wishes,
    faces: str | None,
    seed: int | None,
    rules: Rulebook,
    notes: list[str],
    may_ask: bool,
) -> Hero:
    chooser, dice = Chooser(rules), dice_source(seed, faces)
    if may_ask and wishes.role is None and on_terminal():
        from kubik.commands.hero.guide import Guide

        chooser = Guide(rules)
    spread = parse_units(wishes.skills, rules)
    spells = [rules.find("spell", spell) for spell in wishes.spells]
    hero = _born(name, wishes, chooser, dice, notes)
    if spread:
        hero = creation.with_skills(
            hero, creation.even_spread(hero.role, rules, spread), rules, wishes.force
        )
    else:
        hero = chooser.skills(hero)
    purse = creation.roll_money(hero, dice, rules)
    notes.append(money_note(purse, rules))
    # Spells come before the shop, so that armour is not bought that would make casting too slow.
    hero = creation.with_spells(
        replace(hero, coins=purse.total), spells or chooser.spells(hero), rules
    )
    hero = chooser.shopping(hero, purse) if wishes.kit else hero
    hero, thrown = creation.with_pools(hero, dice, rules)
    hero = creation.at_level(hero, wishes.level, rules)
    dice.finish()
    for pool in POOLS:
        name, top = rules.name("pool", pool), pools.maximum(hero, pool, rules)
        span = span_text(pools.starting_span(hero.race, hero.role, pool, rules))
        rolled = top.lines[0]._replace(label=f"[{thrown[pool]}] → {span}")
        parts = inline(Sum((rolled, *top.lines[1:])))
        notes.append(f"{name[:1].upper()}{name[1:]}: {parts} = {top.total}.")
    return hero


def _born(name: str, wishes: Wishes, chooser: Chooser, dice: Dice, notes: list[str]) -> Hero:
    """Steps 1 to 3: race, characteristics and role, and the alignment that goes with them."""
    rules = chooser.rules
    role = wishes.role and rules.find("role", wishes.role)
    alignment = wishes.alignment and rules.find("alignment", wishes.alignment)
    race = rules.find("race", wishes.race) if wishes.race else chooser.race()
    if role:
        enforce(eligibility.race_objections(race, role, rules), wishes.force)
    if isinstance(dice, ListedDice):
        rolls = creation.roll_stats(race, dice, rules)
    else:
        rolls, rerolls = creation.roll_stats_for(race, role, dice, rules)
        if rerolls:
            notes.append(
                ngettext(
                    "The characteristics were rerolled {n} time to meet the minimums.",
                    "The characteristics were rerolled {n} times to meet the minimums.",
                    rerolls,
                )
            )
    role = role or chooser.role(race, rolls)
    enforce(eligibility.stat_objections(creation.values(rolls), role, rules), wishes.force)
    allowed = eligibility.allowed_alignments(race, role, rules) or list(rules.alignments)
    alignment = alignment or chooser.alignment(allowed)
    enforce(eligibility.alignment_objections(race, role, alignment, rules), wishes.force)
    return Hero(name=name, race=race, role=role, alignment=alignment, stats=creation.values(rolls))
