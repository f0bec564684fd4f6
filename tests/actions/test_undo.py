"""`undo`, `redo`, `history` and `hero undo` work on whole commands."""

import shutil
from pathlib import Path

import pytest

from kubik.storage.history import command_log
from tests.support import ROOT, hero_card, read, samurai_card, snapshot, visible, write


@pytest.mark.parametrize("gift", ["--coins 100", "rope"])
@pytest.mark.parametrize("line", ["hero undo a", "hero undo b", "undo"])
def test_a_transfer_is_taken_back_on_both_cards_and_can_be_done_again(kubik, gift, line):
    hero_card("A", top="items = ['rope']"), hero_card("B")
    before = visible()
    kubik(f"hero give b {gift} --from a")
    after = visible()
    assert {change["card"] for change in kubik.json(line)["changes"]} == {"A", "B"}
    assert visible() == before
    assert "no change" in kubik.error("hero undo b")
    kubik("redo")
    assert visible() == after
    assert "no command to do again" in kubik.error("redo")


@pytest.mark.parametrize("force", ["", "--force"])
def test_a_partner_that_a_later_command_changed_is_named_and_nothing_moves(kubik, force):
    hero_card("A"), hero_card("B"), hero_card("C")
    before = visible()
    kubik("hero give b --coins 100 --from a"), kubik("hero give c --coins 50 --from b")
    after = snapshot()
    assert "b.toml: A later command" in kubik.error(f"hero undo a {force}")
    assert snapshot() == after
    kubik("hero undo b"), kubik("hero undo a")
    assert visible() == before


def test_every_hand_edit_that_force_sets_aside_stays(kubik):
    path = samurai_card("Kenji")
    for _change in range(3):
        kubik("advance kenji --xp 1")
    for note in ("# first", "# second"):
        write(path, path.read_text() + note)
        assert "by hand" in kubik.error("undo")
        (aside,) = (e for e in kubik.json("undo --force")["events"] if e["type"] == "set_aside")
        assert Path(aside["kept_as"]).read_text().endswith(note)
    kubik("hero undo kenji")
    kept = sorted(path.read_text()[-6:] for path in Path(".kubik").rglob("undone*"))
    assert kept == [" first", "second"]


def test_an_undone_heir_is_gone_so_a_dead_card_never_has_two(kubik):
    samurai_card("Old", "dead = true\non = 2")
    kubik("hero new Young --heir-of old")
    assert "no change" in kubik.error("hero undo young")
    kubik("advance young --raise 36")
    assert "young.toml" in kubik.error("hero undo old")
    kubik("undo")
    assert "young.toml is removed" in kubik("hero undo old")
    kubik("hero new Other --heir-of old")
    assert sorted(map(str, visible())) == ["old.toml", "other.toml"]


def test_history_lists_commands_newest_first_and_a_new_one_ends_redo(kubik):
    kubik("hero copy ragna"), kubik("hero damage ragna 1"), kubik("hero damage ragna 2 --dry-run")
    kubik("duel samurai samurai --record fight"), kubik("rules copy races")
    listed = kubik.json("history")["history"]
    assert [(each["command"], each["files"]) for each in listed] == [
        ("rules copy races", ["house-rules/el5/races.toml"]),
        ("duel samurai samurai --record fight", ["fight.toml"]),
        ("hero damage ragna 1", ["ragna.toml"]),
        ("hero copy ragna", ["ragna.toml"]),
    ]
    kubik("undo --dry-run"), kubik("undo"), kubik("undo")
    assert list(visible()) == [Path("ragna.toml")]
    assert "redo would do this again: duel" in kubik("history")
    kubik("hero heal ragna")
    kubik.error("redo")


@pytest.mark.slow
def test_undo_is_200_deep_and_a_quiet_card_keeps_its_own_versions(kubik):
    busy, quiet = samurai_card("Busy"), samurai_card("Quiet")
    kubik("advance quiet --xp 7")
    for _command in range(215):
        kubik("advance busy --xp 1")
    assert len(kubik.json("history")["history"]) == 200
    kubik("hero undo quiet")
    assert read(quiet).get("xp", 0) == 0
    for _command in range(200):
        kubik("undo")
    assert read(busy)["xp"] == 15


def test_a_card_keeps_twenty_versions_when_the_commands_are_forgotten(kubik, monkeypatch):
    monkeypatch.setattr(command_log, "COMMANDS_KEPT", 1)
    samurai_card("Kenji")
    for change in range(21):
        monkeypatch.setattr(command_log, "RECENT_BYTES", 0 if change == 20 else 10**6)
        kubik("advance kenji --xp 1")
    monkeypatch.setattr(command_log, "RECENT_BYTES", 10**6)
    for _change in range(20):
        kubik("hero undo kenji")
    assert read("kenji.toml")["xp"] == 1


def test_old_versions_are_swept_away(kubik, monkeypatch):
    for name, value in (("COMMANDS_KEPT", 4), ("VERSIONS_KEPT", 2), ("RECENT_BYTES", 0)):
        monkeypatch.setattr(command_log, name, value)
    samurai_card("Busy"), samurai_card("Quiet")
    for name in ["quiet"] * 3 + ["busy"] * 6:
        kubik(f"advance {name} --xp 1")
    kept = [len(list(Path(f".kubik/{name}.toml.undo").iterdir())) for name in ("quiet", "busy")]
    assert kept == [2, 4]
    kubik("hero undo quiet"), kubik("hero undo quiet")
    assert read("quiet.toml")["xp"] == 1


def test_a_command_on_another_folder_can_be_undone_from_either(kubik, monkeypatch):
    Path("far").mkdir()
    samurai_card("Kenji").rename("far/kenji.toml")
    before = visible()
    kubik("advance far/kenji --xp 1"), kubik("advance far/kenji --xp 2"), kubik("undo")
    with monkeypatch.context() as inside:
        inside.chdir("far")
        kubik("hero undo kenji")
    assert (visible(), kubik.json("history")["history"]) == (before, [])


def test_the_hidden_folder_may_be_deleted_or_damaged(kubik):
    samurai_card("Kenji")
    kubik("advance kenji --xp 1")
    shutil.rmtree(".kubik")
    assert "no command" in kubik.error("undo")
    kubik("advance kenji --xp 1")
    with Path(".kubik/recent.log").open("ab") as log:
        log.write(b'\n[1]\n\xff\x00\n["torn", 1')
    write(".kubik/pending", "[torn")
    kubik("advance kenji --xp 1"), kubik("undo"), kubik("undo")
    assert read("kenji.toml")["xp"] == 1


def test_a_history_with_no_log_still_undoes(kubik):
    shutil.copytree(ROOT / "tests/formats/1/history", ".", dirs_exist_ok=True)
    Path("hidden").rename(".kubik")
    kubik("advance kenji --xp 4")
    for expected in (3, 1, 0):
        kubik("hero undo kenji")
        assert read("kenji.toml")["xp"] == expected
    assert "no change" in kubik.error("hero undo kenji")
    kubik("redo")
    assert read("kenji.toml")["xp"] == 1
    assert "young.toml: Old already has an heir" in kubik.error("hero undo old")
