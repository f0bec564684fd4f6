"""Files as people save them."""

import codecs
import re
from itertools import product
from pathlib import Path

import pytest

from tests.support import hero_card, samurai_card, snapshot, write

FILES = {
    "карточка героя.toml": (
        '# заметка\nformat = 1\ngame = "lost-worlds"\nname = "Борин"\nbooklet = "samurai"\n'
        "xp = 12\n\n[raised]\n36 = 1\n",
        "hero show 'карточка героя'",
    ),
    "бой.toml": (
        '[[fighters]]\ncard = "samurai"\nname = "Борин"\nmoves = [50, "сокрушающий"]\n\n'
        '[[fighters]]\ncard = "samurai"\nmoves = [58, 20]\n',
        "duel --script бой",
    ),
    "house-rules/el5/races.toml": (
        '# свои правила\n[elf]\nname = "высокий эльф"\n\n[elf.changes]\nmind = 5\n',
        "stats --race 'высокий эльф' --seed 1",
    ),
}
SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "Windows-1251": lambda text: text.replace("\n", "\r\n").encode("cp1251"),
    "KOI8-R": lambda text: text.encode("koi8-r"),
    "CP866": lambda text: text.replace("\n", "\r\n").encode("cp866"),
    "code fence": lambda text: f"```toml\n{text}```\n".encode(),
    "fence in a chat": lambda text: f"Вот [файл]:\n```\n{text}```\nну как?\n".encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "curly quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text).encode(),
    "angle quotes": lambda text: re.sub('"(.*?)"', r"«\1»", text).encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "capitals": lambda text: re.sub("[a-z]+", lambda word: word[0].upper(), text).encode(),
    "numbers in quotes": lambda text: re.sub("([0-9]+)(?![0-9]* =)", r'"\1"', text).encode(),
}


@pytest.mark.slow
@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_the_same_however_it_was_saved(kubik, name, saved):
    text, line = FILES[name]
    write(name, text)
    clean = kubik.json(line)
    write(name, SAVED[saved](text))
    assert kubik.json(line) == clean


@pytest.mark.parametrize("saved", SAVED)
def test_a_change_keeps_the_way_it_was_saved(kubik, saved):
    text, _line = FILES["карточка героя.toml"]
    path = write("card.toml", SAVED[saved](text))
    kubik("advance card --xp 1")
    expected = SAVED[saved](text.replace("12", "13")).replace(b'"13"', b"13")
    if saved == "no last line end":
        expected += b"\n"
    assert path.read_bytes() == expected


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Português", "cp1252"),
        *product(("Борин", "Ян", "Фёкла Щукина"), ("cp1251", "koi8-r", "cp866")),
        *product(("ЮЛЯ", "ГРОМ", "Ёж", "Щ", "«Жало» — меч №1"), ["cp1251"]),
    ],
)
def test_a_code_page_is_recognised_and_left_when_it_cannot_hold_the_text(kubik, name, encoding):
    path = write(
        "k.toml", f'game = "lost-worlds"\nname = "{name}"\nbooklet = "samurai"\n'.encode(encoding)
    )
    assert kubik.json("hero show k")["name"] == name
    kubik("hero set k 'name=Борин Português'")
    assert "Борин Português" in path.read_text("utf-8")


