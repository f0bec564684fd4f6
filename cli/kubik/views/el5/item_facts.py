"""The things of a card or of the stash as facts, which are compared to see what has changed."""

from collections.abc import Sequence

from kubik.core.i18n import _
from kubik.el5.character.card import Item, is_plain_ware, item_name
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import WEAPON_KINDS
from kubik.views.changes import Fact, Facts
from kubik.views.el5.arithmetic import span_text
from kubik.views.el5.descriptions import list_powers, triple_text
from kubik.views.number_text import format_signed


def list_item_facts(items: Sequence[Item], rules: Rulebook) -> Facts:
    """Returns how many of each thing there are, over all its entries, and what is equipped."""
    facts: dict[str, Fact] = {}
    for item in items:
        name = item_name(item, rules)
        key = f"items.{item.id if is_plain_ware(item, rules) else item.name}"
        owned = facts.get(f"{key}.count", Fact(name, 0))
        facts[f"{key}.count"] = owned._replace(value=owned.value + item.count)
        if item.equipped:
            facts[f"{key}.equipped"] = _equipped_fact(item, name)
            facts[f"{key}.numbers"] = _numbers_fact(item, name, rules)
    return facts


def numbers_text(item: Item, rules: Rulebook) -> str:
    """Returns the numbers that tell a thing from another of its name."""
    details = []
    if any(item.damage):
        details.append(span_text(item.damage))
    if item.attack:
        details.append(_("attack {bonus}", bonus=format_signed(item.attack)))
    if any(item.armor):
        details.append(triple_text(item.armor))
    return ", ".join(details + list_powers(item, rules))


def _equipped_fact(item: Item, name: str) -> Fact:
    if item.kind in WEAPON_KINDS:
        comes = _("takes up {item}", item=name)
        goes = _("puts away {item}", item=name)
    else:
        comes = _("puts on {item}", item=name)
        goes = _("takes off {item}", item=name)
    return Fact(name, True, absent=False, comes=comes, goes=goes)


def _numbers_fact(item: Item, name: str, rules: Rulebook) -> Fact:
    """Returns the fact that changes when a worn thing gives way to another of its name."""
    numbers = {
        "attack": item.attack,
        "damage": list(item.damage),
        "armor": list(item.armor),
        "bonus": dict(item.bonus),
    }
    return Fact(name, numbers, numbers_text(item, rules) or "—", is_detail=True)
