"""Things, skills and pools on a card in play."""

import pytest

from tests.support import hero_card, read, snapshot


def show_hero(kubik):
    return kubik.json("hero show bo")


def blow(kubik, at=0):
    strike = show_hero(kubik)["strikes"][at]
    return strike["attack"], strike["damage"], strike["time_factor"]


def test_taking_off_a_helmet_changes_class_and_time_factor_at_once(kubik):
    hero_card()
    kubik("hero buy bo helmet --equip")
    changes = {
        c["field"]: (c["from"], c["to"]) for c in kubik.json("hero unequip bo шлем")["changes"]
    }
    assert changes["armor_class"][1] == {"melee": 10, "ranged": 10, "magic": 10}
    assert changes["time_factor.melee"] == (900, 950)


def test_buying_is_all_or_nothing(kubik):
    hero_card(top="coins = 100")
    before = snapshot()
    assert "40 short" in kubik.error("hero buy bo helmet dagger")
    kubik("hero buy bo helmet --dry-run")
    assert snapshot() == before


def test_stacks_selling_and_dropping(kubik):
    hero_card(more="[skills]\ntrade = 5")
    kubik("hero buy bo rope --count 3")
    kubik("hero buy bo верёвка")
    kubik("hero sell bo rope --count 2")
    kubik("hero drop bo rope")
    kubik("hero drop bo --coins 1 ecu")
    card = show_hero(kubik)["card"]
    assert (card["coins"], [item["count"] for item in card["items"]]) == (5000 - 60 + 21 - 100, [1])
    assert "only 1" in kubik.error("hero sell bo rope --count 2")


def test_loot_carries_its_own_numbers_and_modifies_characteristics(kubik):
    hero_card(more="[skills]\nsword = 2", accuracy=16)
    kubik("hero give bo Sting --damage 12-22 --attack 3 --skill sword --time-factor 200 --equip")
    kubik("hero give bo Belt --bonus сила=6 --bonus constitution=2 --equip")
    hero = show_hero(kubik)
    assert (hero["card"]["stats"]["strength"], hero["stats"]["strength"]) == (10, 16)
    assert (blow(kubik), hero["life"]["maximum"]) == ((3 + 2 + 2, [22, 32], 800), 105)
    kubik("hero heal bo")
    kubik("hero unequip bo belt")
    assert show_hero(kubik)["life"] == {"current": 100, "maximum": 100}
    assert "--damage" in kubik.error("hero give bo Stick --damage 9-3", 2)


@pytest.mark.parametrize(
    ("status", "attack", "damage", "time", "armor"),
    [
        ("normal", 8, 0, 0, 0),
        ("advanced", 8, 8, 0, 0),
        ("expert", 8, 8, 80, 0),
        ("master", 16, 16, 160, 4),
        ("grandmaster", 24, 24, 240, 6),
    ],
)
def test_the_swords_five_statuses(kubik, status, attack, damage, time, armor):
    hero_card(more=f'[skills]\nsword = {{ units = 8, status = "{status}" }}')
    kubik("hero buy bo short sword --equip")
    assert blow(kubik) == (attack, [9 + damage, 17 + damage], 700 + time)
    assert show_hero(kubik)["armor_class"] == {"melee": 10 - armor, "ranged": 10, "magic": 10}


def test_weapons_need_skill_and_status(kubik):
    hero_card(more="[skills]\nsword = 6", strength=14, speed=18)
    kubik("hero buy bo dagger 'two-handed sword' 'short sword' 'long bronze sword'")
    assert "needs the skill" in kubik.error("hero equip bo dagger")
    assert "both hands" in kubik.error("hero equip bo two-handed")
    kubik("hero learn bo sword --status advanced")
    kubik("hero equip bo two-handed")
    kubik("hero equip bo short sword")
    assert "Two weapons" in kubik.error("hero equip bo bronze --second")
    kubik("hero learn bo sword --status expert")
    kubik("hero equip bo bronze --second")
    assert blow(kubik)[2] == 1800 - (300 - 60) - (550 - 60)


def test_loot_finds_its_kind_and_its_slot(kubik):
    hero_card(more="[skills]\nbow = 1")
    kubik("hero buy bo helmet --equip")
    kubik("hero give bo Hat --armor 2,2,2 --slot голова --equip")
    kubik("hero give bo Yew --damage 20-30 --skill лук --equip")
    hero = show_hero(kubik)
    assert (hero["armor_class"]["melee"], hero["strikes"][1]["reach"]) == (8, "ranged")
    assert "--price" in kubik.error("hero sell bo hat")


def test_things_and_money_pass_between_heroes(kubik):
    hero_card(), hero_card("Jo")
    kubik("hero give bo 2 дуката")
    kubik("hero buy bo bread, long sword --count 3")
    kubik("hero give jo bread --from bo --count 2")
    kubik("hero give jo --coins 100 --from bo")
    bo, jo = (kubik.json(f"hero show {name}")["card"] for name in ("bo", "jo"))
    assert [item["count"] for item in (*bo["items"], *jo["items"])] == [1, 3, 2]
    assert (bo["coins"], jo["coins"]) == (7000 - 6 - 750 - 100, 5100)


