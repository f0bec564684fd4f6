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


class Outcomes(NamedTuple):
    """What some cells lead to, as the first fighter sees it. Every array is by [outcome].

    `following` is the next position. The rest are the damage dealt and taken, and the healing.
    """

    following: Ints
    dealt: Ints
    taken: Ints
    own_heals: Ints
    their_heals: Ints

    @classmethod
    def from_transitions(cls, transitions: Sequence[Transition], most_damage: int) -> "Outcomes":
        """Lays the transitions out in arrays, with no damage or healing above `most_damage`."""
        rows = [(each.position, *each.damage, *each.heals) for each in transitions]
        numbers = np.array(rows, np.int64)  # [outcome, field]
        numbers[:, 1:] = np.minimum(numbers[:, 1:], most_damage)
        return cls(*numbers.T.astype(np.intp, order="C"))

    def places(self, shape: tuple[int, ...], depths: tuple[int, int]) -> Ints:
        """Returns where each outcome leads from these depths, in a flattened table of values.

        The table's `shape` is by [first's depth, second's depth, position].
        """
        first_size, second_size, positions = shape
        first = _depths_after(depths[0], self.taken, self.own_heals, first_size)
        second = _depths_after(depths[1], self.dealt, self.their_heals, second_size)
        return (first * second_size + second) * positions + self.following


def _depths_after(depth: int, damage: Ints, heals: Ints, size: int) -> Ints:
    """Returns a fighter's depth after each outcome. One who has fallen is not healed."""
    left = np.maximum(depth - damage, 0)
    if not heals.any():
        return left
    return np.where(left > 0, (left + heals).clip(0, size - 1), 0)


class CellBlock(NamedTuple):
    """Positions whose matrices have one shape. Their `cells` run by [row, column, position]."""

    positions: slice
    cells: slice
    rows: int
    columns: int


class Cells:
    """The cells of every position's matrix, in one run that is divided into `blocks`.

    A matrix is padded to its block's shape by repeating its last row and column, and `shape` is
    the largest. Positions are renumbered so that a block's are neighbours: `rank` gives the new
    number for each old one.

    `kinds`, `owner`, `row` and `column` are by [cell]: which of the `outcomes` the cell has, its
    position, and where it stands in the matrix. `steps` is by [3, position]: the first cell, and
    the distances from it to the next row and to the next column.

    While they are being found, `report` is told how many positions are done.
    """

    def __init__(
        self, positions: Positions, most_damage: int, report: Callable[[int], None]
    ) -> None:
        transitions, matrices = _collect_matrices(positions, report)
        most_rows = max(matrix.shape[0] for matrix in matrices)
        most_columns = max(matrix.shape[1] for matrix in matrices)
        self.shape = most_rows, most_columns
        shapes = [
            (_pad_size(matrix.shape[0], most_rows), _pad_size(matrix.shape[1], most_columns))
            for matrix in matrices
        ]
        order = sorted(range(len(matrices)), key=lambda position: shapes[position])
        self.rank: Ints = np.argsort(order)
        outcomes = Outcomes.from_transitions(transitions, most_damage)
        self.outcomes = outcomes._replace(following=self.rank[outcomes.following])

        self.blocks: list[CellBlock] = []
        parts: list[Ints] = []
        steps: list[tuple[int, int, int]] = []
        first_position = first_cell = 0
        for (rows, columns), members in groupby(order, lambda position: shapes[position]):
            padded = [_pad_matrix(matrices[position], rows, columns) for position in members]
            kinds = np.stack(padded, axis=2)  # [row, column, position]
            count = len(padded)
            own_positions = slice(first_position, first_position + count)
            own_cells = slice(first_cell, first_cell + kinds.size)
            self.blocks.append(CellBlock(own_positions, own_cells, rows, columns))
            row, column, owner = np.indices(kinds.shape).reshape(3, -1)
            parts.append(np.stack([kinds.ravel(), row, column, owner + first_position]))
            steps += [(first_cell + at, columns * count, count) for at in range(count)]
            first_position += count
            first_cell += kinds.size
        self.kinds, self.row, self.column, self.owner = np.concatenate(parts, axis=1)
        self.steps = np.array(steps).T.copy()


def _collect_matrices(
    positions: Positions, report: Callable[[int], None]
) -> tuple[list[Transition], list[Ints]]:
    """Walks all positions. Returns the distinct transitions, and each matrix as their numbers."""
    numbers: dict[Transition, int] = {}
    matrices: list[Ints] = []
    for position, matrix in positions.walk():
        report(position)
        cells = [numbers.setdefault(transition, len(numbers)) for transition in chain(*matrix)]
        matrices.append(np.array(cells).reshape(len(matrix), -1))
    return list(numbers), matrices


def _pad_size(size: int, largest: int) -> int:
    """Returns the size that so many rows or columns are padded to."""
    for padded in _SIZES:
        if size <= padded <= largest:
            return padded
    return largest


def _pad_matrix(matrix: Ints, rows: int, columns: int) -> Ints:
    """Returns the matrix with its last row and column repeated up to this shape."""
    taller = matrix.take(np.arange(rows), axis=0, mode="clip")
    return taller.take(np.arange(columns), axis=1, mode="clip")
