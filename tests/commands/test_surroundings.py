"""kubik among shells, pipes and systems that are not the usual ones."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from kubik.views import progress
from tests.support import KUBIK, WINDOWS, hero_card, monster, process, read, samurai_card, write

unix_only = pytest.mark.skipif(WINDOWS, reason="needs a Unix shell")


def shell(line):
    command = line.replace("kubik", " ".join(KUBIK))
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, timeout=120)


@pytest.fixture
def windows_names(monkeypatch):
    for module in ("paths", "locating"):
        monkeypatch.setattr(f"kubik.storage.{module}.WINDOWS", True)


def test_a_wildcard_that_no_shell_has_expanded_finds_the_cards(kubik):
    hero_card(), hero_card("Jo"), kubik("party bo")
    Path("far").mkdir(), hero_card("Al").rename("far/AL.toml")
    for pattern, count in (("*.toml", 2), ("j?.toml", 1), ("far/a*", 1)):
        assert len(kubik.json(["hero", "check", pattern])["cards"]) == count
    assert "no such card" in kubik.error("hero check x*.toml")


@pytest.mark.parametrize("name", ["Nul", "Aux"])
def test_a_hero_named_like_a_device_is_found_by_name(kubik, windows_names, name):
    if not WINDOWS:
        write(name.lower(), "what the device would give")
    kubik(f"hero new {name} --booklet samurai")
    assert kubik.json(f"hero show {name.lower()}")["name"] == name


@pytest.mark.parametrize("record", ["кто?", "con", "a<b", "nul.toml"])
def test_a_name_that_windows_forbids_is_refused_before_the_fight(kubik, windows_names, record):
    result = kubik.run(["duel", "samurai", "samurai", "--record", record])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Windows does not allow" in result.stderr


@pytest.mark.skipif(not WINDOWS, reason="elsewhere the dot hides it")
def test_kubiks_own_folder_is_hidden(kubik):
    kubik("hero copy pip")
    assert Path(".kubik").stat().st_file_attributes & 2


def test_russian_is_written_to_a_pipe_whose_code_page_lacks_it():
    run = process("--lang", "ru", "hero", "show", "ragna", env={"PYTHONIOENCODING": "cp1252"})
    assert "Рагна" in run.stdout.decode()


def test_a_closed_pipe_is_no_error_to_speak_of():
    line = [*KUBIK, "roll", "d6", "--times", "200000"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_powershell_is_told_what_to_add_and_nothing_is_run(kubik, monkeypatch):
    monkeypatch.setattr("shellingham.detect_shell", lambda: ("powershell", "powershell.exe"))
    monkeypatch.setattr(subprocess, "run", None)
    assert "--show-completion | Out-String" in kubik("--install-completion")


@unix_only
def test_closed_streams_give_no_traceback():
    assert shell("kubik roll >&-").stderr == ""
    assert shell("kubik roll nonsense+ 2>&- <&-").returncode == 2


def test_ctrl_c_during_start_up_gives_no_traceback():
    code = (
        "import sys, kubik.__main__ as kubik\n"
        "class Key:\n"
        "    def find_spec(self, *given): raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Key()); kubik.main()"
    )
    run = subprocess.run([sys.executable, "-c", code, "roll"], capture_output=True)
    assert (run.returncode, run.stderr) == (130, b"")


@unix_only
def test_odds_that_need_more_memory_than_there_is_are_refused():
    run = shell("ulimit -v 1000000; kubik odds d1000000+d1000000+d1000000+d1000000")
    assert (run.returncode, "not enough memory" in run.stderr) == (2, True)


def test_running_out_of_memory_is_an_ordinary_error(kubik, monkeypatch):
    monkeypatch.setattr("kubik.dice.odds._OddsCalculator", lambda *given: bytearray(2**62))
    assert "not enough memory" in kubik.error("odds 2d6")


@pytest.mark.skipif(not os.path.exists("/dev/full") or WINDOWS, reason="needs /dev/full")  # noqa: PTH110
def test_a_saved_change_is_a_success_though_its_report_is_lost():
    samurai_card("A")
    run = shell("kubik advance a --xp 1 >/dev/full")
    assert (run.returncode, "was saved" in run.stderr, read("a.toml")["xp"]) == (0, True, 1)
    assert shell("kubik advance a --xp 1 --dry-run >/dev/full").returncode == 1


@pytest.mark.parametrize(("seconds", "said"), [(0.1, "about 2 minutes"), (0.01, None)])
def test_long_work_says_how_long_it_will_be(kubik, monkeypatch, seconds, said):
    ticks = iter(range(10**6))
    monkeypatch.setattr(progress, "monotonic", lambda: next(ticks) * seconds)
    warning = kubik.run("duel pip rat --times 1200").stderr
    assert said in warning if said else warning == ""


def test_a_flag_given_twice_is_warned_of(kubik):
    result = kubik.run("--lang en --lang=en roll d6 --need 2 --need=5 --json --json")
    assert (result.stderr.count("more than once"), '"need": 5' in result.stdout) == (2, True)
    assert kubik.run("duel samurai samurai --moves 50 --moves 58").stderr == ""


def test_a_level_without_its_experience_is_warned_of(kubik):
    hero_card()
    for line in ("hero set bo level=5", "hero check bo"):
        result = kubik.run(line)
        assert (result.exit_code, "only enough for level 0" in result.stderr) == (0, True)


def test_a_monsters_changed_number_is_reported(kubik):
    monster("ogre", reward=300)
    assert "300 → 400" in kubik("hero set ogre monster.reward=400")


def test_a_hero_of_level_100_opens_and_a_level_past_the_limit_is_named(kubik):
    kubik("hero new X --role warrior --level 100")
    assert (read("x.toml")["level"], kubik.run("hero check x").stderr) == (100, "")
    assert "at the most" in kubik.error("hero new Y --role warrior --level 900", 2)


@pytest.mark.parametrize(
    ("wishes", "own", "word"),
    [("ru", "", "Ошибка"), ("de:ru_RU:en", "", "Ошибка"), ("ru", "en", "Error")],
)
def test_the_variable_language_counts(kubik, monkeypatch, wishes, own, word):
    for name, value in (("LANGUAGE", wishes), ("KUBIK_LANG", own), ("LANG", "en_US.UTF-8")):
        monkeypatch.setenv(name, value)
    assert word in kubik.error("hero show nobody")
