"""The solver's cost, and the strength of `master`. It takes a few minutes."""

import os
import tempfile
from dataclasses import replace
from itertools import combinations_with_replacement
from math import prod

from kubik.lostworlds import pairing
from kubik.lostworlds.solver.size import estimate_effort
from kubik.lostworlds.solver.solution import Solution, solve_fight
from kubik.storage.files.solutions import load_solution
from tests.benchmarks.fights import report_score
from tests.benchmarks.measuring import KUBIK, cost, report, seconds
from tests.lostworlds.solver.best_response import Exploiter, mixes_of
from tests.support import LIBRARY, SAMURAI, fighter, opening


def solving():
    odds = (KUBIK, "duel", "samurai", "samurai", "--odds")
    time, memory = cost(*odds)
    measured = f"{time:.1f} s, {memory:.0f} MB"
    report("solving two fresh samurai", measured, "20 s, 200 MB", time <= 20 and memory <= 200)
    time = sorted(cost(*odds)[0] for _ in range(5))[2]
    report("the same from the cache, whole process", f"{time:.2f} s", "<= 0.5 s", time <= 0.5)


def growth():
    """Unequal heights, so that no half of the work can be mirrored."""
    earlier = None
    for bodies in ((6, 6), (12, 12), (12, 24)):
        first, second = (replace(SAMURAI, body_points=body) for body in bodies)
        start = pairing.begin_fight(
            [fighter("A", 0, first, height=5), fighter("B", 1, second)], 200, {}
        )
        time, pairs = seconds(lambda start=start: solve_fight(start)), prod(bodies)
        slope = (
            f"; {(time - earlier[0]) / (pairs - earlier[1]) * 1000:.0f} ms each further pair"
            if earlier
            else ""
        )
        report(f"solving {bodies[0]} x {bodies[1]} body points, unequal", f"{time:.1f} s{slope}")
        earlier = time, pairs


def estimates():
    """The estimate beside the truth, with states that stack and without."""
    booklets = LIBRARY.booklets
    for pair in combinations_with_replacement(("samurai", "fencer", "berserker", "spearman"), 2):
        fighters = [fighter(id, side, booklets[id]) for side, id in enumerate(pair)]
        start = pairing.begin_fight(fighters, 200, {})
        expected = estimate_effort(start).seconds
        time = seconds(lambda start=start: solve_fight(start))
        measured = f"{time:.1f} s; estimated {expected:.1f}: {expected / time:.2f}x"
        report(" against ".join(pair), measured, "0.67x to 1.5x", 2 / 3 <= expected / time <= 1.5)


def guarantees():
    start = opening()
    solved = Solution(start, load_solution(start))
    exploiter = Exploiter(start, mixes_of(solved), 0)
    score = exploiter.score()
    report("against an exact best response", f"{score:.6f}", ">= 0.499", score >= 0.499)
    report("against one who plays for round 200", f"{exploiter.score_by_deadline(200):.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KUBIK_CACHE"] = cache
        solving()
        growth()
        estimates()
        report_score("master", "random", 0.80)
        report_score("master", "veteran", 0.50)
        guarantees()
