"""The values of all positions at some pairs of body points, once the lower pairs are known.

They are found by Newton's method: take the best mixes for the present values, then the exact
values of those mixes.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.solver import CALLED_OFF
from kubik.lostworlds.solver.cells import CellBlock, Cells, Ints
from kubik.lostworlds.solver.circles import Links, accumulate_gains
from kubik.lostworlds.solver.simplex import Floats, find_equalizers, find_equilibria

GOES_ON = 1 - CALLED_OFF
# A value is the first fighter's expected score less ½, so a win is worth this and a loss minus it.
WIN = 0.5
NEWTON_STEPS = 60
MOST_STEPS = 10_000
# Newton's first steps are taken in full. A later one is, if it leaves less than this share of the
# least error so far.
_BOLD_STEPS = 3
_GOOD_PROGRESS = 0.9
_MOST_DAMPING = 0.3
# How many times the last gain the slow method looks ahead, step by step in turn.
_LEADS = (1, 2, 4, 8, 16, 32)
# The best answer to fixed mixes is found so many times more exactly than the values must be.
_ANSWER_PRECISION = 100

Depths = tuple[int, int]


class Mixes(NamedTuple):
    """Each fighter's chances, by [pair, maneuver, position]; for one pair, without that axis."""

    rows: Floats
    columns: Floats


def unsolved_error() -> KubikError:
    return KubikError(
        _("This fight could not be solved."),
        fix=advise(_("Use {player} veteran."), player=SuggestedFlag("--player")),
    )


