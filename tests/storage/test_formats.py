"""Files of every released format still open, whole. The samples in tests/formats never change."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.support import ROOT, read


@pytest.fixture(autouse=True)
def samples(empty_folder):
    shutil.copytree(ROOT / "tests" / "formats" / "1", ".", dirs_exist_ok=True)


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return all(holds(*pair) for pair in zip(whole, part, strict=True))
    return whole == part


@pytest.mark.parametrize("name", ["hero", "monster", "samurai", "later/mira", "later/gnash"])
def test_cards(kubik, name):
    assert holds(kubik.json(f"hero show {name}.toml")["card"], read(f"{name}.toml"))


@pytest.mark.parametrize(("name", "card"), [("duel", "samurai"), ("battle", "hero")])
def test_records(kubik, name, card):
    outcome, replay = read(f"{name}.toml")["outcome"], kubik.json(f"duel --script {name}")
    assert replay["winners"] == outcome["winners"]
    assert [each["xp"] for each in replay["fighters"]] == [
        each["xp"] for each in outcome["fighters"]
    ]
    before = read(f"{card}.toml")["xp"]
    kubik(f"advance {card} --fight {name}")
    assert read(f"{card}.toml")["xp"] == before + outcome["fighters"][0]["xp"] > before


@pytest.mark.parametrize(
    "line", ["later/late", "later/states", "booklet/ronin-fight --rules booklet/house-rules"]
)
def test_records_with_called_dice_states_and_a_booklet_on_a_base(kubik, line):
    name, *rules = line.split()
    result = kubik.run([*rules, "duel", "--script", name, "--record", "again"])
    assert (result.exit_code, result.stderr) == (0, "")
    assert read("again.toml")["outcome"] == read(f"{name}.toml")["outcome"]


def test_named_rolls_conditions_and_traits(kubik):
    assert kubik.json("roll инициатива --hero later/mira --dice 7")["rolls"][0]["total"] == 7
    assert kubik.json("hero check later/mira later/gnash")["warnings"] == []
    assert "2 targets, soaked" in kubik("--rules booklet/house-rules shop spells water")


def test_the_log_of_commands_redoes_and_undoes(kubik, monkeypatch):
    monkeypatch.chdir("log"), Path("hidden").rename(".kubik")
    for line, xp in (("redo", 7), ("undo", 3), ("undo", 1), ("hero undo kenji", 0)):
        kubik(line)
        assert read("kenji.toml")["xp"] == xp


def test_house_rules(kubik):
    assert kubik.json("rules check")["ok"]
    assert kubik.json("levels berserker --up-to 2")["thresholds"] == [200, 500]


def test_a_game_by_post_goes_on(kubik):
    message = kubik.json("post show --game post/sealing")["message"]
    kubik(f"post read {message} --game post/answering")
    message = kubik.json("post move 20 --game post/answering")["message"]
    assert kubik.json(f"post read {message} --game post/sealing")["winners"] == ["Samurai"]


@pytest.fixture
def evening(monkeypatch):
    """Enters a folder that a release left in mid-battle, and returns that release's own answers."""
    monkeypatch.chdir("evening/table")
    Path("hidden").rename(".kubik")
    return json.loads(Path("../answers.json").read_text("utf-8"))


def hash_files():
    """The start of the SHA-256 of each TOML file in the folder."""
    paths = Path().glob("*.toml")
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest()[:12] for path in paths}


@pytest.mark.parametrize("part", ["opening", "battle", "records"])
def test_an_evening_goes_on_as_in_its_release(kubik, evening, part):
    for step in evening[part]:
        result = kubik.run(f"{step['command']} --json")
        assert (result.exit_code, result.stderr) == (0, ""), step["command"]
        if step["command"].startswith("battle end"):
            # That release forgot the victory as it ended the battle.
            step["answer"] |= {"result": "win", "winners": ["Борин", "Elwin", "Pip"]}
        assert holds(json.loads(result.stdout), step["answer"]), step["command"]


