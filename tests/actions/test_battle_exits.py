"""Surrender, a retreat, who plays the monsters, and what a battle's end says and gives."""

from pathlib import Path

import pytest

from tests.creatures import by_fighter, list_events, write_idler, write_monster
from tests.support import hero_card, read, snapshot


@pytest.fixture(autouse=True)
def table(empty_folder, kubik):
    """Each monster is worth 60 experience. An ant leaves 10 coins and a pelt."""
    hero_card("Bo")
    hero_card("Mira")
    write_idler("ant", traits='loot = { coins = "10", items = ["pelt"] }')
    write_monster("orc", 100, time_factor=1000)
    kubik("party bo mira")


def read_gains(name):
    card = read(f"{name}.toml")
    return card.get("xp", 0), card["coins"] - 5000


def list_with_status(battle, status):
    return [name for name, each in by_fighter(battle, "status").items() if each == status]


def test_one_who_surrenders_is_alive_and_worth_full_experience_and_loot(kubik):
    kubik("battle start 2 ant")
    battle = kubik.json("battle surrender a1")
    assert list_with_status(battle, "surrendered") == ["ant 1"]
    assert (by_fighter(battle, "life")["ant 1"], battle["turn"]) == (100, "Bo")
    assert "out of the fight" in kubik.error("battle do a1 10")
    assert "Taken prisoner: ant 1." in " ".join(kubik("battle end").split())
    assert read_gains("bo") == read_gains("mira") == (30, 5)
    assert "ant 1 surrenders." in Path("journal.md").read_text("utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "battle surrender a1 a2",
        "battle surrender a1-a2",
        "battle surrender ant 1 ant 2",
        "battle surrender monsters",
        "battle surrender все",
        "battle do a1 a2 сдаются",
        "battle do surrender a1,a2",
    ],
)
def test_the_last_surrender_wins_the_battle(kubik, line):
    kubik("battle start 2 ant")
    battle = kubik.json(line)
    assert list_with_status(battle, "surrendered") == ["ant 1", "ant 2"]
    assert (battle["over"], battle["winners"]) == (True, ["Bo", "Mira"])


def test_a_party_that_surrenders_loses_and_loots_nothing(kubik):
    kubik("battle start 2 ant")
    kubik("battle surrender a1")
    assert kubik.json("battle surrender party")["winners"] == ["ant 1", "ant 2"]
    assert "Of ours, surrendered: Bo, Mira." in " ".join(kubik("battle end").split())
    assert read_gains("bo") == (30, 0)


def test_the_turn_passes_on_when_its_fighter_surrenders(kubik):
    kubik("battle start ant")
    battle = kubik.json("battle do surrender")
    assert (list_with_status(battle, "surrendered"), battle["turn"]) == (["Bo"], "Mira")


def test_the_dead_are_left_out_of_a_surrender_by_name(kubik):
    kubik("battle start 3 ant")
    kubik("hero damage a1 100")
    assert "ant 1 is out of the fight" in kubik.error("battle surrender a1")
    result = kubik.run("battle surrender a1 a2")
    assert (result.exit_code, "ant 1 is out of the fight" in result.stderr) == (0, True)
    assert list_with_status(kubik.json("battle"), "surrendered") == ["ant 2"]


def test_a_surrender_is_refused_without_a_fighter_or_a_fight(kubik):
    assert "no battle" in kubik.error("battle surrender a")
    kubik("battle start ant")
    before = snapshot()
    assert "zork" in kubik.error("battle surrender a zork", 2)
    assert snapshot() == before
    kubik("battle surrender a")
    assert "The battle is over" in kubik.error("battle surrender bo")
    kubik("undo")
    assert by_fighter(kubik.json("battle"), "xp")["Bo"] == 0


def test_everybody_tries_to_flee_with_a_roll_each_and_one_bonus(kubik):
    kubik("battle start ant")
    battle = kubik.json("battle do flee party 8 3,3 +1")
    tries = list_events(battle, "tried_to_flee")
    assert [(each["fighter"], each["roll"], each["need"]) for each in tries] == [
        ("Bo", 8, 10),
        ("Mira", 9, 10),
    ]
    assert (list_with_status(battle, "fled"), battle["turn"]) == (["Mira"], "Bo")


