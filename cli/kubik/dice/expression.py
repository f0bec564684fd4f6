"""A parsed dice expression."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from kubik.dice.el import STAT_DICE


class Band(NamedTuple):
    """The values from `low` to `high`; None is no bound."""

    low: int | None
    high: int | None

    def holds(self, value: int) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)

    def within(self, low: int, high: int) -> range:
        start = low if self.low is None else max(low, self.low)
        stop = high if self.high is None else min(high, self.high)
        return range(start, stop + 1)


class DicePool(NamedTuple):
    """Dice of one kind. Dropping is stored as keeping the others, so `keep` ≤ `number`."""

    number: int
    sides: int
    lowest: int
    keep: int
    keep_highest: bool = True
    reroll: Band | None = None
    reroll_once: bool = False
    explodes: bool = False
    successes: Band | None = None

    @property
    def top(self) -> int:
        return self.lowest + self.sides - 1

    @property
    def rerolled_faces(self) -> range:
        return self.reroll.within(self.lowest, self.top) if self.reroll else range(0)


class Named(NamedTuple):
    name: Literal["el", "stat"]


class Operand(NamedTuple):
    """A part of a chain, with the operator before it and that operator's place in the text."""

    operator: str
    node: "Node"
    position: int


class Chain(NamedTuple):
    """Operands of equal precedence, worked from left to right. The first has `+` or `-`."""

    operands: tuple[Operand, ...]
    bracketed: bool = False


Node = int | DicePool | Named | Chain


class Expression(NamedTuple):
    root: Node
    text: str
    label: str = ""


def walk(node: Node) -> Iterator[Node]:
    """The node and everything in it, in written order."""
    yield node
    if isinstance(node, Chain):
        for operand in node.operands:
            yield from walk(operand.node)


def count_dice(root: Node) -> int:
    named = {"el": 2, "stat": STAT_DICE}
    return sum(
        node.number if isinstance(node, DicePool) else named[node.name]
        for node in walk(root)
        if isinstance(node, DicePool | Named)
    )


def expected_rerolls(root: Node) -> float:
    """How many throws `rr` adds on average; the other modifiers at most double a die."""
    return sum(
        node.number * len(node.rerolled_faces) / (node.sides - len(node.rerolled_faces))
        for node in walk(root)
        if isinstance(node, DicePool) and not node.reroll_once
    )


def may_divide_by_zero(root: Node) -> bool:
    return any(
        operand.operator == "/" and (not isinstance(operand.node, int) or operand.node == 0)
        for node in walk(root)
        if isinstance(node, Chain)
        for operand in node.operands
    )
