"""Many small zero-sum games, solved at once by the simplex method."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_TINY = 1e-10
_SMALLEST_PIVOT = 1e-8
# Games with no more rows than this are solved apart from the larger ones.
_FEW_ROWS = 6
# The bounds differ by about this much, which keeps the method from cycling.
_PERTURBATION = 1e-9
# The method stops after so many pivots for each row and column, wherever it has got to.
_PIVOTS_PER_VARIABLE = 8


def find_equilibria(batches: Sequence[Floats]) -> list[tuple[Floats, Floats]]:
    """Returns the best mixes of both players for each batch, by [game, row] and [game, column].

    A batch holds payoffs to the row player, by [game, row, column]. A pivot costs mostly its
    calls, so all games are laid on their long side and padded to one of two shapes.
    """
    few_rows: dict[int, Floats] = {}
    many_rows: dict[int, Floats] = {}
    for at, games in enumerate(batches):
        wide = -games.transpose(0, 2, 1) if _is_tall(games) else games
        if wide.shape[1] <= _FEW_ROWS:
            few_rows[at] = wide
        else:
            many_rows[at] = wide
    found = _solve_batches(few_rows) | _solve_batches(many_rows)
    mixes = []
    for at, games in enumerate(batches):
        rows, columns = found[at]
        mixes.append((columns, rows) if _is_tall(games) else (rows, columns))
    return mixes


def _is_tall(games: Floats) -> bool:
    _count, rows, columns = games.shape
    return bool(rows > columns)


def _solve_batches(batches: dict[int, Floats]) -> dict[int, tuple[Floats, Floats]]:
    """Solves all these batches in one tableau, and returns the mixes of each under its key."""
    if not batches:
        return {}
    rows, columns = _run_simplex(_build_tableau(list(batches.values())))
    mixes = {}
    start = 0
    for at, games in batches.items():
        count, height, width = games.shape
        own = slice(start, start + count)
        mixes[at] = rows[own, :height], columns[own, :width]
        start += count
    return mixes


def _build_tableau(batches: Sequence[Floats]) -> Floats:
    """Returns the tableau by [game, row, column], with the objective and the bounds last.

    With payoffs A scaled to lie from 1 to 2, the task is to maximise Σy under A·y ≤ 1.
    """
    rows = max(games.shape[1] for games in batches)
    columns = max(games.shape[2] for games in batches)
    tableau = np.zeros((sum(map(len, batches)), rows + 1, columns + 1))
    tableau[:, :rows, columns] = 1 + np.sqrt(np.arange(rows)) * _PERTURBATION
    start = 0
    for games in batches:
        count, height, width = games.shape
        own = slice(start, start + count)
        low = games.min(axis=(1, 2), keepdims=True)
        spread = np.maximum(games.max(axis=(1, 2), keepdims=True) - low, _TINY)
        tableau[own, :height, :width] = (games - low) / spread + 1
        tableau[own, rows, :width] = -1
        start += count
    return tableau


def _run_simplex(tableau: Floats) -> tuple[Floats, Floats]:
    """Pivots every game until it is solved, and returns the rows' mixes and the columns'.

    The columns' mix is y, and the rows' mix is the dual solution. A solved game leaves the tableau.
    """
    count = len(tableau)
    rows = tableau.shape[1] - 1
    columns = tableau.shape[2] - 1
    # Variables 0 to columns - 1 are y, and the rest are the rows' slacks.
    outside = np.tile(np.arange(columns), (count, 1))  # [game, column]
    inside = np.tile(np.arange(columns, columns + rows), (count, 1))  # [game, row]
    primal, dual = np.zeros((2, count, columns + rows))  # [game, variable]
    open_games = np.arange(count)

    for pivots_left in reversed(range(_PIVOTS_PER_VARIABLE * (rows + columns))):
        enters = tableau[:, rows, :columns].argmin(axis=1)  # [game]
        column = tableau[np.arange(len(enters)), :, enters]  # [game, row]
        goes_on = column[:, rows] < -_TINY
        if not pivots_left:
            goes_on[:] = False
        if not goes_on.all():
            is_done = ~goes_on
            done_games = open_games[is_done, None]
            primal[done_games, inside[is_done]] = tableau[is_done, :rows, columns]
            dual[done_games, outside[is_done]] = tableau[is_done, rows, :columns]
            if not goes_on.any():
                break
            tableau = tableau[goes_on]
            inside = inside[goes_on]
            outside = outside[goes_on]
            open_games = open_games[goes_on]
            enters = enters[goes_on]
            column = column[goes_on]
        each = np.arange(len(enters))
        leaves = _choose_leaving_rows(tableau[:, :rows, columns], column[:, :rows])
        tableau[each, :, enters] = 0
        tableau[each, leaves, enters] = 1
        pivot_row = tableau[each, leaves] / column[each, leaves, None]  # [game, column]
        tableau -= np.einsum("gr,gc->grc", column, pivot_row)
        tableau[each, leaves] = pivot_row
        outside[each, enters], inside[each, leaves] = inside[each, leaves], outside[each, enters]
    return _normalize_weights(dual[:, columns:]), _normalize_weights(primal[:, :columns])


def _choose_leaving_rows(bounds: Floats, column: Floats) -> NDArray[np.intp]:
    """Returns each game's row that first limits the entering column. Both are by [game, row]."""
    is_usable = column > _SMALLEST_PIVOT
    ratios = np.maximum(bounds, 0) / np.where(is_usable, column, 1)
    leaves: NDArray[np.intp] = np.where(is_usable, ratios, np.inf).argmin(axis=1)
    return leaves


def _normalize_weights(weights: Floats) -> Floats:
    """Turns weights by [game, maneuver] into chances, and drops those that are mere noise."""
    weights = np.where(weights > _TINY, weights, 0)
    mix: Floats = weights / weights.sum(axis=1, keepdims=True)
    return mix


def find_equalizers(games: Floats) -> tuple[Floats, Floats]:
    """Returns the mixes that leave the other player indifferent, by [row or column, game].

    The payoffs are square, by [row, column, game]. The steps are the simplex method's pivots, down
    the diagonal. Where they fail, or give a negative chance, the result is merely some mix.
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
    solutions = [tableau[size, :size], tableau[:size, size]]  # [player, maneuver, game]
    # Unlike `clip`, these also replace the NaN of a failed pivot.
    weights = np.fmin(np.fmax(solutions, _TINY), 1 / _TINY)
    rows, columns = weights / weights.sum(axis=1, keepdims=True)
    return rows, columns
