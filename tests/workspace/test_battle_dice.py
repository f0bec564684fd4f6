"""Undo corrects a slip, and is no second chance."""

import json
import re
from pathlib import Path

import pytest

from tests.creatures import list_events, write_idler, write_monster
from tests.support import hero_card, write


@pytest.fixture(autouse=True)
def fighters(empty_folder):
    """Each orc strikes about ten times for every blow of Bo's."""
    hero_card("Bo")
    write_monster("orc", 500, 'name = "axe", damage = [0, 1]', time_factor=10_000)


def list_orcs_blows(result):
    blows = [event for event in result["events"] if event.get("fighter", "").startswith("orc")]
    assert len(blows) > 5
    return [(blow["fighter"], blow["roll"], blow["damage"]) for blow in blows]


@pytest.mark.parametrize(
    "retyped", ["o1 10 28", "o2 1", "o1", "o1 5,3 +2", "pass", "flee 1", "flee party 1"]
)
def test_the_monsters_dice_fall_as_before_whatever_is_typed_again(kubik, retyped):
    kubik("battle start bo vs 2 orc")
    first = list_orcs_blows(kubik.json("battle do o1 10 26"))
    kubik("undo")
    assert list_orcs_blows(kubik.json(f"battle do {retyped}")) == first
    assert list_orcs_blows(kubik.json("battle do pass")) != first


def test_the_monsters_rolls_stay_when_the_turn_becomes_a_defence_or_a_potion(kubik):
    kubik("hero give bo healing potion")
    kubik("hero damage bo 50")
    kubik("battle start bo vs 2 orc")
    rolls = []
    for words in ("o1 10 26", "defend", "use healing potion"):
        rolls.append([blow[:2] for blow in list_orcs_blows(kubik.json(f"battle do {words}"))])
        kubik("undo")
    assert rolls[0] == rolls[1] == rolls[2]


def test_a_potion_is_not_rolled_anew(kubik):
    kubik("hero give bo healing potion")
    kubik("hero damage bo 70")
    kubik("battle start bo vs orc")
    amounts = set()
    for _try in range(6):
        amounts.add(list_events(kubik.json("battle do use healing potion"), "used")[0]["healed"])
        kubik("undo")
    assert len(amounts) == 1


def test_the_dice_of_several_undone_turns_are_kept_in_a_file_without_a_seed(kubik):
    kubik("battle start bo vs orc")
    text = Path("current-battle.toml").read_text("utf-8")
    write("current-battle.toml", re.sub(r"(?m)^seed = .*$", "", text))
    first = [list_orcs_blows(kubik.json("battle do 10 1")) for _turn in range(3)]
    kubik("undo"), kubik("undo"), kubik("undo")
    assert [list_orcs_blows(kubik.json("battle do 12 2")) for _turn in range(3)] == first


def test_a_prompt_that_seeds_each_line_keeps_the_dice_too(kubik):
    turn = "battle do 10 1 --json"
    said = kubik.play("battle bo vs orc", turn, "undo", turn)
    first, second = re.findall(r"(?m)^\{.*", said)
    assert list_orcs_blows(json.loads(first)) == list_orcs_blows(json.loads(second))


def test_two_battles_have_dice_of_their_own(kubik):
    battles = []
    for _battle in range(2):
        kubik("battle start bo vs 2 orc")
        battles.append(list_orcs_blows(kubik.json("battle do pass")))
        kubik("undo"), kubik("undo")
    assert battles[0] != battles[1]


def test_the_loot_is_not_rolled_anew(kubik):
    write_idler("ant", traits='loot = { coins = "1d100000" }')
    kubik("battle start bo vs ant"), kubik("hero damage ant 100")
    first = list_events(kubik.json("battle end"), "looted")
    kubik("undo")
    assert first
    assert list_events(kubik.json("battle end"), "looted") == first
