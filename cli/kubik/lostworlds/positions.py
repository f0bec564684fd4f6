"""A one-on-one fight as a graph of positions, with every transition taken from the real rules.

A position is all that the next rounds depend on, but for body points.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from kubik.lostworlds.fight import Fight

# Enough body points that nobody falls while a transition is looked up.
_UNFELLABLE = 10**18


class Transition(NamedTuple):
    """`position` is where the round leads; `damage` is what each of the two fighters dealt."""

    position: int
    damage: tuple[int, int]


class Positions:
    """Positions are numbered as they are met, from 0 for the opening."""

    def __init__(self, opening: Fight) -> None:
        self.fights: list[Fight] = []
        self._numbers: dict[Hashable, int] = {}
        self._seen: dict[Hashable, int] = {}
        self._transitions: dict[tuple[int, int, int], Transition] = {}
        self.number_of(opening)

    def number_of(self, fight: Fight) -> int:
        """Pictures that say the same lead to the same position."""
        first, second = fight.conditions
        exact = (
            fight.stances[0, 1].told, first.disarmed, first.helm,
            fight.stances[1, 0].told, second.disarmed, second.helm,
        )  # fmt: skip
        if exact not in self._seen:
            key = _half(fight, 0), _half(fight, 1)
            if key not in self._numbers:
                self._numbers[key] = len(self.fights)
                self.fights.append(_with_bodies(fight, (_UNFELLABLE, _UNFELLABLE)))
            self._seen[exact] = self._numbers[key]
        return self._seen[exact]

    def fight_at(self, position: int, bodies: tuple[int, int]) -> Fight:
        return _with_bodies(self.fights[position], bodies)

    def transition(self, position: int, first: int, second: int) -> Transition:
        key = position, first, second
        if key not in self._transitions:
            after, blows = self.fights[position].step({0: first, 1: second})
            damage = blows[0].damage, blows[1].damage
            self._transitions[key] = Transition(self.number_of(after), damage)
        return self._transitions[key]

    def walk(self) -> Iterator[tuple[int, list[list[Transition]]]]:
        """Every reachable position with its matrix: the first fighter's legal maneuvers by rows."""
        for position, fight in enumerate(self.fights):
            rows, columns = fight.legal_maneuvers(0), fight.legal_maneuvers(1)
            yield position, [[self.transition(position, a, b) for b in columns] for a in rows]


def _half(fight: Fight, me: int) -> Hashable:
    _place, fighter, condition, told = fight.stand(me, 1 - me)
    legal = fight.legal_maneuvers(me)
    bonuses = tuple(fighter.modifier(page, 0, told).bonus for page in legal)
    return legal, bonuses, condition.disarmed, condition.helm


def _with_bodies(fight: Fight, bodies: tuple[int, int]) -> Fight:
    pairs = zip(fight.conditions, bodies, strict=True)
    return fight._replace(conditions=tuple(state._replace(body=body) for state, body in pairs))
