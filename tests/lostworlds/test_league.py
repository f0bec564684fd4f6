"""Leagues: the schedule, the standings, what counts, and what is refused."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from kubik.lostworlds.booklet import LeaguePoints
from kubik.lostworlds.league import Meeting, find_place, rank_members, schedule_rounds
from tests.lostworlds.test_post import Friend, play_round
from tests.support import Screen, read, samurai_card, visible, write

# The worked cases of the rules: the first fighter wins, and leaves the second at −2 or at −8.
KNOCKOUT = "--moves 50,36 --moves 58,20"
KILLING = "--moves 52,50,36 --moves 52,56,20"
DRAW = "--moves 62,escape --moves 62,escape"


@pytest.fixture(autouse=True)
def club(empty_folder):
    for name in ("Ann", "Bob", "Cy", "Dee"):
        samurai_card(name)


def record(kubik, first, second, moves=KNOCKOUT):
    kubik(f"duel {first} {second} {moves} --record {first}-{second}")
    return f"{first}-{second}"


def table(document):
    keys = ("name", "played", "wins", "draws", "losses", "points")
    return [tuple(row[key] for key in keys) for row in document["standings"]]


@pytest.mark.parametrize("size", range(2, 12))
def test_everybody_meets_everybody_once_and_an_odd_one_sits_out_in_turn(size):
    names = [f"F{number}" for number in range(size)]
    rounds = schedule_rounds(names)
    met = Counter(frozenset(pairing) for each in rounds for pairing in each.pairings)
    assert met == Counter(map(frozenset, combinations(names, 2)))
    for each in rounds:
        present = [name for pairing in each.pairings for name in pairing]
        assert sorted(filter(None, [*present, each.sits_out])) == sorted(names)
    sitters = [each.sits_out for each in rounds if each.sits_out]
    assert sorted(sitters) == (sorted(names) if size % 2 else [])


def test_a_league_from_start_to_finish(kubik):
    begun = kubik.json("league new ann bob cy")
    assert (begun["next"], begun["sits_out"]) == ([["Ann", "Bob"]], "Cy")
    kubik(f"league play {KNOCKOUT}")
    files = record(kubik, "cy", "ann", DRAW), record(kubik, "cy", "bob")
    done = kubik.json(["league", "add", *files])
    assert table(done) == [("Ann", 2, 1, 1, 0, 4), ("Cy", 2, 1, 1, 0, 4), ("Bob", 2, 0, 0, 2, 0)]
    assert done["next"] == []
    assert [read(f"{name}.toml").get("xp", 0) for name in ("ann", "bob", "cy")] == [12, 0, 12]
    assert "First place: Ann, Cy." in kubik("league")
    assert "No such fight is left" in kubik.error(f"league play {KNOCKOUT}")


def test_its_commands_have_a_dry_run_and_are_undone_whole(kubik):
    before = visible()
    assert kubik.json("league new ann fencer --dry-run")["next"] == [["Ann", "Fencer"]]
    assert visible() == before
    kubik("league new ann bob")
    begun = visible()
    assert table(kubik.json(f"league play {KNOCKOUT} --dry-run"))[0] == ("Ann", 1, 1, 0, 0, 3)
    assert visible() == begun
    kubik(f"league play {KNOCKOUT}"), kubik("undo")
    assert visible() == begun
    kubik("undo")
    assert visible() == before


def test_the_dead_drop_out(kubik):
    kubik("league new ann bob cy")
    after = kubik.json(f"league play {KILLING}")
    assert read("bob.toml")["dead"]
    assert [set(pairing) for pairing in after["remaining"]] == [{"Ann", "Cy"}]


def test_with_no_death_the_slain_are_only_beaten(kubik):
    kubik("league new ann bob cy --no-death")
    assert "Bob stays alive" in kubik(f"league add {record(kubik, 'ann', 'bob', KILLING)}")
    assert (read("ann.toml")["xp"], read("bob.toml").get("dead")) == (12, None)
    assert len(kubik.json("league")["remaining"]) == 2
    assert "already counted" in kubik.error("advance bob --fight ann-bob")


def test_what_cannot_count_is_refused_by_name_and_stops_the_rest(kubik):
    kubik("league new ann bob cy")
    good, again = record(kubik, "ann", "bob"), record(kubik, "bob", "ann")
    write("other/ann.toml", 'game = "lost-worlds"\nname = "Ann"\nbooklet = "fencer"')
    kubik("duel other/ann cy --seed 1 --record namesake")
    kubik("duel ann bob vs cy --record group --seed 1")
    refusals = {
        record(kubik, "ann", "dee"): "Dee is not in the league.",
        again: "Bob and Ann have met already.",
        good: "This fight of Ann and Bob is counted already.",
        record(kubik, "ann", "ann"): "Ann is on both sides",
        record(kubik, "bob", "cy", "--moves 50 --moves 58"): "unfinished",
        "namesake": "Ann in this fight is another character: booklet fencer",
        "group": "one against one",
        "ann": "This is a card",
    }
    before = visible()
    for file, cause in refusals.items():
        said = kubik.error(["league", "add", good, file])
        assert cause in said and f"{file}.toml" in said
        assert visible() == before


def test_a_card_that_has_counted_the_record_gets_nothing_twice(kubik):
    kubik("league new ann bob")
    assert "league add ann-bob.toml" in kubik(f"duel ann bob {KNOCKOUT} --record ann-bob")
    kubik("advance ann --fight ann-bob")
    assert table(kubik.json("league add ann-bob"))[0] == ("Ann", 1, 1, 0, 0, 3)
    assert (read("ann.toml")["xp"], len(read("bob.toml")["fights"])) == (12, 1)


def test_a_postal_game_counts_once_from_either_side(kubik):
    kubik("league new ann bob")
    ann, bob = Friend(kubik, "a", "ann"), Friend(kubik, "b", "bob")
    play_round(ann, bob, 50, 58)
    last, _behind = play_round(ann, bob, 36, 20)
    bob.read(last["message"])
    assert table(kubik.json("league add b"))[0] == ("Ann", 1, 1, 0, 0, 3)
    assert "counted already" in kubik.error("league add a")
    assert read("ann.toml")["xp"] == 12


def test_a_pairing_is_played_out_of_turn_and_an_unfinished_one_goes_on(kubik):
    kubik("league new ann bob cy dee")
    assert table(kubik.json("league play dee ann --moves 50 --moves 58"))[0][1] == 0
    assert table(kubik.json("league play --moves 36 --moves 20"))[0] == ("Dee", 1, 1, 0, 0, 3)
    assert len(list(Path().glob("league-*.toml"))) == 1
    assert "Ann and Dee have met already." in kubik.error("league play ann dee")
    assert "terminal" in kubik.error("league play", 2)


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("league", 1, "There is no league here."),
        ("league new ann", 2, "from 2 to 32"),
        ("league new ann ann", 2, "Two fighters in the league are named Ann."),
        ("league new ann ragna", 1, "Enchanted Land card"),
    ],
)
def test_a_league_that_cannot_be_is_refused(kubik, line, code, cause):
    before = visible()
    assert cause in kubik.error(line, code)
    assert visible() == before


def test_the_file_keeps_comments_and_is_replaced_only_by_force(kubik):
    kubik("league new ann bob")
    write("league.toml", Path("league.toml").read_text() + "# Fridays at six.\n")
    assert "a league here already" in kubik.error("league new cy dee")
    kubik(f"league play {KNOCKOUT}")
    assert "# Fridays at six." in Path("league.toml").read_text()
    assert table(kubik.json("league new cy dee --force"))[0] == ("Cy", 0, 0, 0, 0, 0)


def test_a_slip_in_the_file_is_named_and_another_file_of_its_name_is_left_alone(kubik):
    kubik("league new ann bob")
    result = '[[results]]\nfirst = "Ann"\nsecond = "Bobb"\n'
    write("league.toml", Path("league.toml").read_text() + result)
    assert "league.toml, results[1]" in kubik.error("league")
    card = samurai_card("League").read_bytes()
    kubik.error("league new ann bob --force")
    assert Path("league.toml").read_bytes() == card


def test_a_result_written_by_hand_counts_in_any_letter_case(kubik):
    kubik("league new ann bob cy")
    result = '[[results]]\nfirst = "ann"\nsecond = "BOB"\nwinner = "bob"\n'
    write("league.toml", Path("league.toml").read_text() + result)
    assert table(kubik.json(f"league play cy ann {DRAW}"))[0] == ("Bob", 1, 1, 0, 0, 3)


def test_a_renamed_fighter_stays_in_and_the_points_are_a_house_rule(kubik):
    write("house-rules/lost-worlds/game.toml", "[league]\nwin = 2")
    kubik("league new ann bob"), kubik("hero set ann name=Anna")
    assert table(kubik.json(f"league play {KNOCKOUT}"))[0] == ("Ann", 1, 1, 0, 0, 2)


def test_the_prompt_has_its_words_in_russian(kubik):
    said = kubik.play("лига новая ann bob без-смертей", "лига", flags="--lang ru")
    assert "В ней никто не погибает." in said and "Сыграть: лига играть" in said


@pytest.mark.slow
def test_two_people_play_a_pairing_with_no_hints(kubik):
    kubik("league new ann bob")
    screen = Screen("league play")
    screen.answer("Ann, your move (hidden", "hint")
    assert "Hints are off" in screen.visible()
    for move in ("50", "58", "36", "20"):
        screen.answer("your move", move)
    seen, code = screen.finish()
    assert ("First place: Ann." in seen, code, read("ann.toml")["xp"]) == (True, 0, 12)


def test_equal_points_are_ranked_by_wins_and_full_equals_share_a_place():
    draws = [Meeting("Ann", other) for other in ("Bob", "Cy", "Dee")]
    meetings = [*draws, Meeting("Eve", "Bob", winner="Eve")]
    names = ["Ann", "Bob", "Cy", "Dee", "Eve"]
    standings = rank_members(names, meetings, LeaguePoints(win=3, draw=1))
    assert [(each.name, each.points, find_place(each, standings)) for each in standings] == [
        ("Eve", 3, 1),
        ("Ann", 3, 2),
        ("Bob", 1, 3),
        ("Cy", 1, 3),
        ("Dee", 1, 3),
    ]
