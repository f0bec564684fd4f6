"""A stored fight keeps its rules. In the first edition the last blow took all the experience."""

import re
import tomllib
from pathlib import Path

import pytest

from kubik.storage.tables.editions import newest_edition
from kubik.storage.tables.library import Library
from kubik.storage.tables.rulebook import read_rulebook
from tests.creatures import write_idler
from tests.support import ROOT, hero_card, read, write

DUEL = "duel bo jo vs ant --moves attack --moves pass --dice 6,6,6"


@pytest.fixture(autouse=True)
def fighters(empty_folder):
    """The ant is worth 60 experience, and Bo acts first."""
    hero_card("Bo"), hero_card("Jo"), write_idler("ant", life=1)


def set_edition(path, line):
    write(path, re.sub(r"(?m)^edition = \d+$", line, Path(path).read_text("utf-8")))


def list_experience(fight):
    return [fighter["xp"] for fighter in fight["fighters"][:2]]


def test_a_record_is_replayed_by_the_edition_that_it_names(kubik):
    assert list_experience(kubik.json(f"{DUEL} --record r")) == [30, 30]
    assert read("r.toml")["edition"] == 2
    assert list_experience(kubik.json("duel --script r")) == [30, 30]
    set_edition("r.toml", "")
    assert list_experience(kubik.json("duel --script r")) == [60, 0]


def test_an_open_battle_that_names_no_edition_stays_in_the_first(kubik):
    kubik("battle start bo jo vs ant")
    set_edition("current-battle.toml", "")
    kubik("battle do 18 5"), kubik("battle do pass"), kubik("battle end")
    assert [read(path).get("xp", 0) for path in ("bo.toml", "jo.toml")] == [60, 0]


def test_house_rules_lie_over_an_old_edition(kubik):
    kubik(f"{DUEL} --record r"), set_edition("r.toml", "")
    write("house-rules/el5/combat.toml", "share_experience = true")
    assert list_experience(kubik.json("duel --script r")) == [30, 30]


def test_an_edition_of_the_future_is_refused_and_never_thrown_away(kubik):
    kubik(f"{DUEL} --record r"), kubik("battle start bo jo vs ant")
    set_edition("r.toml", "edition = 99"), set_edition("current-battle.toml", "edition = 99")
    for line in ("duel --script r", "battle do", "battle end --force"):
        error = kubik.error(line)
        assert "edition 99" in error
        assert "damaged" not in error
    assert Path("current-battle.toml").exists()


@pytest.mark.parametrize("edition", range(1, newest_edition("el5")))
def test_every_old_edition_is_a_whole_rulebook_of_known_tables(edition):
    tables = Library().of_edition("el5", edition).tables
    old = tomllib.loads((ROOT / f"tables/el5/editions/{edition}.toml").read_text("utf-8"))
    assert {f"el5/{name}" for name in old} <= set(tables.built_in)
    assert read_rulebook(tables).combat != Library().el5.combat
