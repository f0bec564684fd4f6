"""Rolling an expression. The result keeps every die."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from kubik.dice import el
from kubik.dice.expression import DicePool, Expression, Named, Node
from kubik.dice.source import Dice
from kubik.errors import UsageError
from kubik.i18n import _

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Die(NamedTuple):
    """`faces` add up to its value: there are several if it exploded."""

    rerolled: tuple[int, ...]
    faces: tuple[int, ...]
    dropped: bool = False
    success: bool = False


class Term(NamedTuple):
    """One pool or named roll as it fell. `stories` is set if any die could be thrown again."""

    node: DicePool | Named
    total: int
    values: list[int]
    stories: list[Die] | None = None

    def dice(self) -> list[Die]:
        """Every die in the order thrown, marked. Of equal dice, the earlier is kept."""
        node, values = self.node, self.values
        if isinstance(node, DicePool):
            keep, highest, band = node.keep, node.keep_highest, node.successes
        else:
            drops_one = node.name == "stat" and self.total != el.FOUR_SIXES
            keep, highest, band = len(values) - drops_one, True, None
        dice = self.stories or [Die((), (value,)) for value in values]
        if keep == len(values) and not band:
            return dice
        kept = set(sorted(range(len(values)), key=values.__getitem__, reverse=highest)[:keep])
        return [
            Die(
                die.rerolled,
                die.faces,
                i not in kept,
                i in kept and bool(band and band.holds(value)),
            )
            for i, (die, value) in enumerate(zip(dice, values, strict=True))
        ]


class Roll(NamedTuple):
    total: int
    terms: list[Term]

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
    terms: list[Term] = []
    return Roll(_value(expression.root, dice, terms, expression.text), terms)


def division_by_zero(text: str, position: int) -> UsageError:
    return UsageError(
        _("This can divide by zero."),
        fix=_("Use a divisor that is never 0."),
        text=text,
        position=position,
    )


def _value(node: Node, dice: Dice, terms: list[Term], text: str) -> int:
    if isinstance(node, DicePool):
        term = _roll_pool(node, dice)
    elif isinstance(node, int):
        return node
    elif isinstance(node, Named):
        faces = list(el.throw_el(dice) if node.name == "el" else el.throw_stat(dice))
        term = Term(node, el.el_total(*faces) if node.name == "el" else el.stat_total(faces), faces)
    else:
        total = 0
        for sign, part, position in node.operands:
            value = _value(part, dice, terms, text)
            if sign == "/" and value == 0:
                raise division_by_zero(text, position)
            total = OPERATIONS[sign](total, value)
        return total
    terms.append(term)
    return term.total


def _roll_pool(pool: DicePool, dice: Dice) -> Term:
    stories = None
    if pool.reroll or pool.explodes:
        stories = [_roll_die(pool, dice) for _die in range(pool.number)]
        values = [sum(die.faces) for die in stories]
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
    while pool.explodes and faces[-1] == pool.top:
        faces += dice.throw_many(1, pool.sides, pool.lowest)
    return Die(tuple(rerolled), tuple(faces))
