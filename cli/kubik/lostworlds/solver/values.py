"""The value of every position at every pair of body points.

A value is the first fighter's expected score less ½. Pairs of body points are solved
from the bottom up. Those with the same total do not depend on each other, and are solved side by
side. Where a fighter heals, a pair depends on higher ones too, so the passes go on until nothing
moves.
"""

from collections.abc import Callable, Iterator

import numpy as np

from kubik.lostworlds.positions import Positions
from kubik.lostworlds.solver.cells import Cells, Ints
from kubik.lostworlds.solver.circles import layers_of
from kubik.lostworlds.solver.pairs import MOST_STEPS, Mixes, Pairs, unsolved
from kubik.lostworlds.solver.simplex import Floats

# No position's value is further than this from that of its own matrix game, so the best play
# that the values lead to loses at most 2 × TOLERANCE / CALLED_OFF in all.
TOLERANCE = 5e-7
_CELLS_AT_ONCE = 1_000_000
_WALK_SHARE, _PASS_SHARE = 0.2, 0.25
# The tolerance of the first of several passes, and the slowest closing in that is trusted.
_ROUGH, _SLOWEST = 1e-3, 0.9


def solve(positions: Positions, depths: tuple[int, int], report: Callable[[float], None]) -> Floats:
    """Values by [first's depth, second's depth, position]; at depth 0 a fighter has fallen."""
    cells = Cells(positions, max(depths), lambda share: report(share * _WALK_SHARE))
    layers = layers_of(cells)
    values = np.zeros((depths[0] + 1, depths[1] + 1, len(positions.fights)))
    values[1:, 0], values[0, 1:] = 0.5, -0.5
    heals = bool((cells.outcomes.own_heals > 0).any() or (cells.outcomes.their_heals > 0).any())
    # With healing, the maximum matters at every pair, so only equal ones are mirror images.
    twins = None if heals and depths[0] != depths[1] else positions.mirror()
    mirror = None if twins is None else cells.rank[twins][cells.rank.argsort()]
    start, width = _WALK_SHARE, (1 - _WALK_SHARE) * (_PASS_SHARE if heals else 1)
    tolerance, moved = (_ROUGH if heals else TOLERANCE), np.inf
    for done in range(MOST_STEPS):
        before = values.copy() if heals else values
        for share in _pass(cells, layers, values, mirror, tolerance, afresh=not done):
            report(start + width * share)
        earlier, moved = moved, float(np.abs(values - before).max())
        if not moved and tolerance == TOLERANCE:
            return values[:, :, cells.rank]
        if done % 2 == 0 and 0 < moved < earlier * _SLOWEST and moved > TOLERANCE:
            # The passes close in by about the same ratio each time, so the rest can be foreseen.
            values += (values - before) * moved / (earlier - moved)
            values.clip(-0.5, 0.5, out=values)
        tolerance = max(min(tolerance, moved / 100), TOLERANCE)
        start, width = start + width, width * (1 - _PASS_SHARE)
    raise unsolved()


def _pass(
    cells: Cells, layers: Ints, values: Floats, mirror: Ints | None, tolerance: float, afresh: bool
) -> Iterator[float]:
    """Solves every pair once, taking the others as they stand. It yields the share done."""
    depths, done = (values.shape[0] - 1, values.shape[1] - 1), 0
    at_once = max(_CELLS_AT_ONCE // len(cells.kinds), 1)
    first_moves = Mixes(*(np.eye(size, 1).repeat(values.shape[2], 1) for size in cells.shape))
    solved: dict[tuple[int, int], Mixes] = {}
    for total in range(2, sum(depths) + 1):
        firsts = range(max(total - depths[1], 1), min(total, depths[0] + 1))
        copied = [a for a in firsts if mirror is not None and total - a < a <= depths[1]]
        needed = [(a, total - a) for a in firsts if a not in copied]
        earlier, solved = solved, {}
        for start in range(0, len(needed), at_once):
            yield (done + start) / (depths[0] * depths[1])
            pairs = needed[start : start + at_once]
            guesses = [_guess(values, *pair) if afresh else values[pair] for pair in pairs]
            near = (earlier.get((a, b - 1), earlier.get((a - 1, b), first_moves)) for a, b in pairs)
            mixes = Mixes(*map(np.stack, zip(*near, strict=True)))
            solved |= Pairs(cells, layers, values, pairs, mixes, tolerance).solve(np.array(guesses))
        for a in copied:
            values[a, total - a] = -values[total - a, a, mirror]
        done += len(firsts)


def _guess(values: Floats, a: int, b: int) -> Floats:
    """From the neighbouring pairs, which are solved already."""
    guess: Floats = values[max(a - 1, 1), max(b - 1, 1)].copy()
    if a > 1 and b > 1:
        guess = (values[a - 1, b] + values[a, b - 1] - guess).clip(-0.5, 0.5)
    return guess
