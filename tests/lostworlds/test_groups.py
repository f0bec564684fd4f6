"""Group fights: rulings 9 to 13 of docs/rulings.md."""

import random

import pytest

from kubik.lostworlds import pairing
from kubik.lostworlds.opponents import Uniform
from kubik.lostworlds.players import Computer, Player, Scripted
from kubik.lostworlds.referee import Referee, Round
from tests.support import EXAMPLE_RULES, LIBRARY, SAMURAI, fighter, opening, samurai_card, script


def play(kubik, *fighters):
    return kubik.json(["--rules", EXAMPLE_RULES, "duel", "--script", script(*fighters)])


def actions(fight, round, key="damage"):
    return {a["fighter"] + a["against"]: a[key] for a in fight["rounds"][round - 1]["actions"]}


def pairs(fight):
    return [(a, b) for a, b in fight.stances if a < b]


def test_ruling_9_pairs_form_in_order_and_extras_join_round_robin():
    assert pairs(opening(2, 5)) == [(0, 2), (0, 4), (0, 6), (1, 3), (1, 5)]
    assert pairs(opening(3, 2)) == [(0, 3), (1, 4), (2, 3)]


def test_ruling_9_against_chooses_the_pairs(kubik):
    fight = play(
        kubik,
        ("A", "x", [62], {"against": "D"}),
        ("B", "x", [62]),
        ("C", "y", [62]),
        ("D", "y", [62]),
    )
    assert set(actions(fight, 1)) == {"AD", "DA", "BC", "CB"}


def test_two_against_two_in_one_battle_is_refused(kubik):
    script(
        ("A", "x", [], {"against": "C"}),
        ("B", "x", [], {"against": "C"}),
        ("C", "y", []),
        ("D", "y", [], {"against": "A"}),
    )
    assert "one against any number" in kubik.error("duel --script script")


def test_ruling_9_being_disarmed_belongs_to_the_fighter(kubik):
    fight = play(kubik, ("A", "x", [56, 32]), ("B", "y", [56, 30]), ("C", "y", [62, 62]))
    assert fight["fighters"][0]["disarmed"]
    assert set(fight["fighters"][0]["legal"]) <= {8, 16, 18, 20, 34, 46}


def test_ruling_10_far_opponents_meet_the_x_with_its_modifier(kubik):
    fight = play(kubik, ("A", "x", [56, 14]), ("B", "y", [56, 8]), ("C", "y", [62, 58]))
    assert actions(fight, 2, "maneuver") == {"AB": 14, "AC": 60, "BA": 8, "CA": 58}
    assert actions(fight, 2, "modifiers")["AC"]["printed"] == -1


def test_ruling_11_instructions_hold_together_or_else_the_strictest():
    samurai = fighter("A", 0)
    # No thrusts, no orange; only brown at range leaves what has a brown X.
    assert samurai.legal_maneuvers([3, 11], ()) == (2, 8, 10, 12, 16, 18, 20, 30, 34, 40)
    assert samurai.legal_maneuvers([45, 35], ()) == (8, 16, 18, 20, 34)
    # Only jumps (4 maneuvers) against no green or yellow (11).
    assert samurai.legal_maneuvers([7, 39], ()) == (8, 16, 18, 20)


def test_ruling_12_one_attack_hits_one_and_the_instructions_stand(kubik):
    others = ("B", "y", [58]), ("C", "y", [56])
    fight = play(kubik, ("A", "x", [50]), *others)
    assert (actions(fight, 1)["AB"], actions(fight, 1)["AC"]) == (0, 8)
    assert fight["fighters"][1]["legal"] == [8, 16, 18, 20]
    chosen = play(kubik, ("A", "x", [50, "hit B"]), *others)
    assert (actions(chosen, 1)["AB"], actions(chosen, 1)["AC"]) == (4, 0)


def test_ruling_12_two_attacks_hit_two(kubik):
    kubik(["--rules", EXAMPLE_RULES, "hero", "new", "Brute", "--booklet", "brute"])
    fight = play(kubik, ("A", "x", [50], {"card": "brute"}), *((name, "y", [56]) for name in "BCD"))
    assert [actions(fight, 1)[f"A{name}"] for name in "BCD"] == [6, 6, 0]


