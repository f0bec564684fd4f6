"""Shows that the records and the open battles of a release go on as they do in that release.

The release makes heroes, records fights and leaves battles open. Both versions then run the same
seeded commands on copies of those folders. The exit codes must agree, and so must all that the
release puts in its JSON and on the heroes' cards. The release is installed from git, unless a
Python that has it is given: `python -m tests.benchmarks.same_fights [PYTHON]`.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from contextlib import chdir
from pathlib import Path

RELEASE = "3ad1ac9"
# Each table has heroes and monsters of its own, and plays so many of each kind of fight.
TABLES = 12
DUELS, WRITTEN_DUELS, BATTLES = 15, 15, 10

ROLES = ("warrior", "archer", "paladin", "thief", "mage", "wizard", "druid", "necromancer", "demon")
READY_MADE = ("goblin", "chief", "shaman", "witch", "spider", "troll", "vampire", "wolf", "banshee")
TACTICS = ("weakest", "toughest", "casters", "revenge", "random")
AILMENTS = ("poisoned", "burning", "slowed", "blinded", "cursed", "asleep", "frozen", "stunned")
BOONS = ("hasted", "blessed", "mending", "shielded", "enraged")
# Round numbers make blows fall at one instant, and the others make the clock's ticks finer.
TIME_FACTORS = (250, 500, 500, 500, 1000, 430, 770)
HEROES = ("ann", "bob", "cid", "dot")
MONSTERS = ("elk", "fox", "gnu", "hog", "imp", "jay")
STRIKES = ("bite", "spit", "hex", "balm", "rouse")
# What the release's output is searched for, to show that the fights did meet each rule.
SIGNS = {
    "deaths": '"type": "died"',
    "attempts to flee": '"type": "tried_to_flee"',
    "drains": '"type": "drained"',
    "rounds of poison or regeneration": '"type": "ticked"',
    "conditions run out": '"type": "expired"',
    "stuns": '"condition": "stunned"',
    "turns asleep": '"condition": "asleep"',
    "healings": '"with": "balm"',
    "raisings of the dead": '"with": "rouse"',
    "loot": '"type": "looted"',
}


def make_attack(name, generator):
    """Returns one of the `STRIKES` as a table of a monster's card, with random traits."""
    low = generator.randint(0, 25)
    attack = {"name": name, "damage": [low, low + generator.randint(0, 20)]}
    attack["kind"] = {"bite": "melee", "spit": "ranged"}.get(name, "magic")
    options = {"targets": generator.randint(2, 4), "time_factor": generator.choice(TIME_FACTORS)}
    if name != "bite":
        attack["crystals"] = generator.randint(3, 12)
    if name == "rouse":
        attack["revives"] = True
        options["inflicts"] = "weakened"
    elif name == "balm":
        attack["aim"] = generator.choice(("friend", "friend", "self"))
        options["inflicts"] = generator.choice(BOONS)
        options["cures"] = generator.sample(AILMENTS, 3)
        options["damage"] = [0, 0]
    else:
        attack["attack"] = generator.randint(0, 8)
        options["inflicts"] = generator.choice(AILMENTS)
        options["rounds"] = generator.randint(1, 4)
        options["stuns"] = True
        options["drains"] = generator.choice((30, 100))
    return attack | {key: value for key, value in options.items() if generator.random() < 0.3}


def write_monster(name, generator):
    beast = {
        "armor_class": [generator.randint(0, 9) for _reach in range(3)],
        "time_factor": generator.choice(TIME_FACTORS),
        "reward": generator.randint(10, 300),
        "speed": generator.randint(4, 17),
        "tactics": generator.choice(TACTICS),
        "row": generator.choice(("front", "front", "back")),
        "regeneration": generator.choice((0, 0, 4)),
    }
    if generator.random() < 0.4:
        beast["morale"] = generator.randint(20, 80)
    tables = [
        ("[monster]", beast),
        ("[monster.loot]", {"coins": "2d6", "items": ["rope"], "chance": 50}),
        ("[life]", {"maximum": generator.randint(30, 160)}),
        ("[crystals]", {"maximum": generator.randint(0, 50)}),
    ]
    for strike in STRIKES:
        if strike == "bite" or generator.random() < 0.5:
            tables.append(("[[attacks]]", make_attack(strike, generator)))
    if generator.random() < 0.25:
        tables.append(("[[conditions]]", {"name": generator.choice(AILMENTS + BOONS), "rounds": 2}))
    lines = ["format = 1", 'game = "el5"', f'name = "{name}"']
    for heading, values in tables:
        lines.append(heading)
        lines += [f"{key} = {json.dumps(value)}" for key, value in values.items()]
    Path(f"{name}.toml").write_text("\n".join(lines) + "\n", "utf-8")


