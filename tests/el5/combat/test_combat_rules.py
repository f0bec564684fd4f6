"""The rules of combat, one at a time. A called roll of 18 hits, and the next number is damage."""

import pytest

from tests.creatures import by_fighter, list_events, write_caster, write_idler, write_monster
from tests.support import hero_card, read

RAISE = 'name = "raise", aim = "friend", revives = true, damage = [9, 9]'


def pass_until_turn_of(kubik, name):
    battle = kubik.json("battle")
    for _turn in range(20):
        if battle["turn"] == name:
            return battle
        battle = kubik.json("battle do pass")
    pytest.fail(f"{name} gets no turn")


def test_a_drain_takes_no_more_than_the_life_that_is_left(kubik):
    write_caster("Bo", "leech"), write_idler("ant", life=6)
    kubik("hero damage bo 50"), kubik("battle start bo vs ant")
    # Leech gives back half: of the 6 that there were, and not of the 20 that were called.
    assert by_fighter(kubik.json("battle do leech 18 20"), "life") == {"Bo": 53, "ant": 0}


def test_a_drain_does_not_save_one_who_falls_at_that_instant(kubik):
    write_monster("ant", 50)
    write_monster("bat", 10, 'name = "bite", damage = [8, 8], drains = 100')
    kubik("battle start ant vs bat --manual"), kubik("battle do 18 10")
    assert by_fighter(kubik.json("battle do 18 8"), "life") == {"ant": 42, "bat": 0}


def test_one_who_falls_at_that_instant_does_not_get_away(kubik):
    write_monster("ant", 50), write_monster("bat", 10)
    kubik("battle start ant vs bat --manual"), kubik("battle do 18 10")
    events = kubik.json("battle do flee 18")["events"]
    assert [event["type"] for event in events] == ["passed", "died"]


@pytest.mark.parametrize(("time_factor", "next_round"), [(250, 6), (500, 3)])
def test_two_stuns_cost_two_blows_but_one_if_the_target_has_just_struck(
    kubik, time_factor, next_round
):
    write_monster("monk", 50, 'name = "rap", damage = [1, 1], stuns = true')
    write_monster("ox", 50, time_factor=time_factor)
    if kubik.json("battle start ox vs 2 monk --manual")["turn"] == "ox":
        kubik("battle do pass")
    kubik("battle do 18"), kubik("battle do 18")
    assert pass_until_turn_of(kubik, "ox")["round"] == next_round


def test_a_hit_does_not_shorten_a_condition_that_stays_until_removed(kubik):
    write_caster("Bo", "scorch"), write_idler("ant")
    kubik("battle start bo vs ant"), kubik("hero condition ant burning")
    battle = kubik.json("battle do scorch 18 10")
    assert by_fighter(battle, "conditions")["ant"] == [{"name": "burning", "rounds": None}]


def test_a_cure_ends_only_the_conditions_that_it_names(kubik):
    write_caster("Bo", "cleansing"), write_idler("ant")
    kubik("hero condition bo poisoned"), kubik("hero condition bo cursed")
    kubik("battle start bo vs ant"), kubik("battle do cleansing bo")
    assert read("bo.toml")["conditions"] == [{"name": "cursed"}]


def test_setting_a_condition_again_begins_its_rounds_again(kubik):
    write_monster("ant", 50, time_factor=1000), write_idler("owl")
    kubik("battle start ant vs owl --manual"), kubik("hero condition owl blessed --rounds 1")
    # The ant has a turn every half a round.
    kubik("battle do pass"), kubik("hero condition owl blessed --rounds 1")
    assert list_events(kubik.json("battle do pass"), "expired") == []
    assert len(list_events(kubik.json("battle do pass"), "expired")) == 1


def test_the_raised_have_lost_their_timed_conditions_and_kept_the_others(kubik):
    write_caster("Bo", "resurrection"), hero_card("Jo", speed=6), write_idler("ant")
    kubik("hero condition jo blessed --rounds 9"), kubik("hero condition jo cursed")
    kubik("battle start bo jo vs ant"), kubik("hero damage jo 100")
    kubik("battle do resurrection jo 12")
    assert read("jo.toml")["conditions"] == [{"name": "cursed"}]


def test_the_raised_have_a_whole_wait_ahead(kubik):
    write_monster("ant", 50), write_monster("bee", 50), write_idler("owl")
    kubik("battle start ant bee vs owl --manual")
    kubik("hero damage bee 50"), kubik("hero heal bee 5 --force")
    assert pass_until_turn_of(kubik, "bee")["round"] == 2


