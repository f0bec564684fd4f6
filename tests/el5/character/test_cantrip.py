"""The spell that takes no crystals, and a technique that fits two weapons."""

from tests.creatures import list_events, write_caster, write_idler
from tests.support import hero_card, read, write

ARCHER = 'techniques = ["quick-shot"]'
BOW_SKILL = '[skills]\nbow = { units = 4, knowledge = 2, status = "advanced" }'


def test_a_caster_with_no_crystals_still_strikes_from_the_back_row(kubik):
    write_caster("Mira", "spark"), hero_card(), write_idler("post")
    kubik("hero set mira crystals.current=0")
    kubik("party bo mira --back mira")
    kubik("battle start post --seed 1")
    blows = list_events(kubik.json("battle auto --seed 1"), "struck")
    assert {blow["with"] for blow in blows if blow["fighter"] == "Mira"} == {"cantrip"}


def test_the_cantrip_is_of_the_best_school_and_stands_apart_from_the_cards_strikes(kubik):
    schools = '[skills]\nair-magic = 1\nfire-magic = { units = 5, status = "advanced" }'
    hero_card(role="mage", top='spells = ["gust", "spark"]', more=schools)
    shown = kubik.json("hero show bo")
    assert [strike["id"] for strike in shown["strikes"]] == ["fists", "gust", "spark"]
    cantrip = shown["cantrip"]
    assert (cantrip["attack"], cantrip["damage"], cantrip["crystals"]) == (1 + 5, [12, 18], 0)


def test_a_hero_without_spells_has_no_cantrip(kubik):
    hero_card()
    assert kubik.json("hero show bo")["cantrip"] is None


def test_armour_too_heavy_for_the_cantrip_alone_is_no_fault(kubik):
    hero_card(role="mage", top='spells = ["gust"]', more="[skills]\nair-magic = 1", speed=9)
    kubik("hero buy bo chain mail --equip")
    assert (kubik.json("hero show bo")["cantrip"], kubik.run("hero check bo").stderr) == (None, "")


def arm_archer(kubik):
    hero_card(role="archer", top=ARCHER, more=BOW_SKILL, accuracy=12)
    kubik("hero buy bo short bow --equip")
    kubik("hero buy bo bodkin --equip")


def test_a_bows_technique_is_made_with_the_bow_and_not_with_the_bodkin(kubik):
    arm_archer(kubik)
    strikes = kubik.json("hero show bo")["strikes"]
    assert [each["reach"] for each in strikes if each["id"] == "quick-shot"] == ["ranged"]
    played = kubik.json("duel bo troll --seed 1 --record fight")
    assert kubik.json("duel --script fight")["rounds"] == played["rounds"]


def test_a_record_of_the_first_edition_still_makes_it_with_the_bodkin(kubik):
    arm_archer(kubik), write_idler("post")
    fighters = '[{ card = "bo", moves = ["quick-shot"] }, { card = "post", moves = ["pass"] }]'
    write("fight.toml", f"edition = 1\nfighters = {fighters}")
    kubik("duel --script fight --record old --dice 6,6,1")
    assert read("old.toml")["outcome"]["fighters"][1]["life_lost"] == 5 + 4
