"""What the rules say happened to a card. `views/el5/events.py` puts it into words."""

from dataclasses import dataclass

from kubik.core.events import Event
from kubik.el5.character.card import Item
from kubik.el5.sums import Sum


class El5Event(Event):
    game = "el5"


@dataclass
class Bought(El5Event):
    kind = "bought"
    item: Item
    number: int
    price: int


@dataclass
class Sold(El5Event):
    """`percent` is the shop's share of the `price`; None for a price that was haggled."""

    kind = "sold"
    item: Item
    number: int
    price: int
    percent: Sum | None
    coins: int


@dataclass
class Paid(El5Event):
    """`fees` are the teacher's, if that is what the coins went on."""

    kind = "paid"
    coins: int
    fees: Sum | None = None


@dataclass
class Received(El5Event):
    kind = "received"
    coins: int = 0
    item: Item | None = None


@dataclass
class Rested(El5Event):
    kind = "rested"
    pool: str
    missing: int
    percent: Sum
    restored: int


@dataclass
class Ate(El5Event):
    kind = "ate"
    item: Item


@dataclass
class Earned(El5Event):
    """`xp` is `percent` of what was `given`, as the alignment weighs the `deed`."""

    kind = "earned"
    given: int
    deed: str | None
    alignment: str
    percent: int
    xp: int


@dataclass
class PoolRaised(El5Event):
    kind = "pool_raised"
    pool: str
    face: int


@dataclass
class Rerolled(El5Event):
    kind = "rerolled"
    times: int


@dataclass
class MoneyRolled(El5Event):
    kind = "money_rolled"
    coins: Sum


@dataclass
class PoolRolled(El5Event):
    kind = "pool_rolled"
    pool: str
    face: int
    span: tuple[int, int]
    maximum: Sum


@dataclass
class Trained(El5Event):
    """A hero made ready to play got a `purse` for their level, and spent this much."""

    kind = "trained"
    purse: int
    teachers: int
    gear: int


@dataclass
class Used(El5Event):
    """`on` is the name of whoever it was used on, if that was somebody else."""

    kind = "used"
    item: Item
    on: str | None
    healed: int
    restored: int = 0


@dataclass
class CastSpell(El5Event):
    """`on` are the names of those it was cast on, the caster aside."""

    kind = "cast_spell"
    spell: str
    on: list[str]
    healed: int


@dataclass
class Checked(El5Event):
    """One hero's tries at one number. `total` is the last try's."""

    kind = "checked"
    is_always_journalled = True
    stat: str | None
    skill: str | None
    need: int
    total: int
    tries: int
    successes: int


@dataclass
class Afflicted(El5Event):
    kind = "afflicted"
    condition: str
    rounds: int | None


@dataclass
class Looted(El5Event):
    kind = "looted"
    coins: int
    items: list[Item]
