"""Records, raises, death and heirs: rulings 14 and 15 of docs/rulings.md."""

from pathlib import Path

import pytest

from tests.support import SAMURAI, Screen, read, samurai_card, snapshot

WIN = "--moves 50,36 --moves 58,20"


def raises(*colours):
    return " ".join(
        f"--raise {row}" for colour in colours for row, c in SAMURAI.rows.items() if c == colour
    )


def test_a_game_night(kubik):
    kubik("hero new Kenji --booklet samurai")
    before = Path("kenji.toml").read_bytes()
    kubik(f"duel kenji samurai {WIN} --record fight.toml")
    assert Path("kenji.toml").read_bytes() == before
    assert "xp 0 → 12" in kubik("advance kenji --fight fight.toml --dry-run")
    kubik("advance kenji --fight fight.toml --raise 36")
    assert (read("kenji.toml")["xp"], read("kenji.toml")["raised"]) == (0, {"36": 1})


def test_a_record_counts_once_even_renamed_or_recorded_again(kubik):
    samurai_card("Kenji")
    kubik(f"duel kenji samurai {WIN} --record a.toml --seed 1")
    kubik("duel --script a --record b.toml")
    assert "already counted" in kubik.error("advance kenji --fight a --fight b")
    kubik("advance kenji --fight a")
    assert "already counted" in kubik.error("advance kenji --fight b")
    kubik(f"duel kenji samurai {WIN} --record c.toml --seed 1")
    kubik("advance kenji --fight c")
    assert read("kenji.toml")["xp"] == 24


@pytest.mark.parametrize("others", ["samurai", "samurai vs samurai samurai samurai"])
def test_a_record_replays_after_the_card_has_changed_or_gone(kubik, others):
    samurai_card("Kenji", "height = 6")
    played = kubik.json(f"duel kenji {others} --player random --record fight.toml")
    Path("kenji.toml").unlink()
    result = kubik.run("duel --script fight")
    assert (result.exit_code, result.stderr) == (0, "")
    assert kubik.json("duel --script fight") == played | {"record": None}


def test_only_a_finished_record_of_this_fighter_counts(kubik):
    samurai_card("Kenji")
    samurai_card("Goro")
    kubik("duel kenji samurai --moves 56,24 --moves 56,20 --record part.toml")
    assert "unfinished" in kubik.error("advance kenji --fight part")
    assert "not the record" in kubik.error("advance kenji --fight first-duel")
    kubik("duel --script part --moves 36,36 --moves 20,20 --record whole.toml")
    assert "--as" in kubik.error("advance goro --fight whole")
    kubik("advance goro --fight whole --as kenji")
    assert (read("goro.toml")["xp"], read("goro.toml")["on"]) == (12, 1)


def test_ruling_14_the_booklets_example(kubik):
    samurai_card("Kenji", "xp = 167")
    kubik(f"advance kenji {raises('red', 'green', 'brown')}")
    shown = kubik.json("hero show kenji")
    assert (shown["card"]["xp"], shown["body_points"]) == (0, 15)


def test_ruling_14_no_second_raise_until_all_32_have_one(kubik):
    samurai_card("Kenji", "xp = 9999")
    kubik(f"advance kenji {raises('orange', 'red', 'yellow', 'green', 'white', 'black', 'brown')}")
    kubik(
        "advance kenji --raise 2 --raise 14 --raise kick --raise 30 "
        "--raise blank-blue --raise blank-blue"
    )
    before = snapshot()
    assert "blank-blue-3" in kubik.error("advance kenji --xp 5 --raise 36")
    assert snapshot() == before
    kubik("advance kenji --raise blank-blue --raise 36")
    assert kubik.json("hero show kenji")["body_points"] == 20


def test_a_raise_says_how_much_experience_is_missing(kubik):
    samurai_card("Kenji", "xp = 7")
    assert "5 short" in kubik.error("advance kenji --raise 36")


def test_ruling_15_death_and_one_heir(kubik):
    samurai_card("Kenji", "on = 2\nxp = 30\nheight = 5\n[raised]\n2 = 1")
    assert "alive" in kubik.error("hero new Jiro --heir-of kenji")
    kubik("duel samurai kenji --moves 52,50,36 --moves 52,56,20 --record fight.toml")
    kubik("advance kenji --fight fight")
    for line in ("advance kenji --xp 1", "advance kenji --raise 36", "duel kenji samurai"):
        assert "dead" in kubik.error(line)
    heir = kubik.json("hero new Jiro --booklet samurai --heir-of kenji")["card"]
    assert (heir["free_raises"], heir["xp"], heir["on"], heir["raised"], heir["height"]) == (
        2,
        0,
        0,
        {},
        None,
    )
    assert "already has an heir" in kubik.error("hero new Saburo --heir-of kenji")
    assert not Path("saburo.toml").exists()
    kubik("advance jiro --raise 58 --raise 64")
    assert kubik.json("hero show jiro")["body_points"] == 13
    assert "short" in kubik.error("advance jiro --raise 36")


def test_ruling_15_the_living_cannot_spend_on(kubik):
    samurai_card("Kenji", "on = 5")
    assert "12 short" in kubik.error("advance kenji --raise 36")


def test_advance_alone_shows_the_options_and_changes_nothing(kubik):
    samurai_card("Kenji", "xp = 30\n[raised]\n50 = 1\n54 = 1")
    before = snapshot()
    shown = kubik("advance kenji")
    assert "a raise costs 12" in shown
    assert "Nearest to a body point: white, 1 raise away" in shown
    assert "charge" not in shown
    assert snapshot() == before


@pytest.mark.slow
def test_advance_alone_lets_the_player_choose_on_a_terminal():
    samurai_card("Kenji", "xp = 25")
    terminal = Screen("advance kenji")
    terminal.answer("finish)?", "swing low")
    terminal.answer("finish)?", "58")
    assert "cannot be raised again" in terminal.answer("finish)?", "64")
    assert "body points 12 → 13" in terminal.finish()[0]
    assert read("kenji.toml")["raised"] == {"58": 1, "64": 1}


def test_undo_reports_a_fight_that_no_longer_counts(kubik):
    samurai_card("Kenji")
    kubik(f"duel kenji samurai {WIN} --record fight.toml")
    kubik("advance kenji --fight fight")
    assert "fights counted 1 → 0" in kubik("hero undo kenji")
