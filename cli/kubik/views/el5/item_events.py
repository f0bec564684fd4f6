"""The events of things and money, in words and as JSON."""

from kubik.core.i18n import _, ngettext
from kubik.el5 import events
from kubik.el5.items.item_events import Picked, Shared
from kubik.el5.items.picking import stack_items
from kubik.views.el5.arithmetic import sum_text
from kubik.views.el5.event_parts import coins_text, event_json, thing_text
from kubik.views.el5.item_facts import numbers_text
from kubik.views.narration import EventContext, Narration, Narrations
from kubik.views.number_text import add_count


def _purchase_words(event: events.Bought, context: EventContext) -> str:
    paid = coins_text(event.number * event.price, context)
    return f"{thing_text(event.item, context)}: {event.number} × {event.price} = {paid}"


def _purchase_entry(event: events.Bought, context: EventContext) -> str:
    return add_count(_("buys {thing}", thing=thing_text(event.item, context)), event.number)


def _sale_words(event: events.Sold, context: EventContext) -> str:
    arithmetic = f"{event.number} × {event.price}"
    if event.percent:
        arithmetic += f" × {event.percent.total}%"
    if event.percent and len(event.percent.lines) > 1:
        arithmetic += f" [{sum_text(event.percent)}]"
    return f"{thing_text(event.item, context)}: {arithmetic} = {coins_text(event.coins, context)}"


def _sale_entry(event: events.Sold, context: EventContext) -> str:
    return add_count(_("sells {thing}", thing=thing_text(event.item, context)), event.number)


def _payment_words(event: events.Paid, context: EventContext) -> str:
    if event.fees is None:
        return ""
    paid = coins_text(event.coins, context)
    return _("fee: {parts} = {coins}", parts=sum_text(event.fees), coins=paid)


def _payment_entry(event: events.Paid, context: EventContext) -> str:
    return _("pays {coins}", coins=coins_text(event.coins, context))


def _gift_words(event: events.Received, context: EventContext) -> str:
    if event.item and event.item.kind == "armor" and event.item.slot == "":
        return _("It names no place on the body, so it is worn over all other armour.")
    return ""


def _gift_entry(event: events.Received, context: EventContext) -> str:
    if event.item:
        return add_count(_("gets {thing}", thing=thing_text(event.item, context)), event.item.count)
    return _("gets {coins}", coins=coins_text(event.coins, context))


def _loot_words(event: events.Looted, context: EventContext) -> str:
    found = [coins_text(event.coins, context)] if event.coins else []
    for item in stack_items(event.items, context.library.el5):
        found.append(add_count(thing_text(item, context), item.count))
    return _("Loot: {things}.", things=", ".join(found) or _("nothing"))


def _choice_words(event: Picked, context: EventContext) -> str:
    thing = thing_text(event.item, context)
    numbers = numbers_text(event.item, context.library.el5)
    if numbers:
        thing += f" ({numbers})"
    if event.which == "best":
        return _("the better one: {thing}", thing=thing)
    if event.which == "plainest":
        return _("the plainer one: {thing}", thing=thing)
    return _("one of several: {thing}", thing=thing)


def _sharing_words(event: Shared, context: EventContext) -> str:
    return ngettext(
        "Shared with {n} hero: {coins}.",
        "Shared among {n} heroes: {coins} each.",
        event.heroes,
        coins=coins_text(event.each, context),
    )


ITEM_NARRATIONS: Narrations = {
    events.Bought: Narration(
        _purchase_words, _purchase_entry, json=event_json, is_told_by_changes=True
    ),
    events.Sold: Narration(_sale_words, _sale_entry, json=event_json, is_told_by_changes=True),
    events.Paid: Narration(_payment_words, _payment_entry, json=event_json),
    events.Received: Narration(_gift_words, _gift_entry, json=event_json),
    events.Looted: Narration(_loot_words, json=event_json),
    Picked: Narration(_choice_words, json=event_json),
    Shared: Narration(_sharing_words),
}
