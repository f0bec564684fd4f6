"""How soon a live duel asks for a move: against `master`, with nothing cached, and not."""

import os
import tempfile
from contextlib import chdir
from statistics import median

from tests.benchmarks.measuring import report, seconds
from tests.support import Screen

REPEATS = 7


def first_question(opponent):
    screens = []

    def start():
        screens.append(Screen(f"duel samurai samurai --player {opponent} --player human"))
        screens[0].prompt()

    with tempfile.TemporaryDirectory() as cache:
        os.environ["KUBIK_CACHE"] = cache
        time = seconds(start)
        screens[0].child.close()
    return time


def second_question(opponent):
    """From the first move to the next question, in a fight that takes long to solve."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["KUBIK_CACHE"] = folder
        screen = Screen(f"duel berserker spearman --player human --player {opponent}")
        screen.answer("your move", "62")
        time = seconds(screen.prompt)
        screen.child.close()
    return time


if __name__ == "__main__":
    for name, measure in (("first", first_question), ("second", second_question)):
        runs = [[measure(each) for each in ("master", "veteran")] for _ in range(REPEATS)]
        master, veteran = map(median, zip(*runs, strict=True))
        measured = f"{master:.2f}; against veteran {veteran:.2f}: {master / veteran:.2f}x"
        report(f"the {name} question against master, s", measured)
