"""Rolling an expression. The result keeps every die."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from kubik.core import limits
from kubik.dice import el
from kubik.dice.expression import (
    Band,
    Call,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    Labelled,
    Named,
    Node,
    RollGroup,
    Value,
)
from kubik.dice.mistakes import division_by_zero, negative_count, too_many_dice
from kubik.dice.source import Dice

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
    "round": lambda value: (2 * value + 1) // 2,
    "abs": lambda value: max(value, -value),
}


class Mark(NamedTuple):
    """What became of a die among its fellows, or of a roll in its group."""

    value: Value
    dropped: bool
    success: bool


def _marks(values: Sequence[Value], keep: int, highest: bool, band: Band | None) -> list[Mark]:
    """Of equal values, the earlier is kept."""
    kept = set(sorted(range(len(values)), key=values.__getitem__, reverse=highest)[:keep])
    return [
        Mark(value, at not in kept, at in kept and bool(band and band.holds(value)))
        for at, value in enumerate(values)
    ]


class Die(NamedTuple):
    """`faces` add up to its value, before min and max: there are several if it exploded."""

    rerolled: tuple[int, ...]
    faces: tuple[int, ...]
    dropped: bool = False
    success: bool = False


class Term(NamedTuple):
    """One pool or named roll as it fell. `stories` is set if a value may not be one plain face."""

    node: DicePool | Named
    total: int
    values: list[int]
    stories: list[Die] | None = None
    label: str = ""

    def dice(self) -> list[Die]:
        """Every die in the order thrown, marked."""
        node, values = self.node, self.values
        if isinstance(node, DicePool):
            keep, highest, band = node.keep, node.keep_highest, node.successes
        else:
            drops_one = node.name == "stat" and self.total != el.FOUR_SIXES
            keep, highest, band = len(values) - drops_one, True, None
        dice = self.stories or [Die((), (value,)) for value in values]
        if keep == len(values) and not band:
            return dice
        marks = _marks(values, keep, highest, band)
        return [
            Die(die.rerolled, die.faces, mark.dropped, mark.success)
            for die, mark in zip(dice, marks, strict=True)
        ]


class Roll(NamedTuple):
    """`groups` are in the order of their closing braces."""

    total: int
    terms: list[Term]
    groups: Sequence[list[Mark]] = ()

    def faces(self) -> list[int]:
        """Every face in the order thrown: given to `--dice`, they repeat the roll."""
        faces: list[int] = []
        for term in self.terms:
            if term.stories:
                faces += [face for die in term.stories for face in (*die.rerolled, *die.faces)]
            else:
                faces += term.values
        return faces


def roll(expression: Expression, dice: Dice) -> Roll:
    """Throws the dice in written order, finishing each die before the next."""
    rolling = _Rolling(expression.text, dice)
    return Roll(int(rolling.value(expression.root)), rolling.terms, rolling.groups)


def counted_pool(node: CountedPool, number: Value, text: str) -> DicePool:
    """The pool for this number of dice, which only a long explosion can make impossible."""
    if number < 0:
        raise negative_count(text, node.pool.start, is_certain=False)
    if number > limits.DICE:
        raise too_many_dice()
    return node.pool.of(int(number), node.selection)


class _Rolling:
    def __init__(self, text: str, dice: Dice) -> None:
        self.text = text
        self.dice = dice
        self.terms: list[Term] = []
        self.groups: list[list[Mark]] = []

    def value(self, node: Node) -> Value:
        if isinstance(node, DicePool):
            term = _roll_pool(node, self.dice)
        elif isinstance(node, int):
            return node
        elif isinstance(node, Named):
            term = _roll_named(node, self.dice)
        elif isinstance(node, CountedPool):
            term = _roll_pool(counted_pool(node, self.value(node.number), self.text), self.dice)
        elif isinstance(node, Chain):
            return self.chain(node)
        elif isinstance(node, Call):
            return FUNCTIONS[node.function](self.value(node.node))
        else:
            return self.group(node) if isinstance(node, RollGroup) else self.labelled(node)
        self.terms.append(term)
        return term.total

    def chain(self, node: Chain) -> Value:
        total: Value = 0
        for sign, part, position in node.operands:
            value = self.value(part)
            if sign in "/÷" and value == 0:
                raise division_by_zero(self.text, position)
            total = OPERATIONS[sign](total, value)
        return total

    def group(self, node: RollGroup) -> Value:
        values = [self.value(member) for member in node.members]
        self.groups.append(marks := _marks(values, node.keep, node.keep_highest, node.successes))
        return sum(m.success if node.successes else m.value for m in marks if not m.dropped)

    def labelled(self, node: Labelled) -> Value:
        first, value = len(self.terms), self.value(node.node)
        self.terms[first:] = (t._replace(label=t.label or node.label) for t in self.terms[first:])
        return value


def _roll_named(node: Named, dice: Dice) -> Term:
    faces = list(el.throw_el(dice) if node.name == "el" else el.throw_stat(dice))
    return Term(node, el.el_total(*faces) if node.name == "el" else el.stat_total(faces), faces)


def _roll_pool(pool: DicePool, dice: Dice) -> Term:
    stories = None
    if pool.reroll or pool.exploding_faces or pool.clamp:
        stories = [_roll_die(pool, dice) for _die in range(pool.number)]
        values = [sum(die.faces) for die in stories]
        values = list(map(pool.clamp.nearest, values)) if pool.clamp else values
    else:
        values = dice.throw_many(pool.number, pool.sides, pool.lowest)
    kept = values
    if pool.keep < pool.number:
        kept = sorted(values, reverse=pool.keep_highest)[: pool.keep]
    total = sum(map(pool.successes.holds, kept)) if pool.successes else sum(kept)
    return Term(pool, total, values, stories)


def _roll_die(pool: DicePool, dice: Dice) -> Die:
    """Rerolls come first, so the throws that an explosion adds are never rerolled."""
    rerolled: list[int] = []
    faces = dice.throw_many(1, pool.sides, pool.lowest)
    while pool.reroll and pool.reroll.holds(faces[0]) and not (pool.reroll_once and rerolled):
        rerolled += faces
        faces = dice.throw_many(1, pool.sides, pool.lowest)
    while faces[-1] in pool.exploding_faces:
        faces += dice.throw_many(1, pool.sides, pool.lowest)
    return Die(tuple(rerolled), tuple(faces))
