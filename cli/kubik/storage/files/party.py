"""`party.toml`: who is in the party, who of them stands in the back row, and who is hired."""

from dataclasses import dataclass
from typing import Any, ClassVar

from kubik.core.fields import FORMAT, Count, Positive
from kubik.core.i18n import N_
from kubik.storage.files.toml_codec import TomlCodec
from kubik.storage.toml.syntax import find_entry


@dataclass(frozen=True)
class Henchman:
    """The terms of a hired `card`: a `wage` in coins a day, and what is `owed` of it.

    One who is `manual` is asked for their turns, as a hero is.
    """

    ALWAYS_WRITTEN: ClassVar = ("wage",)

    card: str
    wage: Count = 0
    owed: Count = 0
    manual: bool = False


@dataclass(frozen=True)
class Party:
    """The party. Each of the `members` is a card's path, or the name of a ready-made card.

    `back_on_return` are those who left it from the back row. One of the `henchmen` who is not
    among the members is away, and earns nothing.
    """

    ADDED_LATER: ClassVar = ("back_on_return", "henchmen")

    format: Positive = FORMAT
    members: tuple[str, ...] = ()
    back: tuple[str, ...] = ()
    back_on_return: tuple[str, ...] = ()
    henchmen: tuple[Henchman, ...] = ()


def _is_party(data: dict[str, Any]) -> bool:
    return find_entry(data, "members") is not None and find_entry(data, "game") is None


PARTY_CODEC = TomlCodec(
    schema=Party,
    is_own_kind=_is_party,
    heading=N_("The party. Change it here, or with kubik party."),
    blank="members = []",
)
