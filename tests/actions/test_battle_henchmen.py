"""A henchman fights beside the party, and takes no share. An ant is worth 60 experience."""

import pytest

from tests.creatures import by_fighter, list_events, write_idler, write_monster
from tests.support import hero_card, read


@pytest.fixture(params=["monster", "hero"])
def henchman(request, empty_folder, kubik):
    """Bo is the party, and Max is yet to be hired. Either kind of Max is faster than Bo."""
    hero_card("Bo")
    write_idler("ant", traits='loot = { coins = "10", items = ["pelt"] }')
    if request.param == "hero":
        hero_card("Max", speed=14)
    else:
        write_monster("max", 100, 'name = "claw", damage = [5, 5]', time_factor=1400)
    kubik("party bo")
    return "Max" if request.param == "hero" else "max"


def test_kubik_plays_a_henchman_on_the_partys_side(kubik, henchman):
    kubik("hire max 1")
    battle = kubik.json("battle start ant")
    assert by_fighter(battle, "side") == {"Bo": 1, henchman: 1, "ant": 2}
    assert [blow["fighter"] for blow in list_events(battle, "struck")] == [henchman]
    assert battle["turn"] == "Bo"
    assert f"next: {henchman}, a" in kubik("battle")


@pytest.mark.parametrize(("hire", "start"), [("--manual", ""), ("", "--manual")])
def test_a_henchman_is_asked_if_either_is_manual(kubik, henchman, hire, start):
    kubik(f"hire max 1 {hire}")
    assert kubik.json(f"battle start ant {start}")["turn"] == henchman


def test_a_henchman_keeps_wounds_and_takes_no_experience_or_loot(kubik, henchman):
    kubik("hire max 1")
    kubik("battle start ant")
    kubik("hero damage max 7")
    before = read("max.toml")
    kubik("battle auto")
    kubik("battle end")
    assert read("max.toml") == before
    assert before["life"]["current"] == 93
    assert (read("bo.toml")["xp"], read("bo.toml")["coins"]) == (60, 5010)


def test_a_henchman_joins_late_flees_and_is_mourned_with_the_party(kubik, henchman):
    kubik("hire max 1")
    kubik("battle start bo vs ant")
    assert by_fighter(kubik.json("battle add max"), "side")[henchman] == 1
    tries = list_events(kubik.json("battle do flee party 1 1"), "tried_to_flee")
    assert [each["fighter"] for each in tries] == ["Bo", henchman]
    kubik("hero damage max 100")
    assert f"Our dead: {henchman}." in " ".join(kubik("battle end").split())


@pytest.mark.parametrize("sides", ["party vs ant", "party ant"])
def test_a_duel_and_its_record_give_a_henchman_no_share(kubik, henchman, sides):
    kubik("hire max 1")
    duel = kubik.json(f"duel {sides} --seed 1 --record fight")
    assert by_fighter(duel, "side") == {"Bo": 1, henchman: 1, "ant": 2}
    assert by_fighter(duel, "xp") == {"Bo": 60, henchman: 0, "ant": 0}
    kubik("dismiss max")
    assert kubik.json("duel --script fight")["fighters"] == duel["fighters"]


def test_a_forecast_does_not_count_a_henchmans_death_or_turns_as_a_heros(kubik, henchman):
    """The ogre kills Max, who stands alone in front, and falls to Bo's first blow after that."""
    write_monster("ogre", 1, 'name = "club", attack = 30, damage = [500, 500]', time_factor=1500)
    kubik("hire max 1")
    kubik("hero set bo life.maximum=100000 life=100000")
    forecast = kubik.json("encounter ogre --times 20")
    assert {each["name"]: each["death"] for each in forecast["party"]} == {"Bo": 0, henchman: 1}
    assert (forecast["death"], forecast["verdict"]) == (0, "easy")
