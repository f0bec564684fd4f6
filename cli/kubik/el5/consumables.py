"""Using a thing: a potion is drunk and food eaten, and all else is the game master's to judge."""

from dataclasses import replace

from kubik.dice.source import Dice
from kubik.el5 import equipment, pools
from kubik.el5.blows import throw_within
from kubik.el5.card import AnyCreature, Hero, Item
from kubik.el5.rulebook import Rulebook


def used_up(hero: Hero, at: int, rules: Rulebook) -> Hero:
    item = hero.items[at]
    is_consumed = item.kind == "food" or any(item.heals) or item.cures
    return equipment.remove(hero, at, 1, rules) if is_consumed else hero


def treated(
    card: AnyCreature, item: Item, dice: Dice, rules: Rulebook, amount: int | None = None
) -> tuple[AnyCreature, int]:
    """The card after the thing has worked on it, and the life that it gave."""
    if amount is None or not any(item.heals):
        amount = throw_within(item.heals, dice)
    card = replace(card, conditions=tuple(c for c in card.conditions if c.name not in item.cures))
    current, top = pools.gauge(card, "life", rules)
    return pools.shifted(card, "life", amount, rules), min(amount, top - current)
