"""Helpers that tests share."""

import json
import os
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pexpect
import pyte
import pytest

from kubik.lostworlds import pairing
from kubik.lostworlds.card import Card
from kubik.lostworlds.fighter import Fighter
from kubik.storage.tables.library import Library

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE_RULES = ROOT / "docs" / "examples" / "house-rules"
LIBRARY = Library.at(None, EXAMPLE_RULES.parent)
RULES = Library().el5
SAMURAI = LIBRARY.booklets["samurai"]
WINDOWS = sys.platform == "win32"
KUBIK = [sys.executable, "-m", "kubik"]


def fighter(name, side, booklet=SAMURAI, **card):
    return Fighter(
        name, name, side, Card(name=name, booklet="", **card), booklet, LIBRARY.booklets.rules
    )


def opening(first=1, second=1, booklet=SAMURAI, rounds=200):
    """A1, A2… against B1, B2…"""
    fighters = [fighter(f"A{n + 1}", 0, booklet) for n in range(first)]
    fighters += [fighter(f"B{n + 1}", 1, booklet) for n in range(second)]
    return pairing.begin_fight(fighters, rounds, {})


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def read(path):
    return tomllib.loads(Path(path).read_text("utf-8-sig"))


def samurai_card(name, more=""):
    text = f'format = 1\ngame = "lost-worlds"\nname = "{name}"\nbooklet = "samurai"\n{more}\n'
    return write(f"{name.lower()}.toml", text)


def hero_card(name="Bo", top="", more="", race="human", role="warrior", **stats):
    """A hero whose every characteristic is 10 unless given, with 100 life and 5,000 coins."""
    values = "\n".join(f"{stat} = {stats.get(stat, 10)}" for stat in RULES.stats.names)
    text = f'game = "el5"\nname = "{name}"\nrace = "{race}"\nrole = "{role}"\n'
    if "coins" not in top:
        text += "coins = 5000\n"
    text += f"{top}\n[stats]\n{values}\n"
    text += "[life]\nbase = 100\n[crystals]\nbase = 50\n[character]\nbase = 50\n"
    return write(f"{name.lower()}.toml", f"{text}{more}\n")


def script(*fighters, path="script.toml"):
    """Each fighter is a name, a side, moves, and optionally more keys."""
    tables = [
        {"card": "samurai", "name": name, "side": side, "moves": moves, **(more[0] if more else {})}
        for name, side, moves, *more in fighters
    ]
    lines = (
        "[[fighters]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
        for table in tables
    )
    return write(path, "\n".join(lines))


def snapshot():
    """Every file under the current folder, with its bytes."""
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def visible():
    """The same without kubik's hidden folders."""
    found = (path for path in Path().rglob("*.*") if ".kubik" not in path.parts)
    return {path: path.read_bytes() for path in found if path.is_file()}


def process(*words, env=None, **options):
    environment = os.environ | (env or {})
    return subprocess.run(
        [*KUBIK, *words], capture_output=True, env=environment, timeout=120, **options
    )


class Terminal:
    """kubik in a real pseudo-terminal of 80 columns."""

    def __init__(self, line, rows=40):
        if WINDOWS:
            pytest.skip("needs a Unix terminal")
        environment = os.environ | {"NO_COLOR": "1", "PYTHONUTF8": "1", "TERM": "xterm"}
        self.child = pexpect.spawn(
            KUBIK[0],
            [*KUBIK[1:], *line.split()],
            env=environment,
            encoding="utf-8",
            dimensions=(rows, 80),
            timeout=30,
        )
        self.child.delaybeforesend = None

    def until(self, text):
        """The screen up to and with `text`."""
        self.child.expect_exact(text)
        return (self.child.before + text).replace("\r", "")

    def until_reading(self, question):
        """Python misses a signal that comes between its printing a prompt and starting to read."""
        self.until(question)
        time.sleep(0.5)

    def answer(self, question, reply):
        screen = self.until(question)
        self.child.sendline(reply)
        return screen

    def finish(self):
        """The rest of the screen, and the exit code."""
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.before.replace("\r", ""), self.child.exitstatus


class Screen(Terminal):
    """The same for prompts that redraw, read off an emulated screen of 80×24."""

    def __init__(self, line):
        super().__init__(line, rows=24)
        self.display = pyte.HistoryScreen(80, 24, history=10_000)
        self.feed, self.asked, self.read = pyte.Stream(self.display).feed, False, 0

    def _expect(self, code):
        self.child.expect_exact(code)
        self.feed(self.child.before + code)

    def prompt(self):
        """The line that the cursor is on, once a prompt is drawn: it turns pasting on first."""
        if not self.asked:
            self._expect("\x1b[?2004h"), self._expect("\x1b[?25h")
            self.asked = True
        return self.display.display[self.display.cursor.y].rstrip()

    def visible(self):
        self.prompt()
        return "\n".join(line.rstrip() for line in self.display.display).rstrip()

    def until(self, text):
        """All that was printed since the last answer, down to a prompt with `text`."""
        prompt, above = self.prompt(), self.display.history.top
        lines = ["".join(row[x].data for x in range(80)) for row in above] + self.display.display
        end = len(above) + self.display.cursor.y + 1
        fresh, self.read = "\n".join(line.rstrip() for line in lines[self.read : end]), end
        assert text in prompt or text in "".join(lines[end - 2 : end]), fresh
        return fresh

    def answer(self, question, reply):
        fresh = self.until(question)
        self.child.send(reply + "\r")
        self._expect("\x1b[?2004l")
        self.asked = False
        return fresh

    def finish(self):
        """The last screen, and the exit code."""
        self.child.expect(pexpect.EOF)
        self.feed(self.child.before)
        self.child.close()
        return "\n".join(map(str.rstrip, self.display.display)).rstrip(), self.child.exitstatus

    def complete(self, typed, expected):
        """Types, presses Tab, and waits for the line to end as expected."""
        self.prompt()
        self.child.send(typed + "\t")
        while not self.prompt().endswith(expected):
            self._expect("\x1b[?25h")


def monster(name, time_factor=500, damage=1, life=1000, armor=20, reward=0, more="", kind="melee"):
    """At armour class 20 it is always hit."""
    write(
        f"{name}.toml",
        f'game = "el5"\nname = "{name}"\nlife = {life}\n[monster]\n'
        f'armor_class = "{armor},{armor},{armor}"\n'
        f"time_factor = {time_factor}\nreward = {reward}\n{more}\n"
        f'[[attacks]]\nname = "claw"\nkind = "{kind}"\ndamage = [{damage}, {damage}]',
    )
