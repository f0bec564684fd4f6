"""Live play, on an emulated screen of 80×24."""

import errno
import io
import os
import signal
from pathlib import Path

import pytest

from kubik.views.output import OutputLost
from tests.support import EXAMPLE_RULES, WINDOWS, Screen, read, samurai_card, script, write

ASKED = "for help):"


def reply(screen, words, question=ASKED):
    """The screen at the next question."""
    screen.answer(question, words)
    return screen.visible()


@pytest.mark.slow
def test_only_legal_maneuvers_are_offered_with_colour_modifier_and_advice():
    screen = Screen("duel samurai samurai --player human --moves - --moves 52,56,20")
    seen = reply(screen, "52")
    assert "50  charge        white +6 Flattens a blocker" in seen
    assert "bash" not in seen
    seen = reply(screen, "charge")
    assert ("36 bash orange +4" in seen, "wild swing" in seen) == (True, False)
    assert "Heavy but risky" in reply(screen, "")
    assert "in secret" in reply(screen, "?")
    assert "dazed" in reply(screen, "? 36")
    assert "not allowed" in reply(screen, "20")
    assert "Did you mean “bash”?" in reply(screen, "bahs")
    screen.complete("ba", "bash")
    screen.answer(ASKED, "")
    ending, code = screen.finish()
    assert ("Victory for Samurai" in ending, code) == (True, 0)


@pytest.mark.slow
@pytest.mark.parametrize(("language", "round"), [("en", "Round 1"), ("ru", "Раунд 1")])
def test_the_rounds_result_and_the_longest_menu_fit_together(language, round):
    screen = Screen(f"--lang {language} duel samurai fencer --player human --moves - --moves 56,8")
    lines = reply(screen, "56", "):").splitlines()
    assert round in lines
    menu = " ".join(lines[lines.index(round) + 7 :])
    assert {str(page) for page in (2, 8, 10, 12, 14, 16, 18, 20, 22, 24, 28, 36)} <= {*menu.split()}


@pytest.mark.slow
def test_two_people_choose_in_secret_whatever_they_type():
    screen = Screen("duel samurai samurai --player human --player human")
    reply(screen, "56"), reply(screen, "56")
    for slip in ("bahs", "? 36", "head", "50", "undo"):
        lines = reply(screen, slip).splitlines()
        assert all(line.endswith(ASKED) for line in lines if "your move" in line)
        at = max(at for at, line in enumerate(lines) if line.startswith("Error"))
        assert not lines[at + 1].startswith("  ")
        assert not any(word in lines[at] for word in ("bash", "bahs", "36", "head", "50"))
    before = screen.visible()
    screen.child.send("spi\t\x1b[A\x15spin")
    assert screen.visible() == before
    assert "Samurai 2, your move" in reply(screen, "")
    assert "Samurai: 28 side swing: spin" in reply(screen, "20")


@pytest.mark.slow
@pytest.mark.parametrize(("key", "code"), [("c", 130), ("d", 0)])
def test_an_interrupted_fight_is_kept_and_resumes(kubik, key, code):
    samurai_card("Kenji")
    screen = Screen("duel kenji samurai --player human --moves - --moves 58,20")
    reply(screen, "50")
    screen.child.sendcontrol(key)
    seen, exit_code = screen.finish()
    (record,) = Path().glob("fight-*.toml")
    assert (f"kubik duel --resume {record}" in seen, exit_code) == (True, code)
    assert kubik.json(f"duel --script {record}")["result"] == "unfinished"

    screen = Screen(f"duel --script {record} --record whole.toml")
    assert "Round 2: Kenji 12/12, Samurai 8/12" in screen.answer(ASKED, "36")
    screen.finish()
    assert read("whole.toml")["id"] == read(record)["id"]
    assert "xp 0 → 12" in kubik("advance kenji --fight whole")


@pytest.mark.slow
@pytest.mark.parametrize("how", [None, "SIGTERM", "SIGKILL"])
def test_no_way_of_closing_the_window_loses_a_round(how):
    screen = Screen("duel samurai samurai --player human")
    reply(screen, "block")
    if how:
        screen.child.kill(getattr(signal, how))
    else:
        screen.child.ptyproc.fileobj.close()
    screen.child.wait()
    (record,) = Path().glob("fight-*.toml")
    assert read(record)["fighters"][0]["moves"] == [56]


def test_a_record_that_cannot_be_written_is_refused_before_the_first_move():
    Path("folder.toml").mkdir()
    for record in ("/proc/fight.toml", "folder.toml --force"):
        seen, code = Screen(f"duel samurai samurai --player human --record {record}").finish()
        assert ("Error" in seen, ASKED in seen, code) == (True, False, 1)


@pytest.mark.slow
def test_a_round_is_taken_back_against_the_computer(kubik):
    screen = Screen("duel samurai samurai --player human --moves - --moves 58,20,8 --record one")
    assert "No round" in reply(screen, "undo")
    reply(screen, "50"), reply(screen, "34")
    assert "Round 2: Samurai 12/12, Samurai 2 8/12" in reply(screen, "undo")
    assert read("one.toml")["outcome"]["rounds"] == 1
    assert "Round 1: Samurai 12/12, Samurai 2 12/12" in reply(screen, "отмена")
    reply(screen, "charge"), screen.answer(ASKED, "36"), screen.finish()
    assert [each["moves"] for each in read("one.toml")["fighters"]] == [[50, 36], [58, 20]]
    assert kubik.json("duel --script one")["winners"] == ["Samurai"]


