import re
import shlex
import shutil

import pytest

from kubik.commands.app import Kubik
from kubik.core.i18n import LANGUAGES, _, use_language
from tests.support import write

GROUPS = [Kubik, *(each for each in map(Kubik.member, Kubik.members) if hasattr(each, "members"))]
COMMANDS = [*GROUPS, *(group.member(name) for group in GROUPS for name in group.members)]
EXAMPLES = sorted({example for each in COMMANDS for example in each.about.examples})
# These need a person or a friend, or run until they are stopped.
ASKING = re.compile(r"--player human|--paper|MESSAGE|kubik screen|league play$")

# The folder that the examples take for granted, and what some of them need besides.
SETUP = """
hero copy ragna {borin}
hero copy elwin {mira}
hero copy isolde
party {borin} {mira}
hero new {kenji} --booklet samurai
hero give {borin} --coins 9000
hero give {mira} rope
hero set {borin} xp=700 rolls.{initiative}=1d20
hero damage {borin} 20
"""
BESIDES = {
    r"battle($| do| add| remove| auto| end)": ["battle start 3 goblins chief --seed 1"],
    r"battle do use": ["hero give party healing potion"],
    r"advance kenji --fight": ["duel {kenji} samurai --moves 50,36 --moves 58,20 --record {fight}"],
    r"post (move|show|help)": ["post new {kenji}"],
    r"post (why|resign|rematch)": ["<a round by post>"],
    r"post rematch": ["post resign"],
    r"duel --resume": ["duel {kenji} samurai --moves 50 --moves 58 --record {fight}"],
    r"league($| play| add)": ["league new {kenji} samurai fencer berserker"],
    r"league add": ["duel {kenji} samurai --moves 50,36 --moves 58,20 --record {fight}"],
    r"hero equip": ["hero unequip {borin} helmet"],
    r"hero use": ["hero give {borin} healing potion", "hero give {borin} living water"],
    r"hero use borin living": ["hero damage {mira} 999"],
    r"hero cast mira wisp": ["hero learn {mira} wisp"],
    r"hero condition.*--remove": ["hero condition {borin} poisoned"],
    r"redo": ["undo"],
    r"battle (surrender|manual)": ["battle start 3 goblins chief --seed 1"],
    r"battle do guard": ["battle do pass"],
    r"battle do use|hero use borin healing": ["hero damage {mira} 20"],
    r"hero learn grish": ["hero copy goblin {grish}"],
    r"hero retire.*--return": ["hero retire {borin}"],
    r"trap pip": ["party --add pip"],
    r"(adventure close|scene|step|read)": ["adventure {crypt}"],
    r"read 2|step 1 12": ["scene 4"],
    r"(share|hero .*stash)": ["loot 20 ecu, living water, ruby"],
    r"dismiss": ["hire {mercenary} 1"],
    r"travel$": ["travel 99 forest --seed 1"],
    r"quest bell": ["quest {bell}"],
    r"person Prokhor($| --)": ["person {prokhor} {lame}"],
}
CRYPT = """
# 1. Gate

> Bars.

`loot 1 ecu` `loot 2 ecu` `loot 3 ecu`

# 4. Well, колодец

> Dark.

`check party luck 9`

> Deep.
"""
NAMES = {
    "en": {"borin": "Borin", "mira": "Mira", "kenji": "Kenji", "grish": "Grish"},
    "ru": {"borin": "Борин", "mira": "Мира", "kenji": "Кэндзи", "grish": "Гриш"},
}
WORDS = {
    "en": {"initiative": "initiative", "fight": "fight", "crypt": "crypt", "bell": "Bell"}
    | {"mercenary": "mercenary", "prokhor": "Prokhor", "lame": "lame"},
    "ru": {"initiative": "инициатива", "fight": "бой", "crypt": "склеп", "bell": "Колокол"}
    | {"mercenary": "наёмник", "prokhor": "Прохор", "lame": "хромой"},
}


def play_round_by_post(kubik):
    kubik("post new samurai"), kubik("post new fencer --game friend")
    kubik(f"post read {kubik.json('post move 56')['message']} --game friend")
    kubik(f"post read {kubik.json('post move 56 --game friend')['message']}")


def flags(line):
    return [word for word in shlex.split(line) if word.startswith("--")]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_of_the_help_runs(kubik, monkeypatch, tmp_path, language):
    def run(lines):
        for line in filter(None, lines):
            if line == "<a round by post>":
                play_round_by_post(kubik)
            else:
                kubik(line.format(**NAMES[language], **WORDS[language]))

    monkeypatch.setenv("KUBIK_LANG", language)
    (tmp_path / "prepared").mkdir(), monkeypatch.chdir(tmp_path / "prepared")
    run(SETUP.splitlines())
    for file in ("crypt.md", "склеп.md", "notes.md", "заметки.md"):
        write(file, CRYPT)
    failures = {}
    for at, example in enumerate(each for each in EXAMPLES if not ASKING.search(each)):
        folder, line = tmp_path / str(at), example.removeprefix("kubik ")
        if re.match("hero (new|copy)", line):
            folder.mkdir()
        else:
            shutil.copytree(tmp_path / "prepared", folder)
        monkeypatch.chdir(folder)
        run(step for start, steps in BESIDES.items() if re.match(start, line) for step in steps)
        with use_language(language):
            typed = _(example)
        assert flags(typed) == flags(example)
        if (result := kubik.run(typed.removeprefix("kubik "))).exit_code:
            failures[typed] = result.output
    assert not failures, "\n".join(f"{line}: {said}" for line, said in failures.items())


def test_the_commands_stand_in_groups_and_each_once(kubik):
    groups = dict(re.findall(r"(?m)^(\S.*):\n((?:  .*\n)+)", kubik("--help")))
    listed = {title: re.findall(r"(?m)^  ([a-z-]+) ", rows) for title, rows in groups.items()}
    del listed["Examples"], listed["Options"]
    assert sorted(name for names in listed.values() for name in names) == sorted(Kubik.members)
    assert "battle" in listed["An evening of Enchanted Land"]
    assert listed["Lost Worlds, and trial fights"] == ["duel", "fights", "league", "post"]
