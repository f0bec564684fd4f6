"""The value of every position at every pair of body points.

A value is the first fighter's expected score less ½. Pairs of body points are solved
from the bottom up. Within a pair, rounds without damage lead in circles, and those are solved by
Newton's method: take the best mixes for the present values, then the exact values of those mixes.
Pairs with the same total do not depend on each other, and are solved side by side.
Where a fighter heals, a pair depends on higher ones too, so the passes go on until nothing moves.
"""

from collections.abc import Callable, Iterator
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
_LEADS = (1, 2, 4, 8, 16, 32)
_PAIRS_AT_ONCE = 12
_WALK_SHARE, _PASS_SHARE = 0.1, 0.25
# The tolerance of the first of several passes, and the slowest closing in that is trusted.
_ROUGH, _SLOWEST = 1e-3, 0.9
_USUAL_POSITIONS = 1000


class _Batch(NamedTuple):
    """Positions whose matrices are padded to one shape by repeating their last row and column."""

    positions: Ints
    following: Ints
    dealt: Ints
    taken: Ints
    own_heals: Ints
    their_heals: Ints


def _batches(
    positions: Positions, most_damage: int, report: Callable[[float], None]
) -> list[_Batch]:
    shapes: dict[tuple[int, int], list[tuple[int, Ints]]] = {}
    for position, matrix in positions.walk():
        report(min(position / _USUAL_POSITIONS, 1) * _WALK_SHARE)
        cells = as_cells(matrix, most_damage)
        rows, columns = (
            next(size for size in (6, 13, length) if size >= length) for length in cells.shape[:2]
        )
        padded = cells.take(range(rows), 0, mode="clip").take(range(columns), 1, mode="clip")
        shapes.setdefault((rows, columns), []).append((position, padded))
    return [
        _Batch(
            np.array([p for p, _cells in members]),
            *np.stack([c for _p, c in members]).transpose(3, 0, 1, 2).copy(),
        )
        for members in shapes.values()
    ]


def as_cells(matrix: list[list[Transition]], most_damage: int) -> Ints:
    """[row, column] → the next position, the damage dealt and taken, and what each one heals."""
    numbers = [n for row in matrix for at, damage, heals in row for n in (at, *damage, *heals)]
    cells = np.array(numbers, dtype=np.int64).reshape(len(matrix), -1, 5)
    cells[:, :, 1:] = np.minimum(cells[:, :, 1:], most_damage)
    return cells.astype(np.intp)


def outcomes(
    values: Floats, depths: tuple[int, int], following: Ints, *changes: Ints
) -> tuple[Ints, Ints, Ints]:
    """Where in `values` each cell leads from these depths. The `changes` are as in `as_cells`."""
    dealt, taken, own_heals, their_heals = changes

    def after(depth: int, damage: Ints, heals: Ints, size: int) -> Ints:
        left = np.maximum(depth - damage, 0)
        return np.where(left, (left + heals).clip(0, size - 1), 0) if heals.any() else left

    return (
        after(depths[0], taken, own_heals, values.shape[0]),
        after(depths[1], dealt, their_heals, values.shape[1]),
        following,
    )


def solve(positions: Positions, depths: tuple[int, int], report: Callable[[float], None]) -> Floats:
    """Values by [first's depth, second's depth, position]; at depth 0 a fighter has fallen."""
    batches = _batches(positions, max(depths), report)
    values = np.zeros((depths[0] + 1, depths[1] + 1, len(positions.fights)))
    values[1:, 0], values[0, 1:] = 0.5, -0.5
    heals = any((each > 0).any() for b in batches for each in (b.own_heals, b.their_heals))
    # With healing, the maximum matters at every pair, so only equal ones are mirror images.
    mirror = None if heals and depths[0] != depths[1] else positions.mirror()
    start, width = _WALK_SHARE, (1 - _WALK_SHARE) * (_PASS_SHARE if heals else 1)
    tolerance, moved = (_ROUGH if heals else TOLERANCE), np.inf
    for done in range(_MOST_STEPS):
        before = values.copy() if heals else values
        for share in _pass(batches, values, mirror, tolerance, afresh=not done):
            report(start + width * share)
        earlier, moved = moved, float(np.abs(values - before).max())
        if not moved and tolerance == TOLERANCE:
            return values
        if done % 2 == 0 and 0 < moved < earlier * _SLOWEST and moved > TOLERANCE:
            # The passes close in by about the same ratio each time, so the rest can be foreseen.
            values += (values - before) * moved / (earlier - moved)
            values.clip(-0.5, 0.5, out=values)
        tolerance = max(min(tolerance, moved / 100), TOLERANCE)
        start, width = start + width, width * (1 - _PASS_SHARE)
    raise _unsolved()


def _unsolved() -> KubikError:
    return KubikError(_("This fight could not be solved."), fix=_("Use --player veteran."))


def _pass(
    batches: list[_Batch], values: Floats, mirror: list[int] | None, tolerance: float, afresh: bool
) -> Iterator[float]:
    """Solves every pair once, taking the others as they stand. It yields the share done."""
    depths, done = (values.shape[0] - 1, values.shape[1] - 1), 0
    for total in range(2, sum(depths) + 1):
        firsts = range(max(total - depths[1], 1), min(total, depths[0] + 1))
        copied = [a for a in firsts if mirror and total - a < a <= depths[1]]
        needed = [(a, total - a) for a in firsts if a not in copied]
        for start in range(0, len(needed), _PAIRS_AT_ONCE):
            yield (done + start) / (depths[0] * depths[1])
            pairs = needed[start : start + _PAIRS_AT_ONCE]
            guesses = [_guess(values, *pair) if afresh else values[pair] for pair in pairs]
            _Pairs(batches, values, pairs, tolerance).solve(np.array(guesses))
        for a in copied:
            values[a, total - a] = -values[total - a, a, mirror]
        done += len(firsts)


