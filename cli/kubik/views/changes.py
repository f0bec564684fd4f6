"""What a command changed on a card."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kubik.fields import BaseCard
from kubik.i18n import _


class Fact(NamedTuple):
    """One thing that a card says. `text` is how `value` reads; a card without it has `absent`."""

    label: str
    value: Any
    text: str = ""
    absent: Any = 0


Facts = Mapping[str, Fact]


# A fact's key, and the fact before and after.
Difference = tuple[str, Fact, Fact]


def differences(before: Facts, after: Facts) -> list[Difference]:
    found = []
    for key, fact in {**before, **after}.items():
        blank = Fact(fact.label, fact.absent)
        old, new = before.get(key, blank), after.get(key, blank)
        if old.value != new.value:
            found.append((key, old, new))
    return found


def common_facts(card: BaseCard) -> Facts:
    """Those that a card of either game has."""
    return {"fights": Fact(_("fights counted"), len(card.fights))} | {
        f"rolls.{name}": Fact(_("roll “{name}”", name=name), roll, roll, None)
        for name, roll in card.rolls.items()
    }


def reads(fact: Fact) -> str:
    if isinstance(fact.value, bool) and not fact.text:
        return _("yes") if fact.value else _("no")
    return fact.text or (
        "—"
        if fact.value in (None, "")
        else str(fact.value).replace("-", "−", isinstance(fact.value, int))
    )
