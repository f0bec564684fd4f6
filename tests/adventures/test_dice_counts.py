"""A count may be dice wherever it is a number."""

import pytest

from tests.support import hero_card, monster, read


@pytest.fixture(autouse=True)
def party(kubik):
    hero_card(), kubik("party bo")


def count_foes(battle):
    return len(battle["fighters"]) - 1


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("1d4+1 wolves", 4),
        ("1к4 волка", 3),
        ("wolf*d4", 3),
        ("'1d4*2 wolves'", 6),
        ("1d4*wolf", 3),
        ("rat,wolf*1d4", 4),
        ("1d4-5 wolves", 1),
        ("2 rats 1d4 young dragons", 5),
    ],
)
def test_dice_count_the_monsters_of_a_battle(kubik, words, count):
    battle = kubik.json(f"battle start {words} --manual --dice 3")
    assert count_foes(battle) == count
    assert "rolled" in [event["type"] for event in battle["events"]]
    assert count_foes(kubik.json("battle add 1d6 rats --dice 2")) == count + 2


def test_an_encounter_throws_its_count_by_the_seed(kubik):
    def count(seed):
        return len(kubik.json(f"encounter 1d20 rats --times 1 --seed {seed}")["monsters"])

    counts = [count(seed) for seed in range(4)]
    assert len(set(counts)) > 1 and counts == [count(seed) for seed in range(4)]


def test_a_card_named_like_dice_stays_a_card(kubik):
    monster("d6")
    assert count_foes(kubik.json("battle start d6 rat --manual")) == 2
    hero_card("D4"), kubik.play("rest d4")
    assert kubik.json("day")["day"] == 1


def test_dice_count_nights_experience_and_rounds(kubik):
    assert kubik.json("hero rest party --nights 1d4 --dice 3")["day"] == 4
    assert "2d6*10: " in kubik("advance bo --xp 2d6*10 --dice 1,4")
    assert read("bo.toml")["xp"] == 50
    kubik.play("отдых 2к1", "xp bo 3d1", "condition bo blessed 4d1", "give bo 5d1 torches")
    card = read("bo.toml")
    assert (card["xp"], card["conditions"][0]["rounds"], card["items"][0]["count"]) == (53, 4, 5)
    assert kubik.json("day")["day"] == 6


def test_a_roll_past_the_limit_is_refused(kubik):
    assert "above the limit" in kubik.error("hero rest bo --nights 1d1+5000", code=2)
    assert "32 fighters" in kubik.error("battle start 100d6 rats", code=2)


def test_dice_count_a_quests_experience_and_a_tables_results(kubik):
    kubik.play("quest Rats 3d1*10 xp")
    assert kubik.json("quest")["quests"][0]["xp"] == 30
    assert len(kubik.json("table names --times 1d4 --dice 3")["results"]) == 3
