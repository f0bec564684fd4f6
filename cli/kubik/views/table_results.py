"""What came up on a random table, with its steps, in the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from kubik.actions.table_events import DayTravelled, OfferedResult
from kubik.core.i18n import _, ngettext
from kubik.random_tables.numbering import format_die
from kubik.random_tables.text_dice import DICE_IN_TEXT
from kubik.views.offers import show_step, step_json
from kubik.views.plain import Part, show_wrapped

_INDENT = "  "


def result_json(offered: OfferedResult) -> dict[str, Any]:
    steps = []
    for step in offered.steps:
        fields = step_json(step)
        forecast = offered.forecasts.get(step.number)
        if forecast:
            fields |= {"verdict": forecast.verdict, "win": forecast.win, "death": forecast.death}
        steps.append(fields)
    result = offered.result
    return {
        "table": result.table.name,
        "id": result.table.id,
        "roll": result.roll,
        "text": result.text,
        "rolled": result.rolled.shown,
        "steps": steps,
    }


def show_results(results: Sequence[OfferedResult]) -> None:
    table = results[0].result.table
    show_wrapped((table.name, "bold"), (f" · {format_die(table.die)}", "dim"))
    # A header such as "Effect (lasts 1d10 minutes)" is a part of every result.
    for header in filter(DICE_IN_TEXT.search, table.columns):
        show_wrapped(_INDENT, (header, "dim"))
    width = max(len(str(each.result.roll)) for each in results)
    for offered in results:
        roll = f"{_INDENT}{offered.result.roll:>{width}} → "
        show_wrapped((roll, "dim"), _format_text(offered), hang=" " * len(roll))
        _show_steps(offered, " " * len(roll))


def show_day(day: DayTravelled) -> None:
    parts: list[Part] = [(_("Day {n}", n=day.day), "bold"), f", {day.weather.rstrip('.')}."]
    if day.meals:
        meals = ngettext("{n} ration is eaten.", "{n} rations are eaten.", day.meals)
        parts.append((f" {meals}", "dim"))
    show_wrapped(*parts, hang=_INDENT)
    if day.encounter:
        show_wrapped(_INDENT, (_format_text(day.encounter), "yellow"), hang=_INDENT)
        _show_steps(day.encounter, _INDENT)


def _format_text(offered: OfferedResult) -> str:
    """Returns the result without the steps that are listed under it."""
    rolled = offered.result.rolled
    is_all_listed = len(offered.steps) >= len(offered.result.steps)
    return rolled.told if rolled.told and is_all_listed else rolled.shown


def _show_steps(offered: OfferedResult, indent: str) -> None:
    for step in offered.steps:
        forecast = offered.forecasts.get(step.number)
        if forecast:
            from kubik.views.el5.encounter import format_forecast

            show_step(step, " · ", *format_forecast(forecast), indent=indent)
        else:
            show_step(step, indent=indent)