@pytest.mark.slow
def test_a_live_player_escapes():
    screen = Screen("duel samurai samurai --player human --moves - --moves 62,62")
    assert "not open" in reply(screen, "escape")
    assert "Escape is open" in reply(screen, "62")
    screen.answer(ASKED, "escape")
    assert "Samurai escapes" in screen.finish()[0]


@pytest.mark.slow
def test_a_live_player_chooses_whom_to_hit_even_after_breaking_off():
    on_a, idle = {"against": "A"}, [62] * 9
    script(
        ("A", "x", [], {"player": "human"}),
        ("B", "x", idle),
        ("C", "y", [58, 20], on_a),
        ("D", "y", [56, 8], on_a),
        ("E", "y", [], {"player": "random"}),
    )
    screen = Screen("duel --script script --record one.toml")
    assert "D\xa0(12\xa0→\xa04)" in reply(screen, "50")
    screen.child.sendcontrol("c")
    assert screen.finish()[1] == 130
    a, _b, c, _d, e = (each["moves"] for each in read("one.toml")["fighters"])
    assert (a, c, len(e)) == ([50], [58, 20], 1)

    screen = Screen("duel --script one --record two.toml")
    reply(screen, "hit c", "Hit whom"), screen.answer(ASKED, "quit"), screen.finish()
    a, *_others, again = (each["moves"] for each in read("two.toml")["fighters"])
    assert (a, again) == ([50, "hit C"], e)


@pytest.mark.slow
def test_a_live_player_chooses_whom_to_join():
    idle = [62] * 9
    script(
        ("A", "x", [50, 36], {"player": "human"}),
        ("B", "x", idle),
        ("C", "y", [58, 20]),
        ("D", "y", idle),
    )
    screen = Screen("duel --script script --record two.toml")
    screen.answer("Take on whom", "wait")
    screen.answer("Take on whom", "")
    screen.answer(ASKED, "quit")
    screen.finish()
    assert read("two.toml")["fighters"][0]["moves"] == [50, 36, "wait", "join D"]


@pytest.mark.slow
def test_a_hint_shows_the_mix_and_the_worth_of_each_maneuver():
    write("house-rules/lost-worlds/samurai.toml", "body_points = 2")
    seen = reply(Screen("duel samurai samurai --player human"), "hint")
    assert "expected score 0.500" in seen
    assert seen.count("extended range:") == 8


def test_without_a_terminal_nobody_is_asked(kubik):
    assert "terminal" in kubik.error("duel samurai samurai --player human", 2)


@pytest.mark.slow
@pytest.mark.parametrize("players", ["human --player master", "master --player human"])
def test_the_first_move_is_asked_for_while_master_is_still_solving(players):
    """The cache is the sign of a finished solution, and this one would take many seconds."""
    screen = Screen(f"duel berserker berserker --player {players}")
    assert ASKED in screen.prompt()
    screen.answer(ASKED, "quit")
    ending, code = screen.finish()
    assert (code, "Traceback" in ending) == (0, False)
    assert not list(Path(os.environ["KUBIK_CACHE"]).iterdir())


@pytest.mark.slow
def test_master_answers_once_it_has_solved(monkeypatch):
    monkeypatch.setenv("KUBIK_RULES", str(EXAMPLE_RULES))
    write("brute.toml", 'game = "lost-worlds"\nname = "Brute"\nbooklet = "brute"')
    screen = Screen("duel brute brute --player human --player master --seed 1")
    assert "Round 1" in reply(screen, "56")
    assert list(Path(os.environ["KUBIK_CACHE"]).iterdir())


def fail_after_one_round(monkeypatch, failure):
    """Makes the terminal answer with one block, and then fail."""
    answers = ["block"]

    def prompt(*_given, **_named):
        if not answers:
            raise failure
        return answers.pop()

    monkeypatch.setattr("kubik.commands.duel.bout.is_on_terminal", lambda: True)
    monkeypatch.setattr("prompt_toolkit.PromptSession.prompt", prompt)


LIVE_DUEL = "duel samurai samurai --player human --moves - --moves 56,56 --record one"
needs_unix_terminal = pytest.mark.skipif(WINDOWS, reason="there the editor needs a console")


@needs_unix_terminal
@pytest.mark.parametrize("is_output", [False, True])
def test_a_lost_terminal_stops_the_fight_quietly(kubik, monkeypatch, is_output):
    failure = OSError(errno.EIO, "Input/output error")
    fail_after_one_round(monkeypatch, OutputLost(io.StringIO(), failure) if is_output else failure)
    result = kubik.run(LIVE_DUEL)
    assert (result.exit_code, "failed" in result.stderr) == (0, False)
    assert read("one.toml")["fighters"][0]["moves"] == [56]


@needs_unix_terminal
def test_any_other_failure_is_reported_and_the_fight_is_saved(kubik, monkeypatch):
    def fail(_event):
        raise OSError(errno.EIO, "the disk is on fire", "attic.log")

    fail_after_one_round(monkeypatch, EOFError())
    # The round is played by then, and no question has come to save it.
    monkeypatch.setattr("kubik.commands.duel.live.event_text", fail)
    assert "Error: attic.log: Input or output failed: the disk is on fire." in kubik.error(
        LIVE_DUEL
    )
    assert read("one.toml")["fighters"][0]["moves"] == [56]
