"""What can happen in either game, or to a file. The games' own events are with their rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kubik.core.events import Event


@dataclass
class Rolled(Event):
    kind = "rolled"
    expression: str
    dice: list[int]
    total: int


@dataclass
class Died(Event):
    kind = "died"


@dataclass
class Revived(Event):
    kind = "revived"


@dataclass
class Saved(Event):
    """A whole file was written. For a copied card, `copy_of` is the original's name."""

    kind = "saved"
    file: str
    copy_of: str = ""


@dataclass
class Undone(Event):
    """A command was taken back. The first release did not log the `command`."""

    kind = "undone"
    command: str


@dataclass
class Redone(Event):
    kind = "redone"
    command: str


@dataclass
class Removed(Event):
    kind = "removed"
    file: str


@dataclass
class Restored(Event):
    kind = "restored"
    file: str


@dataclass
class SetAside(Event):
    """What a file held had to give way, and is `kept_as` another."""

    kind = "set_aside"
    file: str
    kept_as: str


@dataclass
class Noted(Event):
    kind = "noted"
    text: str


class Member(NamedTuple):
    """One of the party.

    `path` is None for a ready-made card, and `name` is the file's for one that does not open.
    """

    name: str
    shown: str
    path: str | None
    row: str


@dataclass
class PartySet(Event):
    kind = "party_set"
    party: Sequence[Member]


@dataclass
class BattleBegan(Event):
    kind = "battle_began"


@dataclass
class BattleEnded(Event):
    kind = "battle_ended"
