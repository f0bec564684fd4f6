"""Actions that only put something on record: a note, a check, the place."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.storage.files import CAMPAIGN
from kubik.workspace.draft import Draft
from kubik.workspace.events import Noted
from kubik.workspace.place_events import Arrived
from kubik.workspace.workspace import Workspace

_LINE_BREAK = re.compile(r"(?<! ) *(?:[^\S \xa0] *)+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Note(NamedTuple):
    """Writes a line in the journal."""

    text: str

    def apply_to(self, work: Workspace) -> None:
        if not self.text.strip():
            raise UsageError(_("{name} is missing.", name=_("TEXT")))
        work.emit(None, Noted(_make_one_line(self.text)))


class MoveParty(NamedTuple):
    """Says where the party is. With no `place`, it is nowhere in particular."""

    place: str

    def apply_to(self, work: Workspace) -> None:
        place = " ".join(_CONTROLS.sub("", _make_one_line(self.place)).split())
        if len(place) > limits.NAME_LENGTH:
            raise UsageError(
                _("The name of a place has at most {n} letters.", n=limits.NAME_LENGTH),
                fix=advise(
                    _("The rest can go in a note: {command}"),
                    command=suggest_command("note", _("TEXT")),
                ),
            )
        campaign = work.load(CAMPAIGN)
        if place != campaign.place:
            work.save(CAMPAIGN, campaign._replace(place=place))
        work.emit(None, Arrived(place))


def _make_one_line(text: str) -> str:
    """Returns the text as typed, but for a space in place of each tab or line break."""
    return _LINE_BREAK.sub(" ", text.encode("utf-8", "replace").decode()).strip()


class LogChecks(NamedTuple):
    """Writes checks in the journal. Each is a name, its card, and the event of the check."""

    checks: Sequence[tuple[tuple[str, BaseCard], Event]]

    def apply_to(self, work: Workspace) -> None:
        for (name, card), event in self.checks:
            draft = Draft("", card)
            draft.fighter_name = name
            work.emit(draft, event)
