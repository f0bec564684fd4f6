"""A parsed dice expression: the nodes of its tree, and questions about a whole tree."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from kubik.dice.el import EL_DICE, STAT_DICE

# A fraction arises only inside floor, ceil and round.
Value = int | Fraction

DIVISIONS = ("/", "÷")


class Band(NamedTuple):
    """The values from `low` to `high`; None is no bound."""

    low: int | None
    high: int | None

    def contains(self, value: Value) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)

    def count_hits(self, values: Iterable[Value]) -> int:
        """Returns how many of the values are in the band."""
        return len(list(filter(self.contains, values)))

    def clamp_value(self, value: int) -> int:
        """Returns the value itself, or else the end of the band that it has passed."""
        if self.low is not None:
            value = max(value, self.low)
        if self.high is not None:
            value = min(value, self.high)
        return value

    def values_between(self, low: int, high: int) -> range:
        """Returns the values from `low` to `high` that are in the band."""
        first = low if self.low is None else max(low, self.low)
        last = high if self.high is None else min(high, self.high)
        return range(first, last + 1)


class Selection(NamedTuple):
    """How many dice to keep, or to drop. The default drops none."""

    amount: int = 0
    drops: bool = True
    keeps_highest: bool = True

    def count_kept(self, number: int) -> int:
        """Returns how many of `number` dice are kept."""
        if self.drops:
            return max(number - self.amount, 0)
        return min(self.amount, number)


class DicePool(NamedTuple):
    """Dice of one kind. Dropping is stored as keeping the others, so `keep` ≤ `number`.

    `clamp` bounds each die's value, explosions and all. `start` is the pool's place in the text.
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

    def with_number(self, number: int, selection: Selection) -> "DicePool":
        """Returns a pool of `number` such dice, which keeps those that `selection` says."""
        keep = selection.count_kept(number)
        return self._replace(number=number, keep=keep, keep_highest=selection.keeps_highest)

    @property
    def top(self) -> int:
        """The highest face of a die."""
        return self.lowest + self.sides - 1

    @property
    def rerolled_faces(self) -> range:
        return self.reroll.values_between(self.lowest, self.top) if self.reroll else range(0)


class BuiltinRoll(NamedTuple):
    """One of the two rolls that the notation has a word for."""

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


class FunctionCall(NamedTuple):
    """`floor`, `ceil`, `round` or `abs` of a node."""

    function: str
    node: "Node"


class CountedPool(NamedTuple):
    """A pool whose number of dice is rolled first, as in `(1d4)d6`.

    `number` comes to no more than `most`, but for a long explosion.
    """

    number: "Node"
    pool: DicePool
    selection: Selection
    most: int

    @property
    def largest(self) -> DicePool:
        """The pool with as many dice as the count can come to."""
        return self.pool.with_number(self.most, self.selection)


class RollGroup(NamedTuple):
    """Rolls whose totals are kept, dropped or counted as dice are: `{2d6,1d12}kh1`."""

    members: tuple["Node", ...]
    keep: int
    keep_highest: bool
    successes: Band | None


class LabelledNode(NamedTuple):
    """A node with a label of its own: `2d6[fire]`."""

    node: "Node"
    label: str


Node = int | DicePool | BuiltinRoll | Chain | FunctionCall | CountedPool | RollGroup | LabelledNode


class Expression(NamedTuple):
    """A whole roll: its tree, its text as it was typed, and the words that followed it."""

    root: Node
    text: str
    label: str = ""


def walk_nodes(node: Node) -> Iterator[Node]:
    """Yields the node and everything in it, in written order. A counted pool is at its largest."""
    yield node
    children: Sequence[Node] = ()
    if isinstance(node, Chain):
        children = [operand.node for operand in node.operands]
    elif isinstance(node, FunctionCall | LabelledNode):
        children = [node.node]
    elif isinstance(node, CountedPool):
        children = [node.number, node.largest]
    elif isinstance(node, RollGroup):
        children = node.members
    for child in children:
        yield from walk_nodes(child)


def find_pools(root: Node) -> list[DicePool]:
    return [node for node in walk_nodes(root) if isinstance(node, DicePool)]


def count_dice(root: Node) -> int:
    """Returns the most dice that one roll throws, without rerolls and explosions."""
    count = 0
    for node in walk_nodes(root):
        if isinstance(node, DicePool):
            count += node.number
        elif isinstance(node, BuiltinRoll):
            count += EL_DICE if node.name == "el" else STAT_DICE
    return count


def estimate_rerolls(root: Node) -> float:
    """Returns how many throws `rr`, and `!` on several faces, add on average.

    `ro`, and `!` on one face, are left out: on average they at most double a die.
    """
    throws = []
    for pool in find_pools(root):
        if not pool.reroll_once:
            throws.append(_mean_extra_throws(pool, pool.rerolled_faces))
        if len(pool.exploding_faces) > 1:
            throws.append(_mean_extra_throws(pool, pool.exploding_faces))
    return sum(throws)


def _mean_extra_throws(pool: DicePool, faces: range) -> float:
    """Returns the throws that a pool adds on average, if each of `faces` is thrown again."""
    return pool.number * len(faces) / (pool.sides - len(faces))


def may_fail(root: Node) -> bool:
    """Tells whether some faces could divide by zero, or ask for an impossible number of dice."""
    for node in walk_nodes(root):
        if isinstance(node, CountedPool):
            return True
        if isinstance(node, Chain) and any(map(_may_divide_by_zero, node.operands)):
            return True
    return False


def _may_divide_by_zero(operand: Operand) -> bool:
    if operand.operator not in DIVISIONS:
        return False
    return not isinstance(operand.node, int) or operand.node == 0
