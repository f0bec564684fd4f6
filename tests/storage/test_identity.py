"""A file is one file by any spelling of its path, and a folder can be copied whole."""

import io
import os
import shutil
import unicodedata
from pathlib import Path

import pytest

from tests.support import WINDOWS, hero_card, read, samurai_card, visible, write

# Each call that takes a path, and how many of its first arguments are paths.
PATH_CALLS = {
    "stat": 1,
    "lstat": 1,
    "open": 1,
    "access": 1,
    "chmod": 1,
    "listdir": 1,
    "mkdir": 1,
    "unlink": 1,
    "truncate": 1,
    "replace": 2,
}


def nfd(text):
    return unicodedata.normalize("NFD", text)


def simulate_disk(monkeypatch, root, stored_as):
    """Below `root`, any case and any normal form of a name opens the file, as on macOS."""
    listdir = os.listdir

    def find(path):
        if isinstance(path, int) or not Path(path).absolute().is_relative_to(root):
            return path
        found = root
        for name in Path(path).absolute().relative_to(root).parts:
            try:
                entries = {nfd(entry).casefold(): entry for entry in listdir(found)}
            except OSError:
                entries = {}
            found /= entries.get(nfd(name).casefold(), stored_as(name))
        return str(found)

    def redirect(call, paths):
        def redirected(*given, **options):
            return call(*map(find, given[:paths]), *given[paths:], **options)

        return redirected

    for name, paths in PATH_CALLS.items():
        monkeypatch.setattr(os, name, redirect(getattr(os, name), paths))
    monkeypatch.setattr(io, "open", redirect(io.open, 1))


@pytest.fixture(params=["APFS", "HFS+"])
def mac_disk(request, tmp_path, monkeypatch):
    """APFS keeps a name as it was first written, and HFS+ decomposes it."""
    if WINDOWS:
        if request.param == "HFS+":
            pytest.skip("this disk ignores case by itself, and keeps names as they are written")
        return
    simulate_disk(monkeypatch, tmp_path, nfd if request.param == "HFS+" else str)
    write("Probe", "")
    assert Path("pROBE").exists()


def coins(file):
    return read(file)["coins"]


def test_a_card_in_two_letter_cases_cannot_pay_itself(kubik, mac_disk):
    hero_card("Bo")
    assert "named twice" in kubik.error("hero give BO --coins 100 --from bo", 2)
    assert "named twice" in kubik.error("hero damage Bo,bo 1", 2)
    assert coins("bo.toml") == 5000


def test_a_folder_in_two_letter_cases_is_one_folder(kubik, mac_disk):
    Path("Far").mkdir()
    hero_card("A").rename("Far/a.toml")
    hero_card("B").rename("Far/b.toml")
    assert "named twice" in kubik.error("hero give far/a --coins 100 --from FAR/a", 2)
    kubik("hero give far/a --coins 100 --from FAR/B")
    assert (coins("Far/a.toml"), coins("Far/b.toml")) == (5100, 4900)
    kubik("hero undo fAr/A")
    assert (coins("Far/a.toml"), coins("Far/b.toml")) == (5000, 5000)


def test_a_hero_joins_the_party_once_and_under_the_disks_spelling(kubik, mac_disk):
    hero_card("Bo"), hero_card("Al")
    kubik("party BO"), kubik("party --add Bo Al al")
    assert read("party.toml")["members"] == ["bo.toml", "al.toml"]
    kubik("hero damage Party 1")
    assert read("bo.toml")["life"]["current"] == 99


@pytest.mark.slow
@pytest.mark.parametrize(("name", "typed"), [("Bo", "BO"), ("Йорик", "ЙОРИК")])
def test_compaction_keeps_the_backups_of_every_spelling(kubik, mac_disk, monkeypatch, name, typed):
    monkeypatch.setattr("kubik.storage.history.command_log.RECENT_BYTES", 0)
    path = hero_card(name)
    original = path.read_bytes()
    for spelling in (name.lower(), typed, name):
        kubik(f"hero damage {spelling} 1")
    kubik(f"hero undo {typed}"), kubik("undo"), kubik(f"hero undo {name}")
    assert path.read_bytes() == original


