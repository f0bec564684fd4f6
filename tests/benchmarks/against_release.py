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
SHORT, WITH_TABLES = (31, 1), (31, 1.1)
# Each line's repeats, and the share of the release's time that it may take.
LINES = {
    "roll 4d6kh3": SHORT,
    "hero show ragna": WITH_TABLES,
    "hero show kenji": WITH_TABLES,
    "hero damage ragna 1": SHORT,
    "advance ragna --xp 1": WITH_TABLES,
    "advance kenji --xp 1": WITH_TABLES,
    "attack pip orc": SHORT,
    "duel --script first-duel": SHORT,
    "duel ragna pip orc goblin --seed 1": SHORT,
    "duel ragna pip tarn elwin vs goblin goblin goblin goblin --times 2000 --seed 1": (7, 1 / 3),
    "duel samurai samurai --times 10000 --seed 1 --player random --player random": (5, 1),
    "duel samurai samurai --times 10000 --seed 1": (5, 1),
    "duel samurai samurai --odds": (3, 1 / 3),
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
    # A cache that cannot be written, so that every run solves afresh.
    environment = os.environ | {"PYTHONPATH": str(folder / "site"), "KUBIK_CACHE": os.devnull}
    return lambda line: command(
        sys.executable,
        "-m",
        "kubik",
        *line.split(),
        cwd=folder,
        env=environment,
        stderr=subprocess.DEVNULL,
    )


def main(folder):
    old, new = installed(RELEASE, folder / "old"), installed("HEAD", folder / "new")
    for place in ("../new", "."):
        for card in ("ragna", "pip", "tarn", "elwin", "orc", "goblin"):
            old(f"hero copy {card} --out {place}")()
        old(f"hero new Kenji --booklet samurai --out {place}")()
    for line, (repeats, share) in LINES.items():
        before, now = medians([old(line), new(line)], repeats)
        measured = f"{now * 1000:.0f}; the release {before * 1000:.0f}: {now / before:.2f}x"
        report(f"{line[:36]}, ms", measured, f"<= {share:.2f}x", now <= share * before)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
