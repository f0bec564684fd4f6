"""What can happen in either game, or to a file. The games' own events are with their rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from kubik.core.events import Event

if TYPE_CHECKING:
    from kubik.storage.files.party import Henchman


@dataclass(eq=False, repr=False)
class Rolled(Event):
    """Dice were thrown for an amount of damage or healing."""

    kind = "rolled"
    expression: str
    dice: list[int]
    total: int


@dataclass(eq=False, repr=False)
class Died(Event):
    """The change has killed the card's character."""

    kind = "died"


@dataclass(eq=False, repr=False)
class Revived(Event):
    """The change has brought the card's character back to life."""

    kind = "revived"


@dataclass(eq=False, repr=False)
class Saved(Event):
    """A whole file was written. For a copied card, `copy_of` is the original's name."""

    kind = "saved"
    file: str
    copy_of: str = ""


@dataclass(eq=False, repr=False)
class Undone(Event):
    """A command was taken back. One from an unlogged history has no `command`."""

    kind = "undone"
    command: str


@dataclass(eq=False, repr=False)
class Redone(Event):
    """A command that had been taken back was done again."""

    kind = "redone"
    command: str


@dataclass(eq=False, repr=False)
class Removed(Event):
    """An undo or a redo has removed a file."""

    kind = "removed"
    file: str


@dataclass(eq=False, repr=False)
class Restored(Event):
    """An undo or a redo has put back a file that is no card."""

    kind = "restored"
    file: str


@dataclass(eq=False, repr=False)
class SetAside(Event):
    """What a file held had to give way, and is `kept_as` another."""

    kind = "set_aside"
    file: str
    kept_as: str


@dataclass(eq=False, repr=False)
class Noted(Event):
    """A line was written in the journal."""

    kind = "noted"
    text: str


class Member(NamedTuple):
    """One of the party.

    `path` is None for a ready-made card, and `name` is the file's for one that does not open.
    Only a henchman has `terms`.
    """

    name: str
    shown: str
    path: str | None
    row: str
    terms: "Henchman | None" = None


@dataclass(eq=False, repr=False)
class PartySet(Event):
    """The party is now this."""

    kind = "party_set"
    party: Sequence[Member]


@dataclass(eq=False, repr=False)
class BattleBegan(Event):
    """A battle has begun."""

    kind = "battle_began"


@dataclass(eq=False, repr=False)
class BattleEnded(Event):
    """The battle was ended, and its file removed."""

    kind = "battle_ended"
