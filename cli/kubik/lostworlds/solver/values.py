"""The value of every position at every pair of body points.

A value is the first fighter's expected score less ½. Body points only fall, so pairs are solved
from the bottom up. Within a pair, rounds without damage lead in circles, and those are solved by
Newton's method: take the best mixes for the present values, then the exact values of those mixes.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.lostworlds.positions import Positions, Transition
from kubik.lostworlds.solver import CALLED_OFF
from kubik.lostworlds.solver.simplex import Floats, equilibria

Ints = NDArray[np.intp]

GOES_ON = 1 - CALLED_OFF
# No position's value is further than this from that of its own matrix game, so the best play
# that the values lead to loses at most 2 × TOLERANCE / CALLED_OFF in all.
TOLERANCE = 5e-7
NEWTON_STEPS = 60
_BOLD_STEPS = 3
_MOST_STEPS = 10_000
_WALK_SHARE = 0.15
_USUAL_POSITIONS = 1000


class _Batch(NamedTuple):
    """Positions whose matrices are padded to one shape by repeating their last row and column."""

    positions: Ints
    following: Ints
    dealt: Ints
    taken: Ints


def _batches(
    positions: Positions, most_damage: int, report: Callable[[float], None]
) -> list[_Batch]:
    shapes: dict[tuple[int, int], list[tuple[int, Ints]]] = {}
    for position, matrix in positions.walk():
        report(min(position / _USUAL_POSITIONS, 1) * _WALK_SHARE)
        cells = as_cells(matrix, most_damage)
        rows, columns = (
            next(size for size in (5, 8, 13, length) if size >= length)
            for length in cells.shape[:2]
        )
        padding = (0, rows - cells.shape[0]), (0, columns - cells.shape[1]), (0, 0)
        shapes.setdefault((rows, columns), []).append((position, np.pad(cells, padding, "edge")))
    return [
        _Batch(
            np.array([p for p, _cells in members]),
            *np.stack([c for _p, c in members]).transpose(3, 0, 1, 2).copy(),
        )
        for members in shapes.values()
    ]


def as_cells(matrix: list[list[Transition]], most_damage: int) -> Ints:
    """[row, column] → the next position, the damage dealt and the damage taken."""
    cells = np.array(
        [[(cell.position, *cell.damage) for cell in row] for row in matrix], dtype=np.int64
    )
    cells[:, :, 1:] = cells[:, :, 1:].clip(max=most_damage)
    return cells.astype(np.intp)


def payoffs(
    values: Floats, depths: tuple[int, int], following: Ints, dealt: Ints, taken: Ints
) -> Floats:
    found: Floats = values[
        np.maximum(depths[0] - taken, 0), np.maximum(depths[1] - dealt, 0), following
    ]
    return found


def solve(positions: Positions, depths: tuple[int, int], report: Callable[[float], None]) -> Floats:
    """Values by [first's depth, second's depth, position]; at depth 0 a fighter has fallen."""
    batches = _batches(positions, max(depths), report)
    mirror = positions.mirror()
    values = np.zeros((depths[0] + 1, depths[1] + 1, len(positions.fights)))
    values[1:, 0], values[0, 1:] = 0.5, -0.5
    for a in range(1, depths[0] + 1):
        for b in range(1, depths[1] + 1):
            report(
                _WALK_SHARE
                + (1 - _WALK_SHARE) * ((a - 1) * depths[1] + b - 1) / (depths[0] * depths[1])
            )
            if mirror and b < a <= depths[1]:
                values[a, b] = -values[b, a, mirror]
            else:
                values[a, b] = _Pair(batches, values, (a, b)).solve()
    return values


def _guess(values: Floats, a: int, b: int) -> Floats:
    """From the neighbouring pairs, which are solved already."""
    guess: Floats = values[max(a - 1, 1), max(b - 1, 1)].copy()
    if a > 1 and b > 1:
        guess = (values[a - 1, b] + values[a, b - 1] - guess).clip(-0.5, 0.5)
    return guess


class _Pair:
    """The positions at one pair of body points."""

    def __init__(self, batches: list[_Batch], values: Floats, depths: tuple[int, int]) -> None:
        self.batches = batches
        self.guess = _guess(values, *depths)
        self.quiet = [(batch.dealt == 0) & (batch.taken == 0) for batch in batches]
        self.settled = [payoffs(values, depths, *batch[1:]) for batch in batches]
        self.mixes = [
            [np.full((len(batch.positions), size), 1 / size) for size in batch.following.shape[1:]]
            for batch in batches
        ]

    def solve(self) -> Floats:
        """Newton's method can circle, so a step that gains little is halved.

        Should that fail too, answering the first fighter's mixes exactly is slow but sure.
        """
        values, least = self.guess, np.inf
        for step in range(_MOST_STEPS):
            improved = self._improve(values)
            error = np.abs(improved - values).max()
            if error < TOLERANCE / 2:
                return values
            if step < NEWTON_STEPS:
                stride = 1 if step < _BOLD_STEPS or error < 0.9 * least else 0.5
                values = values + stride * (self._evaluate(values, improved) - values)
            else:
                values = self._answer(values)
            least = min(least, error)
        raise KubikError(_("This fight could not be solved."), fix=_("Use --player veteran."))

    def _games(self, values: Floats, at: int) -> Floats:
        return np.where(self.quiet[at], values[self.batches[at].following], self.settled[at])

    def _improve(self, values: Floats) -> Floats:
        """Solves each matrix whose mixes are no longer best, and returns the new values."""
        improved = np.empty_like(values)
        for at, (batch, (rows, columns)) in enumerate(zip(self.batches, self.mixes, strict=True)):
            games = self._games(values, at)
            floor = np.einsum("gr,grc->gc", rows, games).min(axis=1)
            stale = np.einsum("grc,gc->gr", games, columns).max(axis=1) - floor > TOLERANCE / 2
            if stale.any():
                rows[stale], columns[stale] = equilibria(games[stale])
            improved[batch.positions] = GOES_ON * np.einsum(
                "gc,gc->g", np.einsum("gr,grc->gc", rows, games), columns
            )
        return improved

    def _answer(self, values: Floats) -> Floats:
        """The values when the second fighter gives the best answer to the first's mixes."""
        improved = np.empty_like(values)
        for _step in range(_MOST_STEPS):
            for at, (batch, (rows, columns)) in enumerate(
                zip(self.batches, self.mixes, strict=True)
            ):
                replies = np.einsum("gr,grc->gc", rows, self._games(values, at))
                columns[:] = np.eye(columns.shape[1])[replies.argmin(axis=1)]
                improved[batch.positions] = GOES_ON * replies.min(axis=1)
            if np.abs(improved - values).max() < TOLERANCE / 100:
                break
            values = self._evaluate(values, improved)
        return values

    def _evaluate(self, values: Floats, improved: Floats) -> Floats:
        """The exact values of the mixes that in one round turn `values` into `improved`."""
        steps = []
        for batch, quiet, (rows, columns) in zip(self.batches, self.quiet, self.mixes, strict=True):
            game, row, column = np.nonzero(
                quiet & (rows > 0)[:, :, None] & (columns > 0)[:, None, :]
            )
            chance = GOES_ON * rows[game, row] * columns[game, column]
            steps.append((batch.positions[game], batch.following[game, row, column], chance))
        source, target, chance = map(np.concatenate, zip(*steps, strict=True))
        return values + _accumulated(improved - values, source, target, chance)


def _accumulated(gain: Floats, source: Ints, target: Ints, chance: Floats) -> Floats:
    """The x with x = gain + P·x, where P has `chance` at each (source, target).

    Few positions lie on or after a circle. Only they need a linear system; the rest follow.
    """
    core, layers = np.ones(len(gain), dtype=bool), 0
    while True:
        reached = np.zeros_like(core)
        reached[target[core[source]]] = True
        if (reached == core).all():
            break
        core, layers = reached, layers + 1
    size, place, inner = int(core.sum()), np.cumsum(core) - 1, core[source]
    system = np.eye(size)
    np.subtract.at(system, (place[source[inner]], place[target[inner]]), chance[inner])
    total = np.zeros_like(gain)
    total[core] = np.linalg.solve(system, gain[core])
    for _layer in range(layers):
        total = gain + np.bincount(source, chance * total[target], len(gain))
    return total
