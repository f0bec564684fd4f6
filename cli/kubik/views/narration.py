"""How one type of event is told. Each game's views have a table of these, by the event's type."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.storage.tables.library import Library
from kubik.storage.toml.dumping import dump


class EventContext(NamedTuple):
    """The rules in use, and the card that the event is about, if it is about one."""

    library: Library
    card: BaseCard | None = None


def no_words(event: Event, context: EventContext) -> str:
    """For an event that the changes to its card tell well enough."""
    return ""


def fields_json(event: Event, context: EventContext) -> dict[str, Any]:
    return dict(dump(event, whole=True))


class Narration(NamedTuple):
    """The functions that tell one type of event. Each takes the event and an `EventContext`.

    `words` give a line for the terminal. `journal` gives one without the arithmetic, and `show`
    prints an event that is about no card; both default to the `words`. An event that
    `is_told_by_changes` gets no line at the prompt. With `heads_json`, its keys also stand at the
    top of the command's JSON.
    """

    words: Callable[[Any, EventContext], str]
    journal: Callable[[Any, EventContext], str] | None = None
    json: Callable[[Any, EventContext], dict[str, Any]] = fields_json
    show: Callable[[Any, EventContext], None] | None = None
    is_told_by_changes: bool = False
    heads_json: bool = False


Narrations = dict[type[Event], Narration]
