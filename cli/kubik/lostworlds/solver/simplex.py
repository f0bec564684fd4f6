"""Many small zero-sum games of one shape, solved at once by the simplex method."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_TINY = 1e-10
_SMALLEST_PIVOT = 1e-8


def equilibria(games: Floats) -> tuple[Floats, Floats]:
    """For payoffs [game, row, column] to the row player, the best mixes of rows and of columns.

    With payoffs A scaled to lie from 1 to 2, this maximises Σy under A·y ≤ 1. The columns' mix
    is y, and the rows' mix is the dual solution.
    """
    count, rows, columns = games.shape
    low = games.min(axis=(1, 2), keepdims=True)
    spread = np.maximum(games.max(axis=(1, 2), keepdims=True) - low, _TINY)
    tableau = np.zeros((count, rows + 1, columns + 1))
    tableau[:, :rows, :columns] = (games - low) / spread + 1
    # Slightly unequal bounds keep the method from cycling.
    tableau[:, :rows, columns] = 1 + np.sqrt(np.arange(rows)) * 1e-9
    tableau[:, rows, :columns] = -1
    # Variables 0 to columns - 1 are y, and the rest are the rows' slacks.
    outside = np.tile(np.arange(columns), (count, 1))
    inside = np.tile(np.arange(columns, columns + rows), (count, 1))
    primal, dual = np.zeros((2, count, columns + rows))
    open_games = np.arange(count)

    for pivots_left in reversed(range(8 * (rows + columns))):
        enters = tableau[:, rows, :columns].argmin(axis=1)
        column = tableau[np.arange(len(enters)), :, enters]
        going = (column[:, rows] < -_TINY) & bool(pivots_left)
        if not going.all():
            done, which = ~going, open_games[~going, None]
            primal[which, inside[done]] = tableau[done, :rows, columns]
            dual[which, outside[done]] = tableau[done, rows, :columns]
            if not going.any():
                break
            tableau, inside, outside = tableau[going], inside[going], outside[going]
            open_games, enters, column = open_games[going], enters[going], column[going]
        each = np.arange(len(enters))
        usable = column[:, :rows] > _SMALLEST_PIVOT
        ratios = np.maximum(tableau[:, :rows, columns], 0) / np.where(usable, column[:, :rows], 1)
        leaves = np.where(usable, ratios, np.inf).argmin(axis=1)
        tableau[each, :, enters] = 0
        tableau[each, leaves, enters] = 1
        pivot_row = tableau[each, leaves] / column[each, leaves, None]
        tableau -= column[:, :, None] * pivot_row[:, None, :]
        tableau[each, leaves] = pivot_row
        outside[each, enters], inside[each, leaves] = inside[each, leaves], outside[each, enters]
    return _mix(dual[:, columns:]), _mix(primal[:, :columns])


def _mix(weights: Floats) -> Floats:
    weights = np.where(weights > _TINY, weights, 0)
    mix: Floats = weights / weights.sum(axis=1, keepdims=True)
    return mix
