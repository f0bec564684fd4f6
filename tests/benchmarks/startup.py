"""Whole commands, beside `dice`'s command and beside small Typer programs."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import KUBIK, SCRIPTS, command, medians, report

BARE = """
import typer
typer.run(lambda: print(7))
"""
ONE_TABLE = """
import typer
from rich.console import Console
from rich.table import Table

def main():
    table = Table("name", "value")
    for row in range(12):
        table.add_row("strength", str(row))
    Console().print(table)

typer.run(main)
"""
REPEATS = 31


def main(folder):
    def python(name, source):
        (folder / name).write_text(source)
        return command(sys.executable, folder / name)

    def kubik(line):
        return command(KUBIK, *line.split(), cwd=folder)

    roll, dice, bare = medians(
        [kubik("roll 4d6kh3"), command(SCRIPTS / "dice", "4d6h3"), python("bare.py", BARE)], REPEATS
    )
    measured = f"{roll * 1000:.0f}; dice {dice * 1000:.0f}; bare Typer {bare * 1000:.0f}"
    measured += f": {roll / dice:.2f}x"
    report("roll 4d6kh3, ms", measured, "<= 0.4x dice", roll <= 0.4 * dice)

    kubik("hero copy ragna")()
    kubik("hero new Kenji --booklet samurai")()
    lines = [
        "hero show ragna",
        "hero show kenji",
        "duel --script first-duel",
        "duel --script ambush --seed 1",
        "advance ragna --xp 1",
        "advance kenji --xp 1",
    ]
    peer, *times = medians([python("table.py", ONE_TABLE), *map(kubik, lines)], REPEATS)
    for line, time in zip(lines, times, strict=True):
        measured = f"{time * 1000:.0f}; Typer with one table {peer * 1000:.0f}: {time / peer:.2f}x"
        report(f"{line}, ms", measured, "<= 1.5x", time <= 1.5 * peer)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
