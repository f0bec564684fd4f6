"""A solved fight: best play, and what every maneuver is worth, in any position."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from kubik.lostworlds.fight import Fight
from kubik.lostworlds.positions import Positions, mirror_key, position_key
from kubik.lostworlds.solver import depths
from kubik.lostworlds.solver.best_play import BestPlay
from kubik.lostworlds.solver.cells import Ints, Outcomes
from kubik.lostworlds.solver.pairs import GOES_ON
from kubik.lostworlds.solver.simplex import Floats, find_equilibria
from kubik.lostworlds.solver.size import estimate_effort, stack_caps
from kubik.lostworlds.solver.values import solve_values

_SCORE_OF_DRAW = 0.5


class ValueTable(NamedTuple):
    """All that solving finds out. `keys` names the positions along the last axis of `values`."""

    keys: Sequence[str]
    values: Floats

    def swap_sides(self) -> "ValueTable":
        """Returns the table for the same fighters in the other order."""
        return ValueTable([mirror_key(key) for key in self.keys], -self.values.transpose(1, 0, 2))


def solve_fight(opening: Fight, report: Callable[[float], None] = lambda share: None) -> ValueTable:
    """Solves a fight of one against one. `report` is told the share done."""
    positions = Positions(opening, stack_caps(opening))
    values = solve_values(positions, depths(opening), estimate_effort(opening), report)
    return ValueTable([position_key(fight) for fight in positions.fights], values)


class Solution:
    """A solved fight, which works out a position's mixes from the table when it is asked."""

    def __init__(self, opening: Fight, table: ValueTable) -> None:
        self._values = np.ascontiguousarray(table.values)
        self._places = {key: place for place, key in enumerate(table.keys)}
        self._positions = Positions(opening, stack_caps(opening))
        self._most_damage = max(depths(opening))
        self._outcomes: dict[int, Outcomes] = {}
        # Positions are numbered here as they are met. This gives each one's place in the table.
        self._place_of: Ints = np.zeros(0, np.intp)

    def _outcomes_of(self, position: int) -> Outcomes:
        """Returns the outcomes of a position's cells, row by row, in the table's numbers."""
        if position not in self._outcomes:
            transitions = list(chain(*self._positions.matrix(position)))
            outcomes = Outcomes.from_transitions(transitions, self._most_damage)
            newly_met = self._positions.fights[len(self._place_of) :]
            for fight in newly_met:
                self._place_of = np.append(self._place_of, self._places[position_key(fight)])
            following = self._place_of[outcomes.following]
            self._outcomes[position] = outcomes._replace(following=following)
        return self._outcomes[position]

    def _payoff_matrix(self, fight: Fight, me: int) -> Floats:
        """Returns this fighter's values, by [own maneuver, enemy's maneuver]."""
        outcomes = self._outcomes_of(self._positions.number_of(fight))
        unconscious_at = fight.fighters[0].rules.unconscious_at
        first, second = (vitals.body - unconscious_at for vitals in fight.vitals)
        places = outcomes.places(self._values.shape, (first, second))
        matrix = GOES_ON * self._values.take(places).reshape(len(fight.legal_maneuvers(0)), -1)
        return matrix if me == 0 else -matrix.T

    def find_best_play(self, fight: Fight, me: int) -> BestPlay:
        """Returns best play for this fighter in the fight as it stands."""
        return self.find_best_plays([fight], me)[0]

    def find_best_plays(self, fights: Sequence[Fight], me: int) -> list[BestPlay]:
        """Returns best play in each fight, which is far quicker than asking one by one."""
        matrices = [self._payoff_matrix(fight, me) for fight in fights]
        # Each matrix is a batch of one game.
        mixes = find_equilibria([matrix[None] for matrix in matrices])
        best_plays = []
        for fight, matrix, (own, other) in zip(fights, matrices, mixes, strict=True):
            scores = _SCORE_OF_DRAW + matrix @ other[0]
            best_plays.append(_build_best_play(fight.legal_maneuvers(me), own[0], scores))
        return best_plays


def _build_best_play(legal: Sequence[int], mix: Floats, worth: Floats) -> BestPlay:
    return BestPlay(
        score=float(mix @ worth),
        mix={page: chance for page, chance in zip(legal, mix.tolist(), strict=True) if chance},
        worth=dict(zip(legal, worth.tolist(), strict=True)),
    )
