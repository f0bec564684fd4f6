"""`master`, `--odds`, `hint` and `--review`: all that needs the solved fight."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.opponents import Mix
from kubik.lostworlds.opponents.veteran import Veteran
from kubik.lostworlds.referee import Round
from kubik.lostworlds.solver.best_play import BestPlay, review_choices
from kubik.views.errors import warn
from kubik.views.lostworlds import best_play as view
from kubik.views.plain import print_json
from kubik.views.progress import Report, track_progress

if TYPE_CHECKING:
    from kubik.commands.duel.background import Background
    from kubik.lostworlds.solver.solution import Solution

# For a solution that is due within so many seconds, a live fight waits that long.
_SECONDS_WORTH_WAITING = 3.0
# Time enough to load a solution from the cache.
_SECONDS_OF_GRACE = 0.3


class _Solved(NamedTuple):
    solution: "Solution"
    is_cached: bool


class Coach:
    """Solves the fight when first needed, or ahead of that. As an opponent, it is `master`.

    In a live fight `veteran` stands in until the solution is there, and `news` tells of that.
    """

    heeds_body = True

    def __init__(self, opening: Fight) -> None:
        self.opening = opening
        self._solution: Solution | None = None
        self._ahead: Background[_Solved] | None = None
        self._stand_in: Veteran | None = None
        self.news = ""

    def _plan_solving(self) -> tuple[Callable[[Report], _Solved], float]:
        """Returns the work and its expected seconds. What cannot be solved is refused here."""
        from kubik.lostworlds.solver.size import estimate_effort

        opening = self.opening
        seconds = estimate_effort(opening).seconds
        # The systems are small, and on a busy machine idle threads make them many times slower.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        from kubik.lostworlds.solver.solution import Solution, solve_fight
        from kubik.storage.files.solutions import load_solution, save_solution

        def load_or_solve(report: Report) -> _Solved:
            table = load_solution(opening)
            if table:
                return _Solved(Solution(opening, table), is_cached=True)
            table = solve_fight(opening, report)
            return _Solved(Solution(opening, table), is_cached=save_solution(opening, table))

        return load_or_solve, seconds

    def solve(self) -> "Solution":
        """Returns the solution. The first call waits for it, and shows the progress."""
        if self._solution is None:
            work: Callable[[Report], _Solved]
            if self._ahead:
                work = self._ahead.wait_for_result
                seconds = 0.0
            else:
                work, seconds = self._plan_solving()
            with track_progress(_("Solving the fight, once"), seconds) as report:
                solved = work(report)
            self._solution = solved.solution
            if not solved.is_cached:
                warn(_("The solution could not be cached. Set KUBIK_CACHE to a folder for it."))
        return self._solution

    @contextmanager
    def allow_thinking_ahead(self) -> Iterator[None]:
        """Lets `think_ahead` start the solving, and gives that up if the fight is left first."""
        from kubik.commands.duel.background import Background

        work, expected_seconds = self._plan_solving()
        self._ahead = Background(work, expected_seconds)
        try:
            yield
        finally:
            self._ahead.cancel()

    def think_ahead(self) -> None:
        if self._ahead:
            self._ahead.begin()

    def find_best_play(self, fight: Fight, me: int) -> BestPlay:
        return self.solve().find_best_play(fight, me)

    def mix(self, fight: Fight, me: int) -> Mix:
        if self._ahead and self._solution is None and not self._is_solved_soon(self._ahead):
            return self._find_stand_in(self._ahead).mix(fight, me)
        if self._stand_in:
            self._stand_in = None
            self.news = _("The fight is solved: master plays from this round on.")
        return self.find_best_play(fight, me).mix

    @property
    def has_stand_in(self) -> bool:
        return self._stand_in is not None

    def _is_solved_soon(self, ahead: "Background[_Solved]") -> bool:
        if self._stand_in:
            return ahead.is_done_within(0)
        if ahead.estimate_seconds_left() < _SECONDS_WORTH_WAITING:
            return ahead.is_done_within(_SECONDS_WORTH_WAITING)
        return ahead.is_done_within(_SECONDS_OF_GRACE)

    def _find_stand_in(self, ahead: "Background[_Solved]") -> Veteran:
        if self._stand_in is None:
            self._stand_in = Veteran()
            self.news = _(
                "master needs about {n} s more, so veteran plays until then. Or type wait.",
                n=math.ceil(ahead.estimate_seconds_left()),
            )
        return self._stand_in

    def show_odds(self, as_json: bool) -> None:
        best_plays = [self.find_best_play(self.opening, me) for me in (0, 1)]
        if as_json:
            print_json(view.odds_json(self.opening, best_plays))
        else:
            view.show_fight_odds(self.opening, best_plays)

    def show_hint(self, fight: Fight, me: int) -> None:
        if len(fight.fighters) > 2:
            raise KubikError(_("Only a fight of one against one can be solved."))
        with suppress(KeyboardInterrupt):  # Giving up on the hint is not giving up the fight.
            view.show_best_play(fight, me, self.find_best_play(fight, me))

    def show_review(self, rounds: Sequence[Round]) -> None:
        view.show_review(self.opening, review_choices(rounds, self.find_best_play))

    def review_json(self, rounds: Sequence[Round]) -> list[dict[str, Any]]:
        return view.review_json(self.opening, review_choices(rounds, self.find_best_play))
