"""A night's rest, and the day's food."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil

from kubik.core.i18n import _
from kubik.dice.el import SIDES
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero, is_plain_ware
from kubik.el5.character.derived import passive_lines, stat_line, stats_now
from kubik.el5.events import Ate, Rested
from kubik.el5.items import equipment
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import POOLS


def days_endured(hero: Hero, rules: Rulebook) -> int:
    """How long the hero can go without food and be none the worse."""
    return stats_now(hero, rules)["endurance"] // rules.stats.hunger.endurance_per_day


def night(
    card: Creature, dice: Dice, rules: Rulebook, rates: Mapping[str, int], hosted: bool
) -> tuple[Creature, list[Ate | Rested]]:
    """A die for each pool that is not full, unless the game master has set its percentage.

    Rounding is up, so that wounds do close. A hero who is `hosted` eats none of their own food.
    """
    events: list[Ate | Rested] = []
    if isinstance(card, Hero):
        card, meal = _supper(card, rules, hosted)
        events += meal
    for pool in POOLS:
        current, top = pools.gauge(card, pool, rules)
        if missing := top - current:
            if pool in rates:
                rate = Sum.of(Line(_("given"), rates[pool]))
            else:
                rate = _rate(card, pool, dice.throw(SIDES), rules)
            restored = min(ceil(Fraction(missing * max(rate.total, 0), 100)), missing)
            events.append(Rested(pool, missing, rate, restored))
            card = pools.shifted(card, pool, restored, rules)
    return card, events


def _rate(card: Creature, pool: str, face: int, rules: Rulebook) -> Sum:
    rule = rules.pools[pool]
    rate = Sum.of(Line(f"[{face}]", pools.by_die(rule.rest, face)))
    if not isinstance(card, Hero):
        return rate
    if rule.rest_stat:
        label, steps = stat_line(stats_now(card, rules), rule.rest_stat, rules.stats.rolls, rules)
        rate = rate.plus(Line(label, steps * rule.rest_step))
    rate = rate.plus(*passive_lines(card, f"{pool}_rest", rules))
    if pool == "life" and card.hunger > days_endured(card, rules):
        left = ceil(Fraction(rate.total * rules.stats.hunger.life_percent, 100))
        rate = rate.plus(Line(_("hunger"), left - rate.total))
    return rate


def _supper(hero: Hero, rules: Rulebook, hosted: bool) -> tuple[Hero, list[Ate]]:
    """The cheapest of the shop's food goes first. What works wonders is not eaten unasked."""
    if hosted or hero.fed:
        return replace(hero, fed=False, hunger=0), []
    meals = [
        (not is_plain_ware(item, rules), item.price, at)
        for at, item in enumerate(hero.items)
        if item.kind == "food"
        and item.id not in rules.stats.hunger.drinks
        and not any((*item.heals, *item.restores, item.cures, item.inflicts, item.bonus))
    ]
    if not meals:
        return replace(hero, hunger=hero.hunger + 1), []
    at = min(meals)[-1]
    return replace(equipment.remove(hero, at, 1, rules), hunger=0), [Ate(hero.items[at])]
