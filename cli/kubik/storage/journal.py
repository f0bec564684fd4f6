"""`journal.md`: what happened, day by day. Players write in it too; kubik only appends."""

import html
import mmap
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kubik.errors import KubikError
from kubik.storage.party import ForeignFile
from kubik.storage.text import Text, file_error, sniffed

JOURNAL_FILE = Path("journal.md")
# An evening goes on past midnight, unless there is a break of this many minutes.
_BREAK_MINUTES = 6 * 60
_SAMPLE_BYTES = 8_000
_DAY = re.compile(r"##\s+([0-9]{4}-[0-9]{2}-[0-9]{2})\b.*")
_LINE = re.compile(r"(?:[-*]\s+)?(?:([0-9]{2}:[0-9]{2})\s+)?(.*)")
# What Markdown would act on in the middle of a line.
_MARKUP = re.compile(r"[\\`*_~]|\](?=[(\[:])|[<>]|&(?=#?\w+;)")


class JournalEntry(NamedTuple):
    """A line that a player wrote may have no `time`, and above the first date no `date`."""

    date: str | None
    time: str | None
    text: str


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda m: html.escape(m[0]) if m[0] in "<>&" else "\\" + m[0], text)


def _unescaped(text: str) -> str:
    return re.sub(r"\\([\\`*_~\]])|&#?\w+;", lambda m: m[1] or html.unescape(m[0]), text)


def addition(lines: Sequence[str]) -> bytes:
    """What to append, in the file's own encoding and line ends. It never reads the whole file."""
    day, clock = time.strftime("## %Y-%m-%d|%H:%M").split("|")
    text = "".join(f"- {clock} {_escaped(line)}\n" for line in lines)
    if not os.path.lexists(JOURNAL_FILE) or (
        JOURNAL_FILE.is_file() and not JOURNAL_FILE.stat().st_size
    ):
        return f"{day}\n\n{text}".encode()
    if not JOURNAL_FILE.is_file():
        raise ForeignFile(JOURNAL_FILE)
    try:
        with (
            JOURNAL_FILE.open("r+b") as stream,
            mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as whole,
        ):
            encoding = sniffed(whole[:_SAMPLE_BYTES], whole[-_SAMPLE_BYTES:])
            tail = whole[-_SAMPLE_BYTES:].decode(encoding, "ignore")
            if re.search(r"[\0-\x08]", tail.rstrip("\0")):
                raise ForeignFile(JOURNAL_FILE)
            # Today's heading is nearly always the last one, and is looked for from the end.
            if whole.rfind(day.encode(encoding)) < 0:
                text = f"\n{day}\n\n{text}"
    except OSError as error:
        raise file_error(error, JOURNAL_FILE) from None
    text = "\n" * (not tail.endswith(("\n", "\r"))) + text
    return text.replace("\n", "\r\n" if "\r\n" in tail else "\n").encode(
        encoding, "xmlcharrefreplace"
    )


def read_journal() -> list[JournalEntry]:
    if not JOURNAL_FILE.exists():
        return []
    try:
        if not JOURNAL_FILE.is_file():
            raise ForeignFile(JOURNAL_FILE)
        content = Text(JOURNAL_FILE.read_bytes(), str(JOURNAL_FILE)).content
    except OSError as error:
        raise file_error(error, JOURNAL_FILE) from None
    except KubikError as error:
        raise error.in_file(str(JOURNAL_FILE)) from None
    entries, date = [], None
    for line in map(str.strip, content.split("\n")):
        if day := _DAY.fullmatch(line):
            date = day[1]
        elif (parts := _LINE.fullmatch(line)) and parts[2]:
            entries.append(JournalEntry(date, parts[1], _unescaped(parts[2])))
    return entries


def last_evening(entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """The last day's entries, and the day's before if play went on through midnight."""
    dates = list(dict.fromkeys(entry.date for entry in entries))[-2:]
    earlier, last = (
        [e for e in entries if e.date == date] for date in (dates[:1] + dates[-1:] or [None] * 2)
    )
    stopped, resumed = _minute(earlier[::-1]), _minute(last)
    through_midnight = len(dates) == 2 and 0 <= resumed - stopped < _BREAK_MINUTES
    return earlier * through_midnight + last


def _minute(entries: Sequence[JournalEntry]) -> float:
    """When the first of these with a time was written; not a number if none has one."""
    for entry in entries:
        try:
            return time.mktime(time.strptime(f"{entry.date} {entry.time}", "%Y-%m-%d %H:%M")) / 60
        except (ValueError, OverflowError):
            continue
    return float("nan")
