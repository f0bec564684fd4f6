from pathlib import Path

import pytest

from tests.support import hero_card, read, visible, write

QUIET = "format = 1\n[terrains.forest]\nencounter_percent = {}\n"


@pytest.fixture(autouse=True)
def party(kubik):
    hero_card(), hero_card("Jo"), kubik("party bo jo"), kubik("loot 100 rations")


def set_chance(percent):
    write("house-rules/el5/travel.toml", QUIET.format(percent))


def days_of(result):
    return [event for event in result["events"] if event["type"] == "day_travelled"]


def test_each_day_has_weather_a_meal_a_night_and_wages(kubik):
    set_chance(0), kubik("hire wolf 5"), kubik("loot 100 coins"), kubik("hero damage bo 50")
    rested = kubik.json("hero rest party --nights 3 --dry-run --seed 1")
    result = kubik.json("travel 3 forest --seed 1")
    assert (result["day"], result["left"]) == (rested["day"], 0) == (4, 0)
    assert [(day["day"], day["meals"]) for day in days_of(result)] == [(2, 3), (3, 3), (4, 3)]
    assert all(day["weather"] and not day["encounter"] for day in days_of(result))
    stash = read("campaign.toml")["stash"]
    assert (stash["coins"], stash["items"][0]["count"]) == (85, 91)
    assert read("bo.toml")["life"]["current"] > 50


def test_it_stops_at_an_encounter_and_alone_goes_on_in_the_same_country(kubik):
    set_chance(100), write("a.md", "# Forest\n\n| d2 | Who |\n|-|-|\n| 1-2 | 2 rats |\n")
    first = kubik.json("travel 3 forest")
    assert (first["day"], first["left"]) == (2, 2)
    assert days_of(first)[0]["encounter"]["steps"][0]["verdict"] == "easy"
    kubik("step")
    assert "while a battle is open" in kubik.error("travel")
    kubik("battle auto"), kubik("battle end")
    second = kubik.json("travel")
    assert (second["day"], second["left"], second["terrain"]) == (3, 1, "forest")
    assert kubik.json("travel 0")["day"] == 3
    assert "No journey is under way" in kubik.error("travel")


def test_enter_takes_the_encounter_and_then_goes_on(kubik):
    set_chance(100), write("a.md", "# Forest\n\n| d2 | Who |\n|-|-|\n| 1-2 | `loot 7 coins` |\n")
    kubik.play("путь 2 дня по лесу", "", "", "", "")
    campaign = read("campaign.toml")
    assert (campaign["day"], campaign["stash"]["coins"]) == (3, 14)


def test_one_undo_takes_back_the_whole_leg(kubik):
    set_chance(0)
    before = {path: text for path, text in visible().items() if path.name != "journal.md"}
    kubik("travel 5 forest"), kubik("undo")
    assert before.items() <= visible().items()


@pytest.mark.slow
def test_twenty_days_do_not_repeat_themselves(kubik):
    set_chance(60)
    days = days_of(kubik.json("travel 20 forest --seed 0"))
    while len(days) < 20:
        days += days_of(kubik.json(f"travel --seed {len(days)}"))
    met = [day["encounter"]["rolled"] for day in days if day["encounter"]]
    assert len({day["weather"] for day in days}) == 20
    assert len(set(met)) == len(met) > 5


def test_a_table_of_ones_own_is_a_terrain_and_dice_count_the_days(kubik):
    write("a.md", "# Tundra\n\n| d2 | Who |\n|-|-|\n| 1-2 | Snow |\n")
    result = kubik.json("travel 1d1+49 tundra --seed 1")
    assert days_of(result)[-1]["encounter"]["text"] == "Snow"
    assert result["day"] + result["left"] == 51


def test_the_recap_has_the_days_and_the_journal_the_weather(kubik):
    set_chance(0), write("a.md", "# Weather\n\n| d2 | Sky |\n|-|-|\n| 1-2 | sleet |\n")
    kubik("travel 2 forest")
    assert "days 1–3" in kubik("recap")
    assert "Day 3, forest, sleet." in Path("journal.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-2 forest", "from 1 to 365 days"),
        ("99999999999 forest", "from 1 to 365 days"),
        ("2.5 forest", "not a whole number"),
        ("2 moon", "Choose from: road, plains"),
        ("2 weather", "no terrain"),
    ],
)
def test_a_bad_journey_changes_nothing(kubik, words, cause):
    before = visible()
    assert cause in kubik.error(f"travel {words}", code=2)
    assert visible() == before
