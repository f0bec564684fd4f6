"""The matrices of all positions, laid out in arrays for the solver."""

from collections.abc import Callable, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kubik.lostworlds.positions import Positions, Transition

Ints = NDArray[np.intp]

# Matrices are padded to one of these sizes, or else to the largest, so that few shapes are left.
_SIZES = (6, 13)
_USUAL_POSITIONS = 1000


class Outcomes(NamedTuple):
    """For each of some cells: the next position, the damage dealt and taken, and the healing."""

    following: Ints
    dealt: Ints
    taken: Ints
    own_heals: Ints
    their_heals: Ints

    @classmethod
    def of(cls, transitions: Sequence[Transition], most_damage: int) -> "Outcomes":
        numbers = np.array([(at, *damage, *heals) for at, damage, heals in transitions], np.int64)
        numbers[:, 1:] = np.minimum(numbers[:, 1:], most_damage)
        return cls(*numbers.T.astype(np.intp, order="C"))

    def places(self, shape: tuple[int, ...], depths: tuple[int, int]) -> Ints:
        """Where each leads from these depths, in a flattened table of values of this shape."""

        def after(depth: int, damage: Ints, heals: Ints, size: int) -> Ints:
            left = np.maximum(depth - damage, 0)
            return np.where(left, (left + heals).clip(0, size - 1), 0) if heals.any() else left

        first = after(depths[0], self.taken, self.own_heals, shape[0])
        second = after(depths[1], self.dealt, self.their_heals, shape[1])
        return (first * shape[1] + second) * shape[2] + self.following


class Block(NamedTuple):
    """Positions of one shape. Their `cells` run by [row, column, position]."""

    positions: slice
    cells: slice
    rows: int
    columns: int


class Cells:
    """Positions are renumbered so that a block's are neighbours: `rank` gives the new numbers.

    A matrix is padded by repeating its last row and column. `kinds` says which of the `outcomes`
    each cell has, and `owner`, `row` and `column` where it stands. `steps` has each position's
    first cell, and the distances from it to the next row and to the next column.
    """

    def __init__(
        self, positions: Positions, most_damage: int, report: Callable[[float], None]
    ) -> None:
        numbers: dict[Transition, int] = {}
        matrices: list[Ints] = []
        for position, matrix in positions.walk():
            report(min(position / _USUAL_POSITIONS, 1))
            found = [numbers.setdefault(cell, len(numbers)) for cell in chain(*matrix)]
            matrices.append(np.array(found).reshape(len(matrix), -1))
        sizes = np.array([matrix.shape for matrix in matrices])
        self.shape = tuple(sizes.max(axis=0).tolist())
        padded = [tuple(map(_padded, size, self.shape)) for size in sizes.tolist()]
        order = sorted(range(len(matrices)), key=padded.__getitem__)
        self.rank: Ints = np.argsort(order)
        outcomes = Outcomes.of([*numbers], most_damage)
        self.outcomes = outcomes._replace(following=self.rank[outcomes.following])
        self.blocks: list[Block] = []
        parts, steps, first, start = [], list[tuple[int, int, int]](), 0, 0
        for (rows, columns), members in groupby(order, padded.__getitem__):
            kinds = np.stack([_pad(matrices[at], rows, columns) for at in members], axis=2)
            last, stop = first + kinds.shape[2], start + kinds.size
            self.blocks.append(Block(slice(first, last), slice(start, stop), rows, columns))
            row, column, owner = np.indices(kinds.shape).reshape(3, -1)
            parts.append(np.stack([kinds.ravel(), row, column, owner + first]))
            count = last - first
            steps += [(start + at, columns * count, count) for at in range(count)]
            first, start = last, stop
        self.kinds, self.row, self.column, self.owner = np.concatenate(parts, axis=1)
        self.steps = np.array(steps).T.copy()


def _padded(size: int, largest: int) -> int:
    return min([largest, *(each for each in _SIZES if each >= size)])


def _pad(matrix: Ints, rows: int, columns: int) -> Ints:
    return matrix.take(np.arange(rows), 0, mode="clip").take(np.arange(columns), 1, mode="clip")
