"""What the rules say happened to a card. `views/el5/events.py` puts it into words."""

from typing import NamedTuple

from kubik.el5.card import Item
from kubik.el5.sums import Sum


class Bought(NamedTuple):
    item: Item
    number: int
    price: int


class Sold(NamedTuple):
    """`percent` is the shop's share of the `price`; None for a price that was haggled."""

    item: Item
    number: int
    price: int
    percent: Sum | None
    coins: int


class Paid(NamedTuple):
    """`fees` are the teacher's, if that is what the coins went on."""

    coins: int
    fees: Sum | None = None


class Received(NamedTuple):
    coins: int = 0
    item: Item | None = None


class Rested(NamedTuple):
    pool: str
    missing: int
    percent: Sum
    restored: int


class Ate(NamedTuple):
    item: Item


class Earned(NamedTuple):
    """`xp` is `percent` of what was `given`, as the alignment weighs the `deed`."""

    given: int
    deed: str | None
    alignment: str
    percent: int
    xp: int


class PoolRaised(NamedTuple):
    pool: str
    face: int


class Rerolled(NamedTuple):
    times: int


class MoneyRolled(NamedTuple):
    coins: Sum


class PoolRolled(NamedTuple):
    pool: str
    face: int
    span: tuple[int, int]
    maximum: Sum


class Trained(NamedTuple):
    """A hero made ready to play got a `purse` for their level, and spent this much."""

    purse: int
    teachers: int
    gear: int


class Used(NamedTuple):
    """`on` is the name of whoever it was used on, if that was somebody else."""

    item: Item
    on: str | None
    healed: int
    restored: int = 0


class CastSpell(NamedTuple):
    """`on` are the names of those it was cast on, the caster aside."""

    spell: str
    on: list[str]
    healed: int


class Checked(NamedTuple):
    """One hero's tries at one number. `total` is the last try's."""

    stat: str | None
    skill: str | None
    need: int
    total: int
    tries: int
    successes: int


class Afflicted(NamedTuple):
    condition: str
    rounds: int | None


class Looted(NamedTuple):
    coins: int
    items: list[Item]
