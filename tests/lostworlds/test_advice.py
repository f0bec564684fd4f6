"""The advice on maneuvers, against the booklets' cells and the solved game."""

import pytest

from kubik.lostworlds import pairing
from kubik.lostworlds.solver.solution import Solution, solve_fight
from tests.support import LIBRARY, SAMURAI, fighter, opening

# By maneuver: a word of its advice, the answers that it hits, those that do it no harm, and those
# that hurt it.
CLAIMS = {
    36: ("catches a duck or a jump up", [20, 18], [20, 18], [10, 2, 32, 14]),
    28: ("leaves you open", [36, 2, 12, 8], [], [36, 10, 32, 14]),
    10: ("a duck slips under", [36, 28, 32, 8], [20], []),
    2: ("Catches a duck, and outruns a bash", [20, 36], [20, 36], []),
    32: ("Beats slow swings", [36, 28], [36, 28], []),
    14: ("a swing at the head hurts", [36, 28, 12, 20], [], [10]),
    12: ("Counters a bash, a wild or a high swing", [36, 40, 10], [36, 10], []),
    22: ("Counters a bash, and catches a duck", [36, 20], [36, 20], []),
    34: ("Risky", [], [], [36, 2, 14]),
    18: ("Clears low blows", [], [2, 14], []),
    8: ("Evades thrusts and down swings, not side ones", [], [32, 14, 22, 36, 24], [28, 10, 2]),
    20: ("Ducks blows at the head", [], [10, 32], []),
    16: ("The safest", [], [36, 24, 28, 10, 2, 32, 14, 12, 22, 34, 40], []),
    50: ("Flattens a blocker; a thrust stops it", [56], [56], [54, 60]),
    64: ("Meets a charge, and catches a dodge", [50, 52], [52], []),
    58: ("closes behind a block", [56], [56], []),
    54: ("Meets a charge, and reaches a jump back", [50, 62], [50, 62], []),
    60: ("Meets a charge, and gets under high attacks", [50, 64, 54], [50, 64, 54], []),
    56: ("a charge or a low swing hits you", [], [64, 54, 60], [50, 58]),
    52: ("Avoids most attacks", [], [50, 58, 54, 60], []),
}


def exchange(booklet, own, theirs):
    """The blows of a fresh fighter and a samurai, at the maneuver's range."""
    fight = pairing.begin_fight([fighter("A", 0, booklet), fighter("B", 1)], 200, {})
    if booklet.sheet[own].range == "close":
        fight, _blows = fight.step({0: 56, 1: 56})
    return fight.step({0: own, 1: theirs})[1]


@pytest.mark.parametrize("id", ["samurai", "fencer", "berserker", "spearman"])
@pytest.mark.parametrize("page", CLAIMS)
def test_advice_is_true_of_every_fighter_who_has_it(id, page):
    booklet = LIBRARY.booklets[id]
    words, hits, harmless, harmful = CLAIMS[page]
    assert words in SAMURAI.sheet[page].advice.en
    assert [each for each in hits if not exchange(booklet, page, each)[0].damage] == []
    assert [each for each in harmless if exchange(booklet, page, each)[1].damage] == []
    assert [each for each in harmful if not exchange(booklet, page, each)[1].damage] == []


def test_the_fighters_own_tricks_are_as_described():
    assert exchange(SAMURAI, 30, 32)[0].page == 27
    assert exchange(LIBRARY.booklets["fencer"], 32, 8)[0].damage
    assert exchange(LIBRARY.booklets["spearman"], 58, 62)[0].damage


@pytest.mark.slow
def test_best_play_bears_out_the_advice_on_wounds():
    """After a body wound, best play spurns the bash, and the wounded dodge or jump away."""
    start = opening()
    solution = Solution(start, solve_fight(start))
    wounded = start.step({0: 56, 1: 56})[0].step({0: 2, 1: 36})[0]
    striker, victim = (solution.find_best_play(wounded, me) for me in (0, 1))
    assert 36 not in striker.mix and striker.worth[36] < striker.score - 0.05
    assert victim.mix.get(8, 0) + victim.mix.get(16, 0) > 0.8
    assert [exchange(SAMURAI, 36, answer)[0].damage for answer in (8, 16)] == [0, 0]
    attacks = [page for page in wounded.legal_maneuvers(1) if SAMURAI.sheet[page].group != "jump"]
    assert attacks == [40]
    assert max(solution.find_best_play(start, 0).mix.values()) < 0.9
