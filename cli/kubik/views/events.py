"""Events that belong to neither game, in words and as JSON."""

import re
from typing import Any

from kubik.actions import events
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.storage.library import Library
from kubik.storage.schema import dump
from kubik.views.plain import paragraph


def type_of(event: object) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(event).__name__).lower()


class Narrator:
    """Each game has one of its own, which is loaded only when one of its events is told."""

    def __init__(self, library: Library) -> None:
        self.library = library

    def json(self, event: object) -> dict[str, Any]:
        if isinstance(event, events.PartySet):
            return {"party": [{"name": m.name, "path": m.path, "row": m.row} for m in event.party]}
        return dict(dump(event, whole=True)) if event else {}

    def show(self, event: object) -> None:
        if isinstance(event, events.Noted):
            paragraph(_("Written in the journal."), "dim")
        elif text := self.words(event, None):
            paragraph(text)

    def brief(self, event: object, card: BaseCard | None) -> str:
        """For the journal: what was done, without its arithmetic."""
        return self.words(event, card)

    def words(self, event: object, card: BaseCard | None) -> str:
        """Nothing for an event that the card's changes tell well enough."""
        match event:
            case events.Rolled(expression, dice, total):
                return f"{expression}: {dice} → {total}"
            case events.Saved(file, name) if name and not card:
                return _("{name} now has a card here: {file}", name=name, file=file)
            case events.Saved(file) if not card:
                return _("Saved to {file}.", file=file)
            case events.Undone(""):
                return _("The last change is taken back.")
            case events.Undone(command):
                return _("Taken back: {command}", command=command)
            case events.Redone(command):
                return _("Done again: {command}", command=command or "—")
            case events.Noted(text):
                return text
            case events.PartySet([]):
                return _("There is no party here.")
            case events.PartySet(party):
                names = (m.shown + f" ({_('back row')})" * (m.row == "back") for m in party)
                return _("The party: {names}.", names=", ".join(names))
            case events.Removed(file):
                return _("{file} is removed.", file=file)
            case events.Restored(file):
                return _("{file} is put back.", file=file)
            case events.SetAside(file, kept_as):
                return _("The hand edits of {file} are kept as {copy}.", file=file, copy=kept_as)
        return ""
