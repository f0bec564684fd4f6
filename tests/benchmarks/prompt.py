"""A turn at the prompt, in a real pseudo-terminal and saved to disk, beside a one-shot command."""

import os
import statistics
import sys
import tempfile
from pathlib import Path

import pexpect

from tests.benchmarks.measuring import KUBIK, command, medians, report, seconds

TURNS = int(sys.argv[1]) if sys.argv[1:] else 5_000
REPEATS = 101
LIFE = 10_000_000


class Table:
    """Four heroes against six goblins and a chief, with life enough for any number of turns."""

    def __init__(self, folder, kubik=(KUBIK,), environment=os.environ):
        folder.mkdir()
        pools = f"life.maximum={LIFE} life={LIFE} crystals.maximum={LIFE} crystals={LIFE}"
        lines = []
        for card in ("ragna", "elwin", "pip", "tarn", "goblin", "chief"):
            lines += [f"hero copy {card} --out={card}", f"hero set {card} {pools}"]
        for line in (*lines, "party ragna elwin pip tarn", "battle start 6 goblin chief"):
            command(*kubik, *line.split(), cwd=folder, env=environment)()
        self.child = pexpect.spawn(
            kubik[0],
            [*kubik[1:], "play"],
            cwd=folder,
            env=environment | {"TERM": "xterm"},
            dimensions=(24, 80),
        )
        self.child.delaybeforesend = None
        self.wait_for_prompt()

    def wait_for_prompt(self):
        self.child.expect_exact(b"\x1b[?2004h")
        if b"Error" in self.child.before:
            raise RuntimeError(self.child.before)
        self.child.expect_exact(b"\x1b[?25h")

    def turn(self):
        self.child.send(b"14\r")
        self.wait_for_prompt()

    def megabytes(self):
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def main(folder):
    long, short = Table(folder / "long"), Table(folder / "short")
    mean = statistics.mean(seconds(long.turn) for _turn in range(TURNS))
    for _turn in range(50):
        short.turn()
    command(KUBIK, "hero", "copy", "ragna", cwd=folder)()
    command(KUBIK, "hero", "set", "ragna", f"life.maximum={LIFE}", f"life={LIFE}", cwd=folder)()
    damage = command(KUBIK, "hero", "damage", "ragna", "1", cwd=folder)
    # A turn right after another process has run is slower, so each side gets one to warm up.
    one_shot, _warm, early, _again, late = medians(
        [damage, short.turn, short.turn, long.turn, long.turn], REPEATS
    )
    measured = f"{early * 1000:.0f}; hero damage {one_shot * 1000:.0f}: {early / one_shot:.2f}x"
    report("a turn after 50, ms", measured, "<= 0.33x", 3 * early <= one_shot)
    measured = f"{late * 1000:.0f}: {late / early:.2f}x; the mean of all was {mean * 1000:.0f}"
    report(f"a turn after {TURNS}, ms", measured, "about 1x")
    report("peak memory, MB", f"{long.megabytes():.0f}", "< 100", long.megabytes() < 100)


if __name__ == "__main__":
    os.environ["KUBIK_LANG"] = "en"
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
