"""A solved fight: best play, and what every maneuver is worth, in any position."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kubik.lostworlds.fight import Fight
from kubik.lostworlds.positions import Positions, mirrored, position_key
from kubik.lostworlds.solver import depths
from kubik.lostworlds.solver.advice import Advice
from kubik.lostworlds.solver.simplex import Floats, equilibria
from kubik.lostworlds.solver.size import stack_caps
from kubik.lostworlds.solver.values import GOES_ON, Ints, as_cells, outcomes, solve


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
        self._values = table.values
        self._places = {key: place for place, key in enumerate(table.keys)}
        self._positions = Positions(opening, stack_caps(opening))
        self._most_damage = max(depths(opening))
        self._cells: dict[int, Ints] = {}
        self._place_of: Ints = np.zeros(0, np.intp)

    def _matrix(self, fight: Fight) -> Floats:
        position = self._positions.number_of(fight)
        if position not in self._cells:
            cells = as_cells(self._positions.matrix(position), self._most_damage)
            for met in self._positions.fights[len(self._place_of) :]:
                self._place_of = np.append(self._place_of, self._places[position_key(met)])
            cells[:, :, 0] = self._place_of[cells[:, :, 0]]
            self._cells[position] = cells.transpose(2, 0, 1)
        first, second = (c.body - fight.fighters[0].rules.unconscious_at for c in fight.vitals)
        payoffs: Floats = self._values[
            outcomes(self._values, (first, second), *self._cells[position])
        ]
        return GOES_ON * payoffs

    def advice(self, fight: Fight, me: int) -> Advice:
        return self.advice_for_each([fight], me)[0]

    def advice_for_each(self, fights: Sequence[Fight], me: int) -> list[Advice]:
        """Matrices of one shape are solved together, which is far quicker than one by one."""
        matrices = [matrix if me == 0 else -matrix.T for matrix in map(self._matrix, fights)]
        shapes: dict[tuple[int, ...], list[int]] = {}
        for at, matrix in enumerate(matrices):
            shapes.setdefault(matrix.shape, []).append(at)
        found = {}
        for alike in shapes.values():
            mixes = equilibria(np.array([matrices[at] for at in alike]))
            for at, own, other in zip(alike, *mixes, strict=True):
                found[at] = _advice(fights[at].legal_maneuvers(me), own, 0.5 + matrices[at] @ other)
        return [found[at] for at in range(len(fights))]


def _advice(legal: Sequence[int], mix: Floats, worth: Floats) -> Advice:
    return Advice(
        float(mix @ worth),
        {page: chance for page, chance in zip(legal, mix.tolist(), strict=True) if chance},
        dict(zip(legal, worth.tolist(), strict=True)),
    )
