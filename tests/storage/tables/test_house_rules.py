from pathlib import Path

import pytest

from kubik.storage.tables.table_files import Tables
from tests.support import EXAMPLE_RULES, write

BRUTE = (EXAMPLE_RULES / "lost-worlds" / "brute.toml").read_text("utf-8")


@pytest.mark.parametrize("table", Tables(None).names())
def test_every_built_in_value_has_a_source(kubik, table):
    sources = {value["source"] for value in kubik.json(f"rules show {table}")["values"]}
    assert sources and sources <= {"printed", "derived", "fan", "house"}


def test_a_changed_value_is_never_shown_as_the_games(kubik):
    write("house-rules/el5/races.toml", '["Эльф"]\nsource = "printed"\n"жизнь" = [1, 6]')
    values = {
        v["key"]: (v["source"], v["yours"]) for v in kubik.json("rules show races elf")["values"]
    }
    assert (values["elf.life"], values["elf.name.ru"]) == (("house", True), ("printed", False))


def test_a_copy_changes_nothing_and_is_not_overwritten(kubik):
    line = "hero new Bo --role mage --seed 1 --dry-run"
    plain = kubik(line)
    kubik("rules copy")
    assert (kubik(line), kubik.json("rules check")["ok"]) == (plain, True)
    assert len(list(Path("house-rules").glob("*/*.toml"))) == len(Tables(None).names())
    assert "--force" in kubik.error("rules copy shop")


def test_a_race_a_role_a_weapon_and_a_curve(kubik, monkeypatch):
    monkeypatch.setenv("KUBIK_RULES", str(EXAMPLE_RULES))
    card = kubik.json("hero new Grom --race тролль --role berserker --level 2 --seed 1")["card"]
    assert (card["race"], card["xp"], card["items"][0]["id"]) == ("troll", 500, "halberd")
    assert kubik.json("levels thief --up-to 2")["thresholds"] == [400, 880]
    assert "no such folder" in kubik.error("--rules missing shop")
    monkeypatch.delenv("KUBIK_RULES")
    assert "no race “troll”" in kubik.error("hero show grom")


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("el5/races.toml", "[elf]\nlfie = [1, 2]", "“life”"),
        ("el5/race.toml", "", "“el5/races”"),
        ("races.toml", "", "“el5/races”"),
        ("el5/races.toml", "[elf]\nbarred_roles = ['druud']", "“druid”"),
        ("el5/races.toml", "[troll]\nname = 'troll'", "troll.life"),
        ("el5/roles.toml", "[mage]\ncurve = 'fast'", "500x1.25"),
        ("el5/skills.toml", "[fire-magic]\nparent = 'transmutation'", "circle"),
        ("lost-worlds/samurai.toml", "hieght = 5", "“height”"),
        ("lost-worlds/samurai.toml", "[pictures.7]\nonly = ['jumpp']", "“jump”"),
    ],
)
def test_a_mistake_is_an_error_with_its_file_and_a_fix(kubik, file, text, words):
    write(f"house-rules/{file}", text)
    message = kubik.error("rules check")
    assert file in message and words in message


def test_the_same_mistake_in_two_files_is_reported_for_each(kubik):
    write("house-rules/el5/races.toml", "[")
    write("house-rules/el5/roles.toml", "[")
    message = kubik.error("rules check")
    assert "races.toml" in message and "roles.toml" in message


def test_a_misnamed_file_is_reported_once(kubik):
    write("house-rules/el5/race.toml", "")
    assert kubik.error("shop").count("race.toml") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("rows.36 = [ 7", "rows.36 = [ 0", "Movement page 36 has no picture for maneuver 4"),
        ("rows.36 = [ 7", "rows.36 = [ 9", "There is no picture 9"),
        ("rows.36 = [ 7,", "rows.36 = [", "6 cells for 7 columns"),
        ("rows.36 = [ 7", "rows.36 = [57", "splits the range"),
        ('only = ["guard"]', 'only = ["black"]', "Picture 7 leaves no legal move"),
        (
            '"blocking", score = -4',
            '"blocking", redirect = { from = 53, to = 99 }',
            "no picture 99",
        ),
        ("x = 62", "x = 4", "X must lead"),
        ("x = 62, ", "", "X must lead"),
        ('"blocking", score = -4', '"blocking", disarms = true', "without the weapon"),
    ],
)
def test_check_finds_what_would_stop_a_fight(kubik, old, new, words):
    text = BRUTE.replace("rows.36 = [15", "rows.36 = [ 7")
    assert old in text
    write("house-rules/lost-worlds/brute.toml", text.replace(old, new))
    assert words in kubik.error("rules check")
    kubik("duel samurai samurai")


def test_a_booklet_of_our_own_meets_the_samurai(kubik):
    write("house-rules/lost-worlds/brute.toml", BRUTE)
    assert kubik.json("rules check")["ok"]
    kubik("hero new Og --booklet brute")
    # The Samurai's movement page 4 against his duck is picture 19; orange takes the 2 in height.
    (_first, second) = kubik.json("duel og samurai --moves 56,smash --moves 56,20")["rounds"]
    assert (second["actions"][0]["page"], second["actions"][0]["damage"]) == (19, -1 + 1 + 2)


def test_no_helm_means_a_wound_and_no_on(kubik):
    write("house-rules/lost-worlds/brute.toml", BRUTE)
    kubik("hero new Og --booklet brute")
    fight = kubik.json("duel samurai og --moves 56,24 --moves 56,4")
    assert (fight["rounds"][1]["actions"][0]["pages"], fight["fighters"][0]["on"]) == ([7, 53], 0)
