"""Telling any event, by the entry for its type in a table of narrations."""

from typing import Any, NamedTuple

from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.storage.tables.library import Library
from kubik.views.games import GAME_VIEWS
from kubik.views.narration import EventContext, Narration, Narrations
from kubik.views.plain import paragraph


def narrations_for(game: str | None) -> Narrations:
    """Returns a game's table, or that of the events of both. Only that one gets loaded."""
    if game is None:
        from kubik.views.events import NARRATIONS

        return NARRATIONS
    return GAME_VIEWS[game].load_narrations()


def narration_of(event: Event) -> Narration:
    """Finds how to tell the event. A type that is in no table is a bug, and raises KeyError."""
    return narrations_for(event.game)[type(event)]


class Narrator(NamedTuple):
    library: Library

    def words(self, event: Event, card: BaseCard | None) -> str:
        return narration_of(event).words(event, EventContext(self.library, card))

    def journal_words(self, event: Event, card: BaseCard | None) -> str:
        narration = narration_of(event)
        word_event = narration.journal or narration.words
        return word_event(event, EventContext(self.library, card))

    def json(self, event: Event) -> dict[str, Any]:
        return narration_of(event).json(event, EventContext(self.library))

    def show(self, event: Event) -> None:
        """Prints an event that is about no card."""
        show_event = narration_of(event).show
        if show_event:
            show_event(event, EventContext(self.library))
            return
        text = self.words(event, None)
        if text:
            paragraph(text)
