"""The journal as evenings of play, and without what was taken back."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from kubik.queries.unmarked_undo import UnmarkedUndoing
from kubik.storage.files.journal import JournalEntry

# An evening goes on past midnight, until there is a break this long.
_BREAK = timedelta(hours=6)


class Evening(NamedTuple):
    """One evening's entries, under the `date` when it began. The first has the `number` 1.

    `standing` are those that were not undone, and that tell of no undo or redo themselves.
    """

    number: int
    date: str | None
    entries: list[JournalEntry]
    standing: list[JournalEntry]


def split_evenings(entries: Sequence[JournalEntry]) -> list[Evening]:
    """Returns the evenings in the order in which they were last written in.

    What stands above the first date is a title or a preface, and has the number 0.
    """
    dropped = find_dropped(entries)
    dates = _list_evening_dates(entries)
    numbers = {date: number for number, date in enumerate(sorted(filter(None, set(dates))), 1)}
    last_first = dict.fromkeys(reversed(dates))
    evenings = {date: Evening(numbers.get(date or "", 0), date, [], []) for date in last_first}
    for at, entry in enumerate(entries):
        evening = evenings[dates[at]]
        evening.entries.append(entry)
        if at not in dropped:
            evening.standing.append(entry)
    return list(reversed(evenings.values()))


def _list_evening_dates(entries: Sequence[JournalEntry]) -> list[str | None]:
    """Returns for each entry the date when its evening began."""
    dates = []
    began = None
    last = None
    for at, entry in enumerate(entries):
        is_new_date = at == 0 or entry.date != entries[at - 1].date
        may_begin = entry.date != began and (is_new_date or entry.time is not None)
        if may_begin and not _follows_soon(last, _find_timed(entries, at)):
            began = entry.date
            last = None
        if entry.time:
            last = entry
        dates.append(began)
    return dates


def _find_timed(entries: Sequence[JournalEntry], start: int) -> JournalEntry | None:
    """Returns the first entry with a time from `start` on, if there is one under that date."""
    for at in range(start, len(entries)):
        if entries[at].date != entries[start].date:
            break
        if entries[at].time:
            return entries[at]
    return None


def _follows_soon(earlier: JournalEntry | None, later: JournalEntry | None) -> bool:
    if not earlier or not later:
        return False
    try:
        pause = _read_moment(later) - _read_moment(earlier)
    except ValueError:
        return False
    # Clocks are put back an hour in the small hours.
    return -timedelta(hours=1) <= pause < _BREAK


def _read_moment(entry: JournalEntry) -> datetime:
    return datetime.fromisoformat(f"{entry.date} {entry.time}")


def find_dropped(entries: Sequence[JournalEntry]) -> set[int]:
    """Returns the places of what is undone in the end, and of what tells of an undo or a redo."""
    places: dict[str, list[int]] = {}
    last_command = ""
    dropped: set[int] = set()
    unmarked = UnmarkedUndoing(entries)
    for at, entry in enumerate(entries):
        mark = entry.mark
        if mark is None or (mark.reversal and mark.command not in places):
            unmarked.read(at)
        elif mark.reversal == "undo":
            dropped.update(places[mark.command])
        elif mark.reversal == "redo":
            dropped.difference_update(places[mark.command])
        elif mark.command == last_command:
            places[mark.command].append(at)
        else:
            # Marks are short, so one may come again. It then means the later command.
            places[mark.command] = [at]
        if mark:
            last_command = "" if mark.reversal else mark.command
        if mark and mark.reversal:
            dropped.add(at)
    return dropped | unmarked.dropped
