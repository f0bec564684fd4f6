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
    """One round's result: the next `position`, the `damage` that each dealt, and their `heals`."""

    position: int
    damage: tuple[int, int]
    heals: tuple[int, int]


class _ArmedManeuver(NamedTuple):
    """A maneuver with all that its fighter brings to it."""

    page: int
    bonus: int
    states: StateIds
    helm: bool


_Options = dict[int, _ArmedManeuver]
# For each fighter, how often a state can be stacked before more makes no difference.
Caps = tuple[Mapping[str, int], Mapping[str, int]]


class Positions:
    """The positions of one fight, numbered as they are met, from 0 for the opening."""

    def __init__(self, opening: Fight, caps: Caps = ({}, {})) -> None:
        self.fights: list[Fight] = []
        self._caps = caps
        self._number_by_key: dict[str, int] = {}
        self._number_by_pictures: dict[Hashable, int] = {}
        self._options: list[tuple[_Options, _Options]] = []
        self._transitions: dict[tuple[_ArmedManeuver, _ArmedManeuver], Transition] = {}
        self.number_of(opening)

    def number_of(self, fight: Fight) -> int:
        """Returns the fight's position. Pictures that say the same lead to the same one."""
        first, second = fight.vitals
        pictures = (
            (fight.stances[0, 1].told, first.states, first.helm),
            (fight.stances[1, 0].told, second.states, second.helm),
        )
        if pictures not in self._number_by_pictures:
            self._number_by_pictures[pictures] = self._find_or_add_position(fight)
        return self._number_by_pictures[pictures]

    def _find_or_add_position(self, fight: Fight) -> int:
        fight.check_ranges()
        if any(self._caps):
            fight = fight._replace(vitals=tuple(map(cap_stacks, fight.vitals, self._caps)))
        key = position_key(fight)
        if key not in self._number_by_key:
            self._number_by_key[key] = len(self.fights)
            self.fights.append(_set_body_points(fight, (_UNFELLABLE, _UNFELLABLE)))
            self._options.append((_options_of(fight, 0), _options_of(fight, 1)))
        return self._number_by_key[key]

    def fight_at(self, position: int, bodies: tuple[int, int]) -> Fight:
        """Returns a fight in this position, with these body points."""
        return _set_body_points(self.fights[position], bodies)

    def transition(self, position: int, first: int, second: int) -> Transition:
        """Returns what two legal maneuvers lead to.

        Positions that share a pair of moves share its one step.
        """
        rows, columns = self._options[position]
        key = rows[first], columns[second]
        if key not in self._transitions:
            after, (given, taken) = self.fights[position].step({0: first, 1: second})
            damage = given.damage, taken.damage
            heals = after.healing_of(taken), after.healing_of(given)
            self._transitions[key] = Transition(self.number_of(after), damage, heals)
        return self._transitions[key]

    def matrix(self, position: int) -> list[list[Transition]]:
        """Returns the transitions, by the first fighter's legal maneuver and then the second's."""
        rows, columns = self._options[position]
        matrix = []
        for first, row in rows.items():
            cells = []
            for second, column in columns.items():
                # Most cells are known already, and a call for each would slow the solver.
                known = self._transitions.get((row, column))
                cells.append(known or self.transition(position, first, second))
            matrix.append(cells)
        return matrix

    def walk(self) -> Iterator[tuple[int, list[list[Transition]]]]:
        """Yields every position that can be reached, with its matrix."""
        position = 0
        while position < len(self.fights):  # Each matrix may add positions.
            yield position, self.matrix(position)
            position += 1

    def mirror_positions(self) -> list[int] | None:
        """Returns, after a walk, the number of each position with its sides swapped.

        There are none unless the two fighters strike alike.
        """
        first, second = self.fights[0].fighters
        if first.style() != second.style():
            return None
        return [self._number_by_key[mirror_key(key)] for key in self._number_by_key]


def position_key(fight: Fight) -> str:
    """Returns the text that names the fight's position. The cache of solved fights stores it."""
    return f"{_half_key(fight, 0)}|{_half_key(fight, 1)}".replace(" ", "")


def mirror_key(key: str) -> str:
    """Returns the key of the same position with the sides swapped."""
    return "|".join(reversed(key.split("|")))


def _half_key(fight: Fight, me: int) -> str:
    """Returns one fighter's half of a key: the legal maneuvers, bonuses, states and helm."""
    options = _options_of(fight, me)
    vitals = fight.vitals[me]
    bonuses = {page: option.bonus for page, option in options.items() if option.bonus}
    counts = [vitals.states.count(id) for id in fight.fighters[me].booklet.all_states]
    return str((tuple(options), bonuses, counts, vitals.helm))


def _options_of(fight: Fight, me: int) -> _Options:
    """Returns the fighter's legal maneuvers by page, each with all that they bring to it."""
    stand = fight.stand(me, 1 - me)
    options = {}
    for page in fight.legal_maneuvers(me):
        bonus = stand.fighter.modifier(page, enemy_height=0, told=stand.told, states=()).bonus
        options[page] = _ArmedManeuver(page, bonus, stand.vitals.states, stand.vitals.helm)
    return options


def cap_stacks(vitals: Vitals, caps: Mapping[str, int]) -> Vitals:
    """Returns the vitals with no state stacked higher than its cap."""
    states: list[str] = []
    for id, count in Counter(vitals.states).items():
        states += [id] * min(count, caps.get(id, count))
    return vitals._replace(states=tuple(states))


def _set_body_points(fight: Fight, bodies: tuple[int, int]) -> Fight:
    pairs = zip(fight.vitals, bodies, strict=True)
    return fight._replace(vitals=tuple(vitals._replace(body=body) for vitals, body in pairs))
