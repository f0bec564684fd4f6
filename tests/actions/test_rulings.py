"""The game master's rulings on a turn: an ambush, a bonus, two faces, and the two stances.

Each command reads the battle from its file, so every test also shows that a ruling is stored.
By table 5 a blow needs 17 − (armour class + attack), which is 3 against the monsters here.
"""

from pathlib import Path

import pytest

from tests.creatures import by_fighter, list_events, write_caster, write_idler, write_monster
from tests.support import hero_card, snapshot, write

SLING = 'name = "sling", kind = "ranged", damage = [1, 1]'
DEFENCE = "house-rules/el5/combat.toml"


@pytest.fixture(autouse=True)
def table(empty_folder, kubik):
    """Bo and Mira act at the same instants, a little less than twice a round. Ants never act."""
    hero_card("Bo")
    hero_card("Mira")
    write_idler("ant")
    write_monster("orc", 100)
    kubik("party bo mira")


def read_journal():
    return Path("journal.md").read_text("utf-8")


def first_blow(result):
    return list_events(result, "struck")[0]


def list_strikers(result):
    return [(blow["round"], blow["fighter"]) for blow in list_events(result, "struck")]


@pytest.mark.parametrize(
    "words", ["2 orc --ambush monsters", "2 orc ambush", "засада 2 orc", "2 orc --ambush враги"]
)
def test_monsters_in_ambush_strike_once_each_before_the_clock_starts(kubik, words):
    battle = kubik.json(f"battle start {words}")
    assert list_events(battle, "ambushed")[0]["by"] == "monsters"
    assert list_strikers(battle) == [(0, "orc 1"), (0, "orc 2")]
    assert (battle["round"], battle["turn"]) == (1, "Bo")


@pytest.mark.parametrize("words", ["orc --ambush party", "orc surprised", "orc врасплох"])
def test_a_surprised_enemy_lets_each_hero_act_once_and_the_usual_order_follows(kubik, words):
    write_monster("orc", 100, time_factor=2000)
    usual = kubik.json("battle start orc")
    kubik("undo")
    battle = kubik.json(f"battle start {words}")
    assert (battle["round"], battle["turn"], list_strikers(battle)) == (0, "Bo", [])
    assert list_strikers(kubik.json("battle do 10 5")) == [(0, "Bo")]
    after = kubik.json("battle do 10 5")
    assert list_strikers(after) == [(0, "Mira"), *list_strikers(usual)]
    assert (after["turn"], after["next"]) == (usual["turn"], usual["next"])


def test_an_ambush_follows_the_monsters_to_either_side_of_vs(kubik):
    assert list_strikers(kubik.json("battle start orc vs bo --ambush monsters")) == [(0, "orc")]


def test_a_battle_can_be_won_in_the_ambush(kubik):
    kubik("battle start orc surprised")
    kubik("battle do 18 100")
    assert kubik.json("battle do pass")["over"]
    assert "The battle ends before its first round. Victory for Bo, Mira." in kubik("battle end")


def test_a_card_called_ambush_is_a_card(kubik):
    write_idler("ambush")
    battle = kubik.json("battle start ambush")
    assert "ambush" in by_fighter(battle, "life")
    assert not list_events(battle, "ambushed")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("orc --ambush elves", "“elves” is no side"),
        ("orc ambush surprised", "Only one side"),
        ("orc surprised --ambush monsters", "Only one side"),
        ("ambush", "exactly two sides"),
    ],
)
def test_a_bad_ambush_begins_no_battle(kubik, words, cause):
    before = snapshot()
    assert cause in kubik.error(f"battle start {words}", 2)
    assert snapshot() == before


def test_a_forecast_counts_the_ambush(kubik):
    """The ogre is slow, dies of any blow, and kills with any hit of its own."""
    write_monster("ogre", 1, 'name = "club", attack = 30, damage = [500, 500]', time_factor=1)
    assert kubik.json("encounter ogre --times 20")["death"] == 0
    assert kubik.json("encounter ogre --ambush monsters --times 20")["death"] == 1
    assert kubik.json("encounter ogre ambush --times 20")["death"] == 1
    assert "monsters that you name" in kubik.error("encounter hard --ambush party", 2)


