"""Opening an adventure, going through its scenes, reading aloud, and its own monsters."""

import codecs
from pathlib import Path

import pytest

from tests.support import hero_card, monster, read, visible, write

SCENES = ["1. Gate", "4. Well", "B2", "Ending"]


def test_an_adventure_begins_at_its_first_scene(kubik, crypt):
    assert kubik.json("adventure")["scenes"] == SCENES
    scene = kubik.json("scene")["scene"]
    assert (scene["name"], scene["exits"]) == ("1. Gate", ["4. Well", "B2"])
    assert scene["read_aloud"] == ["Rust flakes off the bars.\nSomething squeaks."]
    assert "The key is under the stone." in scene["text"]
    steps = [(step["number"], step["line"], step["done"]) for step in scene["steps"]]
    assert steps == [(1, "battle 1d4+1 rats", False), (2, "loot 12 ecu, 2 garnets", False)]


def test_a_scene_as_it_is_shown(kubik, crypt):
    assert kubik("scene 4").splitlines() == [
        "4. Well",
        "  ▌ (1) A bucket hangs on a chain.",
        "  The chain is rotten. [step\xa01]",
        "  ▌ (2) Far below, a bell.",
        "  They fight the warden, [step\xa02], or talk: [step\xa03]. "
        "Then [step\xa04] and [step\xa05].",
        "  Cards: Goblin warden",
        "  1. damage party 5",
        "  2. battle goblin warden 2 rats ambush",
        "  3. or: xp party 50",
        "  4. loot 3 ecu",
        "  5. rest",
        "  Next in the text: B2",
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("4", "4. Well"),
        ("WELL", "4. Well"),
        ("4. Well", "4. Well"),
        ("next", "4. Well"),
        ("b2", "B2"),
        ("в2", "B2"),
        ("end", "Ending"),
        ("0", "The Crypt"),
    ],
)
def test_a_scene_is_found_by_key_or_name(kubik, crypt, typed, name):
    assert kubik.json(f"scene {typed}")["scene"]["name"] == name
    assert read("campaign.toml")["adventure"]["scene"] == name


def test_scenes_without_keys_are_numbered_and_a_name_may_be_in_any_case(kubik):
    write("a.md", "## Старый колодец\n[туда](#новая-башня)\n## Старая башня\n## Новая башня")
    kubik("adventure a")
    assert kubik.json("scene башню")["scene"]["name"] == "Новая башня"
    assert "fits several scenes" in kubik.error("scene башня", code=2)
    assert "the last scene" in kubik.error("scene next")
    assert kubik.json("scene 2")["scene"]["name"] == "Старая башня"
    assert kubik.json("scene колодце")["scene"]["name"] == "Старый колодец"


def test_what_is_not_there_is_named(kubik, crypt):
    assert "Did you mean “Well”?" in kubik.error("scene wel1", code=2)
    assert "There is no scene “2”" in kubik.error("scene 2", code=2)
    assert "Did you mean “crypt”?" in kubik.error("adventure krypt")
    Path("crypt.md").unlink()
    assert "kubik adventure close" in kubik.error("scene")
    kubik("adventure close")
    assert "No adventure is open" in kubik.error("scene")


def test_a_move_is_one_undo_and_a_dry_run_or_a_look_changes_nothing(kubik, crypt):
    before = visible()
    kubik("scene 4 --dry-run"), kubik("scene"), kubik("adventure"), kubik("read --dry-run")
    assert visible() == before
    kubik("scene 4"), kubik("undo")
    assert Path("campaign.toml").read_bytes() == before[Path("campaign.toml")]


def test_a_scene_is_the_place_of_the_party_and_can_be_searched(kubik, crypt):
    kubik("scene 4")
    assert read("campaign.toml")["place"] == "The Crypt: Well"
    assert "The Crypt: Gate; Well." in " ".join(kubik.json("recap")["lines"])
    found = kubik.json("find ключом")["found"]
    assert [(each["where"], each["name"]) for each in found] == [("scenes", "B2")]


