"""Days passing, for heroes with 100 life. Poison takes 4 life a round, or 10 a day."""

import pytest

from tests.support import hero_card, monster, read, visible, write


@pytest.fixture
def party(kubik):
    hero_card("Al")
    hero_card("Bo")
    kubik("party al bo")


def day(kubik):
    return kubik.json("day")["day"]


def life(name):
    return read(f"{name}.toml")["life"].get("current", 100)


def conditions(name):
    return read(f"{name}.toml").get("conditions", [])


def test_a_campaign_begins_on_day_1_and_asking_writes_nothing(kubik):
    assert day(kubik) == 1
    assert visible() == {}


def test_the_day_moves_by_a_step_or_to_a_number_and_undo_takes_that_back(kubik, party):
    assert kubik.json("day +3")["day"] == 4
    assert kubik.json("day 12")["day"] == 12
    assert kubik.json("day +5 --dry-run")["day"] == 17
    kubik("undo")
    assert day(kubik) == 4


@pytest.mark.parametrize("word", ["-1", "0", "+-2", "1.5", "soon", "100001", "+100000", "9" * 40])
def test_a_bad_day_is_refused_and_changes_nothing(kubik, party, word):
    before = visible()
    assert "day" in kubik.error(["day", word], 2)
    assert visible() == before


def test_the_partys_rest_moves_the_day_and_one_heros_does_not(kubik, party):
    kubik("hero rest al --nights 2")
    assert day(kubik) == 1
    assert kubik.json("hero rest party --nights 3")["day"] == 4
    assert kubik.json("hero rest bo al")["day"] == 5


def test_the_dead_do_not_hold_the_day_back(kubik, party):
    kubik("hero damage bo 100")
    assert kubik.json("hero rest al")["day"] == 2


def test_with_no_party_a_rest_makes_no_campaign(kubik):
    hero_card()
    kubik("hero condition bo cursed --days 3")
    kubik("hero rest bo --nights 2")
    assert [path.name for path in visible()] == ["bo.toml"]
    assert conditions("bo") == [{"name": "cursed", "days": 1}]


def test_somebody_elses_campaign_file_stops_the_day_and_not_a_rest(kubik, party):
    path = write("campaign.toml", 'title = "Mine"\n')
    assert "campaign.toml" in kubik.error("day +1")
    kubik("hero damage al 50")
    kubik("hero rest party --rate 50")
    assert life("al") == 75
    assert path.read_text() == 'title = "Mine"\n'


def test_a_poison_of_days_hurts_each_day_until_it_runs_out(kubik, party):
    kubik("hero condition al poisoned --days 3")
    kubik("day +1")
    assert (life("al"), conditions("al")) == (90, [{"name": "poisoned", "days": 2}])
    assert "poisoned 2 days" in kubik("hero show al")
    kubik("day 50000")
    assert (life("al"), conditions("al")) == (70, [])


def test_an_earlier_day_only_corrects_the_count(kubik, party):
    kubik("day 10")
    kubik("hero condition al poisoned --days 3")
    assert kubik.json("day 4")["changes"] == []
    assert day(kubik) == 4


def test_the_rounds_that_are_left_hurt_before_the_night_heals(kubik, party):
    kubik("hero condition al poisoned --rounds 5")
    kubik("hero rest party --rate 50")
    assert (life("al"), conditions("al")) == (100 - 20 + 10, [])


def test_who_dies_of_poison_neither_rests_nor_eats(kubik, party):
    kubik("hero damage al 95")
    kubik("hero condition al poisoned --days 3")
    events = kubik.json("hero rest party --nights 3 --rate 100")["events"]
    assert [each["type"] for each in events if each["card"] == "Al"] == ["condition_worked", "died"]
    assert life("al") == 0


def test_a_condition_with_no_end_is_left_alone(kubik, party):
    kubik("hero condition al poisoned")
    assert kubik.json("day +9")["changes"] == []


def test_a_condition_of_days_outlasts_a_battle_and_takes_no_life_in_it(kubik, party):
    monster("post", damage=0, life=300)
    kubik("hero condition al poisoned --days 2")
    kubik("battle start post")
    kubik("hero condition bo blessed --days 4")
    kubik("hero condition al cursed --rounds 1")
    kubik("battle auto --seed 1")
    kubik("battle end")
    assert (life("al"), conditions("al")) == (100, [{"name": "poisoned", "days": 2}])
    assert conditions("bo") == [{"name": "blessed", "days": 4}]


def test_rounds_and_days_do_not_go_together(kubik, party):
    assert "not both" in kubik.error("hero condition al poisoned --days 2 --rounds 2", 2)


def test_a_players_own_note_under_days_does_not_stop_a_card(kubik):
    hero_card(top='conditions = [{name = "cursed", days = "until the full moon"}]')
    kubik("hero rest bo")
    assert conditions("bo") == [{"name": "cursed", "days": "until the full moon"}]


def test_time_stands_still_for_a_hero_who_is_away(kubik, party):
    kubik("hero condition bo poisoned --days 2")
    kubik("party --remove bo")
    before = read("bo.toml")
    assert kubik.json("hero rest party --nights 5")["day"] == 6
    kubik("party --add bo")
    assert read("bo.toml") == before
    kubik("hero rest bo --nights 5")
    assert (day(kubik), conditions("bo")) == (6, [])


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ("", ["condition al poisoned 3 days", "day +1", "rest", "day 3"]),
        ("--lang ru", ["эффект al отравлен на 3 дня", "день + 1 день", "отдых", "день 3"]),
    ],
)
def test_the_prompt_has_words_for_days(kubik, party, flags, lines):
    kubik.play(*lines, flags=flags)
    assert (day(kubik), conditions("al")) == (3, [{"name": "poisoned", "days": 1}])


@pytest.mark.parametrize("line", ["day 3 days", "день 3 дня", "день +3 дня", "день + 3"])
def test_a_number_of_days_is_a_step_and_never_a_date(kubik, party, line):
    kubik("day 10")
    kubik.play(line)
    assert kubik.json("day")["day"] == 13


def test_going_back_warns_and_offers_the_step(kubik, party):
    kubik("day 10")
    output = kubik.play("day 3")
    assert "It was day 10" in output and "day +3" in output


@pytest.mark.parametrize(
    ("line", "days"),
    [
        ("condition bo poisoned for a day", 1),
        ("эффект bo отравлена на сутки", 1),
        ("эффект bo отравлен на неделю", 7),
    ],
)
def test_a_length_may_be_said_with_no_number(kubik, party, line, days):
    kubik.play(line)
    assert conditions("bo") == [{"name": "poisoned", "days": days}]
