"""Traps. By table 2 a dexterity of 10 changes no need, and a higher one lowers it."""

import pytest

from tests.support import hero_card, monster, read, visible

TRAP = "trap party --stat dexterity --need 12"


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    hero_card("Al")
    hero_card("Bo", dexterity=18)
    kubik("party al bo")


def state(name):
    card = read(f"{name}.toml")
    return card["life"].get("current", 100), card.get("conditions", [])


def test_only_those_who_fail_are_harmed_and_one_undo_takes_it_all_back(kubik):
    # The dice are 11 for each hero, and then the damage.
    result = kubik.json(f"{TRAP} --damage 3d6 --condition poisoned --dice 3,5,3,5,1,2,3")
    checks = kubik.json("roll --hero party --stat dexterity --need 12 --rolled 11,11")["rolls"]
    keys = ("hero", "total", "need", "success")
    assert result["rolls"] == [{key: check[key] for key in keys} for check in checks]
    assert state("al") == (94, [{"name": "poisoned", "rounds": 4}])
    assert state("bo") == (100, [])
    kubik("undo")
    assert state("al") == (100, [])


def test_a_total_that_equals_the_need_escapes(kubik):
    assert kubik.json(f"{TRAP} --damage 5 --rolled 12,18")["changes"] == []


def test_a_traps_poison_does_its_harm_when_time_passes(kubik):
    kubik(f"{TRAP} --condition poisoned --rolled 1,18")
    kubik("day +1")
    assert state("al") == (100 - 4 * 4, [])


def test_a_trap_does_not_shorten_a_condition(kubik):
    kubik("hero condition al poisoned --days 2")
    kubik(f"{TRAP} --condition poisoned --rounds 9 --rolled 1,1")
    assert state("al")[1] == [{"name": "poisoned", "days": 2}]
    assert state("bo")[1] == [{"name": "poisoned", "rounds": 9}]


def test_a_hero_without_the_skill_does_not_escape_by_that(kubik):
    kubik("trap al --skill thievery --need 12 --damage 7 --rolled 11")
    assert state("al") == (93, [])


def test_the_dead_do_not_roll_and_the_slain_get_no_condition(kubik):
    kubik("hero damage bo 100")
    kubik("trap al bo --stat dexterity --need 12 --damage 100 --condition cursed --rolled 1")
    assert state("al") == (0, [])


def test_a_trap_springs_in_mid_battle(kubik):
    monster("rat", life=5, damage=0)
    kubik("battle start rat")
    result = kubik.json("trap rat --stat speed --need 12 --damage 5 --rolled 2")
    assert result["over"]
    assert result["rolls"] == [{"hero": "rat", "total": 2, "need": 12, "success": False}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trap party --need 12 --damage 5", "characteristic"),
        (f"{TRAP} --damage 3d --rolled 18,18", "3d"),
        (f"{TRAP} --damage -5 --rolled 18,18", "-5"),
        (f"{TRAP} --damage 5 --rolled 3", "Al, Bo"),
        (f"{TRAP} --damage 5 --days 2", "condition"),
    ],
)
def test_a_bad_trap_is_refused_whatever_is_rolled(kubik, line, cause):
    before = visible()
    assert cause in kubik.error(line, 2)
    assert visible() == before


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("", "trap party dexterity 12 3 18 damage 7 poisoned 2 days"),
        ("--lang ru", "ловушка ловкость 12 урон 7 отравлен на 2 дня 3 18"),
    ],
)
def test_the_prompt_has_a_line_for_a_trap(kubik, flags, line):
    kubik.play(line, flags=flags)
    assert state("al") == (93, [{"name": "poisoned", "days": 2}])
    assert state("bo") == (100, [])
