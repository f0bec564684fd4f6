"""A parsed dice expression."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from kubik.dice.el import STAT_DICE

# A fraction arises only inside floor, ceil and round.
Value = int | Fraction


class Band(NamedTuple):
    """The values from `low` to `high`; None is no bound."""

    low: int | None
    high: int | None

    def holds(self, value: Value) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)

    def nearest(self, value: int) -> int:
        """The value itself, or else the end of the band that it has passed."""
        value = value if self.low is None else max(value, self.low)
        return value if self.high is None else min(value, self.high)

    def within(self, low: int, high: int) -> range:
        """The values from `low` to `high` that the band holds."""
        start = low if self.low is None else max(low, self.low)
        stop = high if self.high is None else min(high, self.high)
        return range(start, stop + 1)


class Selection(NamedTuple):
    """How many to keep, or to drop. The default drops none."""

    amount: int = 0
    drops: bool = True
    keeps_highest: bool = True

    def kept(self, number: int) -> int:
        """How many of so many dice are kept."""
        return max(number - self.amount, 0) if self.drops else min(self.amount, number)


class DicePool(NamedTuple):
    """Dice of one kind. Dropping is stored as keeping the others, so `keep` ≤ `number`.

    `clamp` holds each die's value, explosions and all. `start` is the pool's place in the text.
    """

    number: int
    sides: int
    lowest: int
    keep: int
    keep_highest: bool = True
    reroll: Band | None = None
    reroll_once: bool = False
    exploding_faces: range = range(0)
    clamp: Band | None = None
    successes: Band | None = None
    start: int = 0

    def of(self, number: int, selection: Selection) -> "DicePool":
        """So many of these dice."""
        keep = selection.kept(number)
        return self._replace(number=number, keep=keep, keep_highest=selection.keeps_highest)

    @property
    def top(self) -> int:
        return self.lowest + self.sides - 1

    @property
    def rerolled_faces(self) -> range:
        return self.reroll.within(self.lowest, self.top) if self.reroll else range(0)


class Named(NamedTuple):
    name: Literal["el", "stat"]


class Operand(NamedTuple):
    """A part of a chain, with the operator before it and that operator's place in the text.

    `/` rounds down, and `÷` is exact.
    """

    operator: str
    node: "Node"
    position: int


class Chain(NamedTuple):
    """Operands of equal precedence, worked from left to right. The first has `+` or `-`."""

    operands: tuple[Operand, ...]
    bracketed: bool = False


class Call(NamedTuple):
    function: str
    node: "Node"


class CountedPool(NamedTuple):
    """As many dice as `number` comes to, which is at `most` so many but for a long explosion."""

    number: "Node"
    pool: DicePool
    selection: Selection
    most: int

    @property
    def largest(self) -> DicePool:
        """The pool with as many dice as the count can come to."""
        return self.pool.of(self.most, self.selection)


class RollGroup(NamedTuple):
    """Rolls whose totals are kept, dropped or counted as dice are."""

    members: tuple["Node", ...]
    keep: int
    keep_highest: bool
    successes: Band | None


class Labelled(NamedTuple):
    node: "Node"
    label: str


Node = int | DicePool | Named | Chain | Call | CountedPool | RollGroup | Labelled


class Expression(NamedTuple):
    root: Node
    text: str
    label: str = ""


def walk(node: Node) -> Iterator[Node]:
    """The node and everything in it, in written order. A counted pool is at its largest."""
    yield node
    inside: Sequence[Node] = ()
    if isinstance(node, Chain):
        inside = [operand.node for operand in node.operands]
    elif isinstance(node, Call | Labelled):
        inside = [node.node]
    elif isinstance(node, CountedPool):
        inside = [node.number, node.largest]
    elif isinstance(node, RollGroup):
        inside = node.members
    for part in inside:
        yield from walk(part)


def pools_in(root: Node) -> list[DicePool]:
    return [node for node in walk(root) if isinstance(node, DicePool)]


def count_dice(root: Node) -> int:
    named = {"el": 2, "stat": STAT_DICE}
    return sum(
        node.number if isinstance(node, DicePool) else named[node.name]
        for node in walk(root)
        if isinstance(node, DicePool | Named)
    )


def expected_rerolls(root: Node) -> float:
    """How many throws `rr` and `!` on several faces add on average; others at most double a die."""
    return sum(
        pool.number * again / (pool.sides - again)
        for pool in pools_in(root)
        for again in (
            0 if pool.reroll_once else len(pool.rerolled_faces),
            len(pool.exploding_faces) if pool.exploding_faces[1:] else 0,
        )
    )


def may_fail(root: Node) -> bool:
    """Whether some faces could make it divide by zero, or ask for an impossible number of dice."""
    return any(isinstance(node, CountedPool) for node in walk(root)) or any(
        operand.operator in "/÷" and (not isinstance(operand.node, int) or operand.node == 0)
        for node in walk(root)
        if isinstance(node, Chain)
        for operand in node.operands
    )
