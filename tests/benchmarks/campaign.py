"""`recap`, `find` and a turn at the prompt in a long campaign, beside the same in a new one."""

import os
import re
import tempfile
from datetime import date, timedelta
from pathlib import Path

from tests.benchmarks.measuring import KUBIK, command, medians, report
from tests.benchmarks.prompt import Table

EVENINGS = 100
PEOPLE = 300
ENTRIES = 5_000
REPEATS = 31
TURN_REPEATS = 101
EVENING = """
party ragna elwin pip tarn
place Склеп у старой мельницы
note Прохор врёт про колокол, а ключ от решётки у мельника
battle 3 goblin
auto
end
loot 12 ecu, 2 garnets, rope
loot 500 ecu
undo
trap party dexterity 12 damage 1d6
day +1
rest
battle 2 wolf
auto
end
"""


def play_evening(folder):
    """Returns the entries that kubik writes in one evening."""
    folder.mkdir()
    command(KUBIK, "play", "--seed", "1", cwd=folder, input=EVENING.lstrip().encode())()
    lines = (folder / "journal.md").read_text("utf-8").splitlines(keepends=True)
    return [line for line in lines if line.startswith("- ")]


def write_campaign(folder, entries):
    """Repeats the evening each week, with marks of its own, and fills the campaign with people."""
    assert len(entries) * EVENINGS >= ENTRIES
    journal = ""
    for week in range(EVENINGS):
        journal += f"## {date.today() - timedelta(weeks=EVENINGS - week)}\n\n"
        journal += re.sub(r"(<!-- (?:undo )?)..", rf"\g<1>{week:02x}", "".join(entries)) + "\n"
    (folder / "journal.md").write_text(journal, "utf-8")
    campaign = 'format = 1\nday = 200\nplace = "Склеп"\n'
    for number in range(PEOPLE):
        campaign += f'\n[[people]]\nname = "Житель {number}"\n'
        campaign += 'notes = ["староста, хромой", "видел ключ у мельника"]\n'
    (folder / "campaign.toml").write_text(campaign, "utf-8")


def main(folder):
    entries = play_evening(folder / "played")
    write_campaign(folder / "played", entries)
    print(f"{EVENINGS} evenings, {PEOPLE} people, {len(entries) * EVENINGS} entries")
    lines = ["hero show ragna", "recap", "recap 50", "find ключа", "find goblin", "find unicorn"]
    commands = [command(KUBIK, *line.split(), cwd=folder / "played") for line in lines]
    peer, *times = medians(commands, REPEATS)
    for line, time in zip(lines[1:], times, strict=True):
        measured = f"{time * 1000:.0f}; hero show {peer * 1000:.0f}: {time / peer:.2f}x"
        report(f"{line}, ms", measured, "<= 2x", time <= 2 * peer)

    new, long = Table(folder / "new"), Table(folder / "long")
    write_campaign(folder / "long", entries)
    # A turn right after another process has run is slower, so each side gets one to warm up.
    _warm, early, _again, late = medians([new.turn, new.turn, long.turn, long.turn], TURN_REPEATS)
    measured = f"{late * 1000:.1f}; in a new campaign {early * 1000:.1f}: {late / early:.2f}x"
    report("a turn at the prompt, ms", measured, "about 1x")


if __name__ == "__main__":
    os.environ["KUBIK_LANG"] = "en"
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
