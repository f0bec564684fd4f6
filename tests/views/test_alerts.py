"""A warning comes when it becomes true. The sheet and `hero check` go on telling it."""

import pytest

from tests.support import RULES, hero_card, monster

UNUSABLE = "Techniques need the status"
SWORD_TECHNIQUE = next(id for id, each in RULES.techniques.items() if each.skill == "sword")


def test_an_unusable_technique_is_told_once(kubik):
    hero_card(top=f'techniques = ["{SWORD_TECHNIQUE}"]', more="[skills]\nsword = 1")
    assert UNUSABLE in kubik("hero buy bo short sword --equip")
    for line in ("hero damage bo 1", "hero buy bo torch", "advance bo --xp 1", "undo"):
        assert UNUSABLE not in kubik.run(line).output
    assert UNUSABLE in kubik("hero show bo")
    assert UNUSABLE in kubik.run("hero check bo").stderr
    kubik("hero unequip bo short sword")
    assert UNUSABLE in kubik("hero equip bo short sword")


def test_low_life_and_death_are_told_once_even_under_a_new_name(kubik):
    hero_card()
    assert "may pass out" in kubik("hero damage bo 95")
    assert "may pass out" not in kubik("hero damage bo 1") + kubik("hero set bo name=Al")
    assert "Al: dead" in kubik("hero damage bo 9")
    assert "dead" not in kubik("hero set bo coins=1")
    assert "dead" in kubik("hero show bo")


def test_a_blow_that_leaves_little_life_is_told_in_the_battle(kubik):
    hero_card()
    monster("brute", time_factor=1001)
    told = kubik("battle start bo vs brute --manual") + kubik("battle do 18 95")
    assert told.count("Bo: under 10% of life") == 1
    assert "may pass out" not in kubik("battle do pass")


def test_an_overload_is_told_once(kubik):
    hero_card()
    assert "carries" in kubik.run("hero give bo rations --count 99").stderr
    assert "carries" not in kubik.run("hero give bo rations --count 5").output
    assert "overloaded" in kubik("hero show bo")
    assert "carries" in kubik.run("hero check bo").stderr


def test_a_waiting_choice_is_told_with_each_new_level(kubik):
    hero_card()
    assert "see kubik advance Bo" in kubik("advance bo --xp 300")
    assert "waiting" not in kubik("advance bo --xp 1")
    assert "waiting" in kubik("advance bo --xp 5000")


def test_experience_shows_the_alignments_share_only_where_it_counts(kubik):
    hero_card(top='alignment = "neutral"')
    assert "+40 xp (quest)\n" in kubik("advance bo --xp 40 --for quest")
    percent = RULES.alignments["good"].percent["good-deed"]
    hero_card(top='alignment = "good"')
    told = kubik("advance bo --xp 100 --for good-deed").replace("−", "-")
    assert f"{percent:+} xp (good deed; {percent}% of 100 for the alignment “good”)" in told


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_listed_choice_can_be_typed_at_the_prompt(kubik, language):
    hero_card("Забава", role="mage", more="[skills]\nfire-magic = 1\nstaff = 1")
    kubik("advance забава --xp 5000")
    _state, *rows = kubik.play("level забава", flags=f"--lang {language}").splitlines()
    assert len(rows) > 3
    for row in rows:
        assert "--" not in row
        kubik.play(row.strip(), "undo")


def test_the_partys_levels_are_listed_past_a_monster(kubik):
    hero_card(), monster("owl"), kubik("party owl bo")
    assert kubik.play("level party").startswith("Bo: level 0")
