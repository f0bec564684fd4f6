"""Coming back to a fight: the list, resuming, the review, and counting it for the right card."""

import os
import re
from pathlib import Path

import pytest

from tests.support import Screen, hero_card, read, samurai_card, write

ASKED = "for help):"
KNOCKOUT = "--moves 50,36 --moves 58,20"
BEGUN = "--moves 50 --moves 58"


def record(kubik, name, moves, age):
    kubik(f"duel samurai fencer {moves} --record {name}")
    os.utime(f"{name}.toml", (1e9 - age, 1e9 - age))


def test_fights_lists_the_unfinished_first_and_nothing_else(kubik):
    assert kubik.json("fights") == {"fights": []}
    record(kubik, "won", KNOCKOUT, age=1), record(kubik, "old", BEGUN, age=30)
    record(kubik, "new", BEGUN, age=20)
    kubik("post new samurai"), kubik("party ragna"), kubik("battle start orc")
    write("script.toml", '[[fighters]]\ncard = "samurai"\n[[fighters]]\ncard = "fencer"')
    result = kubik.run("fights --json")
    listed = kubik.json("fights")["fights"]
    assert [(each["file"], each["result"]) for each in listed] == [
        ("post.toml", "unfinished"),
        ("new.toml", "unfinished"),
        ("old.toml", "unfinished"),
        ("won.toml", "win"),
    ]
    assert (listed[-1]["fighters"], result.stderr) == (["Samurai", "Fencer"], "")
    assert "by post: your move" in kubik("fights")


def test_a_damaged_record_gets_a_warning_and_hides_no_other(kubik):
    record(kubik, "good", BEGUN, age=1)
    write("bad.toml", Path("good.toml").read_text() + "[")
    result = kubik.run("fights")
    assert "good.toml" in result.stdout and "bad.toml" in result.stderr


def test_resume_goes_on_with_the_last_unfinished_fight_in_its_own_file(kubik):
    record(kubik, "old", BEGUN, age=30), record(kubik, "new", BEGUN, age=20)
    kubik("post new samurai")
    write("new.toml", "# A grudge.\n" + Path("new.toml").read_text())
    id = read("new.toml")["id"]
    assert kubik.json("duel --resume --moves 36 --moves 20")["record"] == "new.toml"
    assert (read("new.toml")["id"], read("new.toml")["outcome"]["result"]) == (id, "win")
    assert "# A grudge." in Path("new.toml").read_text()
    assert read("old.toml")["outcome"]["rounds"] == 1
    assert kubik.json("duel --resume old --moves 36 --moves 20")["winners"] == ["Samurai"]
    assert "no unfinished fight" in kubik.error("duel --resume")
    assert "This fight is over." in kubik.error("duel --resume old")
    assert "post show" in kubik.error("duel --resume post")
    assert "does not go with" in kubik.error("duel --resume --record x", 2)


def test_an_enchanted_land_duel_is_resumed_too(kubik):
    kubik("duel ragna rat --moves pass --moves pass --record one --seed 1")
    assert kubik.json("duel --resume --player veteran --player veteran")["result"] == "win"
    assert read("one.toml")["outcome"]["result"] == "win"


@pytest.mark.slow
def test_at_a_terminal_people_take_over_from_written_moves(kubik):
    record(kubik, "one", BEGUN, age=1)
    screen = Screen("duel --resume")
    screen.answer("Samurai, your move", "36"), screen.answer("Fencer, your move", "20")
    screen.finish()
    assert read("one.toml")["outcome"]["winners"] == ["Samurai"]


@pytest.mark.slow
def test_a_live_duel_of_ready_made_fighters_is_kept_and_its_review_offered(kubik):
    screen = Screen("duel samurai fencer --player human --moves - --moves 58,20")
    screen.answer(ASKED, "50"), screen.answer(ASKED, "36")
    seen, _code = screen.finish()
    assert "Fencer could have met it with" in seen
    command = seen.splitlines()[-1].removeprefix("To review it: kubik ")
    assert "The choices that cost most" in kubik(command)
    assert kubik("duel --review") == kubik(command)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "is_on"),
    [("--no-hints", False), ("--player human", False), ("--player human --hints", True)],
)
def test_hints_are_off_between_people_or_when_asked(flags, is_on):
    write("house-rules/lost-worlds/samurai.toml", "body_points = 2")
    screen = Screen(f"duel samurai samurai --player human {flags}")
    screen.answer(ASKED, "hint")
    seen = screen.visible()
    assert ("expected score" in seen, "Hints are off" in seen) == (is_on, not is_on)


@pytest.mark.slow
def test_a_live_player_resigns(kubik):
    screen = Screen("duel samurai fencer --player human --moves - --moves 50,36 --record one")
    screen.answer(ASKED, "58"), screen.answer(ASKED, "resign")
    assert "Samurai resigns." in screen.finish()[0]
    replayed = kubik.json("duel --script one")
    assert (replayed["reason"], replayed["fighters"][1]["xp"]) == ("resignation", 3)


@pytest.mark.slow
def test_veteran_stands_in_until_master_has_solved_the_fight():
    screen = Screen("duel berserker spearman --player human --player master")
    screen.child.timeout = 120
    screen.answer(ASKED, "62")
    assert "so veteran plays until then" in screen.visible()
    assert not list(Path(os.environ["KUBIK_CACHE"]).iterdir())
    screen.answer(ASKED, "wait")
    screen.answer(ASKED, re.findall(r"Legal moves: (\d+)", screen.visible())[-1])
    assert "master plays from this round on" in screen.visible()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(("ours", "theirs"), [(3, 3), (1, 5), (9, 9)])
def test_a_groups_round_stays_on_the_screen_with_the_menu(language, ours, theirs):
    fighters = f"{ours} samurai vs {theirs} berserker"
    others = " --moves 56,20,8" * (ours + theirs - 1)
    screen = Screen(f"--lang {language} duel {fighters} --player human --moves -{others}")
    for round, move in enumerate(("56", "10"), 1):
        screen.answer("):", move)
        first_words = [line.split(" · ")[0] for line in screen.visible().splitlines()]
        assert f"Round {round}" in first_words or f"Раунд {round}" in first_words


def test_a_namesake_with_another_booklet_is_not_credited(kubik):
    write("other/ann.toml", 'game = "lost-worlds"\nname = "Ann"\nbooklet = "fencer"')
    samurai_card("Ann")
    kubik(f"duel other/ann fencer {KNOCKOUT} --record r")
    assert "booklet fencer, and not samurai" in kubik.error("advance ann --fight r.toml")
    assert "xp" not in read("ann.toml")
    forced = kubik.run("advance ann --fight r.toml --force")
    assert "another character" in forced.stderr and read("ann.toml")["xp"] == 9


def test_of_two_namesakes_in_a_fight_each_gets_their_own_fate(kubik):
    write("other/ann.toml", 'game = "lost-worlds"\nname = "Ann"\nbooklet = "fencer"')
    samurai_card("Ann")
    kubik("duel other/ann ann --moves 58,20 --moves 50,36 --record r")
    kubik("advance ann other/ann --fight r")
    assert (read("ann.toml")["xp"], read("other/ann.toml")["dead"]) == (9, True)


def test_a_hero_is_not_credited_with_a_namesakes_fight_either(kubik):
    hero_card(role="thief")
    kubik("duel bo rat --record r --seed 1")
    hero_card(role="warrior")
    assert "role thief, and not warrior" in kubik.error("advance bo --fight r")
