"""Telling what happened before an action could be built, such as a roll for one of its counts."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.events import Event
from kubik.workspace.performing import Action
from kubik.workspace.workspace import Workspace


class AfterEvents(NamedTuple):
    events: Sequence[Event]
    action: Action

    def apply_to(self, work: Workspace) -> None:
        work.emit(None, *self.events)
        self.action.apply_to(work)
