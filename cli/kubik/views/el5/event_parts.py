"""What the narrations of Enchanted Land's events have in common."""

from dataclasses import fields
from typing import Any

from kubik.el5.character.card import Item, is_plain_ware, item_name
from kubik.el5.items import money
from kubik.el5.sums import Sum
from kubik.views.narration import EventContext


def thing_text(item: Item, context: EventContext) -> str:
    return item_name(item, context.library.el5)


def coins_text(coins: int, context: EventContext) -> str:
    return money.format_coins(coins, context.library.el5)


def event_json(event: Any, context: EventContext) -> dict[str, Any]:
    """Returns an event's fields, with an item as its id or its name, and a sum as its total."""

    def simplify(value: object) -> object:
        if isinstance(value, list):
            return [simplify(each) for each in value]
        if isinstance(value, Item):
            return value.id if is_plain_ware(value, context.library.el5) else value.name
        if isinstance(value, Sum):
            return value.total
        return value

    return {field.name: simplify(getattr(event, field.name)) for field in fields(event)}
