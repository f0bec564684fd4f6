"""A night's rest, and the day's food."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from kubik.core.i18n import _
from kubik.dice.el import SIDES
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Hero, Item, is_plain_ware
from kubik.el5.character.derived import current_stats, passive_skill_lines, stat_line
from kubik.el5.events import Rested
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import POOLS


def harmless_hunger_days(card: Creature, rules: Rulebook) -> int:
    """Returns how many days the card can go without food and be none the worse."""
    return current_stats(card, rules)["endurance"] // rules.stats.hunger.endurance_per_day


def sleep_one_night(
    card: Creature, dice: Dice, rules: Rulebook, rates: Mapping[str, int]
) -> tuple[Creature, list[Rested]]:
    """Returns the card after a night's rest, and what that restored.

    A die is thrown for each pool that is not full, unless `rates` has the game master's percentage
    for it. Rounding is up, so that wounds do close.
    """
    events = []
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
    if isinstance(card, Hero):
        if rule.rest_stat:
            steps = stat_line(current_stats(card, rules), rule.rest_stat, rules.stats.rolls, rules)
            percent = percent.plus(Line(steps.label, steps.value * rule.rest_step))
        percent = percent.plus(*passive_skill_lines(card, f"{pool}_rest", rules))
    if pool == "life" and card.hunger > harmless_hunger_days(card, rules):
        when_hungry = ceil(Fraction(percent.total * rules.stats.hunger.life_percent, 100))
        percent = percent.plus(Line(_("hunger"), when_hungry - percent.total))
    return percent


def has_eaten_today(card: Creature) -> bool:
    return isinstance(card, Hero) and card.fed


def count_hunger(card: Creature, has_eaten: bool) -> Creature:
    """Returns the card at the end of a day with food, or without."""
    if isinstance(card, Hero):
        card = replace(card, fed=False)
    return replace(card, hunger=0 if has_eaten else card.hunger + 1)


def choose_meal(items: Sequence[Item], rules: Rulebook) -> int | None:
    """Returns the place of the item to eat, the cheapest of the shop's food first, if any is."""
    meals = [at for at, item in enumerate(items) if is_ordinary_food(item, rules)]
    from_shop = [at for at in meals if is_plain_ware(items[at], rules)]
    return min(from_shop or meals, key=lambda at: items[at].price, default=None)


def count_meals(items: Sequence[Item], rules: Rulebook) -> int:
    return sum(item.count for item in items if is_ordinary_food(item, rules))


def is_ordinary_food(item: Item, rules: Rulebook) -> bool:
    """Whether the item may be eaten unasked: it is no drink, and works no wonders."""
    if item.kind != "food" or item.id in rules.stats.hunger.drinks:
        return False
    return not any((*item.heals, *item.restores, item.cures, item.inflicts, item.bonus))