def test_russian_names_and_keys(kubik):
    hero_card(
        race="elf",
        role="black-knight",
        more="[skills]\nsword = 2\n[[items]]\nname = 'helmet'\nequipped = true",
    )
    clean = kubik.json("hero show bo")
    text = Path("bo.toml").read_text("utf-8")
    swaps = {
        "elf": "Эльф",
        "black-knight": "черный рыцарь",
        "strength": '"Сила"',
        "sword": '"меч"',
        "coins": '"деньги"',
    }
    write("bo.toml", re.sub("|".join(swaps), lambda word: swaps[word[0]], text))
    assert kubik.json("hero show bo") == clean
    assert clean["armor_class"]["melee"] == 9
    kubik("hero set bo strength=11 sword=3 coins=1")
    assert all(
        line in Path("bo.toml").read_text("utf-8")
        for line in ('"Сила" = 11', '"деньги" = 1', '"меч" = {units = 3}')
    )


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("сила = 14", '"сила"'),
        ("[навыки]", '"навыки"'),
        ("a = { сила = 1 }", '"сила"'),
        ("a = «Борин", "Typographic"),
        ("a = Kenji”", "straight"),
        ("z = 2", "z is given twice"),
        ("a = Борин", "in quotes"),
        ('a = "Kenji', "never closed"),
        ("a = True", "small letters"),
        ("a = 1,5", "number"),
        ("a\u200e= 1", "U+200E"),
        ('a = "C:\\Users"', "backslash"),
        ("a =", "value"),
    ],
)
def test_what_toml_forbids_gets_the_line_the_cause_and_the_fix(kubik, file, line, words):
    write(file, f"z = 1\n{line}\n")
    message = kubik.error(FILES[file][1])
    assert f"{file}, line 2" in message and words in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("xp = true", "xp"),
        ("xp = nan", "xp"),
        ("xp = -1", "from 0"),
        ("xp = 1.5", "whole"),
        ("xp = 1979-05-27", "xp"),
        ("xp = [1]", "a list"),
        ("xp = 0x" + "f" * 9000, "huge"),
        ("xp = " + "9" * 9000, "too long"),
        ("dead = 'maybe'", "true or false"),
        ("raised = 3", "a table"),
        ("[raised]\n37 = 1", "37"),
        ("xp = 1\nXP = 2", "same key"),
        ("a = " + "[" * 5000, "deeply"),
        ("a." * 100_000 + "a = 1", "deeply"),
        ("# " + "x" * 2_100_000, "2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_card_gets_a_clear_error_and_stays_as_it_is(kubik, text, words):
    samurai_card("Kenji", text)
    before = snapshot()
    message = kubik.error("advance kenji --xp 1")
    assert "kenji.toml" in message and words in message
    assert snapshot() == before


def test_a_newer_format_is_refused_untouched(kubik):
    write("new.toml", 'format = 2\ngame = "chess"')
    write("house-rules/el5/shop.toml", "format = 2")
    for line in ("advance new --xp 1", "duel --script new", "shop"):
        assert "newer format" in kubik.error(line)


def test_missing_and_wrong_files(kubik):
    samurai_card("Kenji")
    write("picture.toml", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xd8")
    assert "“kenji”" in kubik.error("hero show kenjo")
    assert "no such card" in kubik.error("hero show " + "x" * 5000)
    assert "no such file" in kubik.error("duel --script nowhere/fight.toml")
    assert "not a fight" in kubik.error("duel --script kenji")
    assert "picture.toml" in kubik.error("hero show picture")


def test_check_lists_every_problem_at_once(kubik):
    path = hero_card(
        race="elff",
        top="xp = -1\nlevl = 2\nmotto = 'x'",
        more="[[items]]\nname = 'x'\ndamage = [9, 1]",
    )
    write(path, path.read_text("utf-8").replace("luck = 10", ""))
    message = kubik.error("hero check bo")
    assert all(key in message for key in ("race", "xp", "levl", "stats.luck", "items[1].damage"))
    assert "motto" not in message


def test_check_warns_of_misspellings_and_broken_rules_without_failing(kubik):
    hero_card(race="orc", role="worker", top="levl = 2", more="[skills]\nlockpicking = 1")
    warnings = kubik.json("hero check bo")["warnings"]
    assert [each["key"] for each in warnings] == ["levl", "role", "skills.lockpicking"]


def test_a_key_that_does_nothing_is_pointed_out(kubik):
    hero_card(top="motto = 'x'", more="[[items]]\nname = 'rope'\nxp = 900")
    samurai_card("Kenji", "body_points = 20")
    report = kubik.json("hero check bo kenji")
    assert [each["key"] for each in report["warnings"]] == ["items[1].xp", "body_points"]
    assert "top of the file" in report["warnings"][0]["fix"]
    assert report["cards"][0]["unused"] == ["motto"]


def test_a_script_finds_cards_beside_itself(kubik):
    kubik("hero new Kenji --booklet samurai")
    Path("игры 2").mkdir()
    Path("kenji.toml").rename("игры 2/Kenji.toml")
    write("игры 2/f.toml", 'fighters = [{ card = "kenji" }, { card = "samurai", mvoes = [50] }]')
    assert "“moves”" in kubik.error("duel --script 'игры 2/f'")
    write("игры 2/f.toml", 'fighters = [{ card = "kenji" }, { card = "samurai" }]')
    assert kubik.json("duel --script 'игры 2/f'")["fighters"][0]["name"] == "Kenji"


def test_inline_tables_of_several_lines_are_read_and_changed_in_place(kubik):
    skills = "skills = {\n    sword = 2, # his best\n    bow = { units = 1, },\n}"
    path = hero_card(top=skills)
    kubik("hero learn bo axe")
    assert list(kubik.json("hero show bo")["card"]["skills"]) == ["sword", "bow", "axe"]
    assert skills.removesuffix("}") + "    axe = {units = 1},\n}" in path.read_text()
    hero_card(top=f"{skills}\nxp = ")
    assert "line 10" in kubik.error("hero show bo")


def test_quotes_within_a_pasted_name_stay(kubik):
    write("a.toml", "game = “lost-worlds”\nbooklet = ‘samurai’\nname = «Кэн «Лис» д’Арк» # «он»")
    assert kubik.json("hero show a")["name"] == "Кэн «Лис» д’Арк"
