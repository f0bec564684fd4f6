"""What a command changed on a card."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.views.plain import Part, number


class Fact(NamedTuple):
    """One thing that a card says. `text` is how `value` reads; a card without it has `absent`.

    Where an arrow would read badly, `comes` and `goes` tell of its appearing and vanishing.
    """

    label: str
    value: Any
    text: str = ""
    absent: Any = 0
    comes: str = ""
    goes: str = ""


Facts = Mapping[str, Fact]


# A fact's key, and the fact before and after.
Difference = tuple[str, Fact, Fact]


def differences(before: Facts, after: Facts) -> list[Difference]:
    found = []
    for key, fact in {**before, **after}.items():
        blank = Fact(fact.label, fact.absent, absent=fact.absent)
        old, new = before.get(key, blank), after.get(key, blank)
        if old.value != new.value:
            found.append((key, old, new))
    return found


def common_facts(card: BaseCard) -> Facts:
    """Those that a card of either game has."""
    found = {"fights": Fact(_("fights counted"), len(card.fights))}
    for name, roll in card.rolls.items():
        label, gone = _("roll “{name}”:", name=name), _("roll “{name}” is removed", name=name)
        found[f"rolls.{name}"] = Fact(label, roll, roll, None, f"{label} {roll}", gone)
    return found


def told(old: Fact, new: Fact) -> list[Part]:
    """A change in words, with what is new in bold."""
    if old.value == old.absent and new.comes:
        return [(new.comes, "bold")]
    if new.value == new.absent and old.goes:
        return [(old.goes, "bold")]
    return [f"{new.label} {_reads(old)} → ", (_reads(new), "bold")]


def _reads(fact: Fact) -> str:
    if fact.text or fact.value in (None, ""):
        return fact.text or "—"
    return number(fact.value) if isinstance(fact.value, int) else str(fact.value)
