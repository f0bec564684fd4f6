"""The journal, day by day."""

from collections.abc import Sequence
from itertools import groupby

from kubik.core.i18n import _
from kubik.storage.files.journal import JournalEntry
from kubik.views.plain import paragraph, print_json, say, show_wrapped

_TIME_COLUMN = len("23:59 ")


def entry_json(entry: JournalEntry) -> dict[str, str | None]:
    return {"date": entry.date, "time": entry.time, "text": entry.text}


def show_journal(entries: Sequence[JournalEntry], as_json: bool) -> None:
    if as_json:
        print_json({"entries": [entry_json(entry) for entry in entries]})
        return
    for date, entries_of_day in groupby(entries, lambda entry: entry.date):
        if date:
            say((date, "bold"))
        for entry in entries_of_day:
            time = (entry.time or "").ljust(_TIME_COLUMN)
            show_wrapped((time, "dim"), entry.text, hang=" " * _TIME_COLUMN)
    if not entries:
        paragraph(_("The journal is empty. It is kept wherever there is a party."))
