"""A battle that is saved and read again between its turns is the battle played straight through.

`battle auto` plays a whole battle in one command, and never reads its file again. Each `battle do`
is a command of its own, and knows only what `current-battle.toml` and the cards have kept.
"""

import random
import shutil
from pathlib import Path

import pytest

from tests.creatures import CLAW, by_fighter, list_events, write_caster, write_idler, write_monster
from tests.support import hero_card, read, write

TURN_EVENTS = ("struck", "passed", "tried_to_flee")


@pytest.fixture
def generators(monkeypatch):
    """Makes a seed's numbers run on from one command to the next, until this table is cleared."""
    by_seed = {}
    ordinary = random.Random

    class RunningOn(ordinary):
        def __new__(cls, seed=None):
            if seed not in by_seed:
                by_seed[seed] = ordinary(seed)
            return by_seed[seed]

    monkeypatch.setattr(random, "Random", RunningOn)
    return by_seed


def set_up_revenge(kubik):
    """Jo and Al are too weak to hurt, so their turns come between Bo's blow and its revenge."""
    hero_card("Bo", strength=18), hero_card("Jo", strength=1, speed=9)
    hero_card("Al", strength=1, speed=4)
    club = 'name = "club", damage = [3, 12], attack = 8'
    write_monster("brute", 70, club, traits='tactics = "revenge"\nregeneration = 5')
    return "bo jo al vs brute"


def set_up_raising(kubik):
    """A priest in the back row raises a guard, who is worth experience only once."""
    hero_card("Bo", strength=18), hero_card("Jo", strength=17)
    write_monster("guard", 20, 'name = "pike", damage = [4, 9]')
    write_monster(
        "priest",
        30,
        'name = "dart", kind = "ranged", damage = [1, 6]',
        'name = "raise", kind = "magic", aim = "friend", revives = true, damage = [9, 16], '
        "crystals = 10",
        time_factor=950,
        traits='row = "back"',
    )
    write_monster("wall", 45, 'name = "shove", damage = [1, 4]', time_factor=200)
    return "bo jo vs guard priest wall"


def set_up_one_instant(kubik):
    """All strike at the same instants, so the file is saved with hits that have yet to land."""
    hero_card("Bo", strength=18, speed=8)
    sting = (
        'name = "sting", damage = [2, 7], attack = 9, crystals = 20, targets = 2, '
        'inflicts = "poisoned", rounds = 2'
    )
    salve = 'name = "salve", aim = "friend", damage = [0, 0], cures = ["poisoned"], crystals = 20'
    bite = 'name = "bite", damage = [6, 12], attack = 9, drains = 50'
    write_monster("wasp", 50, sting, CLAW, time_factor=750, traits='tactics = "toughest"')
    write_monster("nurse", 45, CLAW, salve, time_factor=750)
    write_monster("bat", 30, bite, time_factor=750)
    return "nurse bo vs wasp bat"


def set_up_stuns(kubik):
    """Two stuns meet one who has already struck at that instant, and a hero ends the instant."""
    hero_card("Bo", speed=6)
    rap = 'name = "rap", damage = [5, 10], attack = 9, stuns = true, crystals = 20'
    poke = 'name = "poke", damage = [3, 8]'
    write_monster("ox", 50, 'name = "horn", damage = [10, 20]', time_factor=550)
    write_monster("monk", 40, rap, poke, time_factor=550)
    return "ox vs 2 monk bo"


def set_up_morale(kubik):
    """Spells of several targets from a wounded caster in the back row, at cowards who flee."""
    write_caster("Bo", "fan-of-flames", "scorch", "leech"), hero_card("Jo", strength=16)
    kubik("party bo jo --back bo"), kubik("hero damage bo 55")
    knife = 'name = "knife", damage = [3, 9]'
    write_monster("rogue", 45, knife, traits='morale = 30\ntactics = "random"')
    write_monster("slinger", 40, 'name = "stone", kind = "ranged", damage = [5, 14]')
    return "party vs 3 rogue slinger"


def set_up_healing(kubik):
    """One hero heals and raises another, and is put to sleep."""
    write_caster("Bo", "healing-touch", "recall"), hero_card("Jo", strength=18)
    kubik("hero damage jo 80"), kubik("hero condition bo blessed --rounds 2")
    song = (
        'name = "song", kind = "magic", damage = [2, 5], attack = 9, '
        'inflicts = "asleep", rounds = 2'
    )
    write_monster("yeti", 30, 'name = "paw", damage = [36, 44], attack = 9', time_factor=600)
    write_monster("siren", 60, song, time_factor=330, traits='tactics = "toughest"')
    return "bo jo vs yeti siren"


