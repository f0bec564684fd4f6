"""Tables' results and days of travel, in words and as JSON. Their views load only when needed."""

from typing import Any

from kubik.actions import table_events as events
from kubik.core.i18n import _, ngettext
from kubik.views.narration import EventContext, Narration, Narrations

# Of many results, the journal keeps the first few.
_MOST_JOURNALLED = 10


def _results_words(event: events.TableRolled, context: EventContext) -> str:
    results = [each.result for each in event.results]
    texts = [result.rolled.settled for result in results[:_MOST_JOURNALLED]]
    if len(results) > _MOST_JOURNALLED:
        texts.append("…")
    return _("Table “{name}”: {text}", name=results[0].table.name, text="; ".join(texts))


def _results_json(event: events.TableRolled, context: EventContext) -> dict[str, Any]:
    from kubik.views.table_results import result_json

    return {"results": [result_json(each) for each in event.results]}


def _show_results(event: events.TableRolled, context: EventContext) -> None:
    from kubik.views.table_results import show_results

    show_results(event.results)


def _day_words(event: events.DayTravelled, context: EventContext) -> str:
    words = _("Day {n}", n=event.day) + f", {event.terrain}, {event.weather.rstrip('.')}."
    if event.encounter:
        words += " " + _("An encounter: {text}", text=event.encounter.result.rolled.settled)
    return words


def _day_json(event: events.DayTravelled, context: EventContext) -> dict[str, Any]:
    from kubik.views.table_results import result_json

    return {
        "day": event.day,
        "terrain": event.terrain,
        "weather": event.weather,
        "meals": event.meals,
        "encounter": result_json(event.encounter) if event.encounter else None,
    }


def _show_day(event: events.DayTravelled, context: EventContext) -> None:
    from kubik.views.table_results import show_day

    show_day(event)


def _halt_words(event: events.JourneyHalted, context: EventContext) -> str:
    if not event.left:
        return _("The journey is over.")
    return ngettext("{n} day is left to go.", "{n} days are left to go.", event.left)


def _halt_json(event: events.JourneyHalted, context: EventContext) -> dict[str, Any]:
    return {"day": event.day, "left": event.left, "terrain": event.terrain}


TABLE_NARRATIONS: Narrations = {
    events.TableRolled: Narration(
        _results_words, json=_results_json, show=_show_results, heads_json=True
    ),
    events.DayTravelled: Narration(_day_words, json=_day_json, show=_show_day),
    events.JourneyHalted: Narration(_halt_words, json=_halt_json, heads_json=True),
}