class Pairs:
    """Solves some pairs of depths side by side, and writes their values into `table`.

    The first axis of every array is the pairs that are still unsolved, and values are by
    [pair, position]. `places`, by [pair, outcome], are where each outcome leads in the flattened
    table. `stays`, by [pair, cell], says whether that is the same pair. `rows` and `columns` are
    the present mixes: the search is quickest if it begins from a neighbouring pair's.

    In `einsum`, p is the pair, r the row, c the column and g the game, which is a position.
    """

    def __init__(
        self,
        cells: Cells,
        layers: Ints,
        table: Floats,
        pairs: list[Depths],
        mixes: Mixes,
        tolerance: float,
    ) -> None:
        self.cells = cells
        self.layers = layers
        self.table = table
        self.pairs = np.array(pairs)
        self.rows = mixes.rows
        self.columns = mixes.columns
        self.tolerance = tolerance
        self.places = np.stack([cells.outcomes.places(table.shape, pair) for pair in pairs])
        _first_size, second_size, positions = table.shape
        own_pair = self.pairs[:, 0] * second_size + self.pairs[:, 1]  # [pair]
        next_pair = self.places // positions  # [pair, outcome]
        self.stays = (next_pair == own_pair[:, None]).take(cells.kinds, axis=1)

    def solve(self, values: Floats) -> dict[Depths, Mixes]:
        """Fills in the table, starting from these values, and returns each pair's best mixes.

        Newton's method can circle, so a step that gains little is halved. Should that fail too,
        answering the first fighter's mixes exactly is slow but sure.
        """
        least_error = np.full(len(values), np.inf)
        found = {}
        for step in range(MOST_STEPS):
            improved = self._improve_mixes(values)
            error = np.abs(improved - values).max(axis=1)  # [pair]
            is_solved = error < self.tolerance / 2
            if is_solved.any():
                for at in np.flatnonzero(is_solved):
                    found[tuple(self.pairs[at].tolist())] = Mixes(self.rows[at], self.columns[at])
                if is_solved.all():
                    return found
                is_open = ~is_solved
                self._keep_pairs(is_open)
                values = values[is_open]
                improved = improved[is_open]
                error = error[is_open]
                least_error = least_error[is_open]
            if step < NEWTON_STEPS:
                is_full_step = (step < _BOLD_STEPS) | (error < _GOOD_PROGRESS * least_error)
                stride = np.where(is_full_step, 1, 0.5)
                exact = self._evaluate_mixes(values, improved, np.minimum(error, _MOST_DAMPING))
                values = values + stride[:, None] * (exact - values)
            else:
                values = self._raise_sure_values(values, _LEADS[step % len(_LEADS)])
            least_error = np.minimum(least_error, error)
        raise unsolved_error()

    def _keep_pairs(self, is_kept: NDArray[np.bool_]) -> None:
        self.pairs = self.pairs[is_kept]
        self.places = self.places[is_kept]
        self.stays = self.stays[is_kept]
        self.rows = self.rows[is_kept]
        self.columns = self.columns[is_kept]

    def _compute_payoffs(self, values: Floats) -> Floats:
        """Writes the values into the table, and returns the payoffs by [pair, cell]."""
        self.table[self.pairs[:, 0], self.pairs[:, 1]] = values
        by_outcome: Floats = self.table.ravel()[self.places]
        by_cell: Floats = by_outcome.take(self.cells.kinds, axis=1)
        return by_cell

    def _view_block(
        self, block: CellBlock, by_cell: NDArray[Any]
    ) -> tuple[NDArray[Any], Floats, Floats]:
        """Returns views of the block's part of an array by [pair, cell], and of both mixes.

        They are by [pair, row, column, game], [pair, row, game] and [pair, column, game].
        """
        return (
            by_cell[:, block.cells].reshape(len(by_cell), block.rows, block.columns, -1),
            self.rows[:, : block.rows, block.positions],
            self.columns[:, : block.columns, block.positions],
        )

    def _improve_mixes(self, values: Floats) -> Floats:
        """Finds the best mixes for these values, and returns the values of a round with them."""
        payoffs = self._compute_payoffs(values)
        self._rebalance_mixes(payoffs)
        improved = np.empty_like(values)
        # Where either fighter could still do better, the game needs the simplex method.
        stale = []
        batches = []
        for block in self.cells.blocks:
            games, rows, columns = self._view_block(block, payoffs)
            row_worth = np.einsum("prcg,pcg->prg", games, columns)
            ceiling = row_worth.max(axis=1)
            floor = np.einsum("prg,prcg->pcg", rows, games).min(axis=1)
            improved[:, block.positions] = np.einsum("prg,prg->pg", rows, row_worth)
            pair, game = np.nonzero(ceiling - floor > self.tolerance / 2)
            if len(pair):
                stale.append((pair, game + block.positions.start))
                batches.append(games[pair, :, :, game])
        equilibria = find_equilibria(batches)
        for (pair, game), games, (own, other) in zip(stale, batches, equilibria, strict=True):
            self.rows[pair, : own.shape[1], game] = own
            self.columns[pair, : other.shape[1], game] = other
            improved[pair, game] = np.einsum("gr,gr->g", own, np.einsum("grc,gc->gr", games, other))
        return GOES_ON * improved

    def _rebalance_mixes(self, payoffs: Floats) -> None:
        """Gives new chances to the maneuvers in use. Mostly that is best, and far less work.

        It can be done in a game where both fighters use as many maneuvers. Games are numbered
        here through all pairs, and those of one size are taken together.
        """
        positions = self.rows.shape[2]
        is_row_used, row_counts = _find_used_maneuvers(self.rows)
        is_column_used, column_counts = _find_used_maneuvers(self.columns)
        sizes = np.where(row_counts == column_counts, row_counts, 0)
        for size in range(2, sizes.max() + 1):
            games = np.flatnonzero(sizes == size)
            pair, position = np.divmod(games, positions)
            rows = _locate_marks(is_row_used.take(games, axis=0), size)  # [row, game]
            columns = _locate_marks(is_column_used.take(games, axis=0), size)  # [column, game]
            first_cell, row_step, column_step = self.cells.steps.take(position, axis=1)
            row_starts = pair * payoffs.shape[1] + first_cell + rows * row_step
            cells = row_starts[:, None] + columns * column_step  # [row, column, game]
            row_chances, column_chances = find_equalizers(payoffs.take(cells))
            _put_chances(self.rows, pair, rows, position, row_chances)
            _put_chances(self.columns, pair, columns, position, column_chances)

    def _raise_sure_values(self, values: Floats, lead: int) -> Floats:
        """Takes a step of the slow method, and returns values that the first fighter is sure of.

        It answers the present mixes, and those for values `lead` times the gain further on. The
        first fighter can be sure of both results, so the better one counts in each position.
        """
        sure = self._answer_mixes(values)
        self._improve_mixes((sure + lead * (sure - values)).clip(-WIN, WIN))
        return np.maximum(sure, self._answer_mixes(sure))

    def _answer_mixes(self, values: Floats) -> Floats:
        """Returns the values when the second fighter gives the best answer to the first's mixes."""
        improved = np.empty_like(values)
        for _step in range(MOST_STEPS):
            payoffs = self._compute_payoffs(values)
            for block in self.cells.blocks:
                games, rows, columns = self._view_block(block, payoffs)
                column_worth = np.einsum("prg,prcg->pcg", rows, games)
                best_column = column_worth.argmin(axis=1)  # [pair, game]
                columns[:] = np.arange(block.columns)[:, None] == best_column[:, None]
                improved[:, block.positions] = GOES_ON * column_worth.min(axis=1)
            if np.abs(improved - values).max() < self.tolerance / _ANSWER_PRECISION:
                break
            values = self._evaluate_mixes(values, improved, damping=np.zeros(len(values)))
        return values

    def _evaluate_mixes(self, values: Floats, improved: Floats, damping: Floats) -> Floats:
        """Returns the exact values of the mixes that in one round turn `values` into `improved`.

        Mixes that are still far from the best may stall, so each pair's circles can be damped.
        """
        return values + accumulate_gains(improved - values, self.layers, self._find_links(damping))

    def _find_links(self, damping: Floats) -> Links:
        """Returns the cells that the present mixes play and that stay at their pair, as links."""
        cells = self.cells
        is_link = self.stays.copy()  # [pair, cell]
        for block in cells.blocks:
            in_block, rows, columns = self._view_block(block, is_link)
            in_block &= (rows > 0)[:, :, None] & (columns > 0)[:, None]
        pair, cell = np.divmod(np.flatnonzero(is_link), len(cells.kinds))
        position = cells.owner[cell]
        following = cells.outcomes.following[cells.kinds[cell]]
        row_chance = self.rows[pair, cells.row[cell], position]
        column_chance = self.columns[pair, cells.column[cell], position]
        goes_on = GOES_ON * (1 - damping)  # [pair]
        first_node = pair * self.table.shape[2]
        return Links(
            source=first_node + position,
            target=first_node + following,
            chance=row_chance * column_chance * goes_on[pair],
        )


def _find_used_maneuvers(mix: Floats) -> tuple[NDArray[np.bool_], NDArray[np.int16]]:
    """Returns which maneuvers have a chance, by [game, maneuver], and how many do, by [game]."""
    is_used = mix > 0  # [pair, maneuver, position]
    counts = is_used.sum(axis=1, dtype=np.int16).ravel()
    return is_used.transpose(0, 2, 1).reshape(len(counts), -1), counts


def _locate_marks(marks: NDArray[np.bool_], size: int) -> Ints:
    """Returns where each row's n-th mark stands, by [n, row]. Each row has `size` marks."""
    places = np.flatnonzero(marks).reshape(-1, size).T
    row_starts = np.arange(len(marks)) * marks.shape[1]
    return np.ascontiguousarray(places - row_starts)


def _put_chances(mix: Floats, pair: Ints, maneuver: Ints, position: Ints, chances: Floats) -> None:
    """Does `mix[pair, maneuver, position] = chances`, through one flat index."""
    _pairs, maneuvers, positions = mix.shape
    mix.put((pair * maneuvers + maneuver) * positions + position, chances)
