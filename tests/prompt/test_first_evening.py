from pathlib import Path

import pytest

from tests.support import Screen, hero_card, read, visible, write

HEROES = ["elwin", "isolde", "pip", "ragna", "tarn"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "prompt", "party", "battle", "hero"),
    [
        ("en", "kubik>", "party elwin isolde pip ragna tarn", "battle 5 goblins", "Pip"),
        ("ru", "кубик>", "отряд эльвин изольда пип рагна тарн", "бой 5 гоблинов", "Пип"),
    ],
)
def test_three_presses_of_enter_lead_to_the_first_blow(language, prompt, party, battle, hero):
    screen = Screen(f"--lang {language} play --seed 1")
    assert screen.visible().endswith(f"{prompt}\nEnter: {party}")
    assert visible() == {}
    screen.answer(prompt, "")
    assert f"{prompt} {party}\n" in screen.visible()
    assert screen.visible().endswith(f"Enter: {battle}")
    screen.answer(prompt, "")
    assert "1 14" in screen.visible()
    screen.answer(f"{hero}>", "")
    assert f"{hero} → " in screen.visible() and "Enter:" not in screen.visible()
    assert read("party.toml")["members"] == [f"{name}.toml" for name in party.split()[1:]]


@pytest.mark.slow
def test_any_line_may_take_the_place_of_the_offer_and_the_battle_suits_the_party():
    screen = Screen("play")
    screen.answer("kubik>", "1d1"), screen.answer("kubik>", "new Bo dwarf warrior")
    assert "Enter:" not in screen.visible()
    screen.answer("kubik>", "party bo pip")
    assert screen.visible().endswith("Enter: battle 2 goblins")


def test_nothing_is_offered_where_there_are_cards_or_to_a_pipe(kubik):
    assert kubik.play("", "") == "" and visible() == {}
    hero_card()
    screen = Screen("play")
    screen.answer("kubik>", ""), screen.answer("kubik>", "party bo"), screen.answer("kubik>", "")
    assert "Enter" not in screen.visible()
    assert sorted(map(str, visible())) == ["bo.toml", "journal.md", "party.toml"]


@pytest.mark.parametrize("party", [HEROES, *([hero] for hero in HEROES)])
def test_the_first_battle_is_no_massacre(kubik, party):
    line = f"encounter {' '.join(party)} vs goblin*{len(party)} --times 100"
    assert kubik.json(line)["verdict"] in ("easy", "fair")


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
