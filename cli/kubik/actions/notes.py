"""Actions that change nothing but the journal."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.workspace.drafts import Draft
from kubik.workspace.events import Noted
from kubik.workspace.workspace import Workspace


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
