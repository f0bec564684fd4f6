"""Whole commands of this checkout's last commit beside those of a release, installed alike."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.measuring import command, medians, report
from tests.benchmarks.prompt import Table

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "3ad1ac9"
KUBIK = [sys.executable, "-m", "kubik"]
PARTY = "ragna pip tarn elwin"
TURNS = 201


class Case(NamedTuple):
    """A command, how often it is timed, and the share of the release's time that it may take."""

    line: str
    repeats: int = 31
    share: float = 1


CASES = [
    Case("roll 4d6kh3"),
    Case("hero show ragna"),
    Case("hero show kenji"),
    Case("hero damage orc 1"),
    Case("advance ragna --xp 1"),
    Case("advance kenji --xp 1"),
    Case("attack pip orc"),
    Case("duel --script first-duel"),
    Case("duel ragna pip orc goblin --seed 1"),
    Case(f"duel {PARTY} vs 4 goblin --times 4000 --seed 1", 3, 1 / 2),
    Case(f"encounter {PARTY} --difficulty hard --seed 1", 3, 1 / 2),
    Case("duel samurai samurai --times 10000 --seed 1 --player random --player random", 5),
    Case("duel samurai samurai --times 10000 --seed 1", 5),
    Case("duel samurai samurai --odds", 3),
]


def install(revision, folder):
    """Installs a revision of kubik under the folder, and returns the environment that runs it."""
    archive = subprocess.run(
        ["git", "archive", revision], cwd=ROOT, capture_output=True, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder / "site"]
    subprocess.run([*pip, folder / "source"], check=True, stderr=subprocess.DEVNULL)
    # A cache that cannot be written, so that every run solves afresh.
    return os.environ | {"PYTHONPATH": str(folder / "site"), "KUBIK_CACHE": os.devnull}


def kubik(line, folder, environment):
    return command(*KUBIK, *line.split(), cwd=folder, env=environment, stderr=subprocess.DEVNULL)


def compare(name, old, new, repeats, share):
    before, now = medians([old, new], repeats)
    measured = f"{now * 1000:.0f}; the release {before * 1000:.0f}: {now / before:.2f}x"
    report(f"{name[:36]}, ms", measured, f"<= {share:.2f}x", now <= share * before)


def main(folder):
    old_folder, new_folder = folder / "old", folder / "new"
    old, new = install(RELEASE, old_folder), install("HEAD", new_folder)
    for place in (old_folder, new_folder):
        for card in (*PARTY.split(), "orc", "goblin"):
            kubik(f"hero copy {card}", place, old)()
        kubik("hero new Kenji --booklet samurai", place, old)()
    for line, repeats, share in CASES:
        compare(line, kubik(line, old_folder, old), kubik(line, new_folder, new), repeats, share)
    old_table = Table(old_folder / "table", KUBIK, old)
    new_table = Table(new_folder / "table", KUBIK, new)
    compare("a turn at the prompt", old_table.turn, new_table.turn, TURNS, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
