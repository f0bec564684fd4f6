"""Commands for several of whom one is dead, and heroes who leave the party and return."""

import pytest

from tests.support import hero_card, read


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    for name in ("Al", "Bo", "Cy"):
        hero_card(name)
    kubik("party al bo cy --back bo --back cy")


def back_row(kubik):
    return [member["name"] for member in kubik.json("party")["party"] if member["row"] == "back"]


@pytest.mark.parametrize(
    "line",
    [
        "hero heal al,bo 5",
        "hero damage al,bo 5",
        "hero condition al,bo cursed",
        "hero rest al bo",
        "roll --hero al,bo --stat luck --need 9",
    ],
)
def test_the_dead_are_left_out_by_name(kubik, line):
    kubik("hero damage al 50")
    kubik("hero damage bo 100")
    dead = read("bo.toml")
    result = kubik.run(line)
    assert result.exit_code == 0
    assert "Al" in result.stdout
    assert "Bo" not in result.stdout
    assert "Bo is dead" in result.stderr
    assert read("bo.toml") == dead


def test_a_ready_made_member_does_not_spoil_the_partys_rest(kubik):
    kubik("party --add wolf")
    result = kubik.run("hero rest party")
    assert (result.exit_code, kubik.json("day")["day"]) == (0, 2)
    assert "wolf" in result.stderr


def test_the_dead_get_a_condition_only_by_force_and_may_lose_one(kubik):
    kubik("hero damage bo 100")
    assert "Bo is dead" in kubik.error("hero condition bo cursed")
    kubik("hero condition bo cursed --force")
    assert read("bo.toml")["conditions"] == [{"name": "cursed"}]
    kubik("hero condition bo cursed --remove")
    assert not read("bo.toml").get("conditions")


def test_a_hero_who_leaves_and_returns_has_their_row(kubik):
    kubik("party --remove bo")
    kubik("party --add bo")
    assert back_row(kubik) == ["Cy", "Bo"]
    kubik("party --front bo")
    kubik("party --remove bo")
    kubik("party --add bo")
    assert back_row(kubik) == ["Cy"]


def test_naming_those_who_are_present_keeps_everybodys_row(kubik):
    kubik("party al cy")
    assert back_row(kubik) == ["Cy"]
    kubik("party al bo cy")
    assert back_row(kubik) == ["Bo", "Cy"]


def test_naming_the_same_party_or_its_back_row_sets_the_rows_anew(kubik):
    kubik("party al bo --back al")
    assert back_row(kubik) == ["Al"]
    kubik("party bo al")
    assert back_row(kubik) == []


@pytest.mark.parametrize("joining", ["party --add wolf", "hire wolf 5", "hire cy 5"])
def test_the_partys_experience_passes_monsters_and_henchmen_by(kubik, joining):
    kubik(joining)
    left_out = "Cy" if "cy" in joining else "Wolf"
    (warning,) = [line for line in kubik.play("xp 10").splitlines() if "Left out" in line]
    assert left_out in warning
    earned = [read(f"{name}.toml").get("xp", 0) for name in ("al", "bo", "cy")]
    assert earned == [10, 10, 0 if left_out == "Cy" else 10]


def test_a_hired_hero_who_is_named_does_get_experience(kubik):
    kubik("hire cy 5")
    kubik.play("xp cy 10")
    assert read("cy.toml")["xp"] == 10


def test_a_ready_made_member_is_left_out_of_a_change_by_hand(kubik):
    kubik("party --add wolf")
    assert "Wolf" in kubik.run("hero set party coins=7").stderr
    assert read("bo.toml")["coins"] == 7


def test_a_refusal_names_the_fighter_as_the_battle_does(kubik):
    kubik("battle start 3 goblins --seed 1")
    kubik("hero damage g2 999")
    assert "Goblin 2 is dead" in kubik.error("hero condition g2 cursed")
