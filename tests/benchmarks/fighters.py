"""The balance of the Lost Worlds fighters that come with kubik, by the solver.

The last lines are the table of docs/lost-worlds.md. Name a folder of house rules to see how often
two veterans stall with its booklets too.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, combinations_with_replacement
from pathlib import Path

from kubik.lostworlds import pairing
from kubik.lostworlds.card import Card
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents.veteran import Veteran
from kubik.lostworlds.simulation import simulate_fights
from kubik.lostworlds.solver.solution import Solution, solve_fight
from kubik.storage.tables.library import Library
from tests.benchmarks.measuring import report

BOOKLETS = Library.at(sys.argv[1] if sys.argv[1:] else None, Path()).booklets
FOUR = ("samurai", "fencer", "berserker", "spearman")
FIGHTS, VETERAN_FIGHTS = 300, 2000
# A maneuver counts as used from this share of a fighter's choices.
USED = 0.002


def opening(pair):
    fighters = [
        Fighter(id, id, side, Card(name=id, booklet=id), BOOKLETS[id], BOOKLETS.rules)
        for side, id in enumerate(pair)
    ]
    return pairing.begin_fight(fighters, 200, {})


def solved(pair):
    """The first fighter's score, and what each plays when two masters meet."""
    start, generator, played = opening(pair), random.Random(1), (Counter(), Counter())
    solution = Solution(start, solve_fight(start))
    fights = [start] * FIGHTS
    while fights := [fight for fight in fights if not fight.ending()]:
        moves = []
        for me in (0, 1):
            mixes = [advice.mix for advice in solution.find_best_plays(fights, me)]
            moves.append([generator.choices([*mix], [*mix.values()])[0] for mix in mixes])
            played[me].update(moves[-1])
        fights = [f.step({0: a, 1: b})[0] for f, a, b in zip(fights, *moves, strict=True)]
    return solution.find_best_play(start, 0).score, played


def stalled(pair):
    tally = simulate_fights(opening(pair), [Veteran(), Veteran()], VETERAN_FIGHTS, random.Random(1))
    return tally.timeouts / VETERAN_FIGHTS


def main(pool):
    pairs, scores = list(combinations(FOUR, 2)), {(id, id): "" for id in FOUR}
    choices = {id: Counter() for id in FOUR}
    for (a, b), (score, played) in zip(pairs, pool.map(solved, pairs), strict=True):
        report(f"{a} against {b}", f"{score:.3f}", "0.40-0.60", 0.4 <= score <= 0.6)
        scores[a, b], scores[b, a] = f"{score:.2f}", f"{1 - score:.2f}"
        choices[a].update(played[0]), choices[b].update(played[1])
    rows = []
    for id, counts in choices.items():
        used, sheet = sum(n >= USED * counts.total() for n in counts.values()), BOOKLETS[id].sheet
        report(f"{id}, maneuvers used", f"{used} of {len(sheet)}", "half", 2 * used >= len(sheet))
        cells = " | ".join(scores[id, other] for other in FOUR)
        rows.append(f"| `{id}` | {cells} | {used} of {len(sheet)} |")
    pairs = list(combinations_with_replacement(BOOKLETS.ids(), 2))
    rate, worst = max(zip(pool.map(stalled, pairs), pairs, strict=True))
    report("two veterans at the limit, at worst", f"{rate:.1%}: {worst}", "< 3%", rate < 0.03)
    print(*rows, sep="\n")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        main(pool)