def test_a_failed_retreat_costs_everybody_a_turn(kubik):
    kubik("battle start orc")
    passed = [kubik.json("battle do pass"), kubik.json("battle do pass")][-1]
    kubik("undo")
    kubik("undo")
    failed = kubik.json("battle do flee party 1 1")
    assert list_events(failed, "struck") == list_events(passed, "struck") != []
    assert (failed["round"], failed["turn"]) == (passed["round"], passed["turn"])


def test_a_party_that_gets_away_ends_the_battle(kubik):
    kubik("battle start ant")
    assert kubik.json("battle do flee party 18 18")["over"]
    assert "Of ours, fled: Bo, Mira." in " ".join(kubik("battle end").split())


def test_monsters_who_are_routed_are_worth_half_and_leave_nothing(kubik):
    kubik("battle start 2 ant")
    assert kubik.json("battle do flee monsters +20")["over"]
    kubik("battle end")
    assert read_gains("bo") == (30, 0)


def test_a_sleeper_is_left_behind_by_name(kubik):
    kubik("battle start orc")
    kubik("hero condition mira asleep --rounds 1")
    result = kubik.run("battle do flee party 18")
    assert (result.exit_code, "Mira" in result.stderr) == (0, True)
    assert list_with_status(kubik.json("battle"), "fled") == ["Bo"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [("18", "The order is: Bo, Mira."), ("18 ant", "one roll for each"), ("18 19", "from 1 to 18")],
)
def test_a_bad_retreat_lets_nobody_go(kubik, words, cause):
    kubik("battle start ant")
    before = snapshot()
    assert cause in kubik.error(f"battle do flee party {words}")
    assert snapshot() == before


def test_the_monsters_change_hands_in_mid_battle(kubik):
    kubik("battle start orc")
    assert list_events(kubik.json("battle manual"), "handed_over")[0]["manual"]
    kubik("battle do pass")
    assert kubik.json("battle do pass")["turn"] == "orc"
    battle = kubik.json("battle auto monsters")
    assert [blow["fighter"] for blow in list_events(battle, "struck")] == ["orc"]
    assert (battle["turn"], battle["over"]) == ("Bo", False)
    kubik("undo")
    assert kubik.json("battle")["turn"] == "orc"


def test_only_the_monsters_can_be_handed_over(kubik):
    assert "no battle" in kubik.error("battle manual")
    kubik("battle start orc")
    assert "everybody or the monsters" in kubik.error("battle auto party", 2)


@pytest.mark.parametrize(
    "lines",
    [
        ["battle do a1 18 99"],
        ["hero damage a1 100", "hero heal a1 5 --force"],
        ["battle remove a1"],
    ],
)
def test_a_monster_that_ends_the_battle_standing_gives_no_experience(kubik, lines):
    kubik("battle start 2 ant")
    for line in lines:
        kubik(line)
    assert kubik.json("battle end")["result"] == "unfinished"
    assert read_gains("bo") == (0, 0)


@pytest.mark.parametrize("line", ["hero damage a 100", "battle surrender a", "battle auto"])
def test_the_end_of_a_won_battle_says_who_won(kubik, line):
    kubik("battle start ant")
    kubik(line)
    end = kubik.json("battle end")
    assert (end["result"], end["winners"]) == ("win", ["Bo", "Mira"])


def test_a_last_blow_that_is_still_landing_wins_at_the_end(kubik):
    kubik("battle start ant")
    assert kubik.json("battle do 18 100")["turn"] == "Mira"
    assert kubik.json("battle end")["result"] == "win"


def test_the_summary_keeps_the_sides_apart_and_counts_what_is_alike(kubik):
    kubik("battle start 3 ant")
    said = " ".join(
        kubik.play("урон mira 100", "урон a1-a3 100", "конец", flags="--lang ru").split()
    )
    journal = Path("journal.md").read_text("utf-8")
    for text in (said, journal):
        assert "Победа: Bo. Потери врага: ant ×3. Наши потери: Mira." in text
        assert "шкура ×3" in text
        assert "гибель" not in text
        assert "×" not in text.replace("×3", "")
    assert list_events(kubik.json("undo"), "undone")
    assert list_events(kubik.json("battle end"), "looted")[0]["items"] == ["pelt"] * 3