def test_one_who_has_fled_cannot_be_raised(kubik):
    write_caster("Bo", "resurrection"), hero_card("Jo", speed=18), write_idler("ant")
    kubik("battle start bo jo vs ant"), kubik("battle do flee 18 --by jo")
    assert "Nobody on this side is dead" in kubik.error("battle do resurrection")


def test_further_targets_are_the_next_in_line(kubik):
    write_caster("Bo", "fan-of-flames"), write_idler("ant")
    kubik("battle start bo vs 5 ant")
    blows = list_events(kubik.json("battle do fan of flames a4 18 15"), "struck")
    assert [blow["against"] for blow in blows] == ["ant 4", "ant 5", "ant 1"]


def test_further_targets_of_healing_are_the_worst_hurt(kubik):
    write_monster("nurse", 100, 'name = "balm", aim = "friend", damage = [5, 5], targets = 2')
    write_idler("ant"), write_idler("owl")
    kubik("battle start nurse 3 ant vs owl --manual")
    kubik("hero damage a1,a2,a3 10"), kubik("hero damage a3 40")
    blows = list_events(kubik.json("battle do balm a1"), "struck")
    assert [(blow["against"], blow["life"]) for blow in blows] == [("ant 1", 95), ("ant 3", 55)]


def test_a_range_of_tags_takes_in_both_its_ends(kubik):
    write_caster("Bo", "fan-of-flames"), write_idler("gnat")
    kubik("battle start bo vs 5 gnat")
    lives = by_fighter(kubik.json("hero damage g1-g4 10"), "life")
    assert [lives[f"gnat {number}"] for number in range(1, 6)] == [90, 90, 90, 90, 100]
    assert "3 different targets" in kubik.error("battle do fan of flames g1-g4")
    assert [*by_fighter(kubik.json("battle remove g2-g4"), "tag").values()] == ["b", "g1", "g5"]


def test_a_member_of_the_party_who_is_added_joins_the_heroes(kubik):
    hero_card(), hero_card("Jo"), write_idler("ant")
    kubik("party bo jo"), kubik("battle start bo vs ant")
    assert by_fighter(kubik.json("battle add jo"), "side") == {"Bo": 1, "ant": 2, "Jo": 1}


def test_revenge_is_on_the_last_of_those_who_hit_at_one_instant(kubik):
    hero_card(), hero_card("Jo")
    write_monster("ogre", 100, traits='tactics = "revenge"')
    kubik("battle start bo jo vs ogre"), kubik("battle do 18 5")
    answer = list_events(kubik.json("battle do 18 2"), "struck")[-1]
    assert (answer["fighter"], answer["against"]) == ("ogre", "Jo")


@pytest.mark.parametrize(("loss", "flights"), [("hero damage i1 50", 1), ("battle remove i1", 0)])
def test_morale_counts_the_fallen_of_a_side_and_not_those_taken_out(kubik, loss, flights):
    hero_card(), write_monster("imp", 50, traits="morale = 40")
    kubik("battle start bo vs 2 imp"), kubik(loss)
    assert len(list_events(kubik.json("battle do pass"), "tried_to_flee")) == flights


@pytest.mark.parametrize(("life", "strike"), [(33, "healing-touch"), (34, "spark")])
def test_veteran_heals_below_a_third_of_the_life(kubik, life, strike):
    write_caster("Bo", "healing-touch", "spark"), write_idler("ant")
    kubik(f"hero damage bo {100 - life}")
    fight = kubik.json("duel bo vs ant --max-rounds 1 --seed 1")
    assert fight["rounds"][0]["actions"][0]["with"] == strike


def test_veteran_raises_the_dead(kubik):
    hero_card(), write_idler("ant"), write_monster("priest", 50, RAISE, time_factor=900)
    kubik("battle start bo vs ant priest"), kubik("hero damage ant 100")
    assert by_fighter(kubik.json("battle do pass"), "life")["ant"] == 9


@pytest.mark.parametrize(("enemies", "strike"), [(1, "jab"), (2, "sweep")])
def test_veteran_counts_only_the_targets_that_are_there(kubik, enemies, strike):
    sweep = 'name = "sweep", damage = [6, 6], targets = 3'
    write_monster("ogre", 50, sweep, 'name = "jab", damage = [10, 10]'), write_idler("ant")
    fight = kubik.json(f"duel ogre vs {enemies} ant --max-rounds 1 --seed 1")
    assert fight["rounds"][0]["actions"][0]["with"] == strike