def test_a_history_that_was_logged_under_two_spellings_is_one_history(kubik, mac_disk, monkeypatch):
    path = hero_card("Bo")
    original = path.read_bytes()
    kubik("hero damage bo 1"), kubik("hero damage bo 2")
    log = Path(".kubik/recent.log")
    write(log, log.read_bytes().replace(b'"bo.toml"', b'"Bo.toml"', 1))
    monkeypatch.setattr("kubik.storage.history.command_log.RECENT_BYTES", 0)
    kubik("hero damage bo 3")
    for _change in range(3):
        kubik("hero undo bo")
    assert path.read_bytes() == original


def decompose_names():
    """Renames every file and folder as a copy from a Mac's older disk does."""
    for path in sorted(Path().rglob("*"), reverse=True):
        path.rename(path.with_name(nfd(path.name)))


@pytest.fixture
def decomposed(kubik):
    """Йорик's card, with one change to undo, on a disk that tells the two forms of `й` apart."""
    hero_card("Йорик")
    kubik("party йорик"), kubik("hero damage йорик 1")
    decompose_names()
    return Path(nfd("йорик.toml"))


@pytest.mark.parametrize("word", ["й*", "Й*.toml", "?орик*", "party", "Йорик"])
def test_a_decomposed_name_is_found_by_the_composed_one(kubik, decomposed, word):
    kubik(["hero", "damage", word, "2"])
    assert read(decomposed)["life"]["current"] == 97
    assert {path.name for path in visible()} == {decomposed.name, "party.toml", "journal.md"}


@pytest.mark.parametrize("line", ["undo", "hero undo йорик"])
def test_a_change_is_undone_after_the_names_were_decomposed(kubik, decomposed, line):
    kubik(line)
    assert "current" not in read(decomposed)["life"]
    assert len(visible()) == 3


@pytest.mark.parametrize(
    "line",
    [
        "hero new Йорик --role mage",
        "hero new X --role mage --out йорик",
        "hero copy pip Йорик",
        "duel samurai samurai --record йорик.toml",
    ],
)
def test_no_twin_is_made_beside_a_decomposed_name(kubik, decomposed, line):
    before = visible()
    kubik.error(line)
    assert visible() == before


def test_a_card_in_a_decomposed_folder_is_found(kubik):
    Path("мой").mkdir()
    hero_card("Bo").rename("мой/bo.toml")
    kubik("party мой/bo")
    decompose_names()
    kubik("hero damage party 1"), kubik("hero damage мой/* 1")
    assert read(nfd("мой/bo.toml"))["life"]["current"] == 98


def test_no_twin_is_made_beside_a_name_in_capitals(kubik):
    hero_card("Bo").rename("Bo.toml")
    # On Windows the two spellings are equal paths, and the message has the one that kubik made.
    file = "bo.toml" if WINDOWS else "Bo.toml"
    assert f"{file}: This file exists" in kubik.error("hero new Bo --role mage")


@pytest.mark.skipif(WINDOWS, reason="needs a disk that tells letter case")
def test_two_cards_that_differ_only_in_case_stay_two_where_the_disk_allows_it(kubik):
    hero_card("Big").rename("Bo.toml"), hero_card("Small").rename("bo.toml")
    kubik("hero give Bo --coins 100 --from bo")
    assert (coins("Bo.toml"), coins("bo.toml")) == (5100, 4900)


def spellings_of_bo(tmp_path):
    return [str(tmp_path / "bo.toml"), f"../{tmp_path.name}/bo", "./bo.toml"]


