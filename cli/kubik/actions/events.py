"""What can happen in either game, or to a file. The games' own events are with their rules."""

from collections.abc import Sequence
from typing import NamedTuple


class Rolled(NamedTuple):
    expression: str
    dice: list[int]
    total: int


class Died(NamedTuple):
    pass


class Revived(NamedTuple):
    pass


class Saved(NamedTuple):
    """A whole file was written. For a copied card, `copy_of` is the original's name."""

    file: str
    copy_of: str = ""


class Undone(NamedTuple):
    """The first release did not log the `command`."""

    command: str


class Redone(NamedTuple):
    command: str


class Removed(NamedTuple):
    file: str


class Restored(NamedTuple):
    file: str


class SetAside(NamedTuple):
    file: str
    kept_as: str


class Noted(NamedTuple):
    text: str


class Member(NamedTuple):
    """`path` is None for a ready-made card, and `name` the file's for one that does not open."""

    name: str
    shown: str
    path: str | None
    row: str


class PartySet(NamedTuple):
    party: Sequence[Member]


class BattleBegan(NamedTuple):
    pass


class BattleEnded(NamedTuple):
    pass
