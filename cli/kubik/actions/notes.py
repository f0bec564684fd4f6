"""Actions that change nothing but the journal."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.workspace.draft import Draft
from kubik.workspace.events import Noted
from kubik.workspace.workspace import Workspace


class Note(NamedTuple):
    """Writes a line in the journal."""

    text: str

    def apply_to(self, work: Workspace) -> None:
        if not self.text.strip():
            raise UsageError(_("{name} is missing.", name=_("TEXT")))
        work.emit(None, Noted(" ".join(self.text.encode("utf-8", "replace").decode().split())))


class LogChecks(NamedTuple):
    """Writes checks in the journal. Each is a name, its card, and the event of the check."""

    checks: Sequence[tuple[tuple[str, BaseCard], Event]]

    def apply_to(self, work: Workspace) -> None:
        for (name, card), event in self.checks:
            draft = Draft("", card)
            draft.fighter_name = name
            work.emit(draft, event)
