"""What a command changed on a card."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.views.number_text import format_number
from kubik.views.plain import Part


class Fact(NamedTuple):
    """One thing that a card says. `text` is how `value` reads; a card without it has `absent`.

    Where an arrow would read badly, `comes` and `goes` tell of its appearing and vanishing.
    Those of one that `is_detail` are no change, since another fact tells of them.
    """

    label: str
    value: Any
    text: str = ""
    absent: Any = 0
    comes: str = ""
    goes: str = ""
    is_detail: bool = False


Facts = Mapping[str, Fact]


class Difference(NamedTuple):
    """A fact before and after a command. `key` is its `field` in JSON."""

    key: str
    old: Fact
    new: Fact


def find_differences(before: Facts, after: Facts) -> list[Difference]:
    """Returns the facts whose values differ. A fact that one side lacks counts as `absent`."""
    differences = []
    for key, fact in {**before, **after}.items():
        if fact.is_detail and not (key in before and key in after):
            continue
        missing = Fact(fact.label, fact.absent, absent=fact.absent)
        old = before.get(key, missing)
        new = after.get(key, missing)
        if old.value != new.value:
            differences.append(Difference(key, old, new))
    return differences


def common_facts(card: BaseCard) -> Facts:
    """Returns the facts that a card of either game has."""
    facts = {"fights": Fact(_("fights counted"), len(card.fights))}
    for name, roll in card.rolls.items():
        label = _("roll “{name}”:", name=name)
        goes = _("roll “{name}” is removed", name=name)
        facts[f"rolls.{name}"] = Fact(
            label, roll, text=roll, absent=None, comes=f"{label} {roll}", goes=goes
        )
    return facts


def change_parts(change: Difference) -> list[Part]:
    """Returns a change in words, with what is new in bold."""
    old, new = change.old, change.new
    if old.value == old.absent and new.comes:
        return [(new.comes, "bold")]
    if new.value == new.absent and old.goes:
        return [(old.goes, "bold")]
    return [f"{new.label} {_format_fact(old)} → ", (_format_fact(new), "bold")]


def _format_fact(fact: Fact) -> str:
    if fact.text:
        return fact.text
    if fact.value in (None, ""):
        return "—"
    if isinstance(fact.value, int):
        return format_number(fact.value)
    return str(fact.value)
