"""The tables and the adventure that come with kubik."""

import random
import re
from pathlib import Path

import pytest

from kubik.actions.table_rolls import RollOnTable
from kubik.commands.app import Kubik
from kubik.core.i18n import use_language
from kubik.dice.source import RandomDice
from kubik.prompt.parsing import LineParser
from kubik.prompt.step_lines import parse_step
from kubik.random_tables.levels import split_levels
from kubik.storage.table_files import list_shipped_tables
from kubik.storage.tables.library import Library
from kubik.workspace.workspace import Workspace

LANGUAGES = ["en", "ru"]
TERRAINS = ["desert", "forest", "marsh", "mountains", "plains", "road"]
PARTY = [("dwarf", "warrior"), ("elf", "mage"), ("hobbit", "thief"), ("human", "archer")]


def own_tables(language, file=""):
    documents = [each for each in list_shipped_tables(language) if each.label.endswith(file)]
    return [table for document in documents for table in document.parse().tables]


def roll_each_row(table, library):
    """Yields each row's result, with the lines of its steps."""
    for row in table.rows:
        work = Workspace(Path(), library, RandomDice(random.Random(1)), pytest.fail)
        RollOnTable([table.id], total=row.totals.low).apply_to(work)
        (offered,) = work.events[-1][1].results
        yield offered.result, [step.line for step in offered.steps]


def test_both_languages_have_the_same_sound_tables():
    def describe(language):
        tables = own_tables(language)
        assert [table.name for table in tables if table.warnings] == []
        return [(table.file, table.die, [row.totals for row in table.rows]) for table in tables]

    assert describe("en") == describe("ru")
    cells = [cell for table in own_tables("ru") for row in table.rows for cell in row.cells]
    assert [cell for cell in cells if re.search("[A-Za-z]", cell)] == []


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_terrain_has_every_level_and_a_third_of_it_is_peaceful(terrain):
    tables = [each for each in own_tables("en", terrain) if split_levels(each.name).levels]
    spans = [split_levels(table.name).levels for table in tables]
    assert all(sum(low <= level <= high for low, high in spans) == 1 for level in range(20))
    for table in tables:
        rows = [table.find_row(total) for total in table.die.list_totals()]
        assert 3 * sum("sights" in row.cells[0] for row in rows) == len(rows)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("terrain", TERRAINS)
def test_every_monster_is_real_and_near_the_levels_of_its_table(language, terrain):
    library = Library.at(None, Path())
    with use_language(language):
        for table in own_tables(language, terrain):
            levels = split_levels(table.name).levels
            results = list(roll_each_row(table, library))[1:] if levels else []
            for result, (step,) in results:
                work = Workspace(Path(), library, RandomDice(random.Random(1)), pytest.fail)
                words = parse_step(step, LineParser(Kubik.commands_in_full(), lambda w=work: w))
                foes = work.find_newcomers(words.words[2:])
                strongest = max(foe.card.monster.level for foe in foes)
                assert levels.low - 5 <= strongest <= levels.high + 2, result.text


@pytest.mark.slow
@pytest.mark.parametrize("level", [0, 2, 4, 7, 10, 13])
def test_no_encounter_is_deadly_for_four_heroes_of_its_lowest_level(kubik, level):
    for race, role in PARTY:
        kubik(f"hero new {role} --race {race} --role {role} --level {level} --auto --seed 5")
    kubik("party warrior mage thief archer")
    groups = set()
    for table in own_tables("en"):
        levels = split_levels(table.name).levels
        if levels and levels.low == level and "Treasure" not in table.name:
            groups |= {row.cells[0] for row in table.rows[1:]}
    for group in sorted(groups):
        largest = re.sub(r"1d(\d)\+(\d)", lambda dice: str(int(dice[1]) + int(dice[2])), group)
        words = largest.replace(" and ", " ").replace("goblin chief", "chief")
        sized = kubik.json(f"encounter {words} --times 40")
        assert sized["verdict"] != "deadly", group


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_peaceful_step_runs_with_no_warning(kubik, language):
    kubik("party ragna elwin")
    for terrain in TERRAINS:
        sights = own_tables(language, terrain)[-2]
        for row in (row for row in sights.rows if "`" in row.cells[0]):
            kubik(f"--lang {language} table {sights.id} --roll {row.totals.low} --seed 1")
            result = kubik.run(f"--lang {language} step --dry-run --seed 1")
            assert (result.exit_code, result.stderr) == (0, ""), row.cells


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_thing_in_a_hoard_is_a_ware(kubik, language):
    tables = [each for each in own_tables(language, "treasure") if "," not in each.name]
    for table in tables:
        things = ", ".join(row.cells[0] for row in table.rows)
        result = kubik.run(["--lang", language, "loot", things, "--dry-run"])
        assert (result.exit_code, result.stderr) == (0, "")
    for level in range(0, 16, 3):
        kubik(f"--lang {language} treasure {level} --seed {level}")
        assert kubik.run(f"--lang {language} step").stderr == ""


def test_a_hoard_grows_with_the_level(kubik):
    def coins(level):
        step = kubik.json(f"treasure {level} --dice 1,3,3,3,3")["results"][0]["steps"][0]
        return int(step["line"].split()[1])

    sums = [coins(level) for level in (0, 2, 4, 7, 10, 13)]
    assert sums == sorted(set(sums))


@pytest.mark.slow
def test_the_adventure_is_sound_and_as_dangerous_in_both_languages(kubik):
    english = kubik.json("adventure check bell --times 400")
    russian = kubik.json("--lang ru adventure check колокол --times 400")
    assert english["ok"] and russian["ok"]
    assert 0.10 <= english["death"] <= 0.25
    assert (english["death"], english["xp"]) == (russian["death"], russian["xp"])
    assert 10 <= len(kubik.json("adventure bell")["scenes"]) <= 14


@pytest.mark.slow
def test_the_adventure_plays_in_russian_with_no_latin_letter(kubik):
    said = kubik.play("приключение колокол готовые", flags="--lang ru")
    for scene in (1, 2, 3, 4, 5, 7, 8, 9, 11, 13):
        steps = kubik.json(f"--lang ru scene {scene}")["scene"]["steps"]
        lines = [f"сцена {scene}"]
        for step in steps:
            lines += [f"шаг {step['number']}"]
            if step["line"].startswith("бой"):
                lines += ["авто", "конец", "лечить отряд !"]
            if step["line"].startswith("путь"):
                lines += [f"сцена {scene}"]
        said += kubik.play(*lines, flags="--lang ru")
    assert re.findall("[A-Za-z]+", said) == []
    assert kubik.json("quest")["quests"][0]["status"] == "done"
