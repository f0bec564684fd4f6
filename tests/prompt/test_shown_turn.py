"""A line typed at a prompt applies only to the turn that this prompt showed."""

import pytest

from tests.support import Screen, hero_card, monster, read, snapshot, visible

START = "battle start bo vs owl --seed 1"
MOVED_ON, NEW, ENDED = "no longer waiting", "a new battle has begun", "the battle has ended"


@pytest.fixture(autouse=True)
def cards(empty_folder):
    hero_card(), monster("owl", 1)


def type_after(kubik, meanwhile, line, prompt="Bo>", next_prompt="Bo>"):
    """Types a line at a prompt that was drawn before the commands that ran `meanwhile`.

    Returns the answer, and whether any file has changed by it.
    """
    screen = Screen("play")
    screen.until(prompt)
    for command in meanwhile:
        kubik(command)
    before = snapshot()
    screen.answer(prompt, line)
    return screen.until(next_prompt), snapshot() != before


@pytest.mark.slow
def test_a_turn_played_at_one_prompt_is_refused_at_the_other_and_can_then_be_typed(kubik):
    kubik(START)
    first, second = Screen("play"), Screen("play")
    second.until("Bo>")
    first.answer("Bo>", "9 2"), first.until("Bo>")
    before = visible()
    second.answer("Bo>", "9 8")
    said = second.until("Bo>")
    assert MOVED_ON in said and "Round 2 · Bo to act" in said
    assert visible() == before
    second.answer("Bo>", "9 8")
    assert "990/1000" in second.until("Bo>")


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["", "pass", "battle do 9 8 --by bo", "auto", "end", "--lang en battle auto"]
)
def test_every_line_that_takes_the_turn_is_refused(kubik, line):
    kubik(START)
    said, changed = type_after(kubik, ["battle do 9 2"], line)
    assert (MOVED_ON in said, changed) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        (["undo"], MOVED_ON),
        (["undo", "battle do 9 3"], MOVED_ON),
        (["battle end", START, "battle do 9 2"], NEW),
        (["undo", "undo", START, "battle do 9 2"], MOVED_ON),
    ],
)
def test_an_undo_or_another_battle_at_the_same_point_is_not_the_turn_shown(
    kubik, meanwhile, reason
):
    kubik(START), kubik("battle do 9 2")
    said, changed = type_after(kubik, meanwhile, "9 8")
    assert (reason in said, changed) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("line", ["pass", "9 8"])
def test_a_prompt_that_showed_no_battle_takes_no_turn(kubik, line):
    said, changed = type_after(kubik, [START], line, prompt="kubik>")
    assert (NEW in said, changed) == (True, False)


def test_a_spell_typed_as_a_turn_is_not_cast_outside_it(kubik):
    hero_card(role="mage", top='spells = ["healing-water"]', more="[skills]\nwater-magic = 1")
    kubik("hero damage bo 50"), kubik(START)
    said, changed = type_after(kubik, ["battle end"], "cast bo healing water", next_prompt="kubik>")
    assert (ENDED in said, changed) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "meanwhile",
    [
        ["note hello", "hero buy bo rope"],
        ["hero damage owl 5", "hero condition bo blessed"],
        ["battle do 9 2", "undo"],
        ["battle end", "undo"],
    ],
)
def test_a_change_that_leaves_the_same_turn_waiting_refuses_nothing(kubik, meanwhile):
    kubik(START)
    said, _changed = type_after(kubik, meanwhile, "9 8")
    assert "Bo → owl, fists: 9, hit, 8" in said


def test_a_newcomer_who_makes_the_clock_finer_leaves_the_same_turn_waiting(kubik):
    monster("bat", 7), kubik(START)
    ticks = read("current-battle.toml")["clock"]["round_ticks"]
    said, _changed = type_after(kubik, ["battle add bat"], "owl 9 8")
    assert "Bo → owl, fists: 9, hit, 8" in said
    assert read("current-battle.toml")["clock"]["round_ticks"] != ticks


@pytest.mark.slow
def test_a_damaged_battle_can_be_given_up_at_the_prompt(kubik, tmp_path):
    kubik(START)
    (tmp_path / "current-battle.toml").write_text("[clock")
    type_after(kubik, [], "end !", prompt="kubik>", next_prompt="kubik>")
    assert not (tmp_path / "current-battle.toml").exists()
