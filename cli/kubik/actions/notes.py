"""Actions that change nothing but the journal."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.actions.drafts import Draft
from kubik.actions.events import Noted
from kubik.actions.workspace import Workspace
from kubik.errors import UsageError
from kubik.events import Event
from kubik.fields import BaseCard
from kubik.i18n import _


class Note(NamedTuple):
    text: str

    def apply_to(self, work: Workspace) -> None:
        if not self.text.strip():
            raise UsageError(_("{name} is missing.", name=_("TEXT")))
        work.tell(None, Noted(" ".join(self.text.encode("utf-8", "replace").decode().split())))


class LogChecks(NamedTuple):
    """Each card with the name that it goes by, and the event of its check."""

    checks: Sequence[tuple[tuple[str, BaseCard], Event]]

    def apply_to(self, work: Workspace) -> None:
        for (name, card), event in self.checks:
            work.tell(draft := Draft("", card), event)
            draft.fighter_name = name
