"""How long exact odds will take and how much memory they need, estimated without doing the work.

The constants are seconds on a modest processor, fitted to runs of each method.
"""

from math import log2
from typing import NamedTuple

from kubik.dice.el import EL_TOP, FOUR_SIXES
from kubik.dice.expression import Chain, DicePool, Named, Node
from kubik.dice.pools import EXPLOSION_DEPTH

_STEP = 2.5e-7
_PER_WORD = 3e-9
_PER_WORD_PAIR = 2e-9
_KARATSUBA = 1.2e-8
_ENTRY_BYTES = 200


class Shape(NamedTuple):
    """Bounds on a distribution: its totals, how many there are, their weights' bits and runs."""

    low: int
    high: int
    outcomes: int
    bits: float
    runs: int

    @property
    def span(self) -> int:
        return self.high - self.low + 1


class Effort(NamedTuple):
    shape: Shape
    seconds: float
    memory: float


def _size(count: int) -> float:
    return float(min(count, 10**30))


def _step(bits: float, other_bits: float = 0) -> float:
    """The time to multiply numbers of these lengths and add the product to another."""
    return _STEP + (bits + other_bits) / 30 * _PER_WORD + bits * other_bits / 900 * _PER_WORD_PAIR


def _memory(entries: int, bits: float) -> float:
    return _size(entries) * (_ENTRY_BYTES + bits / 3.5)


def sum_methods(left: Shape, right: Shape) -> dict[str, float]:
    """The seconds that each way of adding two distributions would take."""
    span, bits = _size(left.span + right.span), left.bits + right.bits
    pair = _step(left.bits, right.bits)
    shorter, longer = sorted(_size(side.span) * (bits + 8) / 30 for side in (left, right))
    unpacking = 3 * span * _step(bits)
    return {
        "pairs": _size(left.outcomes * right.outcomes) * pair,
        "left runs": _size((left.runs + 1) * right.span) * pair + unpacking,
        "right runs": _size((right.runs + 1) * left.span) * pair + unpacking,
        "packed": longer * max(shorter, 1) ** 0.585 * _KARATSUBA + unpacking,
    }


def combined(left: Shape, sign: str, right: Shape) -> Effort:
    pairs, bits = left.outcomes * right.outcomes, left.bits + right.bits
    seconds = _size(pairs) * _step(left.bits, right.bits)
    if sign in "+-":
        low, high = (right.low, right.high) if sign == "+" else (-right.high, -right.low)
        ends = [left.low + low, left.high + high]
        seconds = min(sum_methods(left, right).values())
    elif sign == "*":
        ends = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    else:
        divisors = [b for b in (right.low, right.high, -1, 1) if b and right.low <= b <= right.high]
        ends = [a // b for a in (left.low, left.high) for b in divisors or [1]]
    outcomes = min(pairs, max(ends) - min(ends) + 1)
    shifted = sign in "+-" and 1 in (left.span, right.span)
    runs = max(left.runs, right.runs) if shifted else 2 * outcomes
    shape = Shape(min(ends), max(ends), outcomes, bits, runs)
    return Effort(shape, seconds, 2 * _memory(outcomes, bits))


def of_pool(pool: DicePool) -> Effort:
    throws = EXPLOSION_DEPTH + 1 if pool.explodes else 1
    faces = pool.top * throws - pool.lowest + 1
    die_bits = log2(pool.sides) * (throws + pool.reroll_once)
    steps = min(2 * throws + (2 if pool.reroll else 0), faces + 1)
    bits, keep = pool.number * die_bits, pool.keep
    seconds, entries = 3 * faces * _STEP, faces
    if pool.successes:
        low, high = 0, keep
        far_end = pool.successes.high if pool.keep_highest else pool.successes.low
        rounds = keep / 2 if keep < pool.number and far_end is not None else 1
        seconds += (rounds + 1) * keep * 3 * _step(bits, die_bits + 30)
    else:
        low, high = pool.lowest * keep, pool.top * throws * keep
        if keep == pool.number > 1:
            seconds += faces * keep * (2 * steps) * _step(bits, die_bits + 30)
        elif keep < pool.number:
            terms = min(faces * keep // 3, keep * (keep * throws) ** (steps > 2) // 2) + 1
            kept_bits = keep * max(die_bits * (steps > 2), 1) / 2
            seconds += faces * keep * terms * (steps * _step(kept_bits) + _step(bits, kept_bits))
            seconds += faces * keep * (keep + 8) * _step(bits) + faces * _step(bits, bits) / 2
            entries = faces * (keep + 4 * terms * (keep > 1))
    outcomes = high - low + 1
    shape = Shape(low, high, outcomes, bits, steps if pool.number == 1 else outcomes)
    die_memory = _memory(entries, die_bits if keep == pool.number or pool.successes else bits)
    return Effort(shape, seconds, die_memory + _memory(outcomes, bits))


def estimate(node: Node) -> Effort:
    if isinstance(node, DicePool):
        return of_pool(node)
    if isinstance(node, Chain):
        total = estimate(0)
        for sign, part, _position in node.operands:
            right = estimate(part)
            step = combined(total.shape, sign, right.shape)
            seconds = total.seconds + right.seconds + step.seconds
            total = Effort(step.shape, seconds, max(total.memory, right.memory, step.memory))
        return total
    if isinstance(node, Named):
        top = EL_TOP if node.name == "el" else FOUR_SIXES
        return Effort(Shape(1, top, top, 11, top), 0, 0)
    return Effort(Shape(node, node, 1, 0, 1), 0, 0)


def seconds_to_show(shape: Shape, as_fractions: bool) -> float:
    """Summing up a distribution, and reducing and printing its every chance if asked to."""
    fraction = 20 * _STEP + 4 * _step(shape.bits, shape.bits) if as_fractions else 0
    return _size(shape.outcomes) * (6 * _step(shape.bits) + fraction)
