"""The keys of one battle at the prompt in Russian, from `бой` to `конец`, with every roll typed.

The ready-made Ragna, Elwin, Pip and Tarn meet six goblins and a chief. Each player throws the
1–18 roll, and after a hit one die for the damage, and the game master types what they call. All
take the strike and the target that the prompt offers. Enter counts as a key.
"""

import os
import random
import re
import statistics
import sys
import tempfile
from contextlib import chdir

from kubik.el5.character.die_faces import spread_over_faces
from tests.benchmarks.measuring import report
from tests.support import Screen

BATTLES = int(sys.argv[1]) if sys.argv[1:] else 20
MOST_KEYS = 150
# The line under the turn's heading: the strike's range, what it needs, and its target.
OFFER = re.compile(r"(?P<low>\d+)–(?P<high>\d+)[^:]*: (?P<needs>.*) · цель (?P<target>\S+)")


def find_need(needs, target):
    """Returns the target's number in a text such as `г1–г4 г6 нужно 7, в нужно 10`."""
    for group in needs.split(", "):
        names, need = group.split(" нужно ")
        tags = names.split()
        for first, last in re.findall(r"г(\d)–г(\d)", names):
            tags += [f"г{number}" for number in range(int(first), int(last) + 1)]
        if target in tags:
            return int(need)
    raise ValueError(f"{target} is not in {needs}")


def call_rolls(screen_text, dice):
    """Returns what is typed for the turn that ends the screen."""
    turn = " ".join(screen_text.rpartition("· ходит")[2].split())
    offer = OFFER.search(turn)
    roll = dice.randint(1, 18)
    if roll < find_need(offer["needs"], offer["target"]):
        return str(roll)
    damages = spread_over_faces((int(offer["low"]), int(offer["high"])))
    return f"{roll} {dice.choice(damages)}"


def play_battle(seed):
    """Returns the lines that were typed."""
    dice = random.Random(seed)
    screen = Screen(f"--lang ru play --seed {seed}")
    screen.answer(">", "отряд рагна эльвин пип тарн")
    lines = ["бой 6 гоблинов вожак"]
    while True:
        said = screen.answer(">", lines[-1])
        if "Ошибка" in said:
            raise RuntimeError(said)
        if lines[-1] == "конец":
            break
        is_over = screen.prompt().startswith("кубик")
        lines.append("конец" if is_over else call_rolls(screen.visible(), dice))
    screen.answer(">", "выход")
    screen.finish()
    return lines


def main():
    keys = []
    turns = []
    for seed in range(BATTLES):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            lines = play_battle(seed)
        keys.append(sum(len(line) + 1 for line in lines))
        turns.append(len(lines) - 2)
    mean = statistics.mean(keys)
    within = sum(1 for count in keys if count <= MOST_KEYS)
    measured = f"mean {mean:.0f}, {min(keys)}–{max(keys)}; {within} of {BATTLES} within the target"
    report("keys from бой to конец", measured, f"<= {MOST_KEYS}", mean <= MOST_KEYS)
    report("heroes' turns", f"mean {statistics.mean(turns):.1f}, {min(turns)}–{max(turns)}")


if __name__ == "__main__":
    os.environ.pop("KUBIK_RULES", None)
    main()
