from pathlib import Path

import pytest

from tests.support import Screen, hero_card, read, visible, write


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "prompt", "adventure", "step", "party"),
    [
        (
            "en",
            "kubik>",
            "adventure The Tongue of the Bell ready-made",
            "step 1 · battle 2 drowned",
            "ragna elwin pip tarn",
        ),
        (
            "ru",
            "кубик>",
            "приключение Язык колокола готовые",
            "шаг 1 · бой 2 утопленника",
            "рагна эльвин пип тарн",
        ),
    ],
)
def test_three_presses_of_enter_lead_to_the_first_blow(language, prompt, adventure, step, party):
    screen = Screen(f"--lang {language} play --seed 1")
    assert screen.visible().endswith(f"{prompt}\nEnter: {adventure}")
    assert visible() == {}
    screen.answer(prompt, "")
    assert screen.visible().endswith(f"Enter: {step}")
    screen.answer(prompt, "")
    assert "1 14" in screen.visible()
    hero = party.split()[2].capitalize()
    screen.answer(f"{hero}>", "")
    assert f"{hero} → " in screen.visible() and "Enter:" not in screen.visible()
    assert read("party.toml")["members"] == [f"{name}.toml" for name in party.split()]


@pytest.mark.slow
def test_any_line_may_take_the_place_of_the_offer_until_a_campaign_has_begun():
    screen = Screen("play")
    screen.answer("kubik>", "1d1"), screen.answer("kubik>", "copy ragna Bo")
    assert "Enter:" not in screen.visible()
    screen.answer("kubik>", "party bo pip")
    assert screen.visible().endswith("Enter: adventure The Tongue of the Bell")
    screen.answer("kubik>", "place Home")
    assert "Enter:" not in screen.visible()


def test_nothing_is_offered_where_there_are_cards_or_to_a_pipe(kubik):
    assert kubik.play("", "") == "" and visible() == {}
    hero_card()
    screen = Screen("play")
    screen.answer("kubik>", ""), screen.answer("kubik>", "party bo"), screen.answer("kubik>", "")
    assert "Enter" not in screen.visible()
    assert sorted(map(str, visible())) == ["bo.toml", "journal.md", "party.toml"]


def test_a_ready_made_hero_joins_as_a_copy_and_earns_experience(kubik):
    party = kubik.json("--lang ru party ragna эльвин wolf --back elwin")["party"]
    assert [(each["path"], each["row"]) for each in party] == [
        ("рагна.toml", "front"),
        ("эльвин.toml", "back"),
        (None, "front"),
    ]
    kubik("party --remove wolf"), kubik.play("battle rat", "auto", "end")
    assert read("рагна.toml")["xp"] + read("эльвин.toml")["xp"] > 0


def test_a_card_that_is_there_is_never_replaced_by_a_copy(kubik):
    kubik("--lang ru party ragna"), kubik("hero damage рагна 7"), kubik("--lang ru party ragna")
    assert read("рагна.toml")["life"]["current"] == 83


def test_one_undo_takes_back_the_party_and_its_copies(kubik):
    kubik("party ragna pip --dry-run")
    assert visible() == {}
    kubik("party ragna pip ragna")
    assert read("party.toml")["members"] == ["ragna.toml", "pip.toml"]
    kubik("undo")
    assert [*Path().glob("*.toml")] == []


def test_a_ready_made_member_written_in_by_hand_does_not_join_twice(kubik):
    write("party.toml", 'members = ["pip"]\n'), kubik("party --add pip")
    assert read("party.toml")["members"] == ["pip"]


def test_a_card_of_the_other_game_does_not_join_in_a_ready_made_heros_place(kubik):
    kubik("hero new Рагна --booklet samurai")
    assert "карточка «Затерянных миров»" in kubik.error("--lang ru party ragna")
