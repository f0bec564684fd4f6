import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from kubik.lostworlds import pairing
from kubik.lostworlds.opponents.veteran import Veteran
from kubik.lostworlds.positions import Positions
from kubik.lostworlds.solver import pairs, solution, values
from kubik.lostworlds.solver.counting import count_positions
from kubik.lostworlds.solver.simplex import find_equilibria
from kubik.lostworlds.solver.size import stack_caps
from kubik.lostworlds.solver.solution import Solution, solve_fight
from tests.lostworlds.solver.best_response import Exploiter, mixes_of
from tests.support import EXAMPLE_RULES, LIBRARY, SAMURAI, fighter, samurai_card, write

BRUTE = LIBRARY.booklets["brute"]


def frail(first, second, booklets=(SAMURAI, SAMURAI), **card):
    a, b = (replace(each, body_points=n) for each, n in zip(booklets, (first, second), strict=True))
    return pairing.begin_fight([fighter("A", 0, a, **card), fighter("B", 1, b)], 200, {})


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (4, 4), (16, 13)])
def test_each_pair_of_mixes_leaves_nothing_to_gain(shape):
    games = np.random.default_rng(1).integers(-2, 3, (500, *shape)).astype(float)
    _other, (rows, columns) = find_equilibria([np.eye(7, 3)[None], games])
    ceilings = np.einsum("grc,gc->gr", games, columns).max(1)
    floors = np.einsum("gr,grc->gc", rows, games).min(1)
    assert (ceilings - floors).max() < 1e-6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "me"),
    [
        (frail(3, 3), 0),
        (frail(2, 3, height=6, raised={"50": 1}), 1),
        (frail(7, 6, (SAMURAI, BRUTE)), 0),
        (frail(7, 6, (SAMURAI, BRUTE)), 1),
        (frail(2, 2, (LIBRARY.booklets["fencer"], LIBRARY.booklets["spearman"])), 0),
    ],
)
def test_an_exact_best_response_cannot_hold_master_below_its_value(start, me):
    solved = Solution(start, solve_fight(start))
    held_to = Exploiter(start, mixes_of(solved), me).score()
    assert held_to == pytest.approx(solved.find_best_play(start, me).score, abs=2e-4)


def test_the_best_response_does_punish_a_weaker_strategy():
    start = frail(6, 6, (BRUTE, BRUTE))
    mix = Veteran().mix
    assert Exploiter(start, lambda fights, me: [mix(f, me) for f in fights], 0).score() < 0.49


@pytest.mark.slow
def test_the_slow_method_agrees_with_newtons(monkeypatch):
    start = frail(5, 5, (SAMURAI, BRUTE))
    quick = solve_fight(start).values
    monkeypatch.setattr(pairs, "NEWTON_STEPS", 0)
    assert np.abs(solve_fight(start).values - quick).max() < 2e-4


@pytest.mark.slow
def test_values_do_not_depend_on_how_many_pairs_are_solved_at_once(monkeypatch):
    start = frail(5, 4, (SAMURAI, BRUTE))
    together = solve_fight(start).values
    monkeypatch.setattr(values, "_CELLS_AT_ONCE", 1)
    assert np.abs(solve_fight(start).values - together).max() < 1e-6


@pytest.fixture
def brutes(kubik, monkeypatch):
    """Two cards whose fight is quick to solve, and a count of the times it was."""
    write(
        "house-rules/lost-worlds/brute.toml",
        (EXAMPLE_RULES / "lost-worlds/brute.toml").read_bytes(),
    )
    kubik("hero new A --booklet brute")
    kubik("hero new B --booklet brute --height 8")
    solved = []

    def count_and_solve(*given):
        solved.append(1)
        return solve_fight(*given)

    monkeypatch.setattr(solution, "solve_fight", count_and_solve)
    return solved


def test_odds_are_cached_by_all_that_they_depend_on(kubik, brutes):
    odds = kubik.json("duel a b --odds")
    assert sum(odds["scores"]) == pytest.approx(1)
    assert sum(odds["fighters"][0]["mix"].values()) == pytest.approx(1)
    kubik("hero set a name=Other xp=5")
    assert kubik.json("duel a b --odds")["scores"] == odds["scores"]
    assert kubik.json("duel b a --odds")["scores"] == pytest.approx(odds["scores"][::-1])
    assert len(brutes) == 1
    kubik("hero set a raised.4=1")
    kubik("duel a b --odds")
    write("house-rules/lost-worlds/game.toml", 'height_colours = ["blue"]')
    kubik("duel a b --odds")
    assert len(brutes) == 3


@pytest.mark.parametrize(
    "damage", [lambda raw: raw[:-8] + b"12345678", lambda raw: raw[:100], lambda raw: b""]
)
def test_a_damaged_cache_is_solved_again(kubik, brutes, damage):
    odds = kubik.json("duel a b --odds")
    (cached,) = Path(os.environ["KUBIK_CACHE"]).iterdir()
    cached.write_bytes(damage(cached.read_bytes()))
    assert kubik.json("duel a b --odds") == odds
    assert len(brutes) == 2


def test_master_plays_and_a_review_blames_only_the_other_side(kubik, brutes):
    counts = kubik.json("duel a b --player master --player random --times 200 --seed 1")
    assert counts["wins"][0] > counts["wins"][1]
    kubik(
        "duel a b --player master --player random --moves - --moves 56,48 "
        "--seed 2 --record fight.toml"
    )
    review = kubik.json("duel --script fight --review")["review"]
    assert max(choice["cost"] for choice in review if choice["fighter"] == "A") < 1e-5
    assert (review[0]["fighter"], review[0]["cost"] > 0.01) == ("B", True)
    assert "cost most" in kubik("duel --script fight --review")


def test_an_interrupted_solver_leaves_no_cache(kubik, brutes, monkeypatch):
    def interrupt_solver(*_given):
        raise KeyboardInterrupt

    monkeypatch.setattr(pairs.Pairs, "solve", interrupt_solver)
    kubik.error("duel a b --odds", 130)
    assert not list(Path(os.environ["KUBIK_CACHE"]).iterdir())


def test_what_cannot_be_solved_says_what_to_do(kubik):
    assert "veteran" in kubik.error("duel samurai samurai samurai --player master")
    samurai_card("Giant", "[raised]\n58 = 900\n64 = 900")
    assert "60 seconds" in kubik.error("duel giant giant --odds")
    assert "Lost Worlds only" in kubik.error("duel ragna orc --player master")


@pytest.mark.slow
@pytest.mark.parametrize("pair", ["samurai fencer", "berserker spearman", "berserker berserker"])
def test_the_positions_are_counted_truly_before_they_are_walked(pair):
    """The time to solve follows from this count, also where states stack."""
    start = frail(6, 6, [LIBRARY.booklets[id] for id in pair.split()])
    matrices = [matrix for _position, matrix in Positions(start, stack_caps(start)).walk()]
    walked = len(matrices), sum(len(matrix) * len(matrix[0]) for matrix in matrices)
    assert count_positions(start, stack_caps(start)) == pytest.approx(walked, rel=0.15)
