"""What a command changed on a card."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.views.plain import paragraph, say


class Fact(NamedTuple):
    """One thing that a card says. `text` is how `value` reads; a card without it has `absent`."""

    label: str
    value: Any
    text: str = ""
    absent: Any = 0


Facts = Mapping[str, Fact]


class Report(NamedTuple):
    """`notes` are the arithmetic behind the change, and `hints` what to mind or do next."""

    name: str
    shown: str
    file: str
    before: Facts
    after: Facts
    notes: Sequence[str] = ()
    hints: Sequence[str] = ()

    def changes(self) -> list[tuple[str, Fact, Fact]]:
        found = []
        for key, fact in {**self.before, **self.after}.items():
            blank = Fact(fact.label, fact.absent)
            old, new = self.before.get(key, blank), self.after.get(key, blank)
            if old.value != new.value:
                found.append((key, old, new))
        return found


def counted_fights(card: BaseCard) -> Facts:
    return {"fights": Fact(_("fights counted"), len(card.fights))}


def _reads(fact: Fact) -> str:
    if isinstance(fact.value, bool) and not fact.text:
        return _("yes") if fact.value else _("no")
    return fact.text or (
        "—"
        if fact.value in (None, "")
        else str(fact.value).replace("-", "−", isinstance(fact.value, int))
    )


def saved_line(file: str, dry_run: bool = False) -> str:
    return (
        _("This was a dry run: nothing was saved.") if dry_run else _("Saved to {file}.", file=file)
    )


def show_reports(reports: Sequence[Report], dry_run: bool) -> None:
    for report in reports:
        say((report.shown, "bold"), (f" ({report.file})", "dim"))
        for note in report.notes:
            paragraph(note, indent="  ")
        for _key, old, new in report.changes():
            say(f"  {new.label} {_reads(old)} → ", (_reads(new), "bold"))
        if not report.changes():
            say("  " + _("nothing changed"))
        for hint in report.hints:
            paragraph(hint, "yellow", indent="  ")
    if dry_run:
        say(_("This was a dry run: nothing was saved."))


def reports_json(reports: Sequence[Report], dry_run: bool) -> dict[str, Any]:
    changes = [
        {"card": report.name, "field": key, "from": old.value, "to": new.value}
        for report in reports
        for key, old, new in report.changes()
    ]
    return {"changes": changes, "dry_run": dry_run}