def _guess(values: Floats, a: int, b: int) -> Floats:
    """From the neighbouring pairs, which are solved already."""
    guess: Floats = values[max(a - 1, 1), max(b - 1, 1)].copy()
    if a > 1 and b > 1:
        guess = (values[a - 1, b] + values[a, b - 1] - guess).clip(-0.5, 0.5)
    return guess


class _Pairs:
    """The positions at several pairs of body points. The first axis is the pairs still unsolved."""

    def __init__(
        self, batches: list[_Batch], table: Floats, pairs: list[tuple[int, int]], tolerance: float
    ) -> None:
        self.batches, self.table, self.pairs = batches, table, np.array(pairs)
        self.tolerance = tolerance
        self.games: list[Floats] = []
        self.quiet: list[NDArray[np.bool_]] = []
        for batch in batches:
            ends = {pair: outcomes(table, pair, *batch[1:]) for pair in pairs}
            self.games.append(np.stack([table[end] for end in ends.values()]))
            stays = [(first == a) & (second == b) for (a, b), (first, second, _at) in ends.items()]
            self.quiet.append(np.stack(stays))
        self.mixes = [
            [np.full((*games.shape[:2], size), 1 / size) for size in games.shape[2:]]
            for games in self.games
        ]

    def solve(self, values: Floats) -> None:
        """Fills in the table. Newton's method can circle, so a step that gains little is halved.

        Should that fail too, answering the first fighter's mixes exactly is slow but sure.
        """
        least = np.full(len(values), np.inf)
        for step in range(_MOST_STEPS):
            improved = self._improve(values)
            error = np.abs(improved - values).max(axis=1)
            solved = error < self.tolerance / 2
            if solved.any():
                self.table[tuple(self.pairs[solved].T)] = values[solved]
                if solved.all():
                    return
                self.pairs, values, improved, error, least = (
                    each[~solved] for each in (self.pairs, values, improved, error, least)
                )
                self.games = [games[~solved] for games in self.games]
                self.quiet = [quiet[~solved] for quiet in self.quiet]
                self.mixes = [[mix[~solved] for mix in both] for both in self.mixes]
            if step < NEWTON_STEPS:
                stride = np.where((step < _BOLD_STEPS) | (error < 0.9 * least), 1, 0.5)
                values = values + stride[:, None] * (self._evaluate(values, improved) - values)
            else:
                values = self._climb(values, _LEADS[step % len(_LEADS)])
            least = np.minimum(least, error)
        raise _unsolved()

    def _games(self, values: Floats, at: int) -> Floats:
        quiet = self.quiet[at]
        np.copyto(self.games[at], values.take(self.batches[at].following, axis=1), where=quiet)
        return self.games[at]

    def _improve(self, values: Floats) -> Floats:
        """Solves each matrix whose mixes are no longer best, and returns the new values."""
        improved = np.empty_like(values)
        for at, (batch, (rows, columns)) in enumerate(zip(self.batches, self.mixes, strict=True)):
            games = self._games(values, at)
            floor = np.einsum("pgr,pgrc->pgc", rows, games).min(axis=2)
            stale = (
                np.einsum("pgrc,pgc->pgr", games, columns).max(axis=2) - floor > self.tolerance / 2
            )
            if stale.any():
                rows[stale], columns[stale] = equilibria(games[stale])
            improved[:, batch.positions] = GOES_ON * np.einsum(
                "pgr,pgr->pg", rows, np.einsum("pgrc,pgc->pgr", games, columns)
            )
        return improved

    def _climb(self, values: Floats, lead: int) -> Floats:
        """Answers the present mixes, and those for values `lead` times the gain further on.

        The first fighter can be sure of both results, so the better one counts in each position.
        """
        sure = self._answer(values)
        self._improve((sure + lead * (sure - values)).clip(-0.5, 0.5))
        return np.maximum(sure, self._answer(sure))

    def _answer(self, values: Floats) -> Floats:
        """The values when the second fighter gives the best answer to the first's mixes."""
        improved = np.empty_like(values)
        for _step in range(_MOST_STEPS):
            for at, (batch, (rows, columns)) in enumerate(
                zip(self.batches, self.mixes, strict=True)
            ):
                replies = np.einsum("pgr,pgrc->pgc", rows, self._games(values, at))
                columns[:] = np.eye(columns.shape[2])[replies.argmin(axis=2)]
                improved[:, batch.positions] = GOES_ON * replies.min(axis=2)
            if np.abs(improved - values).max() < TOLERANCE / 100:
                break
            values = self._evaluate(values, improved)
        return values

    def _evaluate(self, values: Floats, improved: Floats) -> Floats:
        """The exact values of the mixes that in one round turn `values` into `improved`."""
        exact = values.copy()
        for pair, gain in enumerate(improved - values):
            steps = []
            for batch, quiet, mixes in zip(self.batches, self.quiet, self.mixes, strict=True):
                rows, columns = (mix[pair] for mix in mixes)
                cells = np.flatnonzero(
                    quiet[pair] & (rows > 0)[:, :, None] & (columns > 0)[:, None, :]
                )
                game, row, column = np.unravel_index(cells, quiet.shape[1:])
                chance = GOES_ON * rows[game, row] * columns[game, column]
                steps.append((batch.positions[game], batch.following.take(cells), chance))
            exact[pair] += _accumulated(gain, *map(np.concatenate, zip(*steps, strict=True)))
        return exact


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
