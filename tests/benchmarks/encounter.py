"""A verdict and suggestions for four heroes made with `--auto`, beside a `hero show`."""

import tempfile
from contextlib import chdir

from tests.benchmarks.balance import DIFFICULTIES, PARTY
from tests.benchmarks.measuring import KUBIK, command, medians, report

REPEATS = 3
FOES = {0: "goblin", 5: "ghoul", 10: "gargoyle", 15: "vampire"}


def kubik(line):
    return command(KUBIK, *line.split())


def measure(level):
    for seed, role in enumerate(PARTY, 1):
        kubik(f"hero new {role} --role {role} --level {level} --auto --seed {seed}")()
    kubik(f"party {' '.join(PARTY)}")()
    lines = ["hero show warrior", f"encounter 8 {FOES[level]}"]
    lines += [f"encounter --difficulty {each} --seed 1" for each in DIFFICULTIES]
    show, verdict, *searches = medians([*map(kubik, lines)], REPEATS)
    for case, time, target in (("4 against 8", verdict, 6), ("slowest search", max(searches), 25)):
        measured = f"{time:.2f}; hero show {show:.2f}: {time / show:.1f}x"
        report(f"level {level}, {case}, s", measured, f"<= {target}x", time <= target * show)


if __name__ == "__main__":
    for level in FOES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            measure(level)
