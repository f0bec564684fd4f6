"""What happens in a fight. Fighters are known by their places in it."""

from typing import NamedTuple

from kubik.el5.blows import Impact
from kubik.el5.strikes import Strike


class Struck(NamedTuple):
    """`life` is the target's right after this blow."""

    round: int
    fighter: int
    target: int
    strike: Strike
    impact: Impact
    life: int


class Drained(NamedTuple):
    """The striker has gained `change` from the blow just struck."""

    round: int
    fighter: int
    change: int
    life: int


class Passed(NamedTuple):
    """`condition` is the one that kept the fighter from acting, if any did."""

    round: int
    fighter: int
    condition: str | None


class TriedToFlee(NamedTuple):
    round: int
    fighter: int
    need: int
    dice: tuple[int, ...]
    roll: int
    success: bool


class Fell(NamedTuple):
    round: int
    fighter: int


class Ticked(NamedTuple):
    """A round of a condition that hurts or heals; with none, of a monster's regeneration."""

    round: int
    fighter: int
    condition: str | None
    change: int
    life: int


class Expired(NamedTuple):
    round: int
    fighter: int
    condition: str


class Entered(NamedTuple):
    round: int
    fighter: int


class Left(NamedTuple):
    round: int
    fighter: int


BattleEvent = Struck | Drained | Passed | TriedToFlee | Fell | Ticked | Expired | Entered | Left
