"""Imports run one way, and a roll loads next to nothing."""

import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

SOURCE = ROOT / "cli" / "kubik"
MAY_IMPORT = {
    "commands": {"views", "storage", "el5", "lostworlds", "dice"},
    "views": {"storage", "el5", "lostworlds", "dice"},
    "storage": {"el5", "lostworlds", "dice"},
    "el5": {"dice"},
    "lostworlds": {"dice"},
    "dice": set(),
}
INPUT_AND_OUTPUT = {"typer", "rich", "os", "sys", "io", "pathlib", "tomllib", "importlib", "shutil"}


def nodes(layer):
    for path in (SOURCE / layer).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


def imports(layer):
    found = set()
    for node in nodes(layer):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {tuple(name.split(".")) for name in found}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    used = {name[1] for name in imports(layer) if name[0] == "kubik"} & MAY_IMPORT.keys()
    assert used - {layer} <= MAY_IMPORT[layer]


@pytest.mark.parametrize("layer", ["el5", "lostworlds", "dice"])
def test_the_rules_do_no_input_or_output(layer):
    assert not {name[0] for name in imports(layer)} & INPUT_AND_OUTPUT
    assert not {node.id for node in nodes(layer) if isinstance(node, ast.Name)} & {
        "open",
        "print",
        "input",
    }


def loaded_by(*words):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    code += "import kubik.__main__ as kubik; kubik.main()"
    run = subprocess.run(
        [sys.executable, "-c", code, *words], capture_output=True, text=True, check=True
    )
    return set(run.stdout.splitlines()[-1].split())


def test_a_roll_loads_no_rich_no_table_and_no_other_command():
    modules = loaded_by("roll", "4d6kh3")
    assert not modules & {"rich", "tomllib", "kubik.storage", "kubik.el5", "kubik.lostworlds"}
    commands = {name.rpartition(".")[2] for name in modules if name.startswith("kubik.commands.")}
    assert commands == {"app", "framework", "options", "settings", "roll"}


def test_a_duel_loads_neither_the_solver_nor_the_writers_nor_the_other_game():
    assert not loaded_by("duel", "--script", "first-duel") & {
        "numpy",
        "tomlkit",
        "filelock",
        "kubik.el5",
    }
