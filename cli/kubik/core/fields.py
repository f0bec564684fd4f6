"""What a field of a card or a table may hold. The schema enforces these marks on reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, NamedTuple

from kubik.core import limits
from kubik.core.i18n import language

FORMAT = 1


class Between(NamedTuple):
    """A number from `low` to `high`, or a text of such a length."""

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
Label = Annotated[str, Between(1, limits.NAME_LENGTH)]


# The default of a mapping in a named tuple. The rules' tables are named tuples where they can be,
# since Python takes several times longer to define a dataclass, and that adds up at every start.
NOTHING: Mapping[Any, Any] = MappingProxyType({})


def empty_mapping() -> Any:
    """Returns the default of a mapping in a dataclass."""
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
    rolls: Mapping[Label, str] = empty_mapping()

    @property
    def shown_name(self) -> str:
        """The card's name in the user's language."""
        return self.name_ru if self.name_ru and language() == "ru" else self.name

    def shown_as(self, name: str) -> str:
        """Returns a fighter's name in the user's language, if it is the card's, numbered or not."""
        return replace_card_name(name, self.name, self.shown_name)


def replace_card_name(name: str, own: str, other: str) -> str:
    """Puts `other` in place of the card's `own` name in a fighter's name: "Orc 2" to "Орк 2".

    A name that is not the card's, with or without a number, is returned as it is.
    """
    suffix = name.removeprefix(own)
    if suffix == name:
        return name
    is_number = suffix.startswith(" ") and suffix[1:].isdigit()
    if is_number or not suffix:
        return other + suffix
    return name
