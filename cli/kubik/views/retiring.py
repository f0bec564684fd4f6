"""The events of putting a card away and of bringing it back, in words and as JSON."""

from typing import Any

from kubik.core.i18n import _
from kubik.views.narration import EventContext, Narration, Narrations
from kubik.workspace.retired import Retired, Unretired


def _retiring_words(event: Retired, context: EventContext) -> str:
    return _("{name} is put away.", name=event.shown)


def _return_words(event: Unretired, context: EventContext) -> str:
    return _("{name} is back, as {file}.", name=event.shown, file=event.file)


def _move_json(event: Retired | Unretired, context: EventContext) -> dict[str, Any]:
    return {"card": event.name, "file": event.file}


NARRATIONS: Narrations = {
    Retired: Narration(_retiring_words, json=_move_json),
    Unretired: Narration(_return_words, json=_move_json),
}
