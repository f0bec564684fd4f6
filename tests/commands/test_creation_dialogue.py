"""The questions of `hero new`: stepping back, and lists with numbers."""

from pathlib import Path

import pytest

from kubik.commands.hero import new
from kubik.el5.creation.typed_lists import split_skills
from kubik.prompt import questions
from tests.support import RULES, read

GOOD_DICE = ",".join(["5,5,5,1"] * 12 + ["6,6,6,1", "3,3,3"])
WARRIOR = ["human", "warrior", "", "sword 3", "no", "5 rations", "torch", ""]


@pytest.fixture
def answer(kubik, monkeypatch):
    """Runs `hero new` with these answers. Returns the card, and all that was printed and asked."""

    def run(flags, answers):
        left = list(answers)

        def read_answer(question, _names):
            print(question, left[0])
            return left.pop(0)

        monkeypatch.setattr(new, "is_on_terminal", lambda: True)
        monkeypatch.setattr(questions, "read_answer", read_answer)
        result = kubik.run(f"hero new Bo {flags}")
        assert (result.exit_code, left) == (0, []), result.output
        card = read("bo.toml")
        Path("bo.toml").unlink()
        return card, result.output

    return run


def counts(card):
    return {item.get("id", item["name"]): item.get("count", 1) for item in card["items"]}


def units(card):
    return {skill: mastery["units"] for skill, mastery in card["skills"].items()}


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("меч 5 лук 1", ["меч=5", "лук=1"]),
        ("5 меч и 1 лук", ["меч=5", "лук=1"]),
        ("sword=5; fire magic: 2", ["sword=5", "fire magic=2"]),
        ("sword 6 / 2 / expert bow 2", ["sword=6/2/expert", "bow=2"]),
        ("sword 5 1", ["sword 5 1"]),
        ("sword 5 bow", ["sword 5 bow"]),
        ("sword -5", ["sword -5"]),
        ("5", ["5"]),
        (" , ", []),
    ],
)
def test_skills_are_paired_with_their_numbers(text, skills):
    assert split_skills(text) == skills


def test_the_dialogue_takes_lists_with_numbers(answer):
    total = RULES.roles["warrior"].units
    answers = ["", "воин", "", f"меч {total - 1} лук 1", "нет", "1к6 пайков", "5 пайков, 2 факела"]
    card, told = answer(f"--dice {GOOD_DICE}", [*answers, ""])
    assert units(card) == {"sword": total - 1, "bow": 1}
    assert counts(card) == {"rations": 5, "torch": 2}
    assert "“1к6” is not a count" in told


def test_the_dialogue_shows_a_shelf_when_it_is_named_and_steps_back_past_it(answer):
    before_shop = WARRIOR[: WARRIOR.index("no") + 1]
    card, told = answer("--seed 3", [*before_shop, "rope", "torch", "Potions", "back", ""])
    assert counts(card) == {"rope": 1}
    unasked, shelf = told.split("Potions")
    assert "healing potion" in shelf and "healing potion" not in unasked
    assert "dagger" not in shelf


@pytest.mark.parametrize("steps", range(1, len(WARRIOR)))
def test_going_back_and_answering_the_same_makes_the_same_hero(answer, steps):
    straight, _told = answer("--seed 3", WARRIOR)
    detour = [*WARRIOR[:-1], *["back"] * steps, *WARRIOR[-1 - steps :]]
    assert answer("--seed 3", detour)[0] == straight


def test_a_purchase_that_is_taken_back_costs_nothing(answer):
    straight, _told = answer("--seed 3", WARRIOR)
    card, _told = answer("--seed 3", [*WARRIOR[:-1], "назад", "torch", "rope", "back", ""])
    assert card == straight


def test_another_race_keeps_the_dice_that_were_shown(answer):
    _card, told = answer("", ["human", "", "back", "back", "back", "dwarf", "", "", "", "", ""])
    assert "This is the first question" in told
    tables = [part.split("Role [")[0] for part in told.split("[Y/n]")[1:4:2]]
    faces = [
        [line.split()[1:5] for line in table.splitlines() if "luck" in line] for table in tables
    ]
    assert faces[0] and faces[0] == faces[1]


def test_a_real_throw_can_be_typed_again(answer):
    throws = ["1111", "back", "6661", *["5551"] * 11]
    card, _told = answer("--race human", ["no", *throws, "warrior", "", "", "", "", "", "", ""])
    assert (card["stats"]["strength"], card["stats"]["dexterity"]) == (18, 15)


def test_the_paper_dialogue_steps_back_and_takes_lists(answer):
    stats = ["9", "назад", "17", *["10"] * 11]
    lists = ["меч 5/1 лук 1", "", "верёвка", "back", "5 пайков, 2 экю и старый ключ", "3"]
    card, _told = answer("--paper", ["elf", "back", "", "warrior", "", *stats, *[""] * 4, *lists])
    assert (card["race"], card["stats"]["strength"]) == ("human", 17)
    assert units(card) == {"sword": 5, "bow": 1}
    assert counts(card) == {"rations": 5, "старый ключ": 1}
    assert card["coins"] == 203
