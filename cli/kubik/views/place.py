"""Where the party is, in words."""

from kubik.core.i18n import _
from kubik.views.narration import EventContext, Narration, Narrations
from kubik.workspace.place_events import Arrived


def _arrival_words(event: Arrived, context: EventContext) -> str:
    return _("Place: ") + event.place if event.place else _("The party's place is not set.")


PLACE_NARRATIONS: Narrations = {Arrived: Narration(_arrival_words, heads_json=True)}
