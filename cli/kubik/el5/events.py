"""What the rules say happened to a card. `views/el5/events.py` puts it into words."""

from dataclasses import dataclass

from kubik.core.events import Event
from kubik.el5.character.card import Item
from kubik.el5.sums import Sum


class El5Event(Event):
    """An event that the views of Enchanted Land put into words."""

    game = "el5"


@dataclass(eq=False, repr=False)
class Bought(El5Event):
    """A hero bought a `number` of an item."""

    kind = "bought"
    item: Item
    number: int
    price: int


@dataclass(eq=False, repr=False)
class Sold(El5Event):
    """A hero sold a `number` of an item for `coins`.

    `percent` is the shop's share of the `price`, or None for a price that was haggled.
    """

    kind = "sold"
    item: Item
    number: int
    price: int
    percent: Sum | None
    coins: int


@dataclass(eq=False, repr=False)
class Paid(El5Event):
    """A hero paid coins. `fees` are the teacher's, if that is what the coins went on."""

    kind = "paid"
    coins: int
    fees: Sum | None = None


@dataclass(eq=False, repr=False)
class Received(El5Event):
    """A hero was given coins or an item."""

    kind = "received"
    coins: int = 0
    item: Item | None = None


@dataclass(eq=False, repr=False)
class Rested(El5Event):
    """A night's rest `restored` a `percent` of what was `missing` from a pool."""

    kind = "rested"
    pool: str
    missing: int
    percent: Sum
    restored: int


@dataclass(eq=False, repr=False)
class Ate(El5Event):
    """A hero ate one of their items for supper."""

    kind = "ate"
    item: Item


@dataclass(eq=False, repr=False)
class Earned(El5Event):
    """A hero earned `xp`: a `percent` of what was `given`, as the alignment weighs the `deed`."""

    kind = "earned"
    given: int
    deed: str | None
    alignment: str
    percent: int
    xp: int


@dataclass(eq=False, repr=False)
class PoolRaised(El5Event):
    """A level's choice added the `face` of a die to the maximum of a pool."""

    kind = "pool_raised"
    pool: str
    face: int


@dataclass(eq=False, repr=False)
class Rerolled(El5Event):
    """A new hero's characteristics were thrown away and rolled again so many `times`."""

    kind = "rerolled"
    times: int


@dataclass(eq=False, repr=False)
class MoneyRolled(El5Event):
    """A new hero's starting money was rolled."""

    kind = "money_rolled"
    coins: Sum


@dataclass(eq=False, repr=False)
class PoolRolled(El5Event):
    """A new hero's pool was rolled: the `face` of the die chose a value in the `span`."""

    kind = "pool_rolled"
    pool: str
    face: int
    span: tuple[int, int]
    maximum: Sum


@dataclass(eq=False, repr=False)
class Trained(El5Event):
    """A hero made ready to play got a `purse` for their level, and spent this much."""

    kind = "trained"
    purse: int
    teachers: int
    gear: int


@dataclass(eq=False, repr=False)
class Used(El5Event):
    """An item was used. `on` names whoever it was used on, if that was somebody else."""

    kind = "used"
    item: Item
    on: str | None
    healed: int
    restored: int = 0


@dataclass(eq=False, repr=False)
class CastSpell(El5Event):
    """A spell was cast. `on` names those it was cast on, the caster aside."""

    kind = "cast_spell"
    spell: str
    on: list[str]
    healed: int


@dataclass(eq=False, repr=False)
class Checked(El5Event):
    """A hero rolled one or more `tries` at the number they `need`. `total` is the last try's."""

    kind = "checked"
    is_always_journalled = True
    stat: str | None
    skill: str | None
    need: int
    total: int
    tries: int
    successes: int


@dataclass(eq=False, repr=False)
class Afflicted(El5Event):
    """A condition began on a card."""

    kind = "afflicted"
    condition: str
    rounds: int | None
    days: int | None = None


@dataclass(eq=False, repr=False)
class Looted(El5Event):
    """Coins and items were taken from fallen monsters."""

    kind = "looted"
    coins: int
    items: list[Item]
