"""The party's stash: as text, as JSON, and as facts."""

from typing import Any

from kubik.core.i18n import _
from kubik.el5.character.card import is_plain_ware
from kubik.el5.items import money, trade
from kubik.el5.items.holders import Holder
from kubik.el5.items.picking import is_valuable, stack_items
from kubik.el5.rulebook import Rulebook
from kubik.views.changes import Fact, Facts
from kubik.views.el5.descriptions import item_text
from kubik.views.el5.item_facts import list_item_facts
from kubik.views.plain import paragraph


def list_stash_facts(stash: Holder, rules: Rulebook) -> Facts:
    return {"coins": Fact(_("coins"), stash.coins), **list_item_facts(stash.items, rules)}


def stash_json(stash: Holder, rules: Rulebook) -> dict[str, Any]:
    """Returns the coins and the things. The shop's things have their English names."""
    items = []
    for item in stash.items:
        name = rules.shop[item.id].name.en if is_plain_ware(item, rules) else item.name
        items.append({"name": name, "count": item.count, "id": item.id, "price": item.price})
    return {"coins": stash.coins, "items": items}


def _purse_text(coins: int, rules: Rulebook) -> str:
    """Returns a sum, and after it the same in larger coins if there are any."""
    plain = money.format_coins(coins, rules)
    change = money.format_change(money.make_change(coins, rules), rules)
    return plain if change == plain else f"{plain} ({change})"


def show_stash(stash: Holder, rules: Rulebook) -> None:
    """Prints the coins, the valuables with what they would bring, and the other things."""
    paragraph(f"{stash.shown_name}: {_purse_text(stash.coins, rules)}", "bold", hang="  ")
    stacks = stack_items(stash.items, rules)
    valuables = [item for item in stacks if is_valuable(item, rules)]
    others = [item for item in stacks if item not in valuables]
    if valuables:
        worth = sum(
            item.count * item.price * trade.sale_percent(stash, item, rules).total // 100
            for item in valuables
        )
        line = _(
            "Valuables, worth {coins}: {things}",
            coins=money.format_coins(worth, rules),
            things=", ".join(item_text(item, rules) for item in valuables),
        )
        paragraph(line, indent="  ", hang="  ")
    if others:
        things = ", ".join(item_text(item, rules) for item in others)
        paragraph(_("Things: {things}", things=things), indent="  ", hang="  ")
