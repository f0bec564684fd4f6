"""An edit made during a command is kept, and what kubik says of a failure is true."""

import errno
import io
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from tests.storage.history.test_recovery import coins, in_a_copy
from tests.storage.history.test_saving import KILLED
from tests.support import hero_card, read, visible, write

TRANSFER = "hero give b --coins 100 --from a"
REMARK = "# saved by an editor\n"


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    hero_card("A"), hero_card("B")
    kubik("party a b")


def after_call(patch, name, number, deed):
    """Does the deed once the call of `os` with this number has returned. Returns the calls."""
    calls, original = [], getattr(os, name)

    def count_call(*given):
        original(*given)
        calls.append(given)
        if len(calls) == number:
            deed()

    patch.setattr(os, name, count_call)
    return calls


def remark_on(file):
    write(file, Path(file).read_text() + REMARK)


@pytest.mark.slow
@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("file", ["a.toml", "b.toml"])
def test_an_edit_saved_at_any_step_of_a_command_is_kept(kubik, tmp_path_factory, file, call):
    for step in count(1):
        with in_a_copy(tmp_path_factory), pytest.MonkeyPatch.context() as patch:
            calls = after_call(patch, call, step, lambda: remark_on(file))
            kubik(TRANSFER)
            if len(calls) < step:
                break
            assert (coins(), REMARK in Path(file).read_text()) == ([4900, 5100], True), step
            assert len(kubik.json("history")["history"]) == 2
            assert Path("journal.md").read_text().count("B: gets") == 1
    assert step > 2


def test_edits_to_both_cards_between_the_renames_are_kept(kubik, monkeypatch):
    after_call(monkeypatch, "replace", 1, lambda: (remark_on("a.toml"), remark_on("b.toml")))
    assert ".kubik/b.toml.undo/undone.bak" in kubik.error(TRANSFER)
    assert coins() == [5000, 5000]
    assert REMARK in Path("a.toml").read_text()
    assert REMARK in Path(".kubik/b.toml.undo/undone.bak").read_text()


def test_a_file_that_appears_while_a_new_card_is_staged_is_not_overwritten(kubik, monkeypatch):
    after_call(monkeypatch, "fsync", 1, lambda: write("c.toml", REMARK))
    assert "exists already" in kubik.error("hero copy pip C")
    assert Path("c.toml").read_text() == REMARK


def test_a_card_edited_while_undo_is_removing_it_stays(kubik, monkeypatch):
    kubik("hero copy pip C")
    after_call(monkeypatch, "fsync", 1, lambda: remark_on("c.toml"))
    assert "edited by hand" in kubik.error("undo")
    assert REMARK in Path("c.toml").read_text()


def test_an_edit_saved_while_windows_keeps_the_card_busy_is_kept(kubik, monkeypatch):
    replace, edits = os.replace, [REMARK]

    def busy_being_saved(source, target):
        if edits:
            write(target, Path(target).read_text() + edits.pop())
            raise PermissionError
        replace(source, target)

    monkeypatch.setattr(os, "replace", busy_being_saved)
    monkeypatch.setattr("kubik.storage.paths.BUSY_RETRIES", 5)
    kubik("hero damage a 1")
    assert (read("a.toml")["life"]["current"], REMARK in Path("a.toml").read_text()) == (99, True)


def test_a_failed_rollback_is_not_called_no_change_and_is_made_up_later(kubik):
    def failing(*given):
        raise OSError(errno.EIO, "Input/output error")

    with pytest.MonkeyPatch.context() as patch:
        after_call(patch, "replace", 1, lambda: patch.setattr(os, "replace", failing))
        message = kubik.error(TRANSFER)
    assert coins() == [5000, 5100]
    assert "stopped halfway" in message and "Nothing was changed" not in message
    kubik("hero list")
    assert coins() == [5000, 5000]


def test_a_history_that_cannot_be_written_is_named_and_no_card_changes(kubik):
    Path(".kubik/recent.log").unlink()
    Path(".kubik/recent.log").mkdir()
    before = visible()
    message = kubik.error(TRANSFER)
    assert ".kubik/recent.log" in message and "Nothing was changed" in message
    assert visible() == before
    kubik("hero show a")


