"""What timed conditions do outside a battle, as time passes."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from kubik.el5.character import pools
from kubik.el5.character.card import Creature
from kubik.el5.character.conditions import remove_timed_conditions
from kubik.el5.rulebook import Rulebook


class Aftermath(NamedTuple):
    """A `card` after a day, and what each condition has added to its `life`. Harm is negative."""

    card: Creature
    life: Counter[str]


def has_timed_conditions(card: Creature) -> bool:
    return any(condition.rounds or condition.days for condition in card.conditions)


def live_one_day(card: Creature, rules: Rulebook) -> Aftermath:
    """Plays out all the rounds that are left of the card's conditions, and one of their days.

    Their harm and healing land together. A condition with no end does nothing here.
    """
    life: Counter[str] = Counter()
    for condition in card.conditions:
        rule = rules.conditions.get(condition.name)
        if rule and condition.days:
            life[condition.name] += rule.life_a_day
        elif rule and condition.rounds:
            life[condition.name] += rule.life * condition.rounds
    card = _count_day_off(remove_timed_conditions(card))
    return Aftermath(pools.change_pool(card, "life", life.total(), rules), life)


def _count_day_off(card: Creature) -> Creature:
    conditions = []
    for condition in card.conditions:
        if condition.days is None:
            conditions.append(condition)
        elif condition.days > 1:
            conditions.append(replace(condition, days=condition.days - 1))
    return replace(card, conditions=tuple(conditions))
