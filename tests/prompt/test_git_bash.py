"""The prompt in a Git Bash window, which is a pair of pipes to a Windows Python."""

import os
import sys

import pytest
from typer.testing import CliRunner

from kubik.commands.app import app
from kubik.prompt import git_bash
from tests.support import WINDOWS, hero_card, monster, read

KEYBOARD = r"\msys-1888ae32e00d56aa-pty0-from-master"
WINDOW = r"\msys-1888ae32e00d56aa-pty0-to-master"
SCRIPTS_PIPE = r"\msys-1888ae32e00d56aa-4312-pipe-0x1"


def name_pipes(monkeypatch, stdin=KEYBOARD, stdout=WINDOW):
    monkeypatch.setattr(
        git_bash, "read_pipe_name", lambda stream: stdin if stream is sys.stdin else stdout
    )


@pytest.mark.parametrize(
    ("stdin", "stdout"),
    [
        (KEYBOARD, WINDOW),
        (
            r"\cygwin-e022582115c10879-pty12-from-master-nat",
            r"\cygwin-e022582115c10879-pty12-to-master-nat",
        ),
    ],
)
def test_a_person_gets_a_greeting_and_a_prompt_and_no_failing_exit_code(
    kubik, monkeypatch, stdin, stdout
):
    hero_card(), monster("owl", 1), name_pipes(monkeypatch, stdin, stdout)
    said = kubik.play("zork", "battle bo vs owl", "9 2")
    assert said.startswith("Type help, tutorial")
    assert "\nkubik> Error: There is no command" in said
    assert "\nBo> Bo → owl, fists: 9, hit, 2" in said and said.endswith("\nBo> ")


@pytest.mark.parametrize(
    ("stdin", "stdout"),
    [(SCRIPTS_PIPE, WINDOW), (KEYBOARD, SCRIPTS_PIPE), (r"\Users\me\evening.txt", WINDOW)],
)
def test_a_script_in_git_bash_is_a_script(kubik, monkeypatch, stdin, stdout):
    elsewhere = kubik.play("zork", "1d1", code=1)
    name_pipes(monkeypatch, stdin, stdout)
    assert kubik.play("zork", "1d1", code=1) == elsewhere


def test_enter_takes_the_ready_made_heroes(kubik, monkeypatch):
    name_pipes(monkeypatch)
    assert "\nEnter: adventure " in kubik.play("")
    assert "pip.toml" in read("party.toml")["members"]


def test_the_window_gets_utf_8_whatever_the_code_page(monkeypatch):
    name_pipes(monkeypatch)
    result = CliRunner(charset="cp1251").invoke(app, ["--lang", "ru", "play"], "1к1\n".encode())
    assert "кубик> 1к1: [1] = 1" in result.stdout_bytes.decode()


@pytest.mark.skipif(not WINDOWS, reason="only Windows has such pipes")
def test_windows_tells_a_pipes_name():
    import _winapi
    import msvcrt

    name = rf"\msys-{os.getpid():016x}-pty0-from-master"
    handle = _winapi.CreateNamedPipe(
        rf"\\.\pipe{name}", _winapi.PIPE_ACCESS_DUPLEX, 0, 1, 512, 512, 0, _winapi.NULL
    )
    with os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY)) as pipe:
        assert git_bash.read_pipe_name(pipe) == name
