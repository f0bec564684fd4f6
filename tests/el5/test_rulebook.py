"""The rulebook's worked examples and tables."""

from fractions import Fraction

import pytest

from kubik.el5.character import pools
from kubik.el5.progression import levels
from kubik.el5.rulebook import value_on_scale
from tests.support import RULES, hero_card, write

TABLE_2 = [-4, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4]
TABLE_3 = [-20, -15, -15, -10, -10, -5, -5, -5, 0, 0, 0, 5, 5, 5, 5, 10, 10, 15, 15, 20, 20]
TABLE_4 = [
    -200,
    -150,
    -150,
    -100,
    -100,
    -50,
    -50,
    -50,
    0,
    0,
    0,
    50,
    50,
    50,
    50,
    100,
    100,
    150,
    200,
    200,
    200,
]
PRINTED = {
    "mage": (
        [
            500,
            1125,
            1900,
            2775,
            3875,
            5240,
            6950,
            9100,
            11775,
            15150,
            19375,
            24660,
            31270,
            37880,
            46150,
        ],
        [4, 14],
    ),
    "warrior": (
        [
            300,
            690,
            1200,
            1860,
            2720,
            3840,
            5300,
            7200,
            9670,
            12880,
            17050,
            22470,
            29520,
            38690,
            50600,
        ],
        [],
    ),
    "demon": (
        [
            300,
            720,
            1730,
            3140,
            5115,
            7880,
            11750,
            17170,
            24755,
            35735,
            51080,
            72560,
            102630,
            144730,
            227250,
        ],
        [3, 10, 15],
    ),
}


@pytest.mark.parametrize(
    ("scale", "printed"), [("rolls", TABLE_2), ("points", TABLE_3), ("coins", TABLE_4)]
)
def test_tables_2_to_4(scale, printed):
    assert [value_on_scale(getattr(RULES.stats, scale), value) for value in range(1, 22)] == printed


def test_table_5(kubik):
    needs = [kubik.json(f"attack --ac {ac}")["need"] for ac in range(12, -3, -1)]
    assert needs == [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 18]
    assert [kubik.json(f"attack --ac {ac}")["need"] for ac in (13, 16, 30)] == [4, 1, 1]


def test_attack_4_against_class_minus_1_needs_14(kubik):
    blow = kubik.json("attack --ac -1 --attack 4 --dice 5,2")
    assert (blow["need"], blow["chance"], blow["roll"], blow["hit"]) == (14, "5/18", 14, True)
    assert not kubik.json("attack --ac -1 --attack 4 --dice 5,1")["hit"]


def test_a_house_rule_makes_very_low_classes_unhittable(kubik):
    assert kubik.json("attack --ac -9 --dice 6,6")["hit"]
    write("house-rules/el5/combat.toml", "[to_hit]\nunhittable = true")
    blow = kubik.json("attack --ac -9 --dice 6,6")
    assert (blow["hit"], blow["chance"]) == (False, "0")


def test_table_6_from_flags_and_from_a_card(kubik):
    hero_card(dexterity=15, speed=11, logic=8)
    kubik("hero buy bo leather armour helmet --equip")
    for source in ("bo", "--dexterity 15 --speed 11 --logic 8 --armor 4,4,4 --armor шлем"):
        classes = kubik.json(f"ac {source}")
        assert (classes["melee"], classes["ranged"], classes["magic"]) == (4, 5, 7)
        assert "dexterity 15" in kubik(f"ac {source}")


def test_table_7_from_flags_and_from_a_card(kubik):
    hero_card(speed=17, more="[skills]\nsword = 1\nbow = 1")
    kubik("hero buy bo кольчуга плащ 'длинный бронзовый меч' 'охотничий лук' --equip")
    for line in ("time-factor bo", "tf --speed 17 --armor 600 --armor 80 --melee 550 --ranged 800"):
        factors = kubik.json(line)
        assert (factors["melee"], factors["ranged"]) == (470, 220)
    assert kubik.json("tf --speed 17 --melee 550 --melee 150")["melee"] == 1000


