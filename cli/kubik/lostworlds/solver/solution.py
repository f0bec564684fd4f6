"""A solved fight: best play, and what every maneuver is worth, in any position."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from kubik.lostworlds.fight import Fight
from kubik.lostworlds.positions import Positions, mirrored, position_key
from kubik.lostworlds.solver import depths
from kubik.lostworlds.solver.advice import BestPlay
from kubik.lostworlds.solver.cells import Ints, Outcomes
from kubik.lostworlds.solver.pairs import GOES_ON
from kubik.lostworlds.solver.simplex import Floats, equilibria
from kubik.lostworlds.solver.size import stack_caps
from kubik.lostworlds.solver.values import solve


class Table(NamedTuple):
    """All that solving finds out. `keys` names the positions along the last axis of `values`."""

    keys: Sequence[str]
    values: Floats

    def swapped(self) -> "Table":
        """The table for the same fighters in the other order."""
        return Table([*map(mirrored, self.keys)], -self.values.transpose(1, 0, 2))


def solve_fight(opening: Fight, report: Callable[[float], None] = lambda share: None) -> Table:
    positions = Positions(opening, stack_caps(opening))
    values = solve(positions, depths(opening), report)
    return Table([position_key(fight) for fight in positions.fights], values)


class Solution:
    """Works out a position's mixes from the table when they are asked for."""

    def __init__(self, opening: Fight, table: Table) -> None:
        self._values = np.ascontiguousarray(table.values)
        self._places = {key: place for place, key in enumerate(table.keys)}
        self._positions = Positions(opening, stack_caps(opening))
        self._most_damage = max(depths(opening))
        self._cells: dict[int, Outcomes] = {}
        self._place_of: Ints = np.zeros(0, np.intp)

    def _matrix(self, fight: Fight) -> Floats:
        position = self._positions.number_of(fight)
        if position not in self._cells:
            cells = Outcomes.of([*chain(*self._positions.matrix(position))], self._most_damage)
            for met in self._positions.fights[len(self._place_of) :]:
                self._place_of = np.append(self._place_of, self._places[position_key(met)])
            self._cells[position] = cells._replace(following=self._place_of[cells.following])
        first, second = (c.body - fight.fighters[0].rules.unconscious_at for c in fight.vitals)
        places = self._cells[position].places(self._values.shape, (first, second))
        return GOES_ON * self._values.take(places).reshape(len(fight.legal_maneuvers(0)), -1)

    def advice(self, fight: Fight, me: int) -> BestPlay:
        return self.advice_for_each([fight], me)[0]

    def advice_for_each(self, fights: Sequence[Fight], me: int) -> list[BestPlay]:
        """Solving many matrices together is far quicker than one by one."""
        matrices = [matrix if me == 0 else -matrix.T for matrix in map(self._matrix, fights)]
        mixes = equilibria([matrix[None] for matrix in matrices])
        return [
            _advice(fight.legal_maneuvers(me), own[0], 0.5 + matrix @ other[0])
            for fight, matrix, (own, other) in zip(fights, matrices, mixes, strict=True)
        ]


def _advice(legal: Sequence[int], mix: Floats, worth: Floats) -> BestPlay:
    return BestPlay(
        float(mix @ worth),
        {page: chance for page, chance in zip(legal, mix.tolist(), strict=True) if chance},
        dict(zip(legal, worth.tolist(), strict=True)),
    )
