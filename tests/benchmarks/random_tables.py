"""Rolling on a table, and listing a folder of 200 notes and 2 MB, beside a `hero show`."""

import random
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.benchmarks.measuring import KUBIK, command, medians, report

REPEATS = 9
NOTES = 200
NOTE_BYTES = 10_000
WORDS = [
    "the",
    "old",
    "road",
    "runs",
    "past",
    "a",
    "mill",
    "and",
    "down",
    "to",
    "the",
    "ford",
    "where",
    "travellers",
    "wait",
    "for",
    "dawn",
]


def kubik(line):
    return command(KUBIK, *line.split())


def make_note(number, luck):
    """Returns a note as people keep them: headings, prose, lists, and a table to roll on."""

    def sentence(length):
        return " ".join(luck.choices(WORDS, k=length)).capitalize() + "."

    rows = "".join(f"| {row} | {sentence(8)} |\n" for row in range(1, 21))
    text = f"# Place {number}\n\n## Omens {number}\n\n| d20 | Omen |\n|---|---|\n{rows}\n"
    while len(text) < NOTE_BYTES:
        text += f"## {sentence(3)}\n\n"
        text += "".join(" ".join(sentence(12) for _ in range(6)) + "\n\n" for _ in range(3))
        text += "".join(f"- {sentence(9)}\n" for _ in range(4)) + "\n"
    return text


def compare(case, line, most):
    show, measured = medians([kubik("hero show ragna"), kubik(line)], REPEATS)
    figures = f"{measured:.2f}; hero show {show:.2f}: {measured / show:.1f}x"
    if most:
        report(f"{case}, s", figures, f"<= {most}x", measured <= most * show)
    else:
        report(f"{case}, s", figures)


def measure():
    luck = random.Random(1)
    kubik("party ragna elwin pip tarn")()
    Path("note-0.md").write_text(make_note(0, luck), "utf-8")
    compare("a roll on a table in a note", "table omens", 1.3)
    compare("a roll on one of kubik's tables", "table rumours", 1.3)
    compare("a roll that gives a battle and its verdict", "table forest --roll 5", None)
    for number in range(1, NOTES):
        Path(f"note-{number}.md").write_text(make_note(number, luck), "utf-8")
    compare(f"listing {NOTES} notes", "table", 5)
    compare("a roll on one of kubik's tables among them", "table rumours", None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        measure()