@pytest.mark.parametrize("spelling", range(3))
@pytest.mark.parametrize("begin", [["party"], ["battle", "start", "rat", "vs"]])
def test_a_copied_folder_has_its_own_heroes(kubik, tmp_path, tmp_path_factory, begin, spelling):
    hero_card("Bo")
    kubik([*begin, spellings_of_bo(tmp_path)[spelling]])
    original = visible()
    os.chdir(shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True))
    kubik("hero damage party 200" if begin == ["party"] else "hero damage bo 200")
    assert read("bo.toml")["life"]["current"] == 0
    os.chdir(tmp_path)
    assert visible() == original


@pytest.mark.skipif(WINDOWS, reason="needs symbolic links")
def test_links_to_and_from_the_folder_are_stored_relative_too(kubik, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "door").symlink_to(tmp_path)
    shutil.move(hero_card("Al"), outside / "al.toml")
    Path("al.toml").symlink_to(outside / "al.toml")
    hero_card("Bo")
    kubik(["party", outside / "door/al.toml", outside / "door/bo.toml"])
    assert read("party.toml")["members"] == ["al.toml", "bo.toml"]


@pytest.mark.parametrize(
    "words", [["post", "new", "--game", "game"], ["duel", "--record", "game", "samurai"]]
)
def test_a_record_and_a_game_by_post_name_their_card_relative_too(kubik, tmp_path, words):
    kubik([*words, tmp_path / samurai_card("Kenji")])
    assert "kenji.toml" in [fighter["card"] for fighter in read("game.toml")["fighters"]]


def test_a_card_outside_the_folder_keeps_its_absolute_path(kubik, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "bo.toml"
    shutil.move(hero_card("Bo"), outside)
    kubik(["party", outside])
    assert read("party.toml")["members"] == [outside.as_posix()]


def test_a_stored_absolute_path_opens_and_a_copy_is_warned(kubik, tmp_path, tmp_path_factory):
    hero_card("Bo")
    write("party.toml", f"members = ['{tmp_path / 'bo.toml'}']\n")
    result = kubik.run("hero damage party 1")
    assert (result.stderr, read("bo.toml")["life"]["current"]) == ("", 99)
    assert len(kubik.json("party --add bo")["party"]) == 1
    os.chdir(shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True))
    assert "not the bo.toml in this folder" in kubik.run("hero show party").stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Party", "party-card.toml"),
        ("Current Battle", "current-battle-card.toml"),
        ("post", "post-card.toml"),
    ],
)
@pytest.mark.parametrize("make", ["hero new '{}' --role mage", "hero copy pip '{}'"])
def test_a_hero_never_takes_the_name_of_a_file_of_kubiks(kubik, make, name, file):
    assert kubik.json(make.format(name))["path"] == file
    assert kubik.json(["hero", "show", name])["path"] == file
    kubik(f"party ragna {file}"), kubik("battle start rat"), kubik("post new samurai")


@pytest.mark.parametrize(
    "line",
    [
        "hero new X --role mage --out party",
        "hero copy pip --out Current-Battle.toml",
        "hero show pip --out journal.md",
        "duel samurai samurai --record party.toml",
        "post new samurai --game current-battle",
    ],
)
def test_not_even_force_puts_a_file_in_the_place_of_kubiks_own(kubik, line):
    kubik("party ragna")
    before = visible()
    assert "a file of its own" in kubik.error(f"{line} --force")
    assert visible() == before


@pytest.mark.parametrize(
    "copy",
    [
        "bo (1).toml",
        "bo 2.toml",
        "bo (conflicted copy 2020-01-15).toml",
        "bo.sync-conflict-20200115-120000-ABCDEFG.toml",
        "bo-LAPTOP.toml",
    ],
)
def test_a_sync_services_copy_joins_the_party_with_a_warning(kubik, copy):
    shutil.copy(hero_card("Bo"), copy)
    hero_card("Al")
    warning = kubik.run("party *.toml").stderr
    assert f"bo.toml and {copy} are both Bo" in warning
    assert kubik.run(warning.partition("run: kubik ")[2]).stderr == ""
    assert read("party.toml")["members"] == ["al.toml", "bo.toml"]
