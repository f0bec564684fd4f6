"""The balance of heroes and monsters at four levels, measured through the commands.

The last lines are the table of docs/preparing.md. Every roll is seeded, so runs agree.
"""

import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from statistics import mean
from typing import NamedTuple

from typer.testing import CliRunner

from kubik.commands.app import app
from tests.benchmarks.measuring import report

LEVELS = (0, 5, 10, 15)
PARTY = ("warrior", "archer", "mage", "paladin")
FIGHTING = (
    *PARTY,
    *("knight", "black-knight", "thief", "wizard", "sorcerer", "druid", "necromancer", "demon"),
)
DIFFICULTIES = ("easy", "fair", "hard", "deadly")
BATTLES = 600
# Against one time factor alone, a win can hang on one blow coming just before another.
TIME_FACTORS = (430, 500, 570)
# Two runs of that many battles differ by less than this, 99 times in 100.
NOISE = 2.58 * (2 * 0.25 / BATTLES) ** 0.5


class Figures(NamedTuple):
    right: int
    turns: float
    swap: float
    gear: float


def kubik(line):
    result = CliRunner().invoke(app, [*line.split(), "--json"], catch_exceptions=False)
    if result.exit_code:
        raise RuntimeError(f"{line}\n{result.output}")
    return json.loads(result.stdout)


def fare(heroes, monsters, battles=BATTLES):
    return kubik(f"encounter {' '.join(heroes)} vs {' '.join(monsters)} --times {battles}")


def lone_wins(hero, count, battles=BATTLES):
    share = battles // len(TIME_FACTORS)
    return mean(fare([hero], [f"ordinary-{tf}"] * count, share)["win"] for tf in TIME_FACTORS)


def largest_swap(groups):
    """The most that the chance of a death moves when another role takes the warrior's place."""
    moves = []
    for monsters in groups:
        first, *others = (fare([f"other-{r}", *PARTY[1:]], monsters)["death"] for r in FIGHTING)
        moves += [abs(each - first) for each in others]
    return max(moves)


def gain_without_gear(hero):
    """The most that a lone hero's wins rise when one piece of armour comes off.

    The foes are as many ordinary monsters as make the fight closest.
    """
    wins = {}
    while not wins or min(wins.values()) > 0.5:
        wins[len(wins) + 1] = lone_wins(hero, len(wins) + 1, BATTLES // 10)
    count = min(wins, key=lambda count: abs(wins[count] - 0.5))
    before, gains = lone_wins(hero, count), []
    for item in kubik(f"hero show {hero}")["card"]["items"]:
        if item["equipped"] and item["kind"] == "armor":
            kubik(f"hero unequip {hero} {item['id']}")
            gains.append(lone_wins(hero, count) - before)
            kubik(f"hero equip {hero} {item['id']}")
    return max(gains, default=-1)


def measure(level):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for seed, role in enumerate(PARTY, 1):
            kubik(f"hero new {role} --role {role} --level {level} --auto --seed {seed}")
        geared = [f"other-{role}" for role in FIGHTING]
        for role in FIGHTING:
            kubik(f"hero new other-{role} --role {role} --level {level} --auto --seed 1")
            if level == 0:
                kubik(f"hero new new-{role} --role {role} --seed 1")
                geared.append(f"new-{role}")
        for tf in TIME_FACTORS:
            kubik(f"hero new ordinary-{tf} --monster --level {level} --time-factor {tf}")
        kubik(f"party {' '.join(PARTY)}")
        offers = {
            each: kubik(f"encounter --difficulty {each} --seed 1")["suggestions"]
            for each in DIFFICULTIES
        }
        return Figures(
            sum(offer["verdict"] == each for each in offers for offer in offers[each]),
            max(offer["turns"] for offer in offers["fair"]),
            largest_swap([offer["monsters"] for offer in offers["fair"]]),
            max(map(gain_without_gear, geared)),
        )


if __name__ == "__main__":
    rows = []
    with ProcessPoolExecutor() as pool:
        for level, it in zip(LEVELS, pool.map(measure, LEVELS), strict=True):
            swap, gear = f"{100 * it.swap:.0f}", f"{100 * it.gear:+.0f}"
            case = f"level {level}"
            report(f"{case}, suggestions as asked", f"{it.right} of 12", "12", it.right == 12)
            report(f"{case}, turns when fair", f"{it.turns:.0f}", "<= 40", it.turns <= 40)
            report(f"{case}, a swap of roles", f"{swap} points", "<= 25", it.swap <= 0.25)
            report(f"{case}, armour off", f"{gear} points", f"< {100 * NOISE:.0f}", it.gear < NOISE)
            rows.append(f"| {level} | {it.right} of 12 | {it.turns:.0f} | {swap} | {gear} |")
    print(*rows, sep="\n")
