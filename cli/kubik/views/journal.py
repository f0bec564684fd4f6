"""The journal, day by day."""

from collections.abc import Sequence
from itertools import groupby

from kubik.core.i18n import _
from kubik.storage.files.journal import JournalEntry
from kubik.views.plain import flow, paragraph, print_json, say


def show_journal(entries: Sequence[JournalEntry], as_json: bool) -> None:
    if as_json:
        print_json({"entries": [entry._asdict() for entry in entries]})
        return
    for date, of_the_day in groupby(entries, lambda entry: entry.date):
        if date:
            say((date, "bold"))
        for entry in of_the_day:
            flow((f"{entry.time or '':6}", "dim"), entry.text, hang=" " * 6)
    if not entries:
        paragraph(_("The journal is empty. It is kept wherever there is a party."))
