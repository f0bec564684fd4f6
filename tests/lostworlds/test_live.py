"""Live play, through a real pseudo-terminal."""

import signal
from pathlib import Path

import pytest

from tests.support import Terminal, read, samurai_card, script, write

ASKED = "for help):"


def test_only_legal_maneuvers_are_offered_with_colour_modifier_and_advice():
    terminal = Terminal("duel samurai samurai --player human --moves - --moves 52,56,20")
    terminal.answer(ASKED, "52")
    screen = terminal.answer(ASKED, "charge")
    assert "50  charge        white +6 Flattens a blocker" in screen
    assert "bash" not in screen
    screen = terminal.answer(ASKED, "?")
    assert ("36  bash" in screen, "40  wild swing" in screen) == (True, False)
    assert "in secret" in terminal.answer(ASKED, "? 36")
    assert "dazed" in terminal.answer(ASKED, "20")
    assert "not allowed" in terminal.answer(ASKED, "bahs")
    assert "Did you mean “bash”?" in terminal.answer(ASKED, "bash")
    ending, code = terminal.finish()
    assert ("Victory for Samurai" in ending, code) == (True, 0)


def test_two_people_choose_in_secret():
    terminal = Terminal("duel samurai samurai --player human --player human")
    terminal.answer(ASKED + " ", "swing low")
    assert terminal.until("extended range").strip() == "extended range"
    terminal.answer(ASKED + " ", "50")
    assert "Samurai: 58 swing low" in terminal.answer(ASKED + " ", "quit")
    assert terminal.finish()[1] == 0


@pytest.mark.parametrize(("key", "code"), [("c", 130), ("d", 0)])
def test_an_interrupted_fight_is_kept_and_resumes(kubik, key, code):
    samurai_card("Kenji")
    terminal = Terminal("duel kenji samurai --player human --moves - --moves 58,20")
    terminal.answer(ASKED, "50")
    terminal.until_reading(ASKED + " ")
    terminal.child.sendcontrol(key)
    screen, exit_code = terminal.finish()
    (record,) = Path().glob("fight-*.toml")
    assert (f"kubik duel --script {record}" in screen, exit_code) == (True, code)
    assert kubik.json(f"duel --script {record}")["result"] == "unfinished"

    terminal = Terminal(f"duel --script {record} --record whole.toml")
    assert "Round 2: Kenji 12/12, Samurai 8/12" in terminal.answer(ASKED, "36")
    terminal.finish()
    assert read("whole.toml")["id"] == read(record)["id"]
    assert "xp 0 → 12" in kubik("advance kenji --fight whole")


@pytest.mark.parametrize("how", ["close", "terminate"])
def test_a_closed_window_or_a_shutdown_keeps_the_fight(how):
    terminal = Terminal("duel samurai samurai --player human --record kept")
    terminal.answer(ASKED, "block")
    terminal.until_reading(ASKED + " ")
    if how == "close":
        terminal.child.ptyproc.fileobj.close()
    else:
        terminal.child.kill(signal.SIGTERM)
    terminal.child.wait()
    assert read("kept.toml")["fighters"][0]["moves"] == [56]


def test_a_live_player_escapes():
    terminal = Terminal("duel samurai samurai --player human --moves - --moves 62,62")
    terminal.answer(ASKED, "escape")
    assert "not open" in terminal.answer(ASKED, "62")
    assert "Escape is open" in terminal.answer(ASKED, "escape")
    assert "Samurai escapes" in terminal.finish()[0]


def test_a_live_player_chooses_whom_to_hit_and_whom_to_join():
    on_a, idle = {"against": "A"}, [62] * 9
    script(
        ("A", "x", [], {"player": "human"}),
        ("B", "x", idle),
        ("C", "y", [58, 20], on_a),
        ("D", "y", [56, 8], on_a),
        ("E", "y", idle),
    )
    terminal = Terminal("duel --script script --record one.toml")
    terminal.answer(ASKED, "50")
    assert "D\xa0(12\xa0→\xa04)" in terminal.answer("Hit whom", "hit c")
    terminal.answer(ASKED, "quit")
    terminal.finish()
    assert read("one.toml")["fighters"][0]["moves"] == [50, "hit C"]

    script(
        ("A", "x", [50, 36], {"player": "human"}),
        ("B", "x", idle),
        ("C", "y", [58, 20]),
        ("D", "y", idle),
    )
    terminal = Terminal("duel --script script --record two.toml")
    terminal.answer("Take on whom", "wait")
    terminal.answer("Take on whom", "")
    terminal.answer(ASKED, "quit")
    terminal.finish()
    assert read("two.toml")["fighters"][0]["moves"] == [50, 36, "wait", "join D"]


def test_a_hint_shows_the_mix_and_the_worth_of_each_maneuver():
    write("house-rules/lost-worlds/samurai.toml", "body_points = 2")
    terminal = Terminal("duel samurai samurai --player human")
    terminal.answer(ASKED, "hint")
    screen = terminal.answer(ASKED, "quit")
    assert "expected score 0.500" in screen
    assert screen.count("extended range:") == 8
    terminal.finish()


def test_without_a_terminal_nobody_is_asked(kubik):
    assert "terminal" in kubik.error("duel samurai samurai --player human", 2)
