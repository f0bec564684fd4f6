"""Days, wages, henchmen and traps, in words and as JSON."""

from typing import Any

from kubik.core.i18n import _, ngettext
from kubik.el5 import day_events
from kubik.el5.character.conditions import condition_name
from kubik.el5.items import money
from kubik.views.narration import EventContext, Narration, Narrations, fields_json
from kubik.views.number_text import format_number, format_signed


def _day_words(event: day_events.DayBegan, context: EventContext) -> str:
    if event.passed > 1:
        return ngettext(
            "Day {day}: {n} day has passed.",
            "Day {day}: {n} days have passed.",
            event.passed,
            day=event.day,
        )
    return _("Day {day}.", day=event.day)


def _condition_words(event: day_events.ConditionWorked, context: EventContext) -> str:
    name = condition_name(event.condition, context.library.el5)
    return _("condition “{name}”:", name=name) + f" {format_signed(event.change)}"


def _wage_words(event: day_events.WagePaid, context: EventContext) -> str:
    if not event.coins:
        return ""
    coins = money.format_sum(event.coins, context.library.el5)
    return _("{name} is paid {coins}.", name=event.shown, coins=coins)


def _hiring_words(event: day_events.Hired, context: EventContext) -> str:
    wage = money.format_sum(event.wage, context.library.el5)
    if not event.is_new:
        return _("{name} serves on for {wage} a day.", name=event.shown, wage=wage)
    if not event.wage:
        return _("{name} is hired for food alone.", name=event.shown)
    return _("{name} is hired for {wage} a day.", name=event.shown, wage=wage)


def _dismissal_words(event: day_events.Dismissed, context: EventContext) -> str:
    if not event.owed:
        return _("{name} is dismissed.", name=event.shown)
    owed = money.format_sum(event.owed, context.library.el5)
    return _("{name} is dismissed, and is still owed {coins}.", name=event.shown, coins=owed)


def _henchman_json(event: Any, context: EventContext) -> dict[str, Any]:
    """Returns the event's fields, without the name that depends on the language."""
    fields = fields_json(event, context)
    del fields["shown"]
    return fields


def _trap_words(event: day_events.TrapSprang, context: EventContext) -> str:
    rules = context.library.el5
    tested = []
    if event.stat:
        tested.append(rules.name("stat", event.stat))
    if event.skill:
        tested.append(rules.name("skill", event.skill))
    return _("A trap: {what} {need}.", what=", ".join(tested), need=format_number(event.asked))


NARRATIONS: Narrations = {
    day_events.DayBegan: Narration(_day_words, heads_json=True),
    day_events.ConditionWorked: Narration(_condition_words),
    day_events.WagePaid: Narration(_wage_words, json=_henchman_json),
    day_events.Hired: Narration(_hiring_words, json=_henchman_json),
    day_events.Dismissed: Narration(_dismissal_words, json=_henchman_json),
    day_events.TrapSprang: Narration(_trap_words, heads_json=True),
}