def test_read_remembers_what_the_players_were_shown_and_nothing_else(kubik, crypt):
    assert kubik.json("read")["read_aloud"] == ["Rust flakes off the bars.\nSomething squeaks."]
    assert "stone" not in Path("campaign.toml").read_text("utf-8")
    kubik("scene 4")
    assert read("campaign.toml")["adventure"]["read_aloud"].startswith("Rust")
    kubik.play("читать 2")
    assert read("campaign.toml")["adventure"]["read_aloud"] == "Far below, a bell."
    assert "only 2 texts" in kubik.error("read 3", code=2)
    kubik("read --clear"), kubik("scene b2")
    assert not read("campaign.toml")["adventure"].get("read_aloud")
    assert "nothing to read aloud" in kubik.error("read")


def test_those_at_hand_are_the_folders_adventures_and_the_shipped_one(kubik, crypt):
    write("notes.md", "# Notes\n\nMilk.\n\n## More\n\nBread."), write("bad.md", b"\xff\xfe\0")
    files = [each["file"] for each in kubik.json("adventure list")["adventures"]]
    assert files == ["crypt.md", "kubik:en/bell"]
    assert kubik.json("--lang ru adventure bell")["adventure"]["file"] == "kubik:ru/bell"
    assert kubik.json("adventure notes")["scenes"] == ["More"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_as_windows_saves_it_gives_the_same_scenes(kubik, crypt, encoding):
    expected = [kubik.json(["scene", name])["scene"] for name in SCENES]
    text = Path("crypt.md").read_text("utf-8").replace("\n", "\r\n")
    write("crypt.md", codecs.encode(text, encoding))
    assert [kubik.json(["scene", name])["scene"] for name in SCENES] == expected
    assert kubik.json("battle start страж")["fighters"][-1]["life"] == 31


def test_users_text_stays_text(kubik):
    write("a.md", "## [red]A\x1b[2J :skull: {n}\n\n> B\x1b]0;x\x07 [/x]\n\n## C\u202e")
    said = kubik("adventure a") + kubik("adventure") + kubik("read")
    assert "[red]A[2J :skull: {n}" in said and "[/x]" in said
    assert not set(said) & {"\x1b", "\x07", "\u202e"}


@pytest.mark.parametrize(
    "words", ["goblin warden", "goblin wardens", "warden", "стража колодца", "goblin-warden"]
)
def test_its_monsters_are_found_only_while_it_is_open(kubik, crypt, words):
    assert kubik.json(f"encounter {words} --times 1")["xp"] == 70
    assert [each["life"] for each in kubik.json(f"battle start {words}")["fighters"][2:]] == [31]
    kubik("adventure close"), kubik("battle auto"), kubik("battle end")
    assert "no such card" in kubik.error(f"battle start {words}")


def test_its_monster_comes_after_the_users_file_and_before_a_ready_made_one(kubik):
    monster("goblin", reward=3), hero_card(), kubik("party bo")
    card = Path("goblin.toml").read_text().replace("reward = 3", "reward = 4")
    write("a.md", f"## Cave\n\n```toml\n{card}\n```"), kubik("adventure a")
    assert kubik.json("encounter 2 goblins --times 1")["xp"] == 6
    Path("goblin.toml").unlink()
    assert kubik.json("encounter 2 goblins --times 1")["xp"] == 8


def test_tab_offers_scenes_steps_and_adventures(crypt):
    from kubik.commands.app import Kubik
    from kubik.commands.session import Session
    from kubik.prompt.completion import list_offers

    def offers(word):
        return list_offers(Session(Kubik, "").workspace(), Kubik.commands_in_full(), [word])

    assert offers("сцена")[:3] == ["Well", "B2", "Gate"]
    assert offers("step") == ["1", "2", "skip"]
    assert {"crypt", "The Tongue of the Bell", "check"} <= set(offers("adventure"))
