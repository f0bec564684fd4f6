"""Pasted lines and long output, on an emulated screen of 80×24."""

import re

import pytest

from tests.support import Screen, hero_card, monster, read

pytestmark = pytest.mark.slow


def paste(screen, text, typed=""):
    """Pastes text that ends at least one line, and waits for the prompt after the last."""
    screen.prompt()
    screen.child.send(f"{typed}\x1b[200~{text}\x1b[201~")
    wait_for_new_prompt(screen)


def press(screen, keys):
    screen.prompt()
    screen.child.send(keys)
    wait_for_new_prompt(screen)


def wait_for_new_prompt(screen):
    screen._expect("\x1b[?2004l")
    screen.asked = False
    screen.prompt()


def list_history(kubik):
    return [entry["command"] for entry in reversed(kubik.json("history")["history"])]


@pytest.fixture
def battle(kubik):
    hero_card(), hero_card("Jo"), monster("owl", 1), kubik("battle start bo jo vs owl")


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_each_pasted_line_is_the_turn_of_whoever_acts_by_then(kubik, battle, end):
    screen = Screen("play")
    paste(screen, end.join(["14 2", "# a comment", "zork", "9\t3", "", "pass", ""]))
    shown = screen.until(">")
    assert re.findall(r"(?m)^(\w+> ?.*)\n", shown) == [
        *("Bo> 14 2", "Jo> # a comment", "Jo> zork", "Jo> 9 3", "Bo>", "Jo> pass")
    ]
    assert "Bo → owl, fists: 14, hit, 2" in shown and "Jo → owl, fists: 9, hit, 3" in shown
    assert list_history(kubik)[1:] == ["14 2", "9 3", "an empty turn", "pass"]
    screen.complete("\x1b[A\x1b[A", "9 3")


def test_a_paste_joins_the_typed_text_and_its_unended_line_waits_for_enter(kubik, battle):
    screen = Screen("play")
    paste(screen, "4 2\n9", typed="1")
    assert screen.prompt() == "Jo> 9" and list_history(kubik)[1:] == ["14 2"]
    press(screen, " 3\r")
    assert list_history(kubik)[1:] == ["14 2", "9 3"]


def test_a_pasted_script_is_asked_nothing_is_not_paged_and_ends_at_quit():
    screen = Screen("play")
    screen.prompt()
    screen.child.send("\x1b[200~\nnew Bo\nmonsters\nparty bo\nquit\nparty pip\n\x1b[201~")
    shown, code = screen.finish()
    assert (read("party.toml")["members"], code) == (["bo.toml"], 0)
    assert "Space:" not in shown and "zombie" in shown


def test_a_paste_into_a_question_answers_it_and_goes_on_at_the_prompt():
    hero_card(top="xp = 700", more="[skills]\nsword = 1\naxe = 1")
    screen = Screen("play")
    screen.answer("kubik>", "level bo")
    paste(screen, "? sword\nsword, axe\ngive bo 7\n")
    assert screen.prompt() == "kubik>"
    assert (read("bo.toml")["skills"]["axe"], read("bo.toml")["coins"]) == ({"units": 2}, 5007)


def test_a_letter_is_pasted_whole():
    screen = Screen("play")
    screen.prompt()
    screen.child.send("post read \x1b[200~one\r\n1d1\x1b[201~")
    press(screen, "\r")
    assert screen.until("kubik>").count("kubik> ") == 1


@pytest.mark.parametrize("key", [" ", "\r"])
@pytest.mark.parametrize("line", ["shop", "monsters", "odds 1d20"])
def test_the_pages_begin_at_the_top_and_add_up_to_the_whole_output(kubik, line, key):
    hero_card(), kubik("party bo")
    whole = kubik.play(line).split()
    screen = Screen("play")
    screen.answer("kubik>", line)
    assert screen.visible().startswith(f"kubik> {line}\n")
    assert re.search(r"\nSpace: \d+ more lines?\nkubik>\nBo 100/100$", screen.visible())
    while "Space: " in screen.visible():
        press(screen, key)
    assert (
        screen.until("kubik>").split()
        == ["kubik>", *line.split(), *whole, "kubik>"][1 + len(line.split()) :]
    )


def test_the_next_line_drops_the_rest_and_loses_no_key(kubik):
    hero_card()
    screen = Screen("--lang ru play")
    screen.answer("кубик>", "монстры")
    assert "Пробел: ещё" in screen.visible()
    screen.answer("кубик>", "дать bo 7")
    assert "Пробел" not in screen.visible() and read("bo.toml")["coins"] == 5007


def test_in_a_battle_the_turn_stays_in_sight_and_enter_plays_it(kubik, battle):
    screen = Screen("play")
    screen.answer("Bo>", "monsters")
    assert screen.visible().startswith("Bo> monsters\n")
    assert re.search(r"Space: \d+ more lines\nRound 1 · Bo to act", screen.visible())
    screen.answer("Bo>", "")
    assert screen.prompt() == "Jo>"


def test_a_long_turn_is_never_paged(kubik):
    hero_card(), monster("owl", 1, life=300), kubik("battle start bo vs owl")
    screen = Screen("play --seed 1")
    screen.answer("Bo>", "add 12 owl"), screen.answer("Bo>", "damage o1-o13 1")
    assert "Space:" not in screen.visible() and "Bo to act" in screen.visible()


def test_the_shell_pages_nothing():
    shown, code = Screen("hero list --ready-made").finish()
    assert "zombie" in shown and code == 0