def test_ruling_13_those_who_fell_a_fighter_together_split_the_experience(kubik):
    samurai_card("Big", "[raised]\n58 = 1\n64 = 1")
    fight = play(kubik, ("A", "x", [56], {"card": "big"}), ("B", "y", [50]), ("C", "y", [50]))
    assert [each["xp"] for each in fight["fighters"]] == [0, 13 // 2, 13 // 2]
    assert fight["winners"] == ["B", "C"]


def test_ruling_13_escape_must_be_open_against_everyone(kubik):
    script(("A", "x", [62, "escape"]), ("B", "y", [62, 62]), ("C", "y", [58, 62]))
    assert "Escape is not open" in kubik.error("duel --script script")
    assert play(kubik, ("A", "x", [62, "escape"]), ("B", "y", [62]), ("C", "y", [62]))[
        "winners"
    ] == ["B", "C"]


WINNER = [50, 36]
LOSER = ("C", "y", [58, 20])
IDLE = [62] * 4


def test_a_winner_joins_a_friend_and_the_new_pair_opens_at_range(kubik):
    fight = play(kubik, ("A", "x", [*WINNER, 62]), ("B", "x", IDLE), LOSER, ("D", "y", IDLE))
    assert actions(fight, 3, "page") == {"AD": 57, "BD": 57, "DA": 57, "DB": 57}


@pytest.mark.parametrize(("choice", "drawn", "left"), [([], "D", "E"), (["join E"], "E", "D")])
def test_a_winner_draws_one_enemy_off_an_outnumbered_friend(kubik, choice, drawn, left):
    on_b = {"against": "B"}
    fight = play(
        kubik,
        ("A", "x", [*WINNER, *choice, 62]),
        ("B", "x", IDLE),
        LOSER,
        ("D", "y", IDLE, on_b),
        ("E", "y", IDLE, on_b),
    )
    assert set(actions(fight, 3)) == {f"A{drawn}", f"{drawn}A", f"B{left}", f"{left}B"}


def test_a_winner_may_wait(kubik):
    fight = play(
        kubik, ("A", "x", [*WINNER, "wait", 62]), ("B", "x", IDLE), LOSER, ("D", "y", IDLE)
    )
    assert (set(actions(fight, 3)), len(actions(fight, 4))) == ({"BD", "DB"}, 4)


class Whimsical(Computer):
    """Makes every choice that the rules give, at random."""

    def chooses_escape(self, fight, me):
        return fight.may_escape(me) and self.generator.random() < 0.2

    def choose_enemy(self, fight, me):
        return self.generator.choice([None, *pairing.enemies(fight, me)])

    def choose_targets(self, fight, me, hits):
        return [blow.victim for blow in hits[-1:]]


@pytest.mark.slow
@pytest.mark.parametrize("first", [1, 2, 3, 4])
@pytest.mark.parametrize("second", [1, 2, 3, 4])
def test_random_group_fights_end_keep_the_rules_and_replay(first, second):
    generator = random.Random(first * 10 + second)
    for _ in range(25):
        booklets = [SAMURAI, SAMURAI, LIBRARY.booklets["brute"]]
        sides = [0] * first + [1] * second
        start = pairing.begin_fight(
            [fighter(f"F{at}", side, generator.choice(booklets)) for at, side in enumerate(sides)],
            200,
            {},
        )
        referee = Referee(start, [Whimsical(Uniform(), generator) for _ in sides])
        for event in referee.play():
            fight = event.after
            assert all(fight.legal_maneuvers(me) for me in fight.engaged_fighters())
            assert all(
                1 in (len(fight.opponents(a)), len(fight.opponents(b))) for a, b in fight.stances
            )
            if isinstance(event, Round):
                for me, each in enumerate(fight.fighters):
                    assert (
                        sum(b.striker == me and b.damage > 0 for b in event.blows)
                        <= each.booklet.attacks
                    )
        assert referee.fight.ending().reason != "limit"
        replay = Referee(start, [Scripted(moves, Player()) for moves in referee.moves])
        assert list(replay.play()) == referee.events
