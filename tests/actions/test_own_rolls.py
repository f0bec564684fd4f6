"""Players' own dice for a potion or a spell outside a battle, and remedies that would be wasted."""

import pytest

from tests.support import RULES, hero_card, monster, read, visible

CASTER = 'spells = ["healing-water", "spark", "wisp"]'
SCHOOLS = "[skills]\nwater-magic = 1\nfire-magic = 1"
HEALS_LOW, HEALS_HIGH = RULES.spells["healing-water"].damage
POTION_LOW, POTION_HIGH = RULES.shop["healing-potion"].heals


def life_of(name):
    return read(f"{name}.toml")["life"]["current"]


@pytest.fixture
def pair(kubik):
    """Забава, who casts and has potions, and Шныра with 10 of 100 life."""
    hero_card("Забава", top=CASTER, more=SCHOOLS)
    hero_card("Шныра")
    kubik("party забава шныра")
    for ware in ("healing potion", "living water", "antidote", "crystal elixir"):
        kubik(f"hero give забава {ware}")
    kubik("hero damage шныра 90")


@pytest.mark.parametrize(
    "line",
    [
        "колдовать забава целебная вода шныра {n}",
        "колдовать забава целебную воду на шныру {n}",
        "колдовать забава целебная вода {n} шныра",
        "cast забава healing water on шныра {n}",
        "hero cast забава healing water {n} --on шныра",
    ],
)
def test_the_only_number_of_healing_is_the_amount(kubik, pair, line):
    told = kubik.play(line.format(n=HEALS_LOW + 1))
    assert life_of("шныра") == 10 + HEALS_LOW + 1
    assert "outside" not in told


@pytest.mark.parametrize(
    "line",
    [
        "применить забава целебное зелье на шныру {n}",
        "применить забава целебное зелье {n} на шныру",
        "use забава potion шныра {n}",
        "hero use забава healing potion шныра {n}",
    ],
)
def test_a_potion_takes_the_amount(kubik, pair, line):
    kubik.play(line.format(n=POTION_LOW + 2))
    assert life_of("шныра") == 10 + POTION_LOW + 2


def test_living_water_raises_with_the_amount_called(kubik, pair):
    kubik("hero damage шныра 10")
    kubik.play("применить забава живую воду на шныру 35")
    assert life_of("шныра") == 35


def test_an_amount_outside_the_range_stands_with_a_warning(kubik, pair):
    assert "outside the range" in kubik.run("hero use забава potion шныра 1").stderr
    line = f"hero cast забава healing water шныра {HEALS_HIGH + 1}"
    assert "outside the range" in kubik.run(line).stderr
    assert life_of("шныра") == 10 + 1 + HEALS_HIGH + 1


@pytest.mark.parametrize(
    ("numbers", "roll", "damage"),
    [("18 13", 18, 13), ("1 13", 1, 0), ("5,6 13", 18, 13), ("1 +17 13", 1, 13), ("18 -17", 18, 0)],
)
def test_a_blow_takes_the_roll_and_the_damage(kubik, pair, numbers, roll, damage):
    monster("ghost", armor=5)
    blow = kubik.json(f"hero cast забава spark ghost {numbers}")
    assert (blow["roll"], blow["damage"]) == (roll, damage)
    assert kubik.json("hero show ghost")["life"]["current"] == 1000 - damage


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cast забава healing water шныра 5 6", "do not fit"),
        ("cast забава healing water шныра -5", "do not fit"),
        ("cast забава spark шныра 19", "from 1 to 18"),
        ("cast забава spark шнрыа 12", "шнрыа: There is no such card"),
        ("cast забава spark 12", "needs a target"),
        ("cast забава wisp 3", "Nothing is rolled"),
        ("use забава potion шныра 5 6", "do not fit"),
        ("use забава potion шныра -5", "do not fit"),
        ("use забава antidote шныра 5", "Nothing is rolled"),
        ("use забава potion шныра забава", "several cards"),
        ("use забава potion", "life is full"),
        ("use забава elixir", "crystals are full"),
        ("use забава antidote шныра", "nothing for it to cure"),
    ],
)
def test_what_does_not_fit_is_refused_and_changes_nothing(kubik, pair, line, cause):
    before = visible()
    assert cause in kubik.play(line, code=1)
    assert visible() == before


def test_a_name_may_end_in_a_number(kubik):
    hero_card(more='[[items]]\nname = "brew 7"\nkind = "gear"\nheals = [3, 3]')
    kubik("hero damage bo 50")
    kubik("hero use bo brew 7")
    assert life_of("bo") == 53


def test_the_game_master_may_waste_a_potion(kubik, pair):
    kubik.play("use забава potion !")
    assert "healing-potion" not in [item["id"] for item in read("забава.toml")["items"]]


def test_a_balm_is_spent_at_full_life_if_it_cures(kubik, pair):
    kubik("hero give забава troll balm")
    kubik("hero condition забава bleeding")
    kubik("hero use забава balm")
    assert not kubik.json("hero show забава")["conditions"]


def test_a_refused_potion_costs_no_turn(kubik, pair):
    monster("slug", time_factor=1)
    assert kubik.json("battle start забава vs slug")["turn"] == "Забава"
    before = visible()
    assert "life is full" in kubik.error("battle do use potion")
    assert visible() == before
