"""What happens between battles: days, wages, henchmen and traps. `views/el5/days.py` words it."""

from dataclasses import dataclass
from typing import NamedTuple

from kubik.el5.events import El5Event


@dataclass(eq=False, repr=False)
class DayBegan(El5Event):
    """The campaign is on this `day`, since so many days have `passed`: none for a correction."""

    kind = "day_began"
    day: int
    passed: int


@dataclass(eq=False, repr=False)
class ConditionWorked(El5Event):
    """A condition made this `change` to its bearer's life while time passed."""

    kind = "condition_worked"
    condition: str
    change: int


@dataclass(eq=False, repr=False)
class WagePaid(El5Event):
    """A henchman got `coins` from the stash, and is still `owed` some."""

    kind = "wage_paid"
    name: str
    shown: str
    coins: int
    owed: int


@dataclass(eq=False, repr=False)
class Hired(El5Event):
    """A henchman serves for a `wage` in coins a day. Unless `is_new`, only the terms changed."""

    kind = "hired"
    name: str
    shown: str
    wage: int
    manual: bool
    is_new: bool


@dataclass(eq=False, repr=False)
class Dismissed(El5Event):
    """A henchman has left, and was never paid what is `owed`."""

    kind = "dismissed"
    name: str
    shown: str
    owed: int


class TrapRoll(NamedTuple):
    """One card's roll against a trap."""

    hero: str
    total: int
    need: int
    success: bool


@dataclass(eq=False, repr=False)
class TrapSprang(El5Event):
    """A trap `asked` for a number, and each card made one of the `rolls`."""

    kind = "trap_sprang"
    stat: str | None
    skill: str | None
    asked: int
    rolls: list[TrapRoll]
