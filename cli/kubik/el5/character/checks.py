"""Checks: rolls for a number that a characteristic or a skill lowers."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import enforce_rules
from kubik.core.i18n import _
from kubik.dice.expression import Expression
from kubik.el5.character.card import Creature
from kubik.el5.progression.skills import has_units
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line


class Attempt(NamedTuple):
    """One card's try at a check. `bonuses` are what the card takes off the number `asked`."""

    name: str
    card: Creature
    asked: int
    bonuses: list[Line]
    expression: Expression

    @property
    def bonus(self) -> int:
        return sum(line.value for line in self.bonuses)

    @property
    def need(self) -> int:
        """The least total that succeeds."""
        return self.asked - self.bonus


def find_skilled(
    cards: Sequence[Creature], skill: str, rules: Rulebook
) -> tuple[list[int], list[str]]:
    """Returns the places of the cards that may roll a skill, and why each of the others may not.

    It raises an error if nobody may.
    """
    places = []
    objections = []
    skill_name = rules.name("skill", skill)
    for place, card in enumerate(cards):
        if has_units(card, skill):
            places.append(place)
        else:
            objections.append(
                _("{name} has no units in {skill}.", name=card.shown_name, skill=skill_name)
            )
    if not places:
        enforce_rules(objections, force=False)
    return places, objections
