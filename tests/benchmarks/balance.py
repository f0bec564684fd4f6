"""The balance of heroes and monsters at four levels, measured through the commands.

The last lines are the tables of docs/preparing.md. Every roll is seeded, so runs agree.
"""

import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from statistics import mean
from typing import NamedTuple

from typer.testing import CliRunner

from kubik.commands.app import app
from tests.benchmarks.battle_census import take_census
from tests.benchmarks.measuring import report

LEVELS = (0, 5, 10, 15)
PARTY = ("warrior", "archer", "mage", "paladin")
FIGHTING = (
    *PARTY,
    *("knight", "black-knight", "thief", "wizard", "sorcerer", "druid", "necromancer", "demon"),
    "healer",
)
DIFFICULTIES = ("easy", "fair", "hard", "deadly")
BATTLES = 600
# Against one time factor alone, a win can hang on one blow coming just before another.
TIME_FACTORS = (400, 440, 480, 520, 560, 600)
# Two runs of that many battles differ by less than this, 99 times in 100.
NOISE = 2.58 * (2 * 0.25 / BATTLES) ** 0.5
READY_MADE = ("ragna", "elwin", "pip", "tarn")
GOBLIN_BAND = ("goblin*6", "chief")
LEAST_SHARE = 0.15
MOST_TURN_RATIO = 2
CENSUS_BATTLES = 200
SLOW_WARRIORS = 12


class Fairness(NamedTuple):
    """The least share of any hero in any of the parties, and the most uneven turns."""

    share: float
    role: str
    turn_ratio: float


class Figures(NamedTuple):
    right: int
    turns: float
    swap: float
    gear: float
    fairness: Fairness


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


def judge_parties(parties, groups):
    """Counts each party's battles against all the groups together."""
    shares = []
    ratios = []
    for heroes in parties:
        census, *others = (take_census(heroes, monsters, CENSUS_BATTLES) for monsters in groups)
        for other in others:
            census.add(other)
        shares += zip(census.shares, heroes, strict=True)
        ratios.append(census.turn_ratio)
    share, hero = min(shares)
    return Fairness(share, hero.removeprefix("other-"), max(ratios))


def report_fairness(case, fairness):
    share = f"{100 * fairness.share:.0f}% ({fairness.role})"
    report(f"{case}, the least share", share, ">= 15%", fairness.share >= LEAST_SHARE)
    is_even = fairness.turn_ratio <= MOST_TURN_RATIO
    report(f"{case}, most turns to fewest", f"{fairness.turn_ratio:.2f}", "<= 2", is_even)


def roll_slow_warriors():
    """Returns the first new warriors, in their starting kits, whose speed comes out as 10."""
    warriors = []
    seed = 0
    while len(warriors) < SLOW_WARRIORS:
        seed += 1
        race = ("human", "dwarf")[seed % 2]
        made = kubik(f"hero new slow-{seed} --race {race} --role warrior --seed {seed}")
        if made["card"]["stats"]["speed"] == 10:
            warriors.append(f"slow-{seed}")
    return warriors


def measure_goblin_band():
    """The ready-made four, and then the same with a slow warrior in the suggested kit."""
    census = take_census(READY_MADE, GOBLIN_BAND, BATTLES)
    turns = mean(census.lengths)
    report("goblin band, heroes' turns", f"{turns:.1f}", "<= 22", turns <= 22)
    report("goblin band, battles with a flight", f"{100 * census.with_flight / BATTLES:.0f}%")
    report("goblin band, battles with a stance", f"{census.stances / BATTLES:.2f} turns in each")
    report_fairness("goblin band", judge_parties([READY_MADE], [GOBLIN_BAND]))
    parties = [[warrior, *READY_MADE[1:]] for warrior in roll_slow_warriors()]
    report_fairness("a warrior of speed 10", judge_parties(parties, [GOBLIN_BAND]))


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
        fair_groups = [offer["monsters"] for offer in offers["fair"]]
        parties = [[f"other-{role}", *PARTY[1:]] for role in FIGHTING]
        return Figures(
            sum(offer["verdict"] == each for each in offers for offer in offers[each]),
            max(offer["turns"] for offer in offers["fair"]),
            largest_swap(fair_groups),
            max(map(gain_without_gear, geared)),
            judge_parties([PARTY, *parties], fair_groups),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        measure_goblin_band()
    rows = []
    with ProcessPoolExecutor() as pool:
        for level, it in zip(LEVELS, pool.map(measure, LEVELS), strict=True):
            swap, gear = f"{100 * it.swap:.0f}", f"{100 * it.gear:+.0f}"
            case = f"level {level}"
            report(f"{case}, suggestions as asked", f"{it.right} of 12", "12", it.right == 12)
            report(f"{case}, turns when fair", f"{it.turns:.0f}", "<= 40", it.turns <= 40)
            report(f"{case}, a swap of roles", f"{swap} points", "<= 25", it.swap <= 0.25)
            report(f"{case}, armour off", f"{gear} points", f"< {100 * NOISE:.0f}", it.gear < NOISE)
            report_fairness(case, it.fairness)
            share, ratio = f"{100 * it.fairness.share:.0f}%", f"{it.fairness.turn_ratio:.1f}"
            cells = [level, f"{it.right} of 12", f"{it.turns:.0f}", swap, gear, share, ratio]
            rows.append("| " + " | ".join(map(str, cells)) + " |")
    print(*rows, sep="\n")
