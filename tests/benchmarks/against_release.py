"""Whole commands of this checkout beside those of the first release, installed the same way."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command, medians, report

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "c766a53"
LINES = {
    "roll 4d6kh3": 31,
    "hero show ragna": 31,
    "hero show kenji": 31,
    "hero damage ragna 1": 31,
    "advance ragna --xp 1": 31,
    "advance kenji --xp 1": 31,
    "attack pip orc": 31,
    "duel --script first-duel": 31,
    "duel ragna pip orc goblin --seed 1": 31,
    "duel ragna pip tarn elwin vs goblin goblin goblin goblin --times 500 --seed 1": 5,
    "duel samurai samurai --times 10000 --seed 1 --player random --player random": 5,
    "duel samurai samurai --times 10000 --seed 1": 5,
}


def installed(revision, folder):
    """A function that makes a command of this revision, in a folder with the release's cards."""
    archive = subprocess.run(
        ["git", "archive", revision], cwd=ROOT, capture_output=True, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder / "site"]
    subprocess.run([*pip, folder / "source"], check=True, stderr=subprocess.DEVNULL)
    environment = os.environ | {"PYTHONPATH": str(folder / "site")}
    return lambda line: command(
        sys.executable, "-m", "kubik", *line.split(), cwd=folder, env=environment
    )


def main(folder):
    old, new = installed(RELEASE, folder / "old"), installed("HEAD", folder / "new")
    for place in ("../new", "."):
        for card in ("ragna", "pip", "tarn", "elwin", "orc", "goblin"):
            old(f"hero copy {card} --out {place}")()
        old(f"hero new Kenji --booklet samurai --out {place}")()
    for line, repeats in LINES.items():
        before, now = medians([old(line), new(line)], repeats)
        measured = f"{now * 1000:.0f}; the release {before * 1000:.0f}: {now / before:.2f}x"
        report(f"{line[:36]}, ms", measured, "<= 1x", now <= before)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
