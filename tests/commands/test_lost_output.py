"""A failing file is told as such, lost output stops the prompt, and a pipe is answered at once."""

import errno
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import KUBIK, WINDOWS, Screen, hero_card, monster, process, read

needs_full_disk = pytest.mark.skipif(
    WINDOWS or not Path("/dev/full").exists(), reason="needs /dev/full"
)


@pytest.fixture(autouse=True)
def buffered_streams(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.fixture(params=["", "1"], ids=["buffered", "unbuffered"])
def either_buffering(request, buffered_streams, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", request.param)


def break_function(monkeypatch, target, number=errno.EIO):
    def fail(*_given, **_named):
        raise OSError(number, "the disk is on fire", "attic.log")

    monkeypatch.setattr(target, fail)


def life():
    return read("bo.toml")["life"].get("current", 100)


def test_a_history_that_cannot_be_read_does_not_silence_the_prompt(kubik):
    hero_card(), Path(".kubik/settled.log").mkdir(parents=True)
    run = process("play", input=b"history\n1d1\n")
    assert (run.returncode, run.stdout.strip()) == (1, b"1d1: [1] = 1")
    assert b"settled.log" in run.stderr


def test_the_prompt_opens_on_a_terminal_though_the_history_cannot_be_read(kubik):
    hero_card(), monster("owl", 1), kubik("battle start bo vs owl")
    Path(".kubik/settled.log").mkdir()
    screen = Screen("play")
    assert "settled.log" in screen.answer("Bo>", "1d1")
    assert "1d1: [1] = 1" in screen.until("Bo>")


@pytest.mark.parametrize("number", [errno.EIO, errno.EPIPE, errno.EINVAL, errno.ENOSPC])
def test_an_unexpected_failure_names_its_file_in_a_shell_and_at_the_prompt(
    kubik, monkeypatch, number
):
    break_function(monkeypatch, "kubik.commands.undo.read_history", number)
    message = "Error: attic.log: Input or output failed: the disk is on fire.\n"
    assert kubik.error("history") == message
    assert kubik.play("history", "1d1", code=1) == message + "1d1: [1] = 1\n"


@pytest.mark.parametrize(
    "target",
    ["kubik.prompt.parsing.expand_form", "kubik.workspace.workspace.Workspace.battle"],
)
def test_a_failure_in_reading_a_line_or_showing_the_turn_does_not_end_the_prompt(
    kubik, monkeypatch, target
):
    hero_card(), break_function(monkeypatch, target)
    said = kubik.play("damage bo 1", "1d1", code=1)
    assert (said.count("attic.log"), said.endswith("1d1: [1] = 1\n"), life()) == (1, True, 100)


def test_a_failure_after_saving_says_that_the_change_was_saved(kubik, monkeypatch):
    hero_card(), break_function(monkeypatch, "kubik.commands.session.Session.show")
    said = kubik.play("damage bo 1", "1d1")
    assert "Warning: attic.log" in said and "The change was saved.\n1d1: [1] = 1" in said
    assert life() == 99


@contextmanager
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        yield pipe


def run_with(*words, lines="", stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    return subprocess.run(
        [*KUBIK, *words], input=lines, stdout=stdout, stderr=stderr, text=True, timeout=120
    )


@pytest.mark.slow
@pytest.mark.parametrize(("first", "left"), [("damage bo 1", 99), ("help", 100), ("1d1", 100)])
def test_the_prompt_stops_at_a_closed_pipe(either_buffering, first, left):
    hero_card()
    with closed_pipe() as pipe:
        run = run_with("play", lines=f"{first}\ndamage bo 10\n", stdout=pipe)
    assert (run.returncode, run.stderr, life()) == (1, "", left)


@pytest.mark.slow
@needs_full_disk
def test_the_prompt_stops_at_a_full_disk_and_says_what_was_saved(either_buffering):
    hero_card()
    with Path("/dev/full").open("w") as full:
        run = run_with("play", lines="damage bo 1\ndamage bo 10\n", stdout=full)
    assert (run.returncode, life()) == (1, 99)
    assert run.stderr.count("No space left") == run.stderr.count("was saved") == 1


@pytest.mark.slow
def test_the_prompt_stops_when_its_errors_cannot_be_seen(either_buffering):
    hero_card()
    with closed_pipe() as pipe:
        run = run_with("play", lines="1d1\nzork\ndamage bo 10\n", stderr=pipe)
    assert (run.returncode, run.stdout, life()) == (1, "1d1: [1] = 1\n", 100)


@pytest.mark.slow
def test_a_saved_change_is_a_success_in_a_shell_though_the_pipe_is_closed(either_buffering):
    hero_card()
    with closed_pipe() as pipe:
        run = run_with("hero", "damage", "bo", "1", stdout=pipe)
    assert (run.returncode, run.stderr, life()) == (0, "", 99)


@pytest.mark.slow
@needs_full_disk
@pytest.mark.parametrize("line", ["--help", "roll d6", "hero show pip --format html"])
def test_every_way_of_printing_reports_a_full_disk_once(either_buffering, line):
    with Path("/dev/full").open("w") as full:
        run = run_with(*line.split(), stdout=full)
    message = "Error: Input or output failed: No space left on device.\n"
    assert (run.returncode, run.stderr) == (1, message)


def test_over_a_pipe_each_line_is_answered_in_full_before_the_next_is_sent(kubik):
    hero_card(), monster("owl", 1)
    # Each line, and how the lines of its answer begin.
    turn = ["Round 1 · Bo to act", "  fists"]
    talk = [
        ("1d1", ["1d1: [1] = 1"]),
        ("battle bo vs owl", turn),
        ("9 2", ["Bo → owl", "Round 2 · Bo to act", "  fists"]),
        ("play", ["Error: This is the prompt", "Round 2 · Bo to act", "  fists"]),
    ]
    child = subprocess.Popen(
        [*KUBIK, "play"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    with child, ThreadPoolExecutor(1) as reader:
        try:
            for line, answer in talk:
                print(line, file=child.stdin, flush=True)
                for beginning in answer:
                    # The limit only turns a hang into a failure.
                    heard = reader.submit(child.stdout.readline).result(timeout=60)
                    assert heard.startswith(beginning)
        finally:
            child.stdin.close()
        assert (child.stdout.read(), child.wait()) == ("", 1)