@pytest.mark.parametrize(
    ("words", "roll", "bonus", "hit"),
    [
        ("1 +2", 1, 2, True),
        ("1 +1", 1, 1, False),
        ("+2 ant 1", 1, 2, True),
        ("1+2", 1, 2, True),
        ("ant 5 -3", 5, -3, False),
        ("5 −2", 5, -2, True),
        ("4 +1 -3", 4, -2, False),
        ("ant -3 --dice 1,5", 5, -3, False),
    ],
)
def test_a_signed_number_is_a_bonus_to_the_roll(kubik, words, roll, bonus, hit):
    kubik("battle start ant")
    blow = first_blow(kubik.json(f"battle do {words}"))
    assert (blow["need"], blow["roll"], blow["bonus"], blow["hit"]) == (3, roll, bonus, hit)


def test_a_bonus_is_never_the_damage(kubik):
    kubik("battle start ant")
    assert 2 <= first_blow(kubik.json("battle do 8 +40"))["damage"] <= 8
    assert "Mira → ant, fists: 8 + 2 = 10, hit, 5" in kubik("battle do 8 +2 5")
    assert "8 + 2 = 10, hit, 5" in read_journal()


def test_a_bonus_helps_a_flight(kubik):
    kubik("battle start ant")
    assert by_fighter(kubik.json("battle do flee 9"), "status")["Bo"] == "standing"
    assert by_fighter(kubik.json("battle do flee 9 +1"), "status")["Mira"] == "fled"


@pytest.mark.parametrize(
    ("faces", "roll"), [("1,1", 1), ("2,6", 6), ("3,1", 7), ("4,6", 12), ("5,3", 15), ("6, 6", 18)]
)
def test_two_faces_are_the_dice_of_the_roll(kubik, faces, roll):
    """The first die gives 0, 6 or 12, and the second is added."""
    kubik("battle start ant")
    blow = first_blow(kubik.json(f"battle do ant {faces}"))
    assert (blow["roll"], blow["dice"]) == (roll, [int(face) for face in faces.split(",")])


@pytest.mark.parametrize("words", ["5,3 7 +1", "7 5,3 +1", "5,3+1 7"])
def test_two_faces_go_with_damage_and_a_bonus(kubik, words):
    kubik("battle start ant")
    blow = first_blow(kubik.json(f"battle do {words}"))
    assert (blow["roll"], blow["bonus"], blow["damage"]) == (15, 1, 7)


def start_by_hand(kubik, *monsters):
    """Begins a battle in which Bo, Mira and then the monsters are asked."""
    kubik(["battle", "start", *monsters, "--manual"])


def test_defence_betters_the_armour_class_until_the_next_turn(kubik):
    write(DEFENCE, "defence = [3, 2, 1]")
    write_monster("orc", 100, 'name = "claw", damage = [1, 1]', SLING, time_factor=950)
    start_by_hand(kubik, "orc")
    assert by_fighter(kubik.json("battle do defend"), "defends")["Bo"]
    needs = kubik.json("battle do pass")["needs"]
    assert needs["claw"]["Bo"] == needs["claw"]["Mira"] + 3
    assert needs["sling"]["Bo"] == needs["sling"]["Mira"] + 2
    assert not first_blow(kubik.json(f"battle do claw bo {needs['claw']['Mira']}"))["hit"]
    assert not by_fighter(kubik.json("battle do 1"), "defends")["Bo"]
    needs = kubik.json("battle do pass")["needs"]
    assert needs["claw"]["Bo"] == needs["claw"]["Mira"]
    assert "Bo defends." in read_journal()