def test_table_8():
    assert [pools.value_for_face(RULES.races["elf"].life, face) for face in range(1, 7)] == [
        50,
        60,
        70,
        80,
        90,
        100,
    ]


def faces(*values, money="4,3,3,1", last="1,1,1"):
    """Returns dice for `hero new` that roll these characteristics, each 3 to 18, and then 10s."""
    stats = list(values) + [10] * (12 - len(values))
    throws = [f"{(stat + 2) // 3},{(stat + 1) // 3},{stat // 3},1" for stat in stats]
    return ",".join((*throws, money, last))


def test_dexterity_16_intellect_8_luck_10(kubik):
    rolled = faces(10, 16, 10, 10, 10, 10, 10, 10, 10, 8, last="1,1,6")
    kubik(f"hero new Bo --race human --role warrior --no-kit --dice {rolled}")
    hero = kubik.json("hero show bo")
    assert hero["armor_class"] == {"melee": 8, "ranged": 10, "magic": 10}
    assert hero["crystals"]["maximum"] == hero["card"]["crystals"]["base"] - 5
    assert hero["card"]["coins"] == 1000


def test_four_sixes_count_19_for_money_too(kubik):
    rolled = faces(*[10] * 11, 18, money="6,6,6,6")
    assert (
        kubik.json(f"hero new Bo --role warrior --no-kit --dice {rolled}")["card"]["coins"]
        == 1900 + 150
    )


def test_stats_come_in_the_rulebooks_order_and_never_below_1(kubik):
    stats = kubik.json("stats --race orc --dice " + ",".join(["6,3,2,5", *["1,1,1,1"] * 11]))[
        "stats"
    ]
    order = "strength dexterity accuracy endurance speed constitution "
    order += "mind wisdom logic intellect charisma luck"
    assert list(stats) == order.split()
    assert (stats["strength"], stats["charisma"]) == (15, 1)


@pytest.mark.parametrize("role", PRINTED)
def test_tables_9_to_11_and_their_slips(kubik, role):
    ladder = kubik.json(f"levels {role}")
    assert (ladder["thresholds"], ladder["slips"]) == PRINTED[role]
    assert kubik(f"levels {role}").count("  slip") == len(PRINTED[role][1])


def test_the_formula(kubik):
    assert kubik.json("levels 200x1.5 --up-to 2")["thresholds"] == [200, 500]
    assert kubik.json("levels 300х1,4 --formula")["thresholds"][-1] == 115926
    # 2 + 2.5 is exactly half, and goes up.
    assert kubik.json("levels 2x1.25 --up-to 2")["thresholds"] == [2, 5]
    assert levels.parse_curve("300x1.3").factor == Fraction(13, 10)


def test_past_level_15_the_last_printed_step_grows(kubik):
    assert kubik.json("levels warrior --up-to 16")["thresholds"][-1] == 50600 + round(11910 * 1.3)


@pytest.mark.parametrize(("xp", "level", "missing"), [(0, 0, 300), (689, 1, 1), (690, 2, 510)])
def test_the_level_for_experience(kubik, xp, level, missing):
    ladder = kubik.json(f"levels воин --xp {xp}")
    assert (ladder["level"], ladder["missing"]) == (level, missing)


@pytest.mark.parametrize(
    "amount", ["520", "'4 ecu 12 ranger'", "5 экю и 2 рейнджера", "26 золотых"]
)
def test_520_coins(kubik, amount):
    assert kubik.json(f"money {amount}") == {"coins": 520, "change": {"ecu": 5, "ranger": 2}}


def test_every_coin(kubik):
    assert kubik.json("money 11111")["change"] == dict.fromkeys(
        ("talent", "ducat", "ecu", "ranger", "coin"), 1
    )
    assert "“ranger”" in kubik.error("money 4 rangr", 2)
    assert "not a sum" in kubik.error("money 1.5", 2)
