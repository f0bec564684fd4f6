"""Rolling an expression. The result keeps every die."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from kubik.core import limits
from kubik.dice import el
from kubik.dice.expression import (
    DIVISIONS,
    Band,
    BuiltinRoll,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    FunctionCall,
    LabelledNode,
    Node,
    RollGroup,
    Value,
)
from kubik.dice.mistakes import division_by_zero_error, negative_count_error, too_many_dice_error
from kubik.dice.source import Dice


def _round_half_up(value: Value) -> int:
    return (2 * value + 1) // 2


OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "÷": Fraction,
}
FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "floor": floor,
    "ceil": ceil,
    "round": _round_half_up,
    "abs": lambda value: max(value, -value),
}


class Mark(NamedTuple):
    """What became of a die among its fellows, or of a roll in its group."""

    value: Value
    dropped: bool
    success: bool


def _mark_values(
    values: Sequence[Value], keep: int, keep_highest: bool, successes: Band | None
) -> list[Mark]:
    """Marks each value as dropped or kept, and as a success. Of equal ones the earlier is kept."""
    best_first = sorted(range(len(values)), key=values.__getitem__, reverse=keep_highest)
    kept = set(best_first[:keep])
    marks = []
    for index, value in enumerate(values):
        is_dropped = index not in kept
        is_success = not is_dropped and successes is not None and successes.contains(value)
        marks.append(Mark(value, is_dropped, is_success))
    return marks


class Die(NamedTuple):
    """One die as it fell.

    `faces` add up to its value, before min and max: there are several if it exploded.
    """

    rerolled: tuple[int, ...]
    faces: tuple[int, ...]
    dropped: bool = False
    success: bool = False


class Term(NamedTuple):
    """One pool or built-in roll as it fell.

    `stories` has each die's throws. It is set only if a value may not be one plain face.
    """

    node: DicePool | BuiltinRoll
    total: int
    values: list[int]
    stories: list[Die] | None = None
    label: str = ""

    def dice(self) -> list[Die]:
        """Returns every die in the order thrown, marked if it was dropped or is a success."""
        node = self.node
        dice = self.stories or [Die((), (value,)) for value in self.values]
        if isinstance(node, DicePool) and (node.keep < node.number or node.successes):
            marks = _mark_values(self.values, node.keep, node.keep_highest, node.successes)
        elif isinstance(node, BuiltinRoll) and node.name == "stat" and self.total != el.FOUR_SIXES:
            marks = _mark_values(self.values, el.STAT_DICE - 1, keep_highest=True, successes=None)
        else:
            return dice
        return [
            Die(die.rerolled, die.faces, mark.dropped, mark.success)
            for die, mark in zip(dice, marks, strict=True)
        ]


class Roll(NamedTuple):
    """A whole expression as it fell. `groups` are in the order of their closing braces."""

    total: int
    terms: list[Term]
    groups: Sequence[list[Mark]] = ()

    def is_success(self, need: int) -> bool:
        """Whether the total is at least the number needed."""
        return self.total >= need

    def faces(self) -> list[int]:
        """Returns every face in the order thrown: given to `--dice`, they repeat the roll."""
        faces: list[int] = []
        for term in self.terms:
            if term.stories:
                for die in term.stories:
                    faces += die.rerolled
                    faces += die.faces
            else:
                faces += term.values
        return faces


def roll_expression(expression: Expression, dice: Dice) -> Roll:
    """Throws the dice in written order, finishing each die before the next."""
    roller = _Roller(expression.text, dice)
    total = int(roller.roll_node(expression.root))
    return Roll(total, roller.terms, roller.groups)


def resolve_counted_pool(node: CountedPool, number: Value, text: str) -> DicePool:
    """Returns the pool for this number of dice, which only a long explosion can make impossible."""
    if number < 0:
        raise negative_count_error(text, node.pool.start, is_certain=False)
    if number > limits.DICE:
        raise too_many_dice_error()
    return node.pool.with_number(int(number), node.selection)


class _Roller:
    """Rolls the nodes of one expression, and collects its `terms` and `groups` on the way."""

    def __init__(self, text: str, dice: Dice) -> None:
        self.text = text
        self.dice = dice
        self.terms: list[Term] = []
        self.groups: list[list[Mark]] = []

    def roll_node(self, node: Node) -> Value:
        """Rolls any node, and returns its value. The commonest kinds are tried first."""
        if isinstance(node, DicePool):
            term = _roll_pool(node, self.dice)
        elif isinstance(node, int):
            return node
        elif isinstance(node, BuiltinRoll):
            term = _roll_builtin(node, self.dice)
        elif isinstance(node, CountedPool):
            pool = resolve_counted_pool(node, self.roll_node(node.number), self.text)
            term = _roll_pool(pool, self.dice)
        elif isinstance(node, Chain):
            return self.roll_chain(node)
        elif isinstance(node, FunctionCall):
            return FUNCTIONS[node.function](self.roll_node(node.node))
        elif isinstance(node, RollGroup):
            return self.roll_group(node)
        else:
            return self.roll_labelled_node(node)
        self.terms.append(term)
        return term.total

    def roll_chain(self, chain: Chain) -> Value:
        total: Value = 0
        for operand in chain.operands:
            value = self.roll_node(operand.node)
            if value == 0 and operand.operator in DIVISIONS:
                raise division_by_zero_error(self.text, operand.position)
            total = OPERATIONS[operand.operator](total, value)
        return total

    def roll_group(self, group: RollGroup) -> Value:
        values = [self.roll_node(member) for member in group.members]
        marks = _mark_values(values, group.keep, group.keep_highest, group.successes)
        self.groups.append(marks)
        kept = [mark.value for mark in marks if not mark.dropped]
        return group.successes.count_hits(kept) if group.successes else sum(kept)

    def roll_labelled_node(self, node: LabelledNode) -> Value:
        """Rolls the node, and gives its label to the terms inside that have none of their own."""
        first_term = len(self.terms)
        value = self.roll_node(node.node)
        for index in range(first_term, len(self.terms)):
            if not self.terms[index].label:
                self.terms[index] = self.terms[index]._replace(label=node.label)
        return value


def _roll_builtin(node: BuiltinRoll, dice: Dice) -> Term:
    if node.name == "el":
        first, second = el.throw_el(dice)
        return Term(node, el.el_total(first, second), [first, second])
    faces = list(el.throw_stat(dice))
    return Term(node, el.stat_total(faces), faces)


def _roll_pool(pool: DicePool, dice: Dice) -> Term:
    stories = None
    if pool.reroll or pool.exploding_faces or pool.clamp:
        stories = [_roll_die(pool, dice) for _die in range(pool.number)]
        values = [sum(die.faces) for die in stories]
        if pool.clamp:
            values = [pool.clamp.clamp_value(value) for value in values]
    else:
        values = dice.throw_many(pool.number, pool.sides, pool.lowest)
    kept = values
    if pool.keep < pool.number:
        kept = sorted(values, reverse=pool.keep_highest)[: pool.keep]
    total = pool.successes.count_hits(kept) if pool.successes else sum(kept)
    return Term(pool, total, values, stories)


def _roll_die(pool: DicePool, dice: Dice) -> Die:
    """Throws one die of the pool, with its rerolls and explosions.

    Rerolls come first, so the throws that an explosion adds are never rerolled.
    """
    rerolled: list[int] = []
    faces = dice.throw_many(1, pool.sides, pool.lowest)
    while pool.reroll and pool.reroll.contains(faces[0]):
        rerolled += faces
        faces = dice.throw_many(1, pool.sides, pool.lowest)
        if pool.reroll_once:
            break
    while faces[-1] in pool.exploding_faces:
        faces += dice.throw_many(1, pool.sides, pool.lowest)
    return Die(tuple(rerolled), tuple(faces))
