"""What the players see, what they never do, and what a damaged file does to it."""

import json
import random
import re
import time
from pathlib import Path

import pytest

from kubik.dice.source import RandomDice
from kubik.screen.document import take_snapshot
from kubik.storage.paths import MARKER
from kubik.storage.tables.library import Library
from kubik.workspace.workspace import Workspace
from tests.screen.serving import SECONDS_TO_NOTICE
from tests.support import hero_card, monster, snapshot, write


def document():
    work = Workspace(Path(), Library.built_in(), RandomDice(random.Random()), print)
    return take_snapshot(work, None).document


def lives(state):
    return {hero["name"]: hero["life"]["current"] for hero in state["heroes"]}


def append(path, text):
    write(path, Path(path).read_text("utf-8") + text)


@pytest.fixture
def fight(kubik):
    """Bo, who acts first, against an ogre who always hits for 7."""
    hero_card()
    monster("ogre", time_factor=300, damage=7, life=90)
    kubik("party bo")
    kubik("battle start ogre --manual")


def test_an_empty_folder_has_a_document():
    state = document()
    assert (state["heroes"], state["battle"], state["day"]) == ([], None, "Day 1")


def test_the_campaign_shows_its_day_open_quests_and_stash(kubik):
    kubik.play("party pip", "quest Bell 10 ecu", "quest Rats", "quest Rats done", "day 12")
    kubik("loot 12 ecu, 2 garnets")
    state = document()
    assert state["day"] == "Day 12"
    assert state["quests"] == [{"name": "Bell", "reward": "10 ecus"}]
    assert state["stash"] == {"coins": "12 ecus", "things": ["garnet ×2"]}


def test_a_sheet_has_the_damage_by_face_that_hero_show_has(kubik):
    kubik("party ragna")
    sword = kubik.json("hero show ragna")["strikes"][0]
    grids = document()["heroes"][0]["sheet"]["grids"]
    by_face = next(grid for grid in grids if grid["headers"][1] == "d6: 1")
    assert by_face["rows"][0] == ["short sword", *map(str, sword["damage_by_face"])]


@pytest.mark.parametrize(
    ("damage", "health"),
    [(0, "unhurt"), (1, "hurt"), (60, "hurt"), (61, "badly hurt"), (90, "down")],
)
def test_a_monster_has_a_word_for_its_life(kubik, fight, damage, health):
    if damage:
        kubik(f"hero damage ogre {damage}")
    assert [foe["health"] for foe in document()["battle"]["foes"]] == [health]


def test_the_last_blows_follow_the_battle_and_its_undo(kubik, fight):
    def blows():
        return [(b["striker"], b["target"], b["text"]) for b in document()["battle"]["blows"]]

    kubik("battle do 18 3")
    while kubik.json("battle")["turn"] == "Bo":
        kubik("battle do pass")
    kubik("battle do 18")
    assert blows() == [("Bo", "ogre", "−3"), ("ogre", "Bo", "−7")]
    kubik("undo")
    assert blows() == [("Bo", "ogre", "−3")]


def test_only_the_last_six_blows_are_kept(kubik):
    hero_card()
    monster("post", time_factor=1)
    kubik.play("party bo", "battle post", *(f"18 {damage}" for damage in range(1, 9)))
    assert [blow["text"] for blow in document()["battle"]["blows"]] == [f"−{n}" for n in "345678"]


def test_a_villain_with_a_heros_card_is_shown_as_a_monster_is(kubik):
    hero_card(), hero_card("Vex"), hero_card("Mord")
    kubik("party bo")
    kubik("battle start vex mord --manual")
    state = document()
    assert list(lives(state)) == ["Bo"]
    assert [foe["name"] for foe in state["battle"]["foes"]] == ["Vex", "Mord"]


def test_with_no_party_the_heroes_of_the_battle_are_shown(kubik):
    kubik("battle start 2 goblins vs ragna ragna --manual")
    state = document()
    assert len({hero["id"] for hero in state["heroes"]}) == 2
    assert len(state["battle"]["foes"]) == 2


def test_a_hired_monster_is_with_the_party_and_has_no_numbers(kubik):
    kubik.play("party pip", "hire wolf 1")
    assert [(each["name"], each["health"]) for each in document()["followers"]] == [
        ("Wolf", "unhurt")
    ]
    kubik("battle start rat --manual")
    assert [each["name"] for each in document()["battle"]["allies"]] == ["Wolf"]
    assert list(lives(document())) == ["Pip"]


