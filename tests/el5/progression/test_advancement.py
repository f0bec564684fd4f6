import pytest

from tests.support import RULES, Terminal, hero_card, read, snapshot

DEEDS = ("kill", "quest", "good-deed", "evil-deed", "self-defence", "murder")
WORTH = {
    "evil": (100, 100, 0, 200, 100, 100),
    "good": (100, 100, 200, 0, 100, 0),
    "order": (0, 100, 100, 100, 0, -100),
    "killing": (200, 0, 0, 0, 200, 200),
}


@pytest.mark.slow
@pytest.mark.parametrize("alignment", RULES.alignments)
def test_experience_by_alignment(kubik, alignment):
    assert len(RULES.alignments) == 11
    for deed, worth in zip(DEEDS, WORTH.get(alignment, [100] * 6), strict=True):
        hero_card(top=f'alignment = "{alignment}"\nxp = 100')
        kubik(f"advance bo --xp 100 --for {deed}")
        assert read("bo.toml")["xp"] == 100 + worth


def test_several_levels_at_once_and_none_is_ever_lost(kubik):
    hero_card(), hero_card("Jo", role="mage")
    kubik("advance bo jo --xp 1200")
    assert [read(name)["level"] for name in ("bo.toml", "jo.toml")] == [3, 2]
    kubik("advance bo --xp -5000")
    assert [read("bo.toml")[key] for key in ("xp", "level", "choices")] == [0, 3, 3]


def test_a_choice_without_a_level_says_what_is_missing(kubik):
    hero_card(top="xp = 120", more="[skills]\nsword = 1")
    assert "needs 180 more" in kubik.error("advance bo --skill sword")


def test_each_kind_of_choice(kubik):
    hero_card(more="[skills]\nsword = 1")
    kubik("advance bo --xp 1860 --skill меч --knowledge sword --life --stat strength --dice 4")
    hero = kubik.json("hero show bo")
    assert hero["card"]["skills"]["sword"] == {"units": 2, "knowledge": 1, "status": "normal"}
    assert (hero["life"]["maximum"], hero["stats"]["strength"], hero["card"]["choices"]) == (
        104,
        11,
        0,
    )


def test_a_level_raises_only_what_the_hero_has(kubik):
    hero_card()
    assert "only a skill that the hero has" in kubik.error("advance bo --xp 300 --skill axe")
    assert "cannot raise luck" in kubik.error("advance bo --xp 300 --stat luck")


def test_pools_grow_once_in_two_levels(kubik):
    hero_card()
    assert "next at level 3" in kubik.error("advance bo --xp 690 --life --crystals")
    kubik("advance bo --xp 1200 --life --life --dice 1,2")
    assert "next at level 5" in kubik.error("advance bo --crystals")


def test_alignment_changes_once_in_three_levels(kubik):
    hero_card()
    kubik("advance bo --alignment good")
    assert "next at level 3" in kubik.error("advance bo --xp 690 --alignment evil")
    assert "next at level 3" in kubik.error("hero set bo alignment=evil")
    assert "good → evil" in kubik("advance bo --xp 1200 --alignment зло")


def test_a_party_is_changed_whole_or_not_at_all(kubik):
    hero_card(more="[skills]\nsword = 1"), hero_card("Jo")
    before = snapshot()
    kubik.error("advance bo jo --xp 300 --skill sword")
    kubik.error("advance bo missing --xp 300")
    kubik.error("advance bo BO.toml --xp 300", 2)
    assert snapshot() == before


def test_on_a_terminal_the_player_chooses():
    hero_card(top="xp = 690", more="[skills]\nsword = 1")
    terminal = Terminal("advance bo")
    terminal.answer("What to raise", "sword")
    terminal.answer("What to raise", "")
    terminal.finish()
    card = read("bo.toml")
    assert (card["level"], card["choices"], card["skills"]["sword"]) == (2, 1, {"units": 2})
