"""Picking steps, in a shell and at the prompt."""

from pathlib import Path

import pytest

from tests.support import Screen, read, visible, write


def life(name):
    return read(f"{name}.toml")["life"].get("current", 100)


def done(kubik):
    return [step["number"] for step in kubik.json("scene")["scene"]["steps"] if step["done"]]


def edit(old, new):
    write("crypt.md", Path("crypt.md").read_text("utf-8").replace(old, new))


@pytest.fixture
def well(kubik, crypt):
    kubik("scene 4")


def test_a_step_and_its_mark_are_one_undo(kubik, well):
    changes = kubik.json("step")["changes"]
    assert [(change["card"], change["to"]) for change in changes] == [("Bo", 95), ("Jo", 95)]
    assert done(kubik) == [1] and "Bo: life 100 → 95" in Path("journal.md").read_text("utf-8")
    assert "Taken back: damage party 5" in kubik("undo")
    assert (life("bo"), done(kubik)) == (100, [])


def test_a_second_time_needs_force_even_after_leaving_the_scene(kubik, well):
    kubik("step 1"), kubik("scene 1"), kubik("scene 4")
    assert "--force" in kubik.error("step 1") and life("bo") == 95
    kubik("step 1 --force"), kubik.play("1 !"), kubik.play("шаг 1 !")
    assert life("bo") == 80


def test_a_step_that_fails_is_not_done(kubik, well):
    kubik("battle start rat")
    before = visible()
    assert "A battle is under way" in kubik.error("step 2")
    assert "Only 5 steps" in kubik.error("step 6", code=2)
    assert visible() == before


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_any_kind_of_step_has_a_dry_run_one_document_and_one_undo(kubik, crypt, number):
    kubik("scene b2")
    before = visible()
    kubik(f"step {number} --dry-run")
    assert visible() == before
    assert kubik.json(f"step {number}") and done(kubik) == [number]
    kubik("undo")
    assert done(kubik) == [] and read("campaign.toml")["adventure"]["scene"] == "B2"


def test_a_check_or_a_trap_takes_the_players_totals(kubik, crypt):
    kubik("scene b2")
    assert [roll["success"] for roll in kubik.json("step 1 3 17")["rolls"]] == [False, True]
    kubik.play("2 18 2")
    assert (life("bo"), life("jo")) == (100, 93)
    assert "Only a check or a trap" in kubik.error("step 4 3", code=2)


def test_a_step_takes_dice_for_its_count(kubik, crypt):
    assert len(kubik.json("step 1 --dice 3")["fighters"]) == 2 + 4


def test_enter_goes_on_from_the_last_pick_and_past_its_alternative(kubik, well):
    kubik.play("3", "", "", "", "")
    assert done(kubik) == [3, 4, 5] and life("bo") == 100
    assert "damage party 5" in kubik("step")
    assert "No step is left" in kubik.error("step")


def test_enter_runs_no_step_in_a_battle_and_skips_the_branch_not_taken(kubik, well):
    kubik.play("шаг пропустить", "", "auto", "")
    assert done(kubik) == [2]
    kubik.play("end", "")
    assert done(kubik) == [2, 4]


def test_a_bare_number_is_a_step_only_with_one_on_offer_and_no_battle(kubik, crypt):
    kubik("battle start troll --manual"), kubik.play("2")
    assert done(kubik) == []
    kubik("undo"), kubik("undo"), kubik("scene ending")
    assert "There is no command “2”" in kubik.play("2", code=1)


def test_nothing_unseen_runs_when_the_file_changes(kubik, well):
    edit("damage party 5", "damage party 99")
    assert "has changed since it was shown" in kubik.error("step 1")
    edit("`damage party 99`", "`damage party 99` `damage party 5`")
    kubik("step 1")
    assert life("bo") == 95
    assert done(kubik) == [2]


def test_what_was_done_survives_a_new_heading(kubik, well):
    kubik("step 1"), edit("## 4. Well", "## 4. Deep well")
    assert done(kubik) == [1]


def test_a_results_steps_come_first_and_then_the_scenes_again(kubik, well):
    from kubik.actions.offers import offer_steps
    from kubik.commands.app import Kubik
    from kubik.commands.session import Session

    class Roll:
        def apply_to(self, work):
            offer_steps(["undo", "damage bo 20", "damage jo 30"], work)

    Session(Kubik, "").perform(Roll())
    kubik("step 1")
    assert "done already" in kubik.error("step 1")
    kubik.play("", "")
    assert (life("bo"), life("jo")) == (75, 65)


@pytest.mark.slow
def test_after_the_last_step_the_prompt_says_how_to_leave_the_scene(kubik):
    kubik("adventure bell --ready-made")
    kubik("step 2")
    assert Screen("play").visible().endswith("Type scene and an exit: 2. The elder")


@pytest.mark.slow
def test_the_prompt_says_what_enter_will_run_and_holds_to_that(kubik, well):
    screen = Screen("play")
    assert screen.visible().endswith("Enter: step 1 · damage party 5")
    screen.answer("kubik>", "")
    assert screen.visible().endswith("Enter: step 2 · battle goblin warden 2 rats ambush")
    kubik("scene 1")
    screen.answer("kubik>", "")
    assert "Meanwhile the steps on offer have changed" in screen.visible()
    assert life("bo") == 95 and done(kubik) == []


@pytest.mark.slow
def test_enter_turns_the_pages_of_a_long_scene_before_it_runs_a_step(kubik, crypt):
    edit("The chain is rotten.", "Drip.\n\n" * 10)
    screen = Screen("play")
    screen.answer("kubik>", "scene 4")
    assert "more lines" in screen.visible() and "Enter:" not in screen.visible()
    screen.answer("kubik>", "")
    assert screen.visible().endswith("Enter: step 1 · damage party 5") and life("bo") == 100
