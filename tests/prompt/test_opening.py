"""What `kubik play` opens with, and what Tab offers for the journal's words."""

import pytest

from tests.support import Screen, hero_card, write

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    hero_card("Ann")
    kubik("party ann")


def read_opening(language="en"):
    screen = Screen(f"--lang {language} play")
    lines = screen.answer(">", "quit").splitlines()[:-1]
    assert screen.finish()[1] == 0
    return lines


def test_it_opens_with_the_day_the_place_the_open_quests_and_the_gist(kubik):
    quests = '[{name = "Bell", coins = 1000}, {name = "Rats", status = "done"}]'
    write("campaign.toml", f'day = 12\nplace = "The crypt"\nquests = {quests}')
    kubik.play("damage ann 1000", "heal ann !", "note Prokhor lies")
    assert read_opening()[:2] == [
        "Day 12 · The crypt · quest: Bell, 10 ecus",
        "Last time: Ann dies and comes back to life. Note: Prokhor lies",
    ]
    assert "Day 12" not in kubik.play("quit")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_it_keeps_to_five_lines(kubik, language):
    quests = [f"The long errand {number}" for number in range(30)]
    write("campaign.toml", f'place = "{"far " * 40}"\nquests = {quests}')
    kubik.play("xp 5000", "loot 7 coins", "damage ann 1000", f"note {'and so on ' * 90}")
    lines = read_opening(language)
    assert len(lines) == 5
    assert "errand 0" in " ".join(lines)
    assert "and so on" in lines[3]


def test_a_damaged_campaign_does_not_stop_it(kubik):
    kubik("note Prokhor lies")
    write("campaign.toml", "day = [")
    opening = "\n".join(read_opening())
    assert "campaign.toml" in opening
    assert "Last time: Prokhor lies" in opening


def test_tab_offers_earlier_places_and_things_to_find(kubik):
    kubik.play("place Millbrook", "place The crypt", "loot sceptre")
    screen = Screen("play")
    screen.complete("place Mil", "Millbrook")
    screen.answer(">", "")
    screen.complete("find sce", "sceptre")
    screen.answer(">", "")
    assert "The stash: sceptre" in screen.answer(">", "quit")
    screen.finish()