def deny(monkeypatch, is_denied):
    """Refuses to open these paths for writing. Permissions would not stop the superuser."""

    def guard(call, is_writing):
        def call_with_guard(path, how="r", *given, **options):
            if not isinstance(path, int) and is_writing(how) and is_denied(Path(path)):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(path, how, *given, **options)

        return call_with_guard

    monkeypatch.setattr(io, "open", guard(io.open, lambda mode: mode not in ("r", "rb")))
    monkeypatch.setattr(os, "open", guard(os.open, lambda flags: flags & (os.O_WRONLY | os.O_RDWR)))


@pytest.mark.parametrize("ending", [".tmp", ".bak", ".log", "pending"])
def test_an_unwritable_hidden_folder_is_not_blamed_on_the_card(kubik, monkeypatch, ending):
    deny(monkeypatch, lambda path: path.name.endswith(ending))
    before = visible()
    message = kubik.error("hero damage a 1")
    assert message.startswith("Error: .kubik/") and "Nothing was changed" in message
    assert visible() == before


def test_a_lock_that_cannot_be_made_is_not_blamed_on_the_card(kubik):
    Path(".kubik").rename("elsewhere")
    write(".kubik", "")
    assert kubik.error("hero damage a 1").startswith("Error: .kubik")


@pytest.fixture(params=["ENOSYS", "ENOLCK", "EOPNOTSUPP"])
def disk_without_flock(request, monkeypatch):
    """The folder has come from an ordinary disk, with the lock file that was left in it there."""
    fcntl = pytest.importorskip("fcntl", reason="Windows has its own locks")

    def refuse_lock(*given):
        raise OSError(getattr(errno, request.param), "No locks on this disk")

    monkeypatch.setattr(fcntl, "flock", refuse_lock)
    monkeypatch.setattr("kubik.storage.history.locks._LOCK_SECONDS", 0.2)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_disk_without_flock_is_written_to_by_one_writer_at_a_time(kubik, disk_without_flock):
    assert (kubik.run(TRANSFER).stderr, coins()) == ("", [4900, 5100])
    code = "import filelock, sys; lock = filelock.SoftFileLock('.kubik/soft.lock'); "
    code += "lock.acquire(); print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as holder:
        holder.stdout.readline()
        assert "Another kubik" in kubik.error(TRANSFER)
        holder.kill()
    kubik(TRANSFER)
    assert coins() == [4800, 5200]


def test_a_read_only_journal_stops_only_a_note(kubik, monkeypatch):
    deny(monkeypatch, lambda path: path.name == "journal.md")
    assert "Warning: journal.md" in kubik.run(TRANSFER).stderr
    assert coins() == [4900, 5100]
    assert "journal.md: Permission" in kubik.error("note hello")


def test_a_history_that_cannot_be_read_is_named_and_stops_no_change(kubik, monkeypatch):
    Path(".kubik/settled.log").mkdir()
    assert kubik.error("history").startswith("Error: .kubik/settled.log")
    monkeypatch.setattr("kubik.storage.history.command_log.RECENT_BYTES", 0)
    kubik(TRANSFER)
    assert coins() == [4900, 5100]


def killed_at_its_last_write(line, writes):
    script = KILLED.replace(
        "os.fsync, os.replace = deadly(os.fsync), deadly(os.replace)", "os.fsync = deadly(os.fsync)"
    )
    run = subprocess.run([sys.executable, "-c", script, str(writes), *line.split()])
    assert run.returncode == 9


def test_the_journal_does_not_show_a_killed_command(kubik):
    # The card, its backup, the marker, the journal and the history.
    killed_at_its_last_write("hero damage a 7", 5)
    assert "100 → 93" in Path("journal.md").read_text("utf-8")
    assert [entry["text"] for entry in kubik.json("journal")["entries"]] == ["The party: A, B."]
    assert "current" not in read("a.toml")["life"]
