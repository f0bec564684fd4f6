import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubik.core.tally import Tally
from kubik.lostworlds import simulation
from kubik.lostworlds.opponents import Uniform
from kubik.lostworlds.opponents.maximin import maximin
from kubik.lostworlds.opponents.veteran import Veteran
from tests.support import LIBRARY, opening


def floor(mix, game):
    return min(
        sum(p * payoff for p, payoff in zip(mix, column, strict=True))
        for column in zip(*game, strict=True)
    )


def matrices(rows):
    return st.integers(1, 6).flatmap(
        lambda width: st.lists(
            st.lists(st.integers(-4, 4), min_size=width, max_size=width),
            min_size=rows,
            max_size=rows,
        )
    )


@given(st.integers(1, 6).flatmap(matrices))
def test_maximin_meets_the_other_sides_minimax(game):
    other = [[-payoff for payoff in column] for column in zip(*game, strict=True)]
    assert floor(maximin([game]), game) == pytest.approx(-floor(maximin([other]), other), abs=1e-3)


@given(st.lists(matrices(2), min_size=2, max_size=3))
def test_maximin_over_several_games_equals_a_search(games):
    def total(mix):
        return sum(floor(mix, game) for game in games)

    assert total(maximin(games)) >= max(total((p / 200, 1 - p / 200)) for p in range(201)) - 1e-3


def score(tally):
    return (tally.wins[0] + tally.draws / 2) / tally.fights


def test_veteran_scores_085_against_random():
    assert (
        score(simulation.simulate_fights(opening(), [Veteran(), Uniform()], 3000, random.Random(1)))
        >= 0.85
    )


def test_veterans_seldom_stall():
    assert (
        simulation.simulate_fights(
            opening(), [Veteran(), Veteran()], 2000, random.Random(1)
        ).timeouts
        < 40
    )


@pytest.mark.slow
@pytest.mark.parametrize("start", [opening(3, 3), opening(booklet=LIBRARY.booklets["brute"])])
def test_veteran_beats_random_in_groups_and_with_another_booklet(start):
    players = [Uniform() if each.side else Veteran() for each in start.fighters]
    assert score(simulation.simulate_fights(start, players, 60, random.Random(1))) > 0.7


def test_veteran_never_sees_the_other_choice(kubik):
    def first_move(answer, seed):
        fight = kubik.json(f"duel samurai samurai --moves - --moves {answer} --seed {seed}")
        return fight["rounds"][0]["actions"][0]["maneuver"]

    against_charge = [first_move(50, seed) for seed in range(8)]
    assert against_charge == [first_move(62, seed) for seed in range(8)]
    assert len(set(against_charge)) > 1


def test_the_quick_duel_plays_the_same_fights_as_the_full_rules():
    tallies = []
    for kind in (simulation._Duels, simulation._Battles):
        fights = kind(opening(rounds=15), [Uniform(), Veteran()], random.Random(5))
        tally = Tally.for_fighters(2)
        for _ in range(200):
            fights.play(tally)
        tallies.append(tally)
    assert tallies[0] == tallies[1]
    assert all((*tallies[0].wins, *tallies[0].deaths, tallies[0].timeouts))


def test_times_gives_rates_with_intervals(kubik):
    counts = kubik.json("duel samurai samurai --player random --player random --times 500 --seed 1")
    assert sum(counts["wins"]) + counts["draws"] == counts["fights"] == 500
    low, high = counts["intervals"]["wins"][0]
    assert low < counts["wins"][0] / 500 < high


def test_the_interval_is_wilsons():
    """Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263."""
    assert Tally([], [], fights=263).interval(81) == pytest.approx((0.2553, 0.3662), abs=1e-4)
