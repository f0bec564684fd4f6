"""Putting a card away, and bringing it back."""

from pathlib import Path

import pytest

from tests.support import WINDOWS, hero_card, monster, samurai_card, visible


def members(kubik):
    return [member["name"] for member in kubik.json("party")["party"]]


def listed(kubik, flags=""):
    return [card["name"] for card in kubik.json(f"hero list {flags}")["cards"]]


@pytest.fixture
def party(kubik):
    hero_card("Bo", top="# The player's own remark.")
    hero_card("Шныра")
    kubik("party bo шныра")


def test_a_card_leaves_the_party_and_the_list_and_comes_back_whole(kubik, party):
    text = Path("bo.toml").read_bytes()
    (event, _party) = kubik.json("hero retire bo")["events"]
    assert event == {"type": "retired", "card": "Bo", "file": str(Path("retired/bo.toml"))}
    assert members(kubik) == listed(kubik) == ["Шныра"]
    assert listed(kubik, "--retired") == ["Bo"]
    assert "kubik hero retire --return bo" in kubik.error("hero show bo")
    assert "Bo is put away" in kubik("journal")
    kubik("hero retire bo --return")
    assert Path("bo.toml").read_bytes() == text
    assert listed(kubik, "--retired") == []


def test_undo_and_a_dry_run_leave_all_as_it_was(kubik, party):
    before = visible()
    kubik("hero retire bo шныра --dry-run")
    assert visible() == before and not Path("retired").exists()
    kubik("hero retire party")
    kubik("undo")
    journal = Path("journal.md")
    assert visible() | {journal: b""} == before | {journal: b""}


def test_the_prompt_needs_no_latin_letter(kubik, party):
    told = kubik.play("архив шныру", "карточка шныра", "архив", code=1, flags="--lang ru")
    assert "архив вернуть шныра" in told
    kubik.play("архив вернуть шныру")
    assert Path("шныра.toml").exists()


def test_a_card_is_brought_back_by_any_case_of_its_name(kubik):
    hero_card("Андрей")
    kubik.play("архив андрея", "архив вернуть андрея")
    assert kubik.json("hero show андрей")["name"] == "Андрей"


def test_no_card_is_overwritten_on_either_way(kubik):
    for coins in (1, 2):
        hero_card(top=f"coins = {coins}")
        kubik("hero retire bo")
    hero_card(top="coins = 3")
    kubik("hero retire --return bo bo-2")
    cards = kubik.json("hero list")["cards"]
    purses = {card["path"]: card["card"]["coins"] for card in cards}
    assert purses == {"bo.toml": 3, "bo-2.toml": 1, "bo-2-2.toml": 2}


def test_a_card_of_any_kind_can_be_put_away(kubik):
    samurai_card("Kenji")
    monster("imp")
    kubik("hero retire kenji imp")
    assert listed(kubik, "--retired") == ["imp", "Kenji"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("goblin", "ready-made"),
        ("bo nobody", "no such card"),
        ("--return bo", "not among"),
        ("party.toml", "party.toml"),
    ],
)
def test_a_refusal_moves_nothing(kubik, party, line, cause):
    before = visible()
    assert cause in kubik.error(f"hero retire {line}")
    assert visible() == before


def test_nobody_is_put_away_in_a_battle(kubik, party):
    kubik("battle start rat")
    assert "middle of a battle" in kubik.error("hero retire bo")
    assert Path("bo.toml").exists()


@pytest.mark.skipif(WINDOWS, reason="needs a symbolic link")
def test_a_link_to_a_card_is_not_followed(kubik):
    hero_card()
    Path("twin.toml").symlink_to("bo.toml")
    assert "another place" in kubik.error("hero retire twin")