def test_an_evenings_sealed_move_is_answered_and_opened(kubik, evening):
    friend = "--game ../friend/post"
    sealed = kubik.json("post show")["message"]
    kubik(f"post read {sealed} {friend}")
    answer = kubik.json(f"post move 20 {friend}")["message"]
    ours = kubik.json(f"post read {answer}")
    assert holds(ours, evening["post"])
    assert kubik.json(f"post read {ours['message']} {friend}")["winners"] == ["Kenji"]


@pytest.mark.slow
def test_an_evening_is_undone_to_the_empty_folder_and_redone(kubik, evening):
    """`files` are as each command left them. The last command was undone that evening."""
    history, journal = kubik.json("history"), Path("journal.md").read_bytes()
    for key in ("history", "undone"):
        commands = [each["command"] for each in history[key]]
        assert commands == [each["command"] for each in evening["history"][key]]
    for files in reversed(evening["files"][:-1]):
        assert hash_files() == files
        kubik("undo")
    assert hash_files() == {}
    for files in evening["files"]:
        kubik("redo")
        assert hash_files() == files
    assert Path("journal.md").read_bytes().startswith(journal)


def test_undo_goes_back_from_new_commands_into_an_evenings_own(kubik, evening):
    kubik("battle auto --seed 1"), kubik("battle end --seed 1")
    kubik("undo"), kubik("undo"), kubik("undo")
    assert hash_files() == evening["files"][-3]


def test_a_campaign_and_its_battle_of_the_second_edition_go_on(kubik, monkeypatch):
    monkeypatch.chdir("campaign")
    recap = kubik("recap")
    assert "days 1–3" in recap and "Prokhor is lying" in recap and "7 ecu" not in recap
    steps = kubik.json("scene")["scene"]["steps"]
    assert [(step["done"], step["skipped"]) for step in steps[:2]] == [(True, False), (False, True)]
    for step in json.loads(Path("answers.json").read_text("utf-8")):
        assert holds(kubik.json(step["command"]), step["answer"]), step["command"]
    journey = kubik.json("travel --seed 1")
    assert (journey["terrain"], journey["day"] + journey["left"]) == ("forest", 10)


def test_a_league_goes_on_with_its_unfinished_fight(kubik, monkeypatch):
    monkeypatch.chdir("club")
    league = kubik.json("league")
    assert (league["standings"][0]["name"], league["standings"][0]["points"]) == ("Ann", 3)
    assert (league["no_death"], len(league["remaining"])) == (True, 2)
    fight = kubik.json("league play --player veteran --player veteran --seed 1")["fight"]
    assert [each["maneuver"] for each in fight["rounds"][0]["actions"]] == [56, 56]


def test_a_resignation_by_post_is_read_and_its_rematch_goes_on(kubik, monkeypatch):
    monkeypatch.chdir("club")
    (kept,) = Path().glob("post-*.toml")
    message = kubik.json(f"post show --game {kept}")["message"]
    assert kubik.json(f"post read {message} --game friend")["winners"] == ["Cy"]
    assert kubik.json(f"duel --script {kept}")["reason"] == "resignation"
    assert "earlier game" in kubik.error(f"post read {message}")
    assert kubik.json("post move 50")["awaited"] == "friend"


def test_a_page_typed_as_printed(kubik, monkeypatch):
    monkeypatch.chdir("club")
    fight = kubik.json("duel samurai ronin --moves 56,2 --moves 56,36")
    assert fight["rounds"][1]["actions"][0]["page"] == 7


def test_a_battle_with_its_last_blows_goes_on(kubik, monkeypatch):
    monkeypatch.chdir("blows")
    kubik("battle do 18 2")
    blows = read("current-battle.toml")["last_blows"]
    assert [blow["amount"] for blow in blows if blow["striker"] == 0] == [1, 2]