def run(words):
    """Runs one command in the current folder, with the kubik of this process."""
    from typer.testing import CliRunner

    from kubik.commands.app import app

    return CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)


class Table:
    """Plays in the current folder, and keeps copies of it as cases, with the commands to go on."""

    def __init__(self, seed, cases):
        self.generator = random.Random(seed)
        self.cases = cases

    def run(self, *words):
        """Runs one command, and returns whether it succeeded."""
        return run(words).exit_code == 0

    def keep_case(self, kind, *commands):
        case = self.cases / f"{len(list(self.cases.iterdir())):04}"
        shutil.copytree(".", case, ignore=shutil.ignore_patterns(".kubik", "journal.md"))
        (case / "commands.json").write_text(json.dumps([kind, commands]))

    def pick_flags(self):
        return ["--seed", self.generator.randrange(10**6)]

    def pick_sides(self):
        """Returns the words for two sides, of which the first may have heroes and monsters."""
        generator = self.generator
        first = generator.sample(HEROES + MONSTERS[:3], generator.randint(1, 4))
        second = generator.choices(MONSTERS[3:] * 3 + READY_MADE, k=generator.randint(1, 5))
        return [*first, "vs", *second]

    def set_up(self):
        generator = self.generator
        for name in MONSTERS:
            write_monster(name, generator)
        if generator.random() < 0.3:
            Path("house-rules/el5").mkdir(parents=True)
            Path("house-rules/el5/combat.toml").write_text("share_experience = true\n")
        for name in HEROES:
            role = ["--role", generator.choice(ROLES), "--level", generator.choice((0, 3, 8, 12))]
            self.run("hero", "new", name, *role, "--auto", *self.pick_flags())
        self.run("party", *HEROES, "--back", generator.choice(HEROES))

    def play_duel(self):
        sides = self.pick_sides()
        players = []
        for _fighter in sides[1:]:
            players += ["--player", self.generator.choice(("veteran", "veteran", "random"))]
        line = ["duel", *sides, *players, "--max-rounds", self.generator.choice((4, 40, 40))]
        if self.run(*line, "--record", "record", "--force", *self.pick_flags()):
            self.keep_case("record replayed", ["duel", "--script", "record", "--seed", 1])

    def play_written_duel(self):
        """Plays written moves, some late and some illegal, and resumes when they run out."""
        generator = self.generator
        sides = self.pick_sides()
        moves = ["attack"] * 8 + ["!attack", "!", "pass", "flee", "attack = 18 30", "attack = 3"]
        moves += [f"attack > {len(sides) - 1}", "!flee = 5"]
        written = ",".join(generator.choices(moves, k=generator.randint(1, 8)))
        line = ["duel", *sides, "--moves", written, "--record", "record", "--force"]
        if self.run(*line, *self.pick_flags()):
            resume = ["duel", "--script", "record", "--player", "veteran"]
            self.keep_case("record resumed", resume + self.pick_flags())

    def pick_battle_command(self, sides):
        generator = self.generator
        somebody = generator.choice([word for word in sides if word != "vs"])
        condition = generator.choice(AILMENTS + BOONS)
        return generator.choice(
            [
                ["battle", "do"],
                ["battle", "do"],
                ["battle", "do", generator.randint(1, 18), generator.randint(1, 60)],
                ["battle", "do", somebody],
                ["battle", "do", generator.choice((*STRIKES, "pass", "flee", "attack"))],
                ["battle", "add", generator.choice(MONSTERS + HEROES)],
                ["battle", "remove", somebody],
                ["hero", "condition", somebody, condition, "--rounds", generator.randint(1, 3)],
                ["hero", generator.choice(("damage", "heal")), somebody, "3d20"],
                ["attack", somebody, sides[-1], "--apply"],
            ]
        )

    def play_battle(self):
        cards = {path: path.read_bytes() for path in Path().glob("*.toml")}
        sides = self.pick_sides()
        manual = self.generator.choice(([], ["--manual"]))
        self.run("battle", "start", *sides, *manual, *self.pick_flags())
        for command in self.pick_battle_commands(sides, manual):
            self.run(*command)
        commands = [["battle", "show"], *self.pick_battle_commands(sides, manual)]
        commands.append(["battle", "auto", *self.pick_flags()])
        commands.append(["battle", "end", *self.pick_flags()])
        self.keep_case("command in an open battle", *commands)
        self.run("battle", "end")
        for path, content in cards.items():
            path.write_bytes(content)

    def pick_battle_commands(self, sides, manual):
        commands = []
        for _command in range(self.generator.randint(0, 4)):
            command = self.pick_battle_command(sides)
            if "condition" not in command:
                commands.append(command + self.pick_flags())
            elif manual:
                # It takes no seed, so no monster may be left to throw dice after it.
                commands.append(command)
        return commands

    def play(self):
        self.set_up()
        for _duel in range(DUELS):
            self.play_duel()
        for _duel in range(WRITTEN_DUELS):
            self.play_written_duel()
        for _battle in range(BATTLES):
            self.play_battle()


