"""Who gets the experience and the loot of a battle. Every monster here is worth 60 experience."""

import pytest

from tests.creatures import by_fighter, write_idler, write_monster
from tests.support import hero_card, read, write


@pytest.fixture(autouse=True)
def heroes(empty_folder):
    """Both have 5,000 coins. They act at the same instants, Bo first."""
    hero_card("Bo"), hero_card("Jo")


def on_cards(key):
    return [read(path).get(key, 0) for path in ("bo.toml", "jo.toml")]


def test_a_monster_that_is_raised_and_felled_again_is_paid_for_once(kubik):
    write_idler("ant", life=5), write_idler("owl")
    kubik("battle start bo vs ant owl"), kubik("battle do ant 18 5")
    kubik("hero heal ant 5 --force")
    battle = kubik.json("battle do ant 18 5")
    assert (by_fighter(battle, "status")["ant"], by_fighter(battle, "xp")["Bo"]) == ("dead", 60)


def test_a_monster_that_ends_the_battle_standing_gives_nothing(kubik):
    write_idler("ant", life=5), write_idler("owl")
    kubik("battle start bo jo vs ant owl"), kubik("hero damage ant 5")
    kubik("hero heal ant 5 --force"), kubik("hero damage owl 100"), kubik("battle end")
    assert on_cards("xp") == [30, 30]


@pytest.mark.parametrize("shared", ["true", "false"])
def test_an_allied_monster_takes_no_share_even_of_its_own_kill(kubik, shared):
    write("house-rules/el5/combat.toml", f"share_experience = {shared}")
    write_idler("ant", life=5), write_monster("dog", 50, time_factor=1000)
    kubik("battle start bo jo dog vs ant --manual")
    kubik("battle do ant 18 5 --by dog"), kubik("battle end")
    assert on_cards("xp") == [30, 30]


@pytest.mark.parametrize(("shared", "earned"), [("false", [60, 0]), ("true", [30, 30])])
def test_a_house_rule_shares_the_experience_of_a_kill(kubik, shared, earned):
    write("house-rules/el5/combat.toml", f"share_experience = {shared}")
    write_idler("ant", life=5), kubik("battle start bo jo vs ant")
    kubik("battle do 18 5"), kubik("battle do pass"), kubik("battle end")
    assert on_cards("xp") == earned


def test_all_who_stand_share_what_the_game_master_fells(kubik):
    write_idler("ant", life=5), kubik("battle start bo jo vs ant")
    kubik("hero damage ant 5"), kubik("battle end")
    assert on_cards("xp") == [30, 30]


def test_all_who_stand_share_what_poison_fells(kubik):
    write_idler("ant", life=4), kubik("hero condition ant poisoned")
    kubik("battle start bo jo vs ant")
    kubik("battle do pass"), kubik("battle do pass"), kubik("battle end")
    assert on_cards("xp") == [30, 30]


def test_a_blow_of_the_last_instant_lands_when_the_battle_is_ended_early(kubik):
    write_idler("ant", life=5), kubik("battle start bo jo vs ant")
    kubik("battle do 18 5"), kubik("battle end")
    assert on_cards("xp") == [30, 30]


def test_a_monster_that_flees_takes_its_loot_along(kubik):
    write_monster("ant", 50, time_factor=1000, traits='loot = { coins = "100" }')
    kubik("battle start bo jo vs ant --manual")
    kubik("battle do flee 18 --by ant"), kubik("battle end")
    assert (on_cards("coins"), on_cards("xp")) == ([5000, 5000], [15, 15])


def test_a_fallen_hero_has_no_share_of_the_loot(kubik):
    write_idler("ant", traits='loot = { coins = "100", items = ["rope"] }')
    kubik("battle start bo jo vs ant"), kubik("hero damage bo,ant 100"), kubik("battle end")
    assert on_cards("coins") == [5000, 5100]
    assert [item["id"] for item in read("jo.toml")["items"]] == ["rope"]


def test_a_roll_for_coins_that_is_below_0_costs_nothing(kubik):
    write_idler("ant", traits='loot = { coins = "1d6-5" }')
    kubik("battle start bo jo vs ant"), kubik("hero damage ant 100"), kubik("battle end --dice 1")
    assert on_cards("coins") == [5000, 5000]
