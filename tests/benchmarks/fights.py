"""The speed of `duel --times`, and the strength of `veteran`."""

import json
import subprocess

from tests.benchmarks.measuring import KUBIK, cost, report


def duel(first, second, times):
    players = ["--player", first, "--player", second]
    return [
        KUBIK,
        "duel",
        "samurai",
        "samurai",
        *players,
        "--times",
        str(times),
        "--seed",
        "1",
        "--json",
    ]


def counts(first, second, times, **options):
    return json.loads(
        subprocess.run(
            duel(first, second, times), capture_output=True, check=True, **options
        ).stdout
    )


def report_score(first, second, target, most=1.0, times=20_000, **options):
    tally = counts(first, second, times, **options)
    wins, draws = tally["wins"][0] / times, tally["draws"] / times
    score = wins + draws / 2
    margin = 1.96 * ((wins + draws / 4 - score**2) / times) ** 0.5
    report(
        f"{first} against {second}, score",
        f"{score:.3f} ± {margin:.3f}",
        f"{target} to {most}",
        target <= score <= most,
    )


if __name__ == "__main__":
    for times in (10_000, 100_000, 1_000_000):
        time, memory = cost(*duel("random", "random", times))
        target = ("about 2 s", time < 2.5) if times == 10_000 else ()
        report(f"{times:,} random fights", f"{time:.1f} s, {memory:.0f} MB", *target)
    report_score("veteran", "random", 0.85)
    report_score("apprentice", "random", 0.6, 0.8)
    report_score("veteran", "apprentice", 0.6)
    stalled = counts("veteran", "veteran", 20_000)["timeouts"] / 20_000
    report("veteran against veteran, at the limit", f"{stalled:.2%}", "< 2%", stalled < 0.02)