def test_the_shop_is_searched_by_kind_and_lists_spells(kubik):
    def search_shop(word):
        return {item["id"] for item in kubik.json(f"shop {word}")["items"]}

    assert search_shop("доспехи") == search_shop("armor") >= {"helmet", "chain-mail"}
    assert search_shop("луки") >= {"short-bow", "hunting-bow"} and "crossbow" not in search_shop(
        "луки"
    )
    assert "fireball" in search_shop("spells")


def test_armour_is_taken_off_before_the_weapon(kubik):
    take_off = kubik.json("tf --speed 12 --armor 600 --melee 750 --ranged 1300")["take_off"]
    assert (take_off["melee"], take_off["ranged"]) == (
        ["armour 600"],
        ["weapon 1300"],
    )


def test_too_much_weight_says_what_to_take_off(kubik):
    hero_card(speed=6)
    assert "Take off: chain mail" in kubik("hero buy bo chain mail --equip")
    assert "Take off: chain mail" in kubik("tf bo")
    assert "time factor" in kubik.error("attack bo rat")


def test_the_teacher_of_the_rulebook_asks_sword_6_and_strength_14(kubik):
    hero_card(more="[skills]\nsword = 5", strength=13)
    message = kubik.error("hero learn bo sword --status expert")
    assert "sword 6" in message and "strength 14" in message


def test_secondary_and_tertiary_skills_and_knowledge_are_capped(kubik):
    hero_card(role="druid")
    assert "fire magic" in kubik.error("hero learn bo demonology")
    kubik("hero learn bo 'магия огня' --units 2")
    kubik("hero learn bo demonology")
    assert "demonology, which is 1" in kubik.error("hero learn bo transmutation --units 2")
    assert "cannot pass" in kubik.error("hero learn bo demonology --knowledge 2")
    assert read("bo.toml")["coins"] == 5000 - 100 - 200 - 100


@pytest.mark.parametrize(
    ("role", "knowledge"), [("mage", 1), ("wizard", 1), ("sorcerer", 1), ("druid", 0)]
)
def test_three_roles_gain_knowledge_with_elemental_units(kubik, role, knowledge):
    hero_card(role=role)
    kubik("hero learn bo air")
    card = show_hero(kubik)["card"]
    assert (card["skills"]["air-magic"]["knowledge"], len(card["spells"])) == (
        knowledge,
        2 * knowledge,
    )


@pytest.mark.parametrize(
    ("role", "skill", "status"), [("sorcerer", "sword", "expert"), ("wizard", "hammer", "master")]
)
def test_roles_cap_statuses(kubik, role, skill, status):
    hero_card(role=role, more=f"[skills]\n{skill} = 20", strength=18)
    assert "stops at" in kubik.error(f"hero learn bo {skill} --status {status} --cost 0")


def test_a_grandmaster_of_the_elements_needs_a_title(kubik):
    hero_card(role="necromancer", more="[skills]\nfire-magic = 15")
    assert "lich" in kubik.error("hero learn bo fire --status grandmaster --cost 0")
    kubik("hero set bo titles=лич")
    kubik("hero learn bo fire --status grandmaster --cost 0")


def test_damage_flags_and_death(kubik):
    hero_card()
    assert "10%" not in kubik("hero damage bo 90")
    assert "under 10%" in kubik("hero damage bo 1")
    assert "panic" in kubik("hero damage bo 2d6+60 --pool ох")
    assert "life 9 → 0" in kubik("hero damage bo 500")
    for line in (
        "hero heal bo 5",
        "hero rest bo",
        "advance bo --xp 1",
        "duel bo rat",
        "attack bo rat",
    ):
        assert "dead" in kubik.error(line)
    assert "life 0 → 5" in kubik("hero heal bo 5 --force")
    kubik.error("hero damage bo -5", 2)


@pytest.mark.parametrize(("face", "expected"), [(1, [55, 10, 20]), (6, [60, 20, 30])])
def test_a_night_restores_its_share_of_what_is_lost(kubik, face, expected):
    hero_card()
    kubik("hero set bo life=50 crystals=0 character=0")
    kubik(f"hero rest bo --dice {face},{face},{face}")
    assert [
        show_hero(kubik)[pool]["current"] for pool in ("life", "crystals", "character")
    ] == expected


def test_set(kubik):
    hero_card(more="[skills]\nbodybuilding = 2")
    kubik("hero set bo сложение=+6 coins=-1000 effects.speed=4 xp=300")
    hero = show_hero(kubik)
    assert (hero["life"]["maximum"], hero["stats"]["speed"]) == (100 + 10 + 6, 14)
    assert (hero["card"]["coins"], hero["card"]["level"]) == (4000, 1)
    assert "strength" in kubik.error("hero set bo strength=0", 2)
    assert "cannot learn" in kubik.error("hero set bo fire=1")


def test_the_wrong_kind_of_card_is_refused(kubik):
    assert "hero copy goblin" in kubik.error("hero damage goblin 1")
    kubik("hero copy гоблин Snaga")
    assert "life 32 → 25" in kubik("hero damage snaga 7")
    assert "monster" in kubik.error("hero buy snaga rope")
    assert "Lost Worlds" in kubik.error("ac samurai")
