"""What a field of a card or a table may hold. `storage.schema` enforces these marks on reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, NamedTuple

from kubik.core import limits
from kubik.core.i18n import language

FORMAT = 1


class Between(NamedTuple):
    low: int
    high: int


class IdOf(NamedTuple):
    """An id from the vocabulary of this kind, which a file may give by any of its names."""

    kind: str


class Separated(NamedTuple):
    """A row of numbers that a file may also write as one text, such as "4,4,4" or "12-22"."""

    separator: str
    ascending: bool = False


class Complete(NamedTuple):
    """A table that must have a key for every id of this kind."""

    kind: str


Count = Annotated[int, Between(0, limits.NUMBER)]
Positive = Annotated[int, Between(1, limits.NUMBER)]
Signed = Annotated[int, Between(-limits.NUMBER, limits.NUMBER)]
# For a text the bounds are on its length.
Label = Annotated[str, Between(1, limits.NAME_LENGTH)]


# The default of a mapping in a named tuple. The rules' tables are named tuples where they can be,
# since Python takes several times longer to define a dataclass, and that adds up at every start.
NOTHING: Mapping[Any, Any] = MappingProxyType({})


# Makes a named tuple from all its fields in half the time of calling its class, for simulations.
quickly = tuple.__new__


def empty() -> Any:
    """The default of a mapping in a dataclass."""
    return field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BaseCard:
    """What the cards of both games share. `fights` holds the ids of records already counted.

    `rolls` are dice expressions by the player's names for them.
    """

    ADDED_LATER: ClassVar[tuple[str, ...]] = ("rolls",)

    format: Positive = FORMAT
    game: str
    name: Label
    name_ru: str = ""
    fights: tuple[str, ...] = ()
    rolls: Mapping[Label, str] = empty()

    @property
    def shown_name(self) -> str:
        return self.name_ru if self.name_ru and language() == "ru" else self.name

    def shown_as(self, name: str) -> str:
        """A fighter's name in the user's language, if it is the card's with or without a number."""
        return respelt(name, self.name, self.shown_name)


def respelt(name: str, own: str, other: str) -> str:
    """With `other` for the card's `own` name, if the name is that with or without a number."""
    number = name.removeprefix(own)
    numbered = number != name and (not number or (number[0] == " " and number[1:].isdigit()))
    return other + number if numbered else name