def set_up_ready_made(kubik):
    """Heroes with whole cards, against monsters that come with kubik."""
    kubik("party elwin tarn --back elwin")
    return "party vs viper shaman"


def play_straight(kubik, sides):
    """The battle's events, and its fighters at the end."""
    opening = kubik.json(f"battle start {sides} --manual --seed 1")
    end = kubik.json("battle auto --seed 1")
    assert end["over"]
    return opening["events"] + end["events"], end["fighters"]


def words_of_turn(event, battle):
    """What to type for the turn that this event tells of. kubik still throws its dice."""
    assert event["type"] in TURN_EVENTS
    if event["type"] == "passed":
        return "pass"
    if event["type"] == "tried_to_flee":
        return "flee"
    tags = by_fighter(battle, "tag")
    return f"{event['with']} {tags[event['against']]}"


def play_turn_by_turn(kubik, start, expected):
    """Types each turn that is asked for, as it was in the `expected` events."""
    battle = kubik.json(f"battle start {start} --seed 1")
    events = battle["events"]
    while not battle["over"]:
        assert events == expected[: len(events)]
        words = words_of_turn(expected[len(events)], battle)
        battle = kubik.json(f"battle do {words} --seed 1")
        events += battle["events"]
    return events, battle["fighters"]


def end_battle(kubik):
    """The folder's files after the battle, but for the journal, which is cut up by command."""
    kubik("battle end --seed 1")
    return {path.name: read(path) for path in Path().glob("*.toml")}


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--manual", ""], ids=["all are asked", "monsters choose"])
@pytest.mark.parametrize(
    ("set_up", "shown"),
    [
        (set_up_revenge, {"ticked"}),
        (set_up_raising, {"raise"}),
        (set_up_one_instant, {"salve", "drained", "ticked"}),
        (set_up_stuns, {"rap"}),
        (set_up_morale, {"fan-of-flames", "tried_to_flee"}),
        (set_up_healing, {"healing-touch", "recall", "passed"}),
        (set_up_ready_made, {"lightning"}),
    ],
)
def test_a_battle_saved_between_turns_is_the_one_played_straight_through(
    kubik, generators, tmp_path_factory, monkeypatch, set_up, shown, flag
):
    sides = set_up(kubik)
    second_folder = tmp_path_factory.mktemp("second")
    shutil.copytree(".", second_folder, dirs_exist_ok=True)
    events, fighters = play_straight(kubik, sides)
    files = end_battle(kubik)
    # Without these kinds of event and strike, the battle would not test what it was set up for.
    assert shown <= {event["type"] for event in events} | {event.get("with") for event in events}

    monkeypatch.chdir(second_folder)
    generators.clear()
    assert play_turn_by_turn(kubik, f"{sides} {flag}", events) == (events, fighters)
    assert end_battle(kubik) == files


# What follows is kept for the people at the table, so a battle that plays itself cannot show it.


def test_the_last_target_is_kept(kubik):
    hero_card(), write_idler("ant", life=10), write_idler("bee")
    kubik("battle start bo vs ant bee"), kubik("battle do bee 18 2")
    (blow,) = list_events(kubik.json("battle do 18 2"), "struck")
    assert blow["against"] == "bee"


def test_a_bow_that_is_edited_into_a_sling_is_still_the_readied_strike(kubik):
    card = hero_card(
        top='items = [{ name = "short bow", equipped = true }]', more="[skills]\nbow = 1\nsling = 1"
    )
    write_idler("ant"), kubik("battle start bo vs ant"), kubik("battle do short bow 18 12")
    write(card, card.read_text("utf-8").replace("short bow", "sling"))
    (blow,) = list_events(kubik.json("battle do 18 7"), "struck")
    assert blow["with"] == "sling"


def test_the_row_of_one_who_has_left_the_party_is_kept(kubik):
    hero_card(), hero_card("Jo"), write_idler("ant")
    kubik("party bo jo --back bo"), kubik("battle start ant"), kubik("party jo")
    assert by_fighter(kubik.json("battle"), "row")["Bo"] == "back"


def test_a_newcomer_is_numbered_after_those_of_its_kind(kubik):
    hero_card(), write_idler("ant"), kubik("battle start bo vs 2 ant")
    assert by_fighter(kubik.json("battle add ant"), "tag")["ant 3"] == "a3"


def test_a_condition_set_between_two_turns_of_an_instant_ends_between_the_same_two(kubik):
    write_monster("ant", 50), write_monster("bee", 50)
    kubik("battle start ant vs bee --manual"), kubik("battle do pass --by ant")
    kubik("hero condition ant blessed --rounds 1")
    assert list_events(kubik.json("battle do pass --by bee"), "expired") == []
    assert len(list_events(kubik.json("battle do pass --by ant"), "expired")) == 1
