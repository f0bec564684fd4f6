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


@pytest.mark.slow
def test_the_catalogue_is_complete_and_current():
    check = [sys.executable, ROOT / ".tools" / "catalogue.py", "--check"]
    result = subprocess.run(check, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.slow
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


@pytest.mark.slow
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


EVENING = """
помощь; герой Борин карлик воин; копия эльвин Мира; отряд борин мира пип; назад мира; отряд
карточка; карточка борин; проверка отряд ловкость 14; 2к6+3; шансы 2к6; встреча 2 гоблина
встреча легко из крыса; дать отряд 9 дукатов; лавка зелья; лавка мечи для борин
купить борин шлем надеть; снять борин шлем; продать борин шлем; купить мира целебное зелье
учить мира огонёк; колдовать мира огонёк; бой 2 гоблина вожак; г1 14; бой; пас; добавить волк
эффект г2 отравлен 3; эффект г2 отравлен снять; эффект борин благословлён; урон мира 2к6
убрать г2; авто; конец; применить мира зелье; передать борин мира факел; отдых; лечить отряд
опыт отряд 700 задание; уровень борин меч; уровень мира; заметка шахта; журнал; отмена 2; вернуть
история; монстр Грызь 3 как орк; hero set борин выборы=0; hero set пип броски.нож=1к4
бросок пип нож; attack борин орк --attack 4; duel борин орк --record бой; hero check
hero new Кэндзи --booklet самурай; карточка кэндзи; advance кэндзи; post new кэндзи
duel кэндзи самурай --moves 50,36 --moves 58,20 --record поединок; post move разбег
advance кэндзи --fight поединок --raise 36; duel кэндзи берсерк --moves 50 --moves 58
"""
MISTAKES = """
ббой; бой гоблн; карточка тролк; колдовать борин искра; купить борин фокел; урон борин
герой борин воин; advance мира --fight бой; roll --hero пип --need 9 --stat ac
hero set борин урвень=3; hero set борин коины; учить борин мечч; отмена рагна; конец
duel борин орк --moves атака>никто; duel кэндзи самурай --moves charg; post read привет
"""
# What is typed in Latin letters in either language: commands, flags, files, keys and messages.
_TYPED = "|".join(sorted(filter(None, COMMANDS), key=len, reverse=True))
LATIN = re.compile(
    rf"kubik( ({_TYPED})\b)?( (new|move|read|show|help)\b)?|--[a-z-]+|\.(toml|md)\b|party(?=\.toml)"
    r"|(current-battle|post|journal|campaign)(?=\.)|blank-\w+-\d|\b(X|Tab|Enter|EL-5)\b|\w{60,}"
)


@pytest.mark.slow
def test_an_evening_in_russian_has_no_latin_words(kubik):
    found = {}
    for script, code in ((EVENING, 0), (MISTAKES, 1)):
        for line in re.split("; |\n", script.strip()):
            said = kubik.play(line, code=code, flags="--lang ru")
            assert said
            latin = re.findall("[A-Za-z]+", LATIN.sub("", said))
            if words := [word for word in latin if f"«{word}»" not in said or word not in line]:
                found[line] = words
    assert found == {}


def test_changes_read_as_sentences(kubik):
    lines = "копия эльвин Мира", "учить мира огонёк", "снять мира мантия", "эффект мира отравлен 2"
    said = kubik.play(*lines, "эффект мира отравлен снять", "надеть мира мантия", flags="--lang ru")
    assert re.findall(r"(?:изучает|снимает|надевает|эффект)[^;\n]*", said) == [
        "изучает «огонёк»",
        "снимает «мантия»",
        "эффект «отравлен»: 2 раунда",
        "эффект «отравлен» снят",
        "надевает «мантия»",
    ]


def test_a_new_roll_and_a_removed_one_need_no_arrow(kubik):
    kubik("hero copy pip")
    assert kubik("hero set pip rolls.knife=1d4").endswith("  roll “knife”: 1d4\n")
    assert kubik("hero set pip rolls.knife=").endswith("  roll “knife” is removed\n")


def test_a_fighter_of_a_record_is_named_in_russian(kubik):
    kubik("hero copy ragna Борин"), kubik("duel ragna ragna --record a --seed 1")
    assert "--as: Рагна, Рагна 2." in kubik.error("--lang ru advance борин --fight a")
    assert "засчитано боёв 0 → 1" in kubik("--lang ru advance борин --fight a --as 'рагна 2'")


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


@pytest.mark.slow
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


def test_an_unknown_target_or_move_gets_every_choice_and_spelling(kubik):
    assert "(g17)." in kubik.error("duel pip vs goblin*17 --moves attack>zzzz")
    assert "Did you mean “escape”?" in kubik.error("duel samurai samurai --moves удираюю")