def make_cases(cases):
    for seed in range(TABLES):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            Table(seed, cases).play()


def play_cases(cases):
    """Prints a line of JSON for each command of each case."""
    for case in sorted(cases.iterdir()):
        kind, commands = json.loads((case / "commands.json").read_text())
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            shutil.copytree(case, ".", dirs_exist_ok=True)
            for words in commands:
                result = run(words)
                answer = {} if result.exit_code else json.loads(result.stdout)
                cards = [tomllib.loads(Path(f"{name}.toml").read_text("utf-8")) for name in HEROES]
                outcome = {"exit code": result.exit_code, "answer": answer, "cards": cards}
                print(json.dumps([case.name, kind, words, outcome]))


def find_difference(old, new, place=""):
    """Returns where `new` departs from `old`, or None. A later version may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        parts = [(key, value, new.get(key)) for key, value in old.items()]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = zip(range(len(old)), old, new, strict=True)
    else:
        return None if old == new else f"{place}: {old!s:.80} and {new!s:.80}"
    for key, old_part, new_part in parts:
        difference = find_difference(old_part, new_part, f"{place}/{key}")
        if difference:
            return difference
    return None


def compare(old_lines, new_lines):
    """Prints the counts, and where cases first differ. Returns whether all agree."""
    commands, refused, different, signs = Counter(), Counter(), Counter(), Counter()
    parted = set()
    for old_line, new_line in zip(old_lines, new_lines, strict=True):
        case, kind, words, old = json.loads(old_line)
        commands[kind] += 1
        if old["exit code"]:
            refused[kind] += 1
        signs.update({name: old_line.count(sign) for name, sign in SIGNS.items()})
        if words[:2] == ["battle", "end"]:
            # The release forgot who had won as it ended the battle.
            old["answer"].pop("result", None)
            old["answer"].pop("winners", None)
        difference = find_difference(old, json.loads(new_line)[-1])
        if difference and case not in parted:
            parted.add(case)
            different[kind] += 1
            print(f"case {case} differs: kubik", *words, difference)
    for kind, count in commands.items():
        print(f"{kind:28} {count:5} commands, {refused[kind]:4} refused, {different[kind]} differ")
    print("Seen:", ", ".join(f"{count} {name}" for name, count in signs.items()))
    return not different


def start(python, job, cases, **environment):
    words = [python, __file__, job, cases]
    return subprocess.Popen(words, env=os.environ | environment, stdout=subprocess.PIPE, text=True)


def main(folder, release_python=None):
    from tests.benchmarks.against_release import install

    environment = {}
    if not release_python:
        install(RELEASE, folder)
        release_python = sys.executable
        environment["PYTHONPATH"] = str(folder / "site")
    cases = folder / "cases"
    cases.mkdir()
    with start(release_python, "--make", cases, **environment) as maker:
        maker.wait()
    with (
        start(release_python, "--play", cases, **environment) as old,
        start(sys.executable, "--play", cases) as new,
    ):
        agree = compare(old.stdout, new.stdout)
    return agree and maker.returncode == old.returncode == new.returncode == 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--make"]:
        make_cases(Path(sys.argv[2]))
    elif sys.argv[1:2] == ["--play"]:
        play_cases(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as name:
            sys.exit(0 if main(Path(name), *sys.argv[1:]) else 1)
