"""A card is never lost."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support import KUBIK, hero_card, read, samurai_card, snapshot, write

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes or limits")

HAND_MADE = """\
# Kenji, since spring
name   = 'Kenji'   # the elder
game = "lost-worlds"
xp = 12  # after the tournament
booklet = "samurai"
motto = "never again"

[raised]
# the first one
2 = 1

[diary]
may = ["won", "lost"]
"""


def test_a_change_keeps_comments_order_and_unknown_keys(kubik):
    path = write("k.toml", HAND_MADE)
    kubik("advance k --raise 36")
    assert path.read_text() == HAND_MADE.replace("xp = 12", "xp = 0").replace(
        "2 = 1\n", "2 = 1\n36 = 1\n"
    )


def test_mixed_line_ends_stay_with_their_lines(kubik):
    text = HAND_MADE.replace("\n", "\r\n", 2)
    path = write("k.toml", text)
    kubik("advance k --xp 1")
    assert path.read_bytes() == text.replace("xp = 12", "xp = 13").encode()


def test_removing_an_item_keeps_its_neighbours_comments_and_keys(kubik):
    items = "[[items]]\nname = 'rope'\n\n# from mother\n"
    items += "[[items]]\nname = 'Locket'  # silver\nengraved = 'M'\n"
    path = hero_card(more=items + "\n[[items]]\nname = 'torch'\n# the end")
    kubik("hero drop bo rope torch")
    kubik("hero equip bo locket")
    text = path.read_text()
    assert all(
        kept in text for kept in ("# from mother", "# silver", "engraved = 'M'", "# the end")
    )
    assert "rope" not in text


def test_inline_and_dotted_layouts_can_be_changed(kubik):
    hero_card(
        top="items = ['rope', { name = 'helmet' }]\nskills.sword.units = 1\n"
        "spells = []\neffects = { luck = 1 }"
    )
    kubik("hero equip bo helmet"), kubik("hero drop bo rope"), kubik("hero buy bo torch")
    kubik("hero learn bo axe"), kubik("hero learn bo sword"), kubik("hero set bo effects.mind=2")
    card = read("bo.toml")
    assert [item["name"] for item in card["items"]] == ["helmet", "torch"]
    assert (card["skills"], card["effects"]) == (
        {"sword": {"units": 2}, "axe": {"units": 1}},
        {"luck": 1, "mind": 2},
    )


@posix_only
def test_permissions_and_links_are_kept(kubik):
    real = write("elsewhere/real.toml", HAND_MADE)
    real.chmod(0o640)
    Path("k.toml").symlink_to(real)
    kubik("advance k --xp 1")
    assert (Path("k.toml").is_symlink(), read(real)["xp"], stat.S_IMODE(real.stat().st_mode)) == (
        True,
        13,
        0o640,
    )
    kubik("hero undo k")
    assert (Path("k.toml").is_symlink(), real.read_text()) == (True, HAND_MADE)


@pytest.mark.slow
def test_twenty_writers_at_once_add_twenty():
    samurai_card("Kenji")
    line = [*KUBIK, "advance", "kenji", "--xp", "1"]
    writers = [subprocess.Popen(line, stdout=subprocess.DEVNULL) for _ in range(20)]
    assert [writer.wait() for writer in writers] == [0] * 20
    assert read("kenji.toml")["xp"] == 20
    assert sorted(path.name for path in Path().iterdir()) == [".kubik", "kenji.toml"]


KILLED = """
import os, sys
left = int(sys.argv.pop(1))
def deadly(call):
    def wrapped(*given):
        global left
        left -= 1
        if left == 0:
            os._exit(9)
        return call(*given)
    return wrapped
