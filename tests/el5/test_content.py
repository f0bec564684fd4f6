"""The shipped spells, techniques, wares and monsters cover all fifteen levels."""

import re
from collections import Counter

import pytest

from tests.support import ROOT, RULES, hero_card, read, write

ELEMENTS = ("fire-magic", "air-magic", "earth-magic", "water-magic")
MONSTERS = {path.stem: read(path) for path in ROOT.glob("characters/**/monsters/*.toml")}
FEATS = {**RULES.spells, **RULES.techniques}


def test_two_spells_at_each_level_of_each_school_and_two_techniques_for_each_weapon():
    spells = Counter((spell.skill, spell.level) for spell in RULES.spells.values())
    schools = [id for id, skill in RULES.skills.items() if skill.group == "magic"]
    assert set(schools) > set(ELEMENTS)
    for school in schools:
        assert all(spells[school, n] >= 2 for n in range(1, 7 if school in ELEMENTS else 4)), school
    techniques = Counter(technique.skill for technique in RULES.techniques.values())
    weapons = {ware.skill for ware in RULES.shop.values() if any(ware.damage)} - set(schools)
    assert min(techniques[weapon] for weapon in weapons) >= 2


def test_a_third_do_more_than_hurt_one_target():
    def is_plain(feat):
        traits = (feat.targets > 1, feat.stuns, feat.inflicts, feat.cures, feat.revives)
        hurts = isinstance(feat.damage, int) or (any(feat.damage) and not feat.heals)
        return hurts and not any(traits)

    assert 3 * sum(map(is_plain, FEATS.values())) <= 2 * len(FEATS)


def test_everything_is_named_and_described_in_both_languages():
    texts = [
        (each.name.en, each.about.en, each.name.ru, each.about.ru)
        for each in (*FEATS.values(), *RULES.shop.values())
    ]
    texts += [
        (card["name"], card["monster"]["about"], card["name_ru"], card["monster"]["about_ru"])
        for card in MONSTERS.values()
    ]
    for name, about, name_ru, about_ru in texts:
        assert re.fullmatch("[^а-яё]+", name + about) and about, name
        assert re.fullmatch("[^a-z]+", name_ru + about_ru) and about_ru, name
    assert len({about for _name, about, *_ru in texts}) == len(texts)


def test_monsters_of_every_level_fight_in_different_ways_and_have_loot(kubik):
    beasts = [card["monster"] for card in MONSTERS.values()]
    strikes = [strike for card in MONSTERS.values() for strike in card["attacks"]]
    assert len(beasts) >= 40
    assert {beast["level"] for beast in beasts} == set(range(16))
    assert {"regeneration", "morale", "row"} <= {key for beast in beasts for key in beast}
    assert {"inflicts", "targets", "drains", "revives"} <= {key for each in strikes for key in each}
    assert any(each.get("aim") == "friend" and any(each["damage"]) for each in strikes)
    assert sum("loot" in beast for beast in beasts) >= 40
    loot = {item for beast in beasts for item in beast.get("loot", {}).get("items", ())}
    assert all(RULES.vocabularies["ware"].get(item) for item in loot)
    assert kubik.run("hero list --ready-made").stderr == ""


@pytest.mark.parametrize(
    ("word", "ware"),
    [("long sword", "long-bronze-sword"), ("chain", "chain-mail"), ("кожаный", "leather-armor")],
)
def test_a_loose_word_keeps_its_meaning_beside_newer_wares(kubik, word, ware):
    hero_card()
    kubik(f"hero buy bo {word}")
    assert read("bo.toml")["items"][0]["id"] == ware


def test_an_older_house_entry_replaces_a_later_one_of_ours(kubik):
    hero_card()
    write(
        "house-rules/el5/shop.toml",
        '[elixir]\nname = { en = "healing potion" }\nkind = "food"\nprice = 7\n'
        '[ruby]\nname = { en = "ruby" }\nkind = "melee"\nprice = 9\ndamage = [1, 2]\n'
        "[troll-balm]\nprice = 11\n",
    )
    for word in ("healing potion", "ruby", "troll balm"):
        kubik(f"hero buy bo {word}")
    potion, ruby, balm = kubik.json("hero show bo")["card"]["items"]
    assert (potion["id"], potion["heals"], ruby["kind"]) == ("elixir", [0, 0], "melee")
    assert (balm["heals"], read("bo.toml")["coins"]) == ([60, 90], 5000 - 7 - 9 - 11)
