"""What spells, techniques and potions do besides plain damage. A bare caster needs 1 here."""

import pytest

from tests.support import hero_card, monster, read, snapshot, write

SCHOOLS = ("fire-magic", "air-magic", "earth-magic", "water-magic", "light-magic", "necromancy")


def caster(*spells, **stats):
    skills = "[skills]\n" + "".join(f"{school} = 1\n" for school in SCHOOLS)
    hero_card(role="mage", top=f"spells = {list(spells)}", more=skills, **stats)


def lives(battle):
    return {each["name"]: each["life"] for each in battle["fighters"]}


def state(kubik, name):
    card = kubik.json(f"hero show {name}")
    ailments = [each["name"] for each in card["card"]["conditions"]]
    return card["life"]["current"], card["crystals"]["current"], ailments


def idlers(*names, **numbers):
    for name in names:
        monster(name, time_factor=1, life=100, **numbers)


def test_one_roll_and_one_cost_serve_for_several_targets(kubik):
    caster("fan-of-flames"), idlers("ant", "bee", "cat"), idlers("owl", armor=0)
    kubik("battle start bo vs ant bee cat owl")
    battle = kubik.json("battle do fan of flames ant cat owl 10 15")
    assert lives(battle) == {"Bo": 100, "ant": 85, "bee": 100, "cat": 85, "owl": 100}
    assert state(kubik, "bo")[1] == 50 - 15
    assert "3 different targets" in kubik.error("battle do fan of flames ant bee cat owl")


def test_unnamed_targets_are_filled_in_up_to_the_strikes_number(kubik):
    caster("fan-of-flames"), idlers("ant", "bee", "cat", "owl")
    kubik("battle start bo vs ant bee cat owl")
    after = lives(kubik.json("battle do fan of flames owl 10 15"))
    assert (after["owl"], sorted(after.values())) == (85, [85, 85, 85, 100, 100])


def test_a_hit_leaves_its_condition_for_its_rounds_and_a_miss_does_not(kubik):
    caster("scorch"), idlers("ant", armor=5)
    kubik("battle start bo vs ant")
    assert lives(kubik.json("battle do scorch 1"))["ant"] == 100
    kubik("battle do scorch 18 10")
    for _turn in range(8):
        battle = kubik.json("battle do pass")
    assert (lives(battle)["ant"], battle["fighters"][1]["conditions"]) == (100 - 10 - 2 * 8, [])


def test_a_drain_gives_its_share_back_up_to_the_maximum(kubik):
    caster("leech"), idlers("ant")
    kubik("hero damage bo 15"), kubik("battle start bo vs ant")
    assert lives(kubik.json("battle do leech 10 20")) == {"Bo": 95, "ant": 80}
    assert lives(kubik.json("battle do leech 10 20")) == {"Bo": 100, "ant": 60}


def test_the_fallen_are_raised_in_a_battle_and_act_again(kubik):
    caster("resurrection"), hero_card("Jo", speed=5), idlers("ant")
    kubik("battle start bo jo vs ant")
    assert "dead" in kubik.error("battle do resurrection")
    kubik("hero damage jo 100")
    assert lives(kubik.json("battle do resurrection jo 12"))["Jo"] == 12
    assert state(kubik, "jo")[0] == 12
    assert "Jo" in [kubik.json("battle do pass")["turn"] for _turn in range(3)]


def test_a_spell_outside_a_battle_costs_its_crystals_and_cures(kubik):
    caster("wisp", "grace", "blessing"), hero_card("Jo")
    kubik("hero damage jo 90")
    for ailment in ("cursed", "poisoned"):
        kubik(f"hero condition jo {ailment}")
    assert "lights like a torch" in " ".join(kubik("hero cast bo wisp").split())
    kubik("hero cast bo grace --on jo")
    life, _crystals, ailments = state(kubik, "jo")
    assert 10 + 35 <= life <= 10 + 55
    assert (ailments, state(kubik, "bo")[1]) == (["poisoned"], 50 - 2 - 16)
    kubik("undo")
    assert (state(kubik, "jo"), state(kubik, "bo")[1]) == ((10, 50, ["cursed", "poisoned"]), 48)


def test_living_water_is_for_the_dead_and_a_potion_is_not(kubik):
    hero_card(), hero_card("Jo")
    kubik("hero buy bo living water"), kubik("hero buy bo healing potion")
    kubik("hero damage jo 100")
    before = snapshot()
    assert "dead" in kubik.error("hero use bo healing potion --on jo")
    assert snapshot() == before
    kubik("hero use bo living water --on jo")
    assert 30 <= state(kubik, "jo")[0] <= 50
    assert [item["id"] for item in read("bo.toml")["items"]] == ["healing-potion"]


@pytest.mark.parametrize(
    ("potion", "ailments"), [("antidote", []), ("quicksilver draught", ["poisoned", "hasted"])]
)
def test_a_potion_ends_or_begins_a_condition(kubik, potion, ailments):
    hero_card()
    kubik("hero condition bo poisoned"), kubik(f"hero buy bo {potion}")
    kubik(f"hero use bo {potion}")
    assert state(kubik, "bo")[2] == ailments


def test_a_house_spell_gets_the_same_keys(kubik):
    write(
        "house-rules/el5/spells.toml",
        '[sleet]\nname = { en = "sleet" }\nskill = "water-magic"\nlevel = 1\ncrystals = 1\n'
        'damage = [3, 3]\ntargets = 2\ninflicts = "slowed"\nrounds = 5\ntime_factor = 300\n',
    )
    caster("sleet"), idlers("ant", "bee")
    kubik("battle start bo vs ant bee")
    _bo, *foes = kubik.json("battle do sleet 10")["fighters"]
    assert [(foe["life"], foe["conditions"][0]["name"]) for foe in foes] == [(97, "slowed")] * 2


def test_a_record_of_a_fight_full_of_traits_replays(kubik):
    for role in ("mage", "necromancer", "paladin"):
        kubik(f"hero new {role} --role {role} --level 10 --auto --no-kit --seed 1")
    line = "duel mage necromancer paladin vs lich vampire banshee --player random --seed 4"
    played = kubik.json(f"{line} --record fight.toml")
    assert len({each["with"] for r in played["rounds"] for each in r["actions"]}) > 6
    assert kubik.json("duel --script fight.toml")["fighters"] == played["fighters"]


def test_veteran_keeps_its_boons_for_a_battle_that_will_last(kubik):
    caster("battle-heat"), hero_card("Jo")
    # Five blows from each of two friends, with a cantrip that does 10 on average.
    for life, casts in ((99, False), (101, True)):
        monster("ant", life=life)
        rounds = kubik.json("duel bo jo vs ant --seed 1 --max-rounds 2")["rounds"]
        assert any(a["with"] == "battle-heat" for r in rounds for a in r["actions"]) == casts
