"""Many small zero-sum games, solved at once by the simplex method."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_TINY = 1e-10
_SMALLEST_PIVOT = 1e-8
_FEW_ROWS = 6


def equilibria(batches: Sequence[Floats]) -> list[tuple[Floats, Floats]]:
    """For batches of payoffs [game, row, column] to the row player, the best mixes of both.

    A pivot costs mostly its calls, so all games are laid on their long side and padded to one of
    two shapes.
    """
    turned = [games.shape[1] > games.shape[2] for games in batches]
    wide = [-g.transpose(0, 2, 1) if turn else g for g, turn in zip(batches, turned, strict=True)]
    found = {}
    for is_narrow in {games.shape[1] <= _FEW_ROWS for games in wide}:
        alike = {at: g for at, g in enumerate(wide) if (g.shape[1] <= _FEW_ROWS) == is_narrow}
        rows, columns = _pivoted(_tableau([*alike.values()]))
        for at, games in alike.items():
            count, height, width = games.shape
            own, other = rows[:count, :height], columns[:count, :width]
            found[at] = (other, own) if turned[at] else (own, other)
            rows, columns = rows[count:], columns[count:]
    return [found[at] for at in range(len(batches))]


def _tableau(batches: Sequence[Floats]) -> Floats:
    """With payoffs A scaled to lie from 1 to 2, the task is to maximise Σy under A·y ≤ 1."""
    _counts, rows, columns = map(max, zip(*(games.shape for games in batches), strict=True))
    tableau = np.zeros((sum(map(len, batches)), rows + 1, columns + 1))
    # Slightly unequal bounds keep the method from cycling.
    tableau[:, :rows, columns] = 1 + np.sqrt(np.arange(rows)) * 1e-9
    rest = tableau
    for games in batches:
        count, height, width = games.shape
        low = games.min(axis=(1, 2), keepdims=True)
        spread = np.maximum(games.max(axis=(1, 2), keepdims=True) - low, _TINY)
        rest[:count, :height, :width] = (games - low) / spread + 1
        rest[:count, rows, :width] = -1
        rest = rest[count:]
    return tableau


def _pivoted(tableau: Floats) -> tuple[Floats, Floats]:
    """The columns' mix is y, and the rows' mix is the dual solution."""
    count, rows, columns = len(tableau), tableau.shape[1] - 1, tableau.shape[2] - 1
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
        tableau -= np.einsum("gr,gc->grc", column, pivot_row)
        tableau[each, leaves] = pivot_row
        outside[each, enters], inside[each, leaves] = inside[each, leaves], outside[each, enters]
    return _mix(dual[:, columns:]), _mix(primal[:, :columns])


def equalizers(games: Floats) -> tuple[Floats, Floats]:
    """For square payoffs [row, column, game], the mixes that leave the other player indifferent.

    These are the simplex method's pivots, down the diagonal. Where they fail, or give a negative
    chance, the result is merely some mix.
    """
    size = len(games)
    tableau = np.ones((size + 1, size + 1, games.shape[2]))
    tableau[:size, :size] += games
    tableau[size] = -1
    with np.errstate(all="ignore"):
        for at in range(size):
            column = tableau[:, at].copy()
            tableau[:, at] = 0
            tableau[at, at] = 1
            pivot_row = tableau[at] / column[at]
            tableau -= column[:, None] * pivot_row
            tableau[at] = pivot_row
    weights = np.fmin(np.fmax([tableau[size, :size], tableau[:size, size]], _TINY), 1 / _TINY)
    rows, columns = weights / weights.sum(axis=1, keepdims=True)
    return rows, columns


def _mix(weights: Floats) -> Floats:
    weights = np.where(weights > _TINY, weights, 0)
    mix: Floats = weights / weights.sum(axis=1, keepdims=True)
    return mix
