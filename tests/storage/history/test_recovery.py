"""Whatever stops a command, at whichever file operation, the next kubik finds all of it or none."""

import errno
import io
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from tests.storage.history.test_saving import KILLED
from tests.support import hero_card, read, samurai_card, visible, write

CALLS = ("replace", "unlink", "fsync", "mkdir", "truncate", "chmod")


class Killed(BaseException):
    pass


@contextmanager
def stopped(step, how):
    """Fails the file operation of this number. After a kill no later one works either.

    A failure in `fsync` also tears the end off what was being written.
    """
    calls, patch = [], pytest.MonkeyPatch()
    failure = {
        "kill": Killed(),
        "ctrl-c": KeyboardInterrupt(),
        "full disk": OSError(errno.ENOSPC, "No space left on device"),
    }[how]

    def guarded(name, call):
        def run(*given, **options):
            if name != "open" or not given[1].startswith("r"):
                calls.append(name)
                if len(calls) == step and name == "fsync":
                    os.ftruncate(given[0], os.fstat(given[0]).st_size - 9)
                if len(calls) == step or (how == "kill" and len(calls) > step):
                    raise failure
            return call(*given, **options)

        return run

    for owner, name in [(io, "open"), *((os, name) for name in CALLS)]:
        patch.setattr(owner, name, guarded(name, getattr(owner, name)))
    try:
        with suppress(Killed):
            yield calls
    finally:
        patch.undo()


@contextmanager
def in_a_copy(tmp_path_factory):
    """Which also shows that a folder can be moved with a command stopped halfway in it."""
    home = Path.cwd()
    os.chdir(shutil.copytree(home, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True))
    try:
        yield
    finally:
        os.chdir(home)


def two_heroes(kubik):
    hero_card("A")
    Path("far").mkdir()
    hero_card("B").rename("far/b.toml")


def a_transfer(kubik):
    two_heroes(kubik)
    kubik("hero give far/b --coins 100 --from a")


def a_death(kubik):
    samurai_card("Old", "dead = true\non = 2")


def an_heir(kubik):
    a_death(kubik)
    kubik("hero new Young --heir-of old")


COMMANDS = [
    (two_heroes, "hero give far/b --coins 100 --from a", ["a", "far/b"]),
    (a_transfer, "undo", ["far/b", "a"]),
    (a_death, "hero new Young --heir-of old", ["young", "old"]),
    (an_heir, "hero undo old", ["young", "old"]),
]


def state(kubik):
    """The files as they lie, and only then the history, since reading that settles things too."""
    return visible(), [each["command"] for each in kubik.json("history")["history"]]


def ends(kubik, tmp_path_factory, line):
    with in_a_copy(tmp_path_factory):
        before = state(kubik)
        kubik(line)
        return before, state(kubik)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["kill", "ctrl-c", "full disk"])
@pytest.mark.parametrize(("prepare", "line", "cards"), COMMANDS)
def test_a_stopped_command_leaves_all_or_none(kubik, tmp_path_factory, prepare, line, cards, how):
    prepare(kubik)
    before, after = ends(kubik, tmp_path_factory, line)
    for step in count(1):
        with in_a_copy(tmp_path_factory):
            with stopped(step, how) as calls:
                result = kubik.run(line)
            if how == "kill":
                kubik.run(f"ac {cards[step % 2]}")
            if how == "full disk":
                assert state(kubik) == (before if result.exit_code else after), (step, calls)
            else:
                assert state(kubik) in (before, after), (step, calls)
        if len(calls) < step:
            break
    assert calls.count("replace") >= 2


@pytest.mark.slow
@pytest.mark.parametrize(("prepare", "line", "cards"), COMMANDS[::3])
def test_a_recovery_can_be_stopped_too(kubik, tmp_path_factory, prepare, line, cards):
    prepare(kubik)
    before, after = ends(kubik, tmp_path_factory, line)
    with in_a_copy(tmp_path_factory), stopped(10**6, "kill") as calls:
        kubik(line)
    for step in range(calls.index("replace") + 2, len(calls) + 1):
        with in_a_copy(tmp_path_factory):
            with stopped(step, "kill"):
                kubik.run(line)
            for second in count(1):
                with in_a_copy(tmp_path_factory):
                    with stopped(second, "kill") as more:
                        kubik.run(f"ac {cards[0]}")
                    kubik.run(f"ac {cards[1]}")
                    assert state(kubik) in (before, after), (step, second)
                if len(more) < second:
                    break


def killed_between_renames():
    hero_card("A"), hero_card("B")
    script = KILLED.replace("os.fsync, os.replace = deadly(os.fsync), ", "os.replace = ")
    line = "2 hero give b --coins 100 --from a"
    assert subprocess.run([sys.executable, "-c", script, *line.split()]).returncode == 9
    assert coins() == [5000, 5100]


def coins():
    return [read(f"{name}.toml")["coins"] for name in "ab"]


def test_a_real_kill_between_two_renames_neither_doubles_nor_loses_coins(kubik):
    killed_between_renames()
    assert kubik.json("hero show b")["card"]["coins"] == 5000
    assert coins() == [5000, 5000]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edited", "expected"), [("a", [5000, 5000]), ("b", [4900, 5100]), ("ab", [5000, 5000])]
)
def test_a_hand_edit_after_a_kill_is_never_lost(kubik, edited, expected):
    killed_between_renames()
    for name in edited:
        write(f"{name}.toml", Path(f"{name}.toml").read_text() + f"# dear to {name}\n")
    result = kubik.run("hero list")
    assert coins() == expected
    assert f"# dear to {edited[0]}" in Path(f"{edited[0]}.toml").read_text()
    if edited == "ab":
        assert ("undone.bak" in result.stderr, result.exit_code) == (True, 1)
        assert "# dear to b" in Path(".kubik/b.toml.undo/undone.bak").read_text()
