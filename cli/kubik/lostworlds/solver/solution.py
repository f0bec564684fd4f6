"""A solved fight: best play, and what every maneuver is worth, in any position."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kubik.lostworlds.fight import Fight
from kubik.lostworlds.positions import Positions, mirrored, position_key
from kubik.lostworlds.solver import depths
from kubik.lostworlds.solver.advice import Advice
from kubik.lostworlds.solver.simplex import Floats, equilibria
from kubik.lostworlds.solver.values import GOES_ON, Ints, as_cells, payoffs, solve


class Table(NamedTuple):
    """All that solving finds out. `keys` names the positions along the last axis of `values`."""

    keys: Sequence[str]
    values: Floats

    def swapped(self) -> "Table":
        """The table for the same fighters in the other order."""
        return Table([*map(mirrored, self.keys)], -self.values.transpose(1, 0, 2))


def solve_fight(opening: Fight, report: Callable[[float], None] = lambda share: None) -> Table:
    positions = Positions(opening)
    values = solve(positions, depths(opening), report)
    return Table([position_key(fight) for fight in positions.fights], values)


class Solution:
    """Works out a position's mixes from the table when they are asked for."""

    def __init__(self, opening: Fight, table: Table) -> None:
        self._values = table.values
        self._places = {key: place for place, key in enumerate(table.keys)}
        self._positions = Positions(opening)
        self._most_damage = max(depths(opening))
        self._cells: dict[int, Ints] = {}
        self._place_of: list[int] = []

    def _matrix(self, fight: Fight) -> Floats:
        position = self._positions.number_of(fight)
        if position not in self._cells:
            cells = as_cells(self._positions.matrix(position), self._most_damage)
            met = self._positions.fights[len(self._place_of) :]
            self._place_of += [self._places[position_key(each)] for each in met]
            cells[:, :, 0] = np.array(self._place_of)[cells[:, :, 0]]
            self._cells[position] = cells.transpose(2, 0, 1)
        first, second = (c.body - fight.fighters[0].rules.unconscious_at for c in fight.vitals)
        return GOES_ON * payoffs(self._values, (first, second), *self._cells[position])

    def advice(self, fight: Fight, me: int) -> Advice:
        matrix = self._matrix(fight)
        matrix = matrix if me == 0 else -matrix.T
        (own,), (other,) = equilibria(matrix[None])
        worth, legal = 0.5 + matrix @ other, fight.legal_maneuvers(me)
        return Advice(
            float(own @ worth),
            {page: float(chance) for page, chance in zip(legal, own, strict=True) if chance},
            dict(zip(legal, map(float, worth), strict=True)),
        )
