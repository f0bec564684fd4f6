"""How somebody looks whose numbers are hidden: a monster, a villain or a hired beast."""

from collections.abc import Iterable
from typing import Any

from kubik.core.i18n import pgettext
from kubik.el5.character import pools
from kubik.el5.character.card import Condition, Creature
from kubik.el5.character.conditions import condition_name
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.descriptions import is_life_low


def describe_wounds(
    life: int, maximum: int, conditions: Iterable[Condition], rules: Rulebook
) -> dict[str, Any]:
    """Returns the health in a word, and the names of conditions.

    A condition that the rules lack is the game master's own reminder, and is left out.
    """
    if life <= 0:
        health, word = "down", pgettext("on the screen", "down")
    elif is_life_low(life, maximum):
        health, word = "badly hurt", pgettext("on the screen", "badly hurt")
    elif life < maximum:
        health, word = "hurt", pgettext("on the screen", "hurt")
    else:
        health, word = "unhurt", pgettext("on the screen", "unhurt")
    known = [condition.name for condition in conditions if condition.name in rules.conditions]
    return {
        "health": health,
        "word": word,
        "conditions": [condition_name(name, rules) for name in known],
    }


def describe_follower(card: Creature, rules: Rulebook) -> dict[str, Any]:
    """Returns the entry of a member of the party who has a monster's card."""
    life = pools.gauge(card, "life", rules)
    wounds = describe_wounds(life.current, life.maximum, card.conditions, rules)
    return {"name": card.shown_name, **wounds, "absent": None, "has_turn": False}
