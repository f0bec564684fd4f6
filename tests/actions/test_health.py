"""Damage and rest, for a hero with 100 life and 50 crystals."""

from tests.support import hero_card, read


def test_a_roll_for_damage_that_is_below_0_neither_hurts_nor_heals(kubik):
    hero_card(), kubik("hero damage bo 50")
    kubik("hero damage bo 1d6-5 --dice 1")
    assert read("bo.toml")["life"]["current"] == 50


def test_a_night_ends_the_timed_conditions_and_no_others(kubik):
    hero_card(), kubik("hero condition bo blessed --rounds 9"), kubik("hero condition bo cursed")
    kubik("hero rest bo --fed")
    assert read("bo.toml")["conditions"] == [{"name": "cursed"}]


def test_the_rate_of_one_pool_stands_over_a_rate_for_all_that_follows_it(kubik):
    hero_card(), kubik("hero damage bo 40"), kubik("hero damage bo 40 --pool crystals")
    kubik("hero rest bo --fed --rate life=25 --rate 50")
    card = read("bo.toml")
    assert (card["life"]["current"], card["crystals"]["current"]) == (60 + 10, 10 + 20)
