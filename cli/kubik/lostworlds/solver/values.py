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
from kubik.lostworlds.solver.pairs import MOST_STEPS, WIN, Depths, Mixes, Pairs, unsolved_error
from kubik.lostworlds.solver.simplex import Floats
from kubik.lostworlds.solver.size import SolvingEffort

# No position's value is further than this from that of its own matrix game, so the best play
# that the values lead to loses at most 2 × TOLERANCE / CALLED_OFF in all.
TOLERANCE = 5e-7
_CELLS_AT_ONCE = 1_000_000
# Where there are several passes, the progress shown for each is this share of what is left.
_PASS_SHARE = 0.25
# The tolerance of the first of several passes. A later one is so many times finer than the
# distance that the values last moved.
_ROUGH_TOLERANCE = 1e-3
_FINER_THAN_MOVE = 100
# The slowest closing in, from one pass to the next, that is trusted to go on.
_SLOWEST_RATIO = 0.9


def solve_values(
    positions: Positions, depths: Depths, effort: SolvingEffort, report: Callable[[float], None]
) -> Floats:
    """Returns the values by [first's depth, second's depth, position].

    At depth 0 a fighter has fallen. `report` is told the share done, judged by the `effort`.
    """
    cells = Cells(
        positions,
        max(depths),
        lambda done: report(effort.walk_share * min(done / effort.positions, 1)),
    )
    layers = layers_of(cells)
    values = np.zeros((depths[0] + 1, depths[1] + 1, len(positions.fights)))
    values[1:, 0] = WIN
    values[0, 1:] = -WIN
    heals = bool((cells.outcomes.own_heals > 0).any() or (cells.outcomes.their_heals > 0).any())
    # With healing, the maximum matters at every pair, so only equal ones are mirror images.
    mirror = None if heals and depths[0] != depths[1] else _find_mirror(positions, cells)

    shown = effort.walk_share
    pass_share = 1 - effort.walk_share
    tolerance = TOLERANCE
    if heals:
        pass_share *= _PASS_SHARE
        tolerance = _ROUGH_TOLERANCE
    moved = np.inf
    for passes in range(MOST_STEPS):
        # Without healing one pass is exact, so it counts as having moved nothing.
        before = values.copy() if heals else values
        for share in _solve_all_pairs(cells, layers, values, mirror, tolerance, afresh=passes == 0):
            report(shown + pass_share * share)
        moved_earlier = moved
        moved = float(np.abs(values - before).max())
        if not moved and tolerance == TOLERANCE:
            return values[:, :, cells.rank]
        if passes % 2 == 0 and TOLERANCE < moved < moved_earlier * _SLOWEST_RATIO:
            # The passes close in by about the same ratio each time, so the rest can be foreseen.
            values += (values - before) * moved / (moved_earlier - moved)
            values.clip(-WIN, WIN, out=values)
        tolerance = max(min(tolerance, moved / _FINER_THAN_MOVE), TOLERANCE)
        shown += pass_share
        pass_share *= 1 - _PASS_SHARE
    raise unsolved_error()


def _find_mirror(positions: Positions, cells: Cells) -> Ints | None:
    """Returns each position with its sides swapped, in the numbers of `cells`, if there are any."""
    twins = positions.mirror_positions()
    if twins is None:
        return None
    old_numbers = cells.rank.argsort()
    return cells.rank[twins][old_numbers]


def _solve_all_pairs(
    cells: Cells, layers: Ints, values: Floats, mirror: Ints | None, tolerance: float, afresh: bool
) -> Iterator[float]:
    """Solves every pair once, taking the others as they stand. It yields the share done."""
    first_depth = values.shape[0] - 1
    second_depth = values.shape[1] - 1
    at_once = max(_CELLS_AT_ONCE // len(cells.kinds), 1)
    first_maneuvers = _play_first_maneuvers(cells)
    solved: dict[Depths, Mixes] = {}
    done = 0
    for total in range(2, first_depth + second_depth + 1):
        needed = []
        copied = []
        for a in range(max(total - second_depth, 1), min(total, first_depth + 1)):
            b = total - a
            if mirror is not None and b < a <= second_depth:
                copied.append((a, b))
            else:
                needed.append((a, b))
        earlier = solved
        solved = {}
        for start in range(0, len(needed), at_once):
            yield (done + start) / (first_depth * second_depth)
            pairs = needed[start : start + at_once]
            guesses = [_guess_values(values, *pair) if afresh else values[pair] for pair in pairs]
            mixes = _guess_mixes(pairs, earlier, first_maneuvers)
            solved |= Pairs(cells, layers, values, pairs, mixes, tolerance).solve(np.array(guesses))
        for a, b in copied:
            values[a, b] = -values[b, a, mirror]
        done += len(needed) + len(copied)


def _play_first_maneuvers(cells: Cells) -> Mixes:
    """Returns one pair's mixes where each fighter always plays the first legal maneuver."""
    most_rows, most_columns = cells.shape
    rows = np.zeros((most_rows, len(cells.rank)))
    columns = np.zeros((most_columns, len(cells.rank)))
    rows[0] = columns[0] = 1
    return Mixes(rows, columns)


def _guess_mixes(pairs: list[Depths], earlier: dict[Depths, Mixes], default: Mixes) -> Mixes:
    """Returns the mixes to begin from: for each pair, those of a neighbour that is solved."""
    nearest = [earlier.get((a, b - 1)) or earlier.get((a - 1, b)) or default for a, b in pairs]
    return Mixes(
        rows=np.stack([mixes.rows for mixes in nearest]),
        columns=np.stack([mixes.columns for mixes in nearest]),
    )


def _guess_values(values: Floats, a: int, b: int) -> Floats:
    """Returns a guess at the values of a pair, from its neighbours, which are solved already."""
    guess: Floats = values[max(a - 1, 1), max(b - 1, 1)].copy()
    if a > 1 and b > 1:
        guess = (values[a - 1, b] + values[a, b - 1] - guess).clip(-WIN, WIN)
    return guess
