"""Checking the shipped adventure, and showing one of its scenes, beside a `hero show`."""

import tempfile
from contextlib import chdir

from tests.benchmarks.measuring import KUBIK, command, medians, report

REPEATS = 7


def kubik(line):
    return command(KUBIK, *line.split())


def measure():
    kubik("party ragna elwin pip tarn")()
    kubik("adventure bell")()
    lines = ["hero show ragna", "adventure check bell", "scene"]
    show, check, scene = medians([*map(kubik, lines)], REPEATS)
    measured = f"{check:.2f}; hero show {show:.2f}: {check / show:.1f}x"
    report("adventure check, s", measured, "<= 12x", check <= 12 * show)
    report("scene, s", f"{scene:.2f}; hero show {show:.2f}: {scene / show:.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        measure()