@pytest.fixture
def guarded(kubik):
    """Bo guards Mira, and it is the orc's turn."""
    write_monster("orc", 100, 'name = "claw", damage = [1, 1]', SLING, time_factor=950)
    start_by_hand(kubik, "orc")
    result = kubik.json("battle do guard mira")
    kubik("battle do pass")
    return result


def test_a_guard_takes_the_melee_blows_at_a_friend(kubik, guarded):
    assert by_fighter(guarded, "guards")["Bo"] == list_events(guarded, "guarded")[0]["ward"]
    result = kubik.json("battle do claw mira 18 1")
    assert (first_blow(result)["against"], first_blow(result)["ward"]) == ("Bo", "Mira")
    assert by_fighter(result, "life") == {"Bo": 99, "Mira": 100, "orc": 100}
    assert "orc → Bo (guarding Mira): 18, hit, 1" in read_journal()


def test_a_guard_stops_no_missile(kubik, guarded):
    assert first_blow(kubik.json("battle do sling mira 18 1"))["against"] == "Mira"


@pytest.mark.parametrize(
    "lines",
    [
        ["battle do pass"] * 3,
        ["hero condition bo asleep"],
        ["hero damage bo 100"],
        ["battle surrender bo"],
    ],
)
def test_a_guard_ends_with_the_next_turn_or_the_guards_strength(kubik, guarded, lines):
    for line in lines:
        kubik(line)
    assert first_blow(kubik.json("battle do claw mira 18 1"))["against"] == "Mira"


def test_two_who_guard_each_other_change_places(kubik):
    write_monster("orc", 100, time_factor=950)
    start_by_hand(kubik, "orc")
    kubik("battle do guard mira")
    kubik("battle do guard bo")
    assert first_blow(kubik.json("battle do bo 18"))["against"] == "Mira"


def test_an_enemy_called_guard_is_still_a_target(kubik):
    write_idler("guard")
    kubik("battle start guard")
    said = kubik.play("guard 10 5", "guard bo")
    assert "Bo → guard, fists: 10, hit, 5" in said
    assert "Mira guards Bo." in said


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("5,3 4,4", "do not fit"),
        ("5,3 7 7", "do not fit"),
        ("19 -2", "from 1 to 18"),
        ("0 +5", "from 1 to 18"),
        ("defend 12", "do not fit"),
        ("defend +2", "do not fit"),
        ("defend mira", "It is the turn of Bo"),
        ("defend fists", "one thing"),
        ("guard", "Name one friend"),
        ("guard bo", "Name one friend"),
        ("guard ant", "only a friend"),
        ("guard mira ant", "Name one friend"),
        ("guard mira 5", "do not fit"),
        ("guard zork", "zork"),
    ],
)
def test_a_bad_ruling_costs_no_turn(kubik, words, cause):
    kubik("battle start ant")
    before = snapshot()
    assert cause in kubik.error(f"battle do {words}")
    assert snapshot() == before


def test_the_dead_cannot_be_guarded(kubik):
    kubik("battle start ant")
    kubik("hero damage mira 100")
    assert "Mira is out of the fight." in kubik.error("battle do guard mira")


def test_healing_takes_no_faces_and_no_penalty(kubik):
    write_caster("Bo", "healing-water")
    kubik("hero damage mira 50")
    kubik("battle start ant surprised")
    assert "do not fit" in kubik.error("battle do mira 5,3")
    assert "do not fit" in kubik.error("battle do mira -3")
    assert first_blow(kubik.json("battle do mira +9"))["healed"] == 9


@pytest.mark.parametrize("words", ["defend", "guard mira", "5,3 +1", "flee party"])
def test_a_ruling_is_undone_and_redone(kubik, words):
    kubik("battle start orc surprised")
    before = kubik.json("battle")
    kubik(f"battle do {words}")
    after = kubik.json("battle")
    kubik("undo")
    assert kubik.json("battle") == before != after
    kubik("redo")
    assert kubik.json("battle") == after