os.fsync, os.replace = deadly(os.fsync), deadly(os.replace)
from kubik.__main__ import main
main()
"""


@pytest.mark.slow
@pytest.mark.parametrize("step", [1, 2, 3, 4])
def test_a_killed_writer_leaves_a_whole_card_and_no_lock(kubik, step):
    path = write("k.toml", HAND_MADE)
    kubik("advance k --xp 1")
    old = path.read_bytes()
    assert (
        subprocess.run(
            [sys.executable, "-c", KILLED, str(step), "advance", "k", "--xp", "5"]
        ).returncode
        == 9
    )
    assert path.read_bytes() == old
    kubik("hero undo k")
    assert path.read_text() == HAND_MADE


@pytest.mark.parametrize(
    ("call", "step"), [("fsync", n) for n in range(1, 7)] + [("replace", 1), ("replace", 2)]
)
def test_a_full_disk_changes_none_of_the_cards(kubik, monkeypatch, call, step):
    cards = samurai_card("Kenji"), samurai_card("Goro")
    before, calls, original = [card.read_bytes() for card in cards], [], getattr(os, call)

    def failing(*given):
        calls.append(given)
        if len(calls) == step:
            raise OSError(errno.ENOSPC, "No space left on device")
        return original(*given)

    monkeypatch.setattr(os, call, failing)
    assert "No space left" in kubik.error("advance kenji goro --xp 1")
    assert [card.read_bytes() for card in cards] == before
    assert "no change to take back" in kubik.error("hero undo kenji")
    kubik("advance kenji goro --xp 1")


@posix_only
def test_a_write_cut_short_by_the_system_leaves_the_old_card():
    import resource

    path = write("k.toml", HAND_MADE)
    result = subprocess.run(
        [*KUBIK, "advance", "k", "--xp", "1"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (result.returncode, path.read_text()) == (1, HAND_MADE)
    assert b"Nothing was changed" in result.stderr


def test_a_card_that_is_busy_for_a_moment_as_on_windows_is_waited_for(kubik, monkeypatch):
    refusals, replace = [PermissionError()] * 3, os.replace

    def busy(source, target):
        if Path(target).name == "kenji.toml" and refusals:
            raise refusals.pop()
        replace(source, target)

    samurai_card("Kenji")
    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr("kubik.storage.paths.BUSY_RETRIES", 5)
    kubik("advance kenji --xp 1")
    assert (read("kenji.toml")["xp"], refusals) == (1, [])


def test_undo_goes_back_step_by_step_and_spares_hand_edits(kubik):
    path = write("k.toml", HAND_MADE)
    kubik("advance k --xp 1"), kubik("advance k --xp 2")
    assert "xp 15 → 13" in kubik("hero undo k")
    write(path, path.read_text() + "broken [")
    assert "by hand" in kubik.error("hero undo k")
    kubik("hero undo k --force")
    assert path.read_text() == HAND_MADE
    assert Path(".kubik/k.toml.undo/undone.bak").read_text().endswith("broken [")
    assert "no change" in kubik.error("hero undo k")


@pytest.mark.parametrize(
    "line",
    [
        "hero new Taken --booklet samurai",
        "hero new X --role mage --out taken.toml",
        "hero copy samurai Taken",
        "duel samurai samurai --record taken.toml",
        "hero show pip --format html --out taken.toml",
    ],
)
def test_nothing_is_overwritten_without_force_and_that_can_be_undone(kubik, line):
    path = write("taken.toml", "precious = 1\n")
    assert "--force" in kubik.error(line)
    assert path.read_text() == "precious = 1\n"
    kubik(f"{line} --force")
    assert "precious" not in path.read_text("utf-8")
    kubik("hero undo taken")
    assert path.read_text() == "precious = 1\n"


def test_a_record_never_replaces_a_card_and_a_failed_fight_leaves_nothing(kubik):
    samurai_card("Kenji")
    before = snapshot()
    assert "is a card" in kubik.error("duel kenji samurai --record kenji.toml --force")
    kubik.error("duel kenji samurai --moves 50,50 --moves 58,20 --record fight.toml")
    kubik.error("duel kenji samurai --record no/such/folder.toml")
    assert snapshot() == before


def test_a_number_past_the_limit_is_not_written(kubik):
    samurai_card("Kenji", "xp = 1000000000000")
    assert "not changed" in kubik.error("advance kenji --xp 1")


def test_a_writer_who_got_in_first_on_one_of_several_cards_is_not_overwritten(kubik, monkeypatch):
    kenji, _goro = samurai_card("Kenji", "xp = 0"), samurai_card("Goro")
    acquire, rivals = FileLock.acquire, [kenji.read_text().replace("xp = 0", "xp = 10")]

    def beaten(*given, **options):
        if rivals:
            kenji.write_text(rivals.pop())
        return acquire(*given, **options)

    monkeypatch.setattr(FileLock, "acquire", beaten)
    kubik("advance kenji goro --xp 1")
    assert (read("kenji.toml")["xp"], read("goro.toml")["xp"]) == (11, 1)


def test_twenty_changes_of_a_card_can_be_taken_back(kubik):
    path = write("k.toml", HAND_MADE)
    for _change in range(20):
        kubik("advance k --xp 1")
    for _change in range(20):
        kubik("hero undo k")
    assert path.read_text() == HAND_MADE
