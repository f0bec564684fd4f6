"""Rolling and exact odds, beside the peers from PyPI."""

import os
import random
import statistics
import warnings
from importlib.metadata import version

import d20
import dice
import dyce
import icepool

from kubik.dice import notation, odds, rolling
from kubik.dice.source import RandomDice
from tests.benchmarks.measuring import medians, report, seconds

ROLLS = 5000


def rolls():
    ours, source = notation.parse_expression("4d6kh3"), RandomDice(random.Random())
    parsed_d20, roller = d20.parse("4d6kh3"), d20.Roller()
    (parsed_dice,) = dice.parse_expression("4d6h3")

    def with_dice():
        # It keeps a parsed expression's results, so they are dropped before each roll.
        for element in (parsed_dice, *parsed_dice.original_operands):
            vars(element).pop("result", None) if hasattr(element, "__dict__") else None
        return sum(parsed_dice.evaluate())

    each = [
        lambda: rolling.roll_expression(ours, source).total,
        lambda: roller.roll(parsed_d20).total,
        with_dice,
    ]
    for roll in each:
        if len({roll() for _ in range(500)}) < 10:
            raise RuntimeError("a roller repeats itself")
    kubik, *peers = (
        ROLLS / time for time in medians([lambda r=r: [r() for _ in range(ROLLS)] for r in each], 9)
    )
    ratio = kubik / max(peers)
    report(
        "parsed 4d6kh3, rolls a second",
        f"{kubik:,.0f}; d20 {peers[0]:,.0f}; dice {peers[1]:,.0f}: {ratio:.1f}x",
        ">= 3x",
        ratio >= 3,
    )


def fresh(sides):
    """icepool remembers results on a die, so each run gets a new one."""
    return icepool.Die(range(1, sides + 1))


ODDS = {
    "4d6kh3": (1, lambda: fresh(6).highest(4, 3), lambda: (4 @ dyce.P(6)).at(slice(-3, None))),
    "100d6": (1, lambda: 100 @ fresh(6), lambda: 100 @ dyce.H(6)),
    "20d10kh10": (
        1,
        lambda: fresh(10).highest(20, 10),
        lambda: (20 @ dyce.P(10)).at(slice(-10, None)),
    ),
    "10d6!": (
        1,
        lambda: 10 @ fresh(6).explode(depth=9),
        lambda: 10 @ dyce.explode_n(dyce.H(6), n=9),
    ),
    "50d20kh25": (2, lambda: fresh(20).highest(50, 25), None),
    "100d100": (100, lambda: 100 @ fresh(100), None),
}


def cold(work):
    """The time of a first call, in a copy of this process that has cached nothing."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        os.write(writing, str(seconds(work)).encode())
        os._exit(0)
    os.waitpid(child, 0)
    os.close(writing)
    with os.fdopen(reading) as answer:
        return float(answer.read())


def exact_odds():
    for text, (target, *peers) in ODDS.items():
        works = [
            lambda text=text: odds.compute_odds(notation.parse_expression(text)),
            *filter(None, peers),
        ]
        runs = [[cold(work) for work in works] for _ in range(1 if target == 100 else 9)]
        kubik, *others = map(statistics.median, zip(*runs, strict=True))
        named = "; ".join(
            f"{name} {time * 1000:.1f}"
            for name, time in zip(("icepool", "dyce"), others, strict=False)
        )
        ratio = min(others) / kubik
        report(
            f"odds of {text}, ms",
            f"{kubik * 1000:.2f}; {named}: {ratio:.1f}x",
            f">= {target}x",
            ratio >= target,
        )


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "`explode_n` is experimental")
    print(", ".join(f"{name} {version(name)}" for name in ("d20", "dice", "dyce", "icepool")))
    # Every library's first call sets things up, which is not what is measured.
    (
        odds.compute_odds(notation.parse_expression("2d3kh1")),
        fresh(3).highest(2, 1),
        (2 @ dyce.P(3)).at(-1),
    )
    exact_odds()
    rolls()
