"""A night's rest, and the day's food."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil

from kubik.core.i18n import _
from kubik.dice.el import SIDES
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero, Item, is_plain_ware
from kubik.el5.character.derived import current_stats, passive_skill_lines, stat_line
from kubik.el5.events import Ate, Rested
from kubik.el5.items import equipment
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import POOLS


def harmless_hunger_days(hero: Hero, rules: Rulebook) -> int:
    """Returns how many days the hero can go without food and be none the worse."""
    return current_stats(hero, rules)["endurance"] // rules.stats.hunger.endurance_per_day


def rest_one_night(
    card: Creature, dice: Dice, rules: Rulebook, rates: Mapping[str, int], hosted: bool
) -> tuple[Creature, list[Ate | Rested]]:
    """Returns the card after supper and a night's rest, and what happened.

    A die is thrown for each pool that is not full, unless `rates` has the game master's percentage
    for it. Rounding is up, so that wounds do close. A `hosted` hero eats none of their own food.
    """
    events: list[Ate | Rested] = []
    if isinstance(card, Hero):
        card, meals = _eat_supper(card, rules, hosted)
        events += meals
    for pool in POOLS:
        gauge = pools.gauge(card, pool, rules)
        missing = gauge.maximum - gauge.current
        if not missing:
            continue
        if pool in rates:
            percent = Sum.of(Line(_("given"), rates[pool]))
        else:
            percent = _recovery_percent(card, pool, dice.throw(SIDES), rules)
        restored = min(ceil(Fraction(missing * max(percent.total, 0), 100)), missing)
        events.append(Rested(pool, missing, percent, restored))
        card = pools.change_pool(card, pool, restored, rules)
    return card, events


def _recovery_percent(card: Creature, pool: str, face: int, rules: Rulebook) -> Sum:
    """Returns the percentage of what a pool lacks that a night restores, for this die."""
    rule = rules.pools[pool]
    percent = Sum.of(Line(f"[{face}]", pools.value_for_face(rule.rest, face)))
    if not isinstance(card, Hero):
        return percent
    if rule.rest_stat:
        steps = stat_line(current_stats(card, rules), rule.rest_stat, rules.stats.rolls, rules)
        percent = percent.plus(Line(steps.label, steps.value * rule.rest_step))
    percent = percent.plus(*passive_skill_lines(card, f"{pool}_rest", rules))
    if pool == "life" and card.hunger > harmless_hunger_days(card, rules):
        when_hungry = ceil(Fraction(percent.total * rules.stats.hunger.life_percent, 100))
        percent = percent.plus(Line(_("hunger"), when_hungry - percent.total))
    return percent


def _eat_supper(hero: Hero, rules: Rulebook, hosted: bool) -> tuple[Hero, list[Ate]]:
    """Feeds the hero from their pack, the cheapest of the shop's food first, or adds to hunger."""
    if hosted or hero.fed:
        return replace(hero, fed=False, hunger=0), []
    meals = [at for at, item in enumerate(hero.items) if _is_ordinary_food(item, rules)]
    if not meals:
        return replace(hero, hunger=hero.hunger + 1), []
    from_shop = [at for at in meals if is_plain_ware(hero.items[at], rules)]
    cheapest = min(from_shop or meals, key=lambda at: hero.items[at].price)
    supper = hero.items[cheapest]
    hero = equipment.remove_item(hero, cheapest, 1, rules)
    return replace(hero, hunger=0), [Ate(supper)]


def _is_ordinary_food(item: Item, rules: Rulebook) -> bool:
    """Whether the item may be eaten unasked: it is no drink, and works no wonders."""
    if item.kind != "food" or item.id in rules.stats.hunger.drinks:
        return False
    return not any((*item.heals, *item.restores, item.cures, item.inflicts, item.bonus))
