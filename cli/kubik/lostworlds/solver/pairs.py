"""The values of all positions at some pairs of body points, once the lower pairs are known.

They are found by Newton's method: take the best mixes for the present values, then the exact
values of those mixes.
"""

from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.solver import CALLED_OFF
from kubik.lostworlds.solver.cells import Block, Cells, Ints
from kubik.lostworlds.solver.circles import accumulated
from kubik.lostworlds.solver.simplex import Floats, equalizers, equilibria

GOES_ON = 1 - CALLED_OFF
NEWTON_STEPS = 60
MOST_STEPS = 10_000
_BOLD_STEPS = 3
_MOST_DAMPING = 0.3
_LEADS = (1, 2, 4, 8, 16, 32)


class Mixes(NamedTuple):
    """Each fighter's chances, by [pair, maneuver, position]."""

    rows: Floats
    columns: Floats


def unsolved() -> KubikError:
    return KubikError(_("This fight could not be solved."), fix=_("Use --player veteran."))


class Pairs:
    """The first axis of every array is the pairs that are still unsolved.

    `places` are where each outcome leads in the table, and a cell `stays` if that is the same pair.
    The search begins from the given mixes, and is quickest if they are a neighbouring pair's.
    """

    def __init__(
        self,
        cells: Cells,
        layers: Ints,
        table: Floats,
        pairs: list[tuple[int, int]],
        mixes: Mixes,
        tolerance: float,
    ) -> None:
        self.cells, self.layers, self.table, self.pairs = cells, layers, table, np.array(pairs)
        self.rows, self.columns = mixes
        self.tolerance = tolerance
        self.places = np.stack([cells.outcomes.places(table.shape, pair) for pair in pairs])
        own_places = self.pairs @ (table.shape[1], 1)
        self.stays = (self.places // table.shape[2] == own_places[:, None]).take(cells.kinds, 1)

    def solve(self, values: Floats) -> dict[tuple[int, int], Mixes]:
        """Fills in the table, and returns the best mixes.

        Newton's method can circle, so a step that gains little is halved. Should that fail too,
        answering the first fighter's mixes exactly is slow but sure.
        """
        least, found = np.full(len(values), np.inf), {}
        for step in range(MOST_STEPS):
            improved = self._improve(values)
            error = np.abs(improved - values).max(axis=1)
            solved = error < self.tolerance / 2
            if solved.any():
                for at in np.flatnonzero(solved):
                    found[tuple(self.pairs[at].tolist())] = Mixes(self.rows[at], self.columns[at])
                if solved.all():
                    return found
                values, improved, error, least = (
                    e[~solved] for e in (values, improved, error, least)
                )
                self._keep(~solved)
            if step < NEWTON_STEPS:
                stride = np.where((step < _BOLD_STEPS) | (error < 0.9 * least), 1, 0.5)
                exact = self._evaluate(values, improved, np.minimum(error, _MOST_DAMPING))
                values = values + stride[:, None] * (exact - values)
            else:
                values = self._climb(values, _LEADS[step % len(_LEADS)])
            least = np.minimum(least, error)
        raise unsolved()

    def _keep(self, kept: NDArray[np.bool_]) -> None:
        self.pairs, self.places, self.stays = self.pairs[kept], self.places[kept], self.stays[kept]
        self.rows, self.columns = self.rows[kept], self.columns[kept]

    def _payoffs(self, values: Floats) -> Floats:
        """Of every cell, once the values are in the table."""
        self.table[tuple(self.pairs.T)] = values
        worths: Floats = self.table.ravel()[self.places]
        return cast(Floats, worths.take(self.cells.kinds, axis=1))

    def _part(self, block: Block, payoffs: NDArray[Any]) -> tuple[NDArray[Any], Floats, Floats]:
        """Views of the block's matrices and mixes, with the position as their last axis."""
        return (
            payoffs[:, block.cells].reshape(len(payoffs), block.rows, block.columns, -1),
            self.rows[:, : block.rows, block.positions],
            self.columns[:, : block.columns, block.positions],
        )

    def _improve(self, values: Floats) -> Floats:
        """Finds the best mixes for these values, and returns the values of a round with them."""
        payoffs, improved = self._payoffs(values), np.empty_like(values)
        self._rebalance(payoffs)
        stale, batches = [], []
        for block in self.cells.blocks:
            games, rows, columns = self._part(block, payoffs)
            worth = np.einsum("prcg,pcg->prg", games, columns)
            floor = np.einsum("prg,prcg->pcg", rows, games).min(axis=1)
            improved[:, block.positions] = np.einsum("prg,prg->pg", rows, worth)
            pair, game = np.nonzero(worth.max(axis=1) - floor > self.tolerance / 2)
            if len(pair):
                stale.append((pair, game + block.positions.start))
                batches.append(games[pair, :, :, game])
        for (pair, game), games, (own, other) in zip(
            stale, batches, equilibria(batches), strict=True
        ):
            self.rows[pair, : own.shape[1], game] = own
            self.columns[pair, : other.shape[1], game] = other
            improved[pair, game] = np.einsum("gr,gr->g", own, np.einsum("grc,gc->gr", games, other))
        return GOES_ON * improved

    def _rebalance(self, payoffs: Floats) -> None:
        """Gives new chances to the same maneuvers. Mostly that is best, and far less work."""
        both, count = (self.rows, self.columns), self.rows.shape[2]
        own, other = ((mix > 0).sum(axis=1, dtype=np.int16).ravel() for mix in both)
        used = [(mix > 0).transpose(0, 2, 1).reshape(len(own), -1) for mix in both]
        sizes = np.where(own == other, own, 0)
        for size in range(2, sizes.max() + 1):
            chosen = np.flatnonzero(sizes == size)
            pair, game = np.divmod(chosen, count)
            picked = row, column = [_marked(each.take(chosen, axis=0), size) for each in used]
            first, row_step, column_step = self.cells.steps.take(game, axis=1)
            starts = pair * payoffs.shape[1] + first + row * row_step
            chances = equalizers(payoffs.take(starts[:, None] + column * column_step))
            for mix, maneuvers, new in zip(both, picked, chances, strict=True):
                mix.put((pair * mix.shape[1] + maneuvers) * count + game, new)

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
        for _step in range(MOST_STEPS):
            payoffs = self._payoffs(values)
            for block in self.cells.blocks:
                games, rows, columns = self._part(block, payoffs)
                replies = np.einsum("prg,prcg->pcg", rows, games)
                columns[:] = np.arange(block.columns)[:, None] == replies.argmin(axis=1)[:, None]
                improved[:, block.positions] = GOES_ON * replies.min(axis=1)
            if np.abs(improved - values).max() < self.tolerance / 100:
                break
            values = self._evaluate(values, improved, np.zeros(len(values)))
        return values

    def _evaluate(self, values: Floats, improved: Floats, damping: Floats) -> Floats:
        """The exact values of the mixes that in one round turn `values` into `improved`.

        Mixes that are still far from the best may stall, so each pair's circles can be damped.
        """
        cells, count = self.cells, values.shape[1]
        links = self.stays.copy()
        for block in cells.blocks:
            played, rows, columns = self._part(block, links)
            played &= (rows > 0)[:, :, None] & (columns > 0)[:, None]
        pair, cell = np.divmod(np.flatnonzero(links), len(cells.kinds))
        game, following = cells.owner[cell], cells.outcomes.following[cells.kinds[cell]]
        chance = (
            self.rows[pair, cells.row[cell], game] * self.columns[pair, cells.column[cell], game]
        )
        source, target = pair * count + game, pair * count + following
        return values + accumulated(
            improved - values, self.layers, source, target, chance * (GOES_ON * (1 - damping))[pair]
        )


def _marked(marks: NDArray[np.bool_], size: int) -> Ints:
    """[n, row] → where the row's n-th mark stands. Each row has `size` marks."""
    places = np.flatnonzero(marks).reshape(-1, size).T
    return np.ascontiguousarray(places - np.arange(len(marks)) * marks.shape[1])
