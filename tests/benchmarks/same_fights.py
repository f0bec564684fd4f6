"""Shows that seeded fights of Enchanted Land come out as they did in a release.

Both versions run the same commands, each in a process of its own. What the commands print, their
exit codes and the files that they write must all agree. The release is installed from git, unless
a Python that has it is given: `python -m tests.benchmarks.same_fights [PYTHON]`.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

RELEASE = "3ad1ac9"
# Each table has heroes and monsters of its own, and plays so many of each kind of fight.
TABLES = 20
DUELS, WRITTEN_DUELS, BATTLES, BLOWS = 60, 25, 12, 12
TIMES = 40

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
# A record gets a random id whatever the seed, so that is left out of the comparison.
RECORD_ID = re.compile(r'id = \\"[0-9a-f]{16}\\"')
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


class Table:
    """Plays seeded commands in the current folder, and prints a line of JSON for each."""

    def __init__(self, seed):
        self.generator = random.Random(seed)

    def run(self, kind, *words):
        """Runs one command, and returns whether it succeeded."""
        from typer.testing import CliRunner

        from kubik.commands.app import app

        words = [str(word) for word in words]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        files = {path.name: path.read_text("utf-8") for path in sorted(Path().glob("*.toml"))}
        for name in MONSTERS:
            del files[f"{name}.toml"]
        # Advice is indented under an error's cause, and its wording is free to change.
        causes = [line for line in result.stderr.splitlines() if not line.startswith(" ")]
        print(json.dumps([kind, words, result.exit_code, result.stdout, causes, files]))
        return result.exit_code == 0

    def pick_flags(self):
        """Returns a seed, and mostly `--json`."""
        flags = ["--seed", self.generator.randrange(10**6)]
        if self.generator.random() < 0.85:
            flags.append("--json")
        return flags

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
            self.run("set-up", "hero", "new", name, *role, "--auto", *self.pick_flags())
        self.run("set-up", "party", *HEROES, "--back", generator.choice(HEROES))

    def play_duel(self):
        sides = self.pick_sides()
        players = []
        for _fighter in sides[1:]:
            players += ["--player", self.generator.choice(("veteran", "veteran", "random"))]
        line = ["duel", *sides, *players, "--max-rounds", self.generator.choice((4, 40, 40))]
        self.run("duel", *line, "--record", "record", "--force", *self.pick_flags())
        if self.generator.random() < 0.3:
            self.run("record replayed", "duel", "--script", "record", "--json", "--seed", 1)
        if self.generator.random() < 0.1:
            self.run(f"duel --times {TIMES}", *line, "--times", TIMES, *self.pick_flags())

    def play_written_duel(self):
        """Plays written moves, some late and some illegal, and resumes when they run out."""
        generator = self.generator
        sides = self.pick_sides()
        moves = ["attack"] * 8 + ["!attack", "!", "pass", "flee", "attack = 18 30", "attack = 3"]
        moves += [f"attack > {len(sides) - 1}", "!flee = 5"]
        written = ",".join(generator.choices(moves, k=generator.randint(1, 8)))
        line = ["duel", *sides, "--moves", written, "--record", "record", "--force"]
        if self.run("duel with written moves", *line, *self.pick_flags()):
            resume = ["duel", "--script", "record", "--player", "veteran"]
            self.run("record resumed", *resume, *self.pick_flags())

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
        self.run("battle", "battle", "start", *sides, *manual, *self.pick_flags())
        for _command in range(self.generator.randint(0, 8)):
            command = self.pick_battle_command(sides)
            if "condition" not in command:
                self.run("command in a battle", *command, *self.pick_flags())
            elif manual:
                # It takes no seed, so no monster may be left to throw dice after it.
                self.run("command in a battle", *command, "--json")
        self.run("command in a battle", "battle", "show")
        if self.generator.random() < 0.85:
            self.run("command in a battle", "battle", "auto", *self.pick_flags())
        self.run("command in a battle", "battle", "end", *self.pick_flags())
        for path, content in cards.items():
            path.write_bytes(content)

    def strike_once(self):
        striker = self.generator.choice(MONSTERS)
        targets = self.generator.sample(HEROES + MONSTERS, self.generator.choice((1, 1, 2)))
        strike = ["--with", self.generator.choice(STRIKES[:3]), "--apply", "--force"]
        self.run("attack", "attack", striker, *targets, *strike, *self.pick_flags())

    def play(self):
        self.set_up()
        for _duel in range(DUELS):
            self.play_duel()
        for _duel in range(WRITTEN_DUELS):
            self.play_written_duel()
        for _battle in range(BATTLES):
            self.play_battle()
        for _encounter in range(2):
            line = ["encounter", *self.pick_sides(), "--times", TIMES]
            self.run(f"encounter --times {TIMES}", *line, *self.pick_flags())
        if self.generator.random() < 0.2:
            difficulty = self.generator.choice(("easy", "fair", "hard", "deadly"))
            self.run("encounter --difficulty", "encounter", difficulty, *self.pick_flags())
        for _blow in range(BLOWS):
            self.strike_once()


def play_tables():
    for seed in range(TABLES):
        os.environ["KUBIK_LANG"] = "ru" if seed % 4 == 3 else "en"
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            Table(seed).play()


def compare(old_lines, new_lines):
    """Prints the counts, and the first commands that differ. Returns whether all agree."""
    commands, refused, different, signs = Counter(), Counter(), Counter(), Counter()
    for old, new in zip(old_lines, new_lines, strict=True):
        kind, words, exit_code, output, _causes, _files = json.loads(old)
        commands[kind] += 1
        if exit_code:
            refused[kind] += 1
        signs.update({name: output.count(sign) for name, sign in SIGNS.items()})
        if RECORD_ID.sub("", old) != RECORD_ID.sub("", new):
            different[kind] += 1
            if different.total() <= 10:
                print("differs: kubik", *words)
    for kind, count in commands.items():
        print(f"{kind:28} {count:5} commands, {refused[kind]:4} refused, {different[kind]} differ")
    print("Seen:", ", ".join(f"{count} {name}" for name, count in signs.items()))
    return not different


def start_player(python, **environment):
    words = [python, __file__, "--play"]
    return subprocess.Popen(words, env=os.environ | environment, stdout=subprocess.PIPE, text=True)


def main(folder, release_python=None):
    from tests.benchmarks.against_release import install

    if release_python:
        old = start_player(release_python)
    else:
        install(RELEASE, folder)
        old = start_player(sys.executable, PYTHONPATH=str(folder / "site"))
    with old, start_player(sys.executable) as new:
        agree = compare(old.stdout, new.stdout)
    return agree and old.returncode == new.returncode == 0


if __name__ == "__main__":
    if sys.argv[1:] == ["--play"]:
        play_tables()
    else:
        with tempfile.TemporaryDirectory() as name:
            sys.exit(0 if main(Path(name), *sys.argv[1:]) else 1)
