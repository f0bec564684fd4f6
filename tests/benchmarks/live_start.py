"""How soon a live duel asks for the first move: against `master`, with nothing cached, and not."""

import os
import tempfile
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


if __name__ == "__main__":
    runs = [[first_question(each) for each in ("master", "veteran")] for _ in range(REPEATS)]
    master, veteran = map(median, zip(*runs, strict=True))
    measured = f"{master:.2f}; against veteran {veteran:.2f}: {master / veteran:.2f}x"
    report("the first question against master, s", measured)
