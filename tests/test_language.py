import ast
import re
import subprocess
import sys

import pytest

from kubik.commands.app import Kubik
from kubik.commands.battle import BattleGroup
from kubik.commands.hero import HeroGroup
from kubik.commands.rules import RulesGroup
from tests.support import ROOT, Terminal, process

COMMANDS = [
    "",
    *Kubik.members,
    *(f"hero {n}" for n in HeroGroup.members),
    *(f"battle {n}" for n in BattleGroup.members),
    *(f"rules {n}" for n in RulesGroup.members),
]


def test_the_catalogue_is_complete_and_current():
    check = [sys.executable, ROOT / ".tools" / "catalogue.py", "--check"]
    result = subprocess.run(check, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_no_error_is_raised_with_a_bare_sentence():
    for path in (ROOT / "cli").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
                texts = [*node.exc.args, *(k.value for k in node.exc.keywords if k.arg == "fix")]
                bare = [text.value for text in texts if isinstance(text, ast.Constant)]
                assert not [text for text in bare if re.search("[a-z]{2} [a-z]{2}", str(text))], (
                    path
                )


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_russian_and_fits_80_columns(kubik, command):
    english, russian = kubik(f"{command} --help"), kubik(f"--lang ru {command} --help")
    assert max(map(len, (english + russian).splitlines())) <= 80
    assert "Примеры:" in russian
    assert not re.search(
        r"\b(the|and|of|Usage|Options|Show)\b(?!-)", re.sub(r"(?m)^  kubik .*|heir-of", "", russian)
    )


@pytest.mark.parametrize(
    "line",
    [
        "hero show ragna",
        "hero show elwin",
        "hero show samurai",
        "hero show dragon",
        "shop",
        "duel --script ambush --seed 1",
        "duel samurai samurai samurai --seed 1",
        "ac ragna",
        "tf ragna",
        "attack elwin orc --with искра --dice 6,6",
        "levels воин --xp 700",
        "stats --race эльф",
        "money 4 экю 12 рейнджеров",
        "duel ragna orc --times 5",
    ],
)
def test_output_is_russian_and_fits_80_columns(line):
    screen, _code = Terminal(f"--lang ru {line}").finish()
    prose = re.sub(r"kubik [a-z ]+|blank-\w+-\d|\b[Xx]\b|\dx\d", "", screen)
    assert not re.findall("[A-Za-z]+", prose)
    assert max(map(len, screen.splitlines())) <= 80


@pytest.mark.parametrize(
    ("coins", "words"),
    [
        (1, "1 коин"),
        (3, "3 коина"),
        (11, "11 коинов"),
        (21, "21 коин"),
        (520, "5 экю, 2 рейнджера"),
        (50, "5 рейнджеров"),
    ],
)
def test_plurals(kubik, coins, words):
    assert re.search(rf"{words}\b", kubik(f"--lang ru money {coins}"))


def test_the_rulebooks_own_terms(kubik):
    sheet = kubik("--lang ru hero show elwin")
    assert all(term in sheet for term in ("КД", "Вр Ф", "ЖО", "МК", "ОХ", "ИО"))
    assert "телесные очки" in kubik("--lang ru hero show samurai")


@pytest.mark.parametrize(
    "line",
    [
        "roll --нет",
        "roll --need",
        "roll --json=1",
        "odds",
        "roll --times x",
        "бросок",
        "ac a b",
        "roll 2d",
    ],
)
def test_usage_errors_are_russian(kubik, line):
    assert kubik.error(f"--lang ru {line}", 2).startswith("Ошибка")


def test_the_flag_beats_the_variable_which_beats_the_locale(kubik, monkeypatch):
    monkeypatch.delenv("KUBIK_LANG")
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert "коин" in kubik("money 1")
    monkeypatch.setenv("KUBIK_LANG", "en")
    assert "coin" in kubik("money 1")
    assert "коин" in kubik("--lang=RU money 1")


@pytest.mark.parametrize(
    "line",
    ["duel samurai samurai --seed 3", "duel ragna goblin --seed 3", "stats --seed 1 --race elf"],
)
def test_json_is_the_same_in_both_languages(kubik, line):
    assert kubik.json(f"--lang ru {line}") == kubik.json(line)


ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("name", ["Борин", "Português"])
@pytest.mark.parametrize(
    "env", [ASCII, {"PYTHONIOENCODING": "cp1251"}, {"PYTHONIOENCODING": "cp437"}]
)
def test_names_survive_a_locale_that_is_not_utf8(kubik, name, env):
    for words in (
        ["hero", "new", name, "--role", "warrior"],
        ["--lang", "ru", "advance", name, "--xp", "5"],
    ):
        result = process(*words, env=env)
        assert result.returncode == 0, result.stderr
    card = kubik.json(["hero", "show", f"{name.lower()}.toml"])["card"]
    assert (card["name"], card["xp"]) == (name, 5)
    assert name.encode() in process("hero", "show", name, "--format", "html", env=env).stdout
