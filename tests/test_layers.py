"""Imports run one way, and a roll loads next to nothing."""

import ast
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

SOURCE = ROOT / "cli" / "kubik"
# Each layer may import those after it. The two games stand side by side.
LAYERS = ["commands", "prompt", "screen", "views", "actions", "queries", "workspace", "storage"]
LAYERS += ["el5", "lostworlds", "random_tables", "markdown", "dice", "core"]
MAY_IMPORT = {layer: set(LAYERS[at + 1 :]) for at, layer in enumerate(LAYERS)}
MAY_IMPORT["el5"].remove("lostworlds")
INPUT_AND_OUTPUT = {"typer", "rich", "os", "sys", "io", "pathlib", "tomllib", "importlib", "shutil"}


def nodes(layer):
    for name, tree in modules().items():
        if name.split(".")[1:2] == [layer]:
            yield from ast.walk(tree)


def imports(layer):
    found = set()
    for node in nodes(layer):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {tuple(name.split(".")) for name in found}


@pytest.mark.slow
@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    used = {name[1] for name in imports(layer) if name[0] == "kubik"} & MAY_IMPORT.keys()
    assert used - {layer} <= MAY_IMPORT[layer]


@pytest.mark.slow
@pytest.mark.parametrize("layer", ["el5", "lostworlds", "random_tables", "markdown", "dice"])
def test_the_rules_do_no_input_or_output(layer):
    assert not {name[0] for name in imports(layer)} & INPUT_AND_OUTPUT
    assert not {node.id for node in nodes(layer) if isinstance(node, ast.Name)} & {
        "open",
        "print",
        "input",
    }


@pytest.mark.parametrize("layer", ["actions", "queries", "workspace", "storage"])
def test_the_layers_below_the_views_print_nothing(layer):
    assert not {name[0] for name in imports(layer)} & {"typer", "rich"}
    assert not {node.attr for node in nodes(layer) if isinstance(node, ast.Attribute)} & {
        "stdout",
        "stderr",
    }
    assert not {node.id for node in nodes(layer) if isinstance(node, ast.Name)} & {
        "print",
        "input",
    }


@pytest.mark.slow
def test_only_the_session_chooses_the_current_folder():
    """All else is given a workspace's root."""
    choosers = set()
    for name, tree in modules().items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node) in ("Path()", "Path.cwd()"):
                choosers.add(name)
    assert choosers == {"kubik.commands.session"}


@cache
def modules():
    """Each module's syntax tree, by its dotted name."""
    return {
        ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): ast.parse(path.read_text("utf-8"))
        for path in SOURCE.rglob("*.py")
    }


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions count too."""
    graph = {}
    for name, tree in modules().items():
        froms = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        wanted = {f"{node.module}.{alias.name}" for node in froms for alias in node.names}
        graph[name] = {each if each in modules() else each.rpartition(".")[0] for each in wanted}
    TopologicalSorter(graph).prepare()


def test_no_class_name_has_two_meanings_and_no_state_is_global():
    everything = [node for tree in modules().values() for node in ast.walk(tree)]
    names = Counter(node.name for node in everything if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
    assert not [node.names for node in everything if isinstance(node, ast.Global)]


def loaded_by(*words):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    code += "import kubik.__main__ as kubik; kubik.main()"
    run = subprocess.run(
        [sys.executable, "-c", code, *words], capture_output=True, text=True, check=True
    )
    return set(run.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("flags", [(), ("--need", "9")])
def test_a_roll_loads_no_rich_no_table_and_no_other_command(flags):
    modules = loaded_by("roll", "4d6kh3", *flags)
    assert ("typer" in modules) == bool(flags)
    assert not modules & {"rich", "tomllib", "kubik.storage", "kubik.el5", "kubik.lostworlds"}
    commands = {name.rpartition(".")[2] for name in modules if name.startswith("kubik.commands.")}
    parser = {"app", "framework", "options", "parser_errors", "session", "roll"}
    assert commands == {"plain_roll", "running"} | (parser if flags else set())


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["hero damage ragna 1", "battle start ragna vs orc", "advance ragna"]
)
def test_only_a_prompt_loads_prompt_toolkit(kubik, line):
    kubik("hero copy ragna")
    assert "prompt_toolkit" not in loaded_by(*line.split())


@pytest.mark.slow
@pytest.mark.parametrize("line", ["hero show ragna", "loot 1 ecu", "recap", "battle start orc"])
def test_a_command_that_reads_no_markdown_loads_no_parser(kubik, line):
    kubik("party ragna"), kubik("loot 1 ecu")
    assert "markdown_it" not in loaded_by(*line.split())


@pytest.mark.slow
@pytest.mark.parametrize("line", ["--help", "screen --help", "battle start ragna vs orc"])
def test_only_the_screen_loads_its_libraries(line):
    assert not loaded_by(*line.split()) & {"flask", "waitress", "segno", "ifaddr"}


def test_a_duel_loads_neither_the_solver_nor_the_writers_nor_the_other_game():
    assert not loaded_by("duel", "--script", "first-duel") & {
        "numpy",
        "filelock",
        "kubik.el5",
    }
