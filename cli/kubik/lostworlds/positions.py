"""A one-on-one fight as a graph of positions, with every transition taken from the real rules.

A position is all that the next rounds depend on, but for body points.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from kubik.lostworlds.booklet import StateIds
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Vitals

# Enough body points that nobody falls while a transition is looked up.
_UNFELLABLE = 10**18


class Transition(NamedTuple):
    """`position` is where the round leads. Each fighter dealt their `damage`, and then `heals`."""

    position: int
    damage: tuple[int, int]
    heals: tuple[int, int]


# A maneuver with all that its fighter brings to it: the bonus, the states, and the helm.
_Move = tuple[int, int, StateIds, bool]
# For each fighter, how often a state can be stacked before more makes no difference.
Caps = tuple[Mapping[str, int], Mapping[str, int]]


class Positions:
    """Positions are numbered as they are met, from 0 for the opening."""

    def __init__(self, opening: Fight, caps: Caps = ({}, {})) -> None:
        self.fights: list[Fight] = []
        self._caps = caps
        self._numbers: dict[str, int] = {}
        self._seen: dict[Hashable, int] = {}
        self._moves: list[tuple[dict[int, _Move], dict[int, _Move]]] = []
        self._transitions: dict[tuple[_Move, _Move], Transition] = {}
        self.number_of(opening)

    def number_of(self, fight: Fight) -> int:
        """Pictures that say the same lead to the same position."""
        first, second = fight.vitals
        exact = (
            fight.stances[0, 1].told, first.states, first.helm,
            fight.stances[1, 0].told, second.states, second.helm,
        )  # fmt: skip
        if exact not in self._seen:
            fight.check_ranges()
            if any(self._caps):
                fight = fight._replace(vitals=tuple(map(_capped, fight.vitals, self._caps)))
            key = position_key(fight)
            if key not in self._numbers:
                self._numbers[key] = len(self.fights)
                self.fights.append(_with_bodies(fight, (_UNFELLABLE, _UNFELLABLE)))
                self._moves.append((_moves(fight, 0), _moves(fight, 1)))
            self._seen[exact] = self._numbers[key]
        return self._seen[exact]

    def fight_at(self, position: int, bodies: tuple[int, int]) -> Fight:
        return _with_bodies(self.fights[position], bodies)

    def transition(self, position: int, first: int, second: int) -> Transition:
        """For legal maneuvers. Positions that share a pair of moves share its one step."""
        rows, columns = self._moves[position]
        key = rows[first], columns[second]
        if key not in self._transitions:
            after, blows = self.fights[position].step({0: first, 1: second})
            damage = blows[0].damage, blows[1].damage
            heals = after.heals(blows[1]), after.heals(blows[0])
            self._transitions[key] = Transition(self.number_of(after), damage, heals)
        return self._transitions[key]

    def matrix(self, position: int) -> list[list[Transition]]:
        """A row for each legal maneuver of the first fighter, a column for each of the second."""
        rows, columns = self._moves[position]
        known = self._transitions.get
        return [
            [
                known((row, column)) or self.transition(position, a, b)
                for b, column in columns.items()
            ]
            for a, row in rows.items()
        ]

    def walk(self) -> Iterator[tuple[int, list[list[Transition]]]]:
        """Every position that can be reached, with its matrix."""
        for position, _fight in enumerate(self.fights):
            yield position, self.matrix(position)

    def mirror(self) -> list[int] | None:
        """After a walk: each position with the sides swapped, if the two fighters strike alike."""
        first, second = self.fights[0].fighters
        if first.style() != second.style():
            return None
        return [self._numbers[mirrored(key)] for key in self._numbers]


def position_key(fight: Fight) -> str:
    return f"{_half(fight, 0)}|{_half(fight, 1)}".replace(" ", "")


def mirrored(key: str) -> str:
    """The key of the same position with the sides swapped."""
    return "|".join(reversed(key.split("|")))


def _moves(fight: Fight, me: int) -> dict[int, _Move]:
    _place, fighter, state, told = fight.stand(me, 1 - me)
    return {
        page: (page, fighter.modifier(page, 0, told, ()).bonus, state.states, state.helm)
        for page in fight.legal_maneuvers(me)
    }


def _half(fight: Fight, me: int) -> object:
    moves, state = _moves(fight, me), fight.vitals[me]
    bonuses = {page: bonus for page, bonus, _states, _helm in moves.values() if bonus}
    counts = [state.states.count(id) for id in fight.fighters[me].booklet.all_states]
    return tuple(moves), bonuses, counts, state.helm


def _capped(vitals: Vitals, caps: Mapping[str, int]) -> Vitals:
    counts = Counter(vitals.states).items()
    return vitals._replace(
        states=tuple(id for id, count in counts for _once in range(min(count, caps.get(id, count))))
    )


def _with_bodies(fight: Fight, bodies: tuple[int, int]) -> Fight:
    pairs = zip(fight.vitals, bodies, strict=True)
    return fight._replace(vitals=tuple(state._replace(body=body) for state, body in pairs))