SECRET_ADVENTURE = """
# 1. SECRETtitle

SECRETprose `loot 1 SECRETstep`

> The door is [open](SECRETlink.md). <!-- SECRETcomment --> %%SECRETaside%%
> Mind the step. `trap party dexterity 12 damage 2d6 SECRETtrap`
>
> <!-- SECRETblock -->
>
> ![](SECRETmap.png) ![[SECRETplan.png]]
>
> %%
> SECRETlongaside
> %%
>
> > [!warning] SECRETnested
> > SECRETnestedtext

> [!note]
> SECRETcallout

> SECRETunread

# 2. SECRETlater

> SECRETfuture
"""
SECRET_MONSTER = """
# SECRETmonstercomment
game = "el5"
name = "Ogre"
life = 737373
weakness = "SECRETweakness"
[monster]
about = "SECRETnature"
armor_class = "20,20,20"
time_factor = 7474
reward = 757575
[monster.loot]
coins = "767676"
items = [{ name = "SECRETloot" }]
[[attacks]]
name = "SECRETattack"
kind = "melee"
damage = [787878, 787878]
"""


@pytest.mark.slow
def test_no_answer_holds_a_secret(kubik, serve, tmp_path):
    hero_card(top='# SECRETcardcomment\ncurse = "SECRETkey"\nnotes = "SECRETcardnote"')
    Path("SECRETfolder").mkdir()
    Path("bo.toml").rename("SECRETfolder/SECRETfile.toml")
    append("SECRETfolder/SECRETfile.toml", '[[items]]\nname = "ring"\ntruth = "SECRETitem"\n')
    hero_card("Al", top="xp = 1"), hero_card("Vex", top="coins = 797979")
    write("SECRETogre.toml", SECRET_MONSTER)
    write("SECRETplot.md", SECRET_ADVENTURE)
    kubik("party SECRETfolder/SECRETfile al")
    kubik("quest SECRETfailed"), kubik("quest SECRETfailed --failed")
    screen = serve()
    answers = []
    for line in (
        "adventure SECRETplot.md",
        "read 1",
        "note SECRETnote",
        "place SECRETplace",
        "person SECRETperson SECRETgossip",
        "quest Bell --xp 717171",
        "battle start SECRETogre vex --manual",
        "hero condition ogre SECRETreminder",
        "battle do 18",
        "hero damage ogre 3",
        "battle end",
    ):
        kubik(line)
        if line.startswith("quest Bell"):
            noted = 'xp = 717171\nnotes = ["SECRETquest"] # SECRETremark'
            write("campaign.toml", Path("campaign.toml").read_text().replace("xp = 717171", noted))
            append("party.toml", 'traitor = "SECRETparty"\n')
        time.sleep(SECONDS_TO_NOTICE)
        answers.append(screen.get("state.json"))
    answers += [screen.get(name) for name in ("", "screen.js", "views.js", "nothing", "bo.toml")]
    everything = "".join(f"{answer.getheaders()} {answer.body.decode()}" for answer in answers)
    shown = ["The door is open.", "Ogre", "felled", "ring", "Bell"]
    assert [text for text in shown if text not in everything] == []
    assert re.findall(r"secret\w*", everything, re.IGNORECASE) == []
    hidden = [".toml", ".md", tmp_path.name, "7474", "73737"]
    hidden += [str(pair) * 3 for pair in (71, 75, 76, 78, 79)]
    assert [secret for secret in hidden if secret in everything] == []


@pytest.mark.slow
@pytest.mark.parametrize("file", ["bo.toml", "party.toml", "campaign.toml", "current-battle.toml"])
def test_a_damaged_file_leaves_the_last_good_state_until_it_is_mended(kubik, fight, serve, file):
    kubik("loot 5 ecu")
    screen = serve()
    good, whole = screen.state(), Path(file).read_bytes()
    write(file, whole[: len(whole) // 2] + b'\n"')
    assert screen.state() == good
    write(file, whole)
    kubik("hero damage bo 10")
    assert lives(screen.state())["Bo"] == lives(good)["Bo"] - 10
    assert file in screen.stop()[1]


@pytest.mark.slow
def test_one_missing_card_holds_up_nobody_else(kubik, serve):
    hero_card(), hero_card("Al")
    kubik("party bo al")
    screen = serve()
    before = lives(screen.state())
    Path("bo.toml").unlink()
    kubik("hero damage al 10")
    assert lives(screen.state()) == {"Bo": before["Bo"], "Al": before["Al"] - 10}


@pytest.mark.slow
def test_house_rules_are_followed_and_broken_ones_change_nothing(kubik, serve):
    kubik("party pip")
    screen = serve()
    write("house-rules/el5/races.toml", '[hobbit]\nname = { en = "halfling", ru = "хоббит" }')
    renamed = screen.state()
    assert renamed["heroes"][0]["sheet"]["subtitle"].startswith("halfling")
    write("house-rules/el5/races.toml", "[hobbit")
    assert screen.state() == renamed


@pytest.mark.slow
def test_a_command_that_was_stopped_halfway_is_neither_shown_nor_settled(kubik, fight, serve):
    screen = serve()
    good = screen.state()
    write(MARKER, json.dumps(["id", ["."], [], []]))
    write("bo.toml", Path("bo.toml").read_text().replace('"Bo"', '"Half"'))
    files = snapshot()
    assert screen.state() == good
    assert snapshot() == files
