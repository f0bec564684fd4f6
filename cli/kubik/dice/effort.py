"""How long exact odds will take and how much memory they need, estimated without doing the work.

The constants are seconds on a modest processor, fitted to runs of each method.
"""

from collections.abc import Iterable, Sequence
from math import comb, log2, prod
from typing import NamedTuple

from kubik.dice.el import EL_TOP, FOUR_SIXES
from kubik.dice.expression import (
    Call,
    Chain,
    CountedPool,
    DicePool,
    Labelled,
    Named,
    Node,
    RollGroup,
)
from kubik.dice.pools import EXPLOSION_DEPTH

FRACTION_STEP = 4e-6
_STEP = 2.5e-7
_PER_WORD = 3e-9
_PER_WORD_PAIR = 2e-9
_KARATSUBA = 1.2e-8
_ENTRY_BYTES = 200


class Shape(NamedTuple):
    """Bounds on a distribution: its totals, how many there are, their weights' bits and runs.

    `grain` bounds the denominators of the totals, so it is 1 if they are whole.
    """

    low: int
    high: int
    outcomes: int
    bits: float
    runs: int
    grain: int = 1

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


def _pair_step(left: Shape, right: Shape, has_fractions: bool) -> float:
    digits = max(max(-side.low, side.high) * side.grain for side in (left, right)).bit_length()
    return _step(left.bits, right.bits) + has_fractions * (
        FRACTION_STEP + 8 * _step(digits, digits)
    )


def combined(left: Shape, sign: str, right: Shape) -> Effort:
    """What it takes to join two distributions that are already known with this operator."""
    pairs, bits = left.outcomes * right.outcomes, left.bits + right.bits
    grain = left.grain * right.grain * (max(-right.low, right.high, 1) if sign == "÷" else 1)
    seconds = _size(pairs) * _pair_step(left, right, grain > 1 or sign == "÷")
    if sign in "+-":
        low, high = (right.low, right.high) if sign == "+" else (-right.high, -right.low)
        ends = [left.low + low, left.high + high]
        seconds = min(sum_methods(left, right).values()) if grain == 1 else seconds
    elif sign == "*":
        ends = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    elif right.grain > 1 and right.low <= 0 <= right.high:
        ends = [way * max(-left.low, left.high) * right.grain for way in (-1, 1)]
    else:
        divisors = [b for b in (right.low, right.high, -1, 1) if b and right.low <= b <= right.high]
        ends = [a // b for a in (left.low, left.high) for b in divisors or [1]]
        ends += [max(ends) + 1] * (sign == "÷")
    outcomes = min(pairs, (max(ends) - min(ends)) * grain**2 + 1)
    shifted = sign in "+-" and 1 in (left.span, right.span)
    runs = max(left.runs, right.runs) if shifted else 2 * outcomes
    shape = Shape(min(ends), max(ends), outcomes, bits, runs, grain)
    return Effort(shape, seconds, 2 * _memory(outcomes, bits))


def of_pool(pool: DicePool) -> Effort:
    """What it takes to work out the odds of one pool of dice."""
    again = pool.exploding_faces
    throws = EXPLOSION_DEPTH + 1 if again else 1
    least = pool.lowest + (throws - 1) * min(again.start, 0)
    most = pool.top + (throws - 1) * max(again.stop - 1, 0)
    faces = entries = most - least + 1
    die_bits = log2(pool.sides) * (throws + pool.reroll_once)
    seconds = (3 + throws * bool(again) + 3 * bool(pool.clamp)) * faces * _STEP
    if pool.clamp:
        least, most = pool.clamp.nearest(least), pool.clamp.nearest(most)
        faces = most - least + 1
    # Explosions on any but the top face alone leave the die with no runs of equal weights.
    is_uneven = bool(again) and again != range(pool.top, pool.top + 1)
    steps = 2 * (throws + bool(pool.reroll) + bool(pool.clamp))
    steps = faces + 1 if is_uneven else min(steps, faces + 1)
    bits, keep = pool.number * die_bits, pool.keep
    if pool.successes:
        low, high = 0, keep
        far_end = pool.successes.high if pool.keep_highest else pool.successes.low
        rounds = keep / 2 if keep < pool.number and far_end is not None else 1
        seconds += (rounds + 1) * keep * 3 * _step(bits, die_bits + 30)
    else:
        low, high = least * keep, most * keep
        if keep == pool.number > 1:
            seconds += faces * keep * (2 * steps) * _step(bits, die_bits + 30)
        elif keep < pool.number:
            terms = min(faces * keep // 3, keep * (keep * throws) ** (steps > 2) // 2) + 1
            terms = faces * keep // 3 + 1 if is_uneven else terms
            kept_bits = keep * max(die_bits * (steps > 2), 1) / 2
            seconds += faces * keep * terms * (steps * _step(kept_bits) + _step(bits, kept_bits))
            seconds += faces * keep * (keep + 8) * _step(bits) + faces * _step(bits, bits) / 2
            entries = faces * (keep + 4 * terms * (keep > 1))
    outcomes = high - low + 1
    shape = Shape(low, high, outcomes, bits, steps if pool.number == 1 else outcomes)
    die_memory = _memory(entries, die_bits if keep == pool.number or pool.successes else bits)
    return Effort(shape, seconds, die_memory + _memory(outcomes, bits))


def _of_chain(parts: Iterable[tuple[str, Effort]]) -> Effort:
    total = estimate(0)
    for sign, right in parts:
        total = _after([total, right], combined(total.shape, sign, right.shape))
    return total


def _after(parts: Sequence[Effort], last: Effort) -> Effort:
    every = (*parts, last)
    return Effort(last.shape, sum(e.seconds for e in every), max(e.memory for e in every))


def _of_call(function: str, inside: Shape) -> Effort:
    low, high, grain = inside.low, inside.high, 1
    if function == "abs":
        low, high, grain = max(low, -high, 0), max(-low, high), inside.grain
    outcomes = min(inside.outcomes, (high - low) * grain**2 + 1)
    seconds = _size(inside.outcomes) * 2 * _pair_step(inside, estimate(0).shape, inside.grain > 1)
    shape = Shape(low, high, outcomes, inside.bits, 2 * outcomes, grain)
    return Effort(shape, seconds, 2 * _memory(outcomes, inside.bits))


def _of_counted(node: CountedPool, number: Shape) -> Effort:
    """Each number of dice is a pool of its own, which on average is half of the largest."""
    largest, seconds, memory = of_pool(node.largest)
    smallest = of_pool(node.pool.of(min(max(number.low, 0), node.most), node.selection)).shape
    low, high = min(smallest.low, largest.low), max(smallest.high, largest.high)
    numbers, bits = min(number.outcomes, node.most + 1), number.bits + largest.bits
    mixing = 200 * _STEP + _size(largest.outcomes) * 2 * _step(bits / 2, bits / 2)
    outcomes = min(high - low + 1, numbers * largest.outcomes)
    shape = Shape(low, high, outcomes, bits, 2 * outcomes)
    share = 1 if 2 * smallest.outcomes > largest.outcomes else 0.5
    return Effort(shape, numbers * share * (seconds + mixing), memory + _memory(outcomes, bits))


def of_group(group: RollGroup, members: Sequence[Shape]) -> Effort:
    """For a group that keeps some of its members and drops others."""
    keep, bits = group.keep, sum(member.bits for member in members)
    grain = prod(member.grain for member in members)
    lows, highs = (
        sorted(ends, reverse=group.keep_highest)
        for ends in zip(*(m[:2] for m in members), strict=True)
    )
    values = (max(highs) - min(lows)) * grain**2 + 1
    edges = min(sum(member.outcomes for member in members), values)
    scores = 2 if group.successes else max(member.outcomes for member in members)
    low, high = (0, keep) if group.successes else (sum(lows[:keep]), sum(highs[:keep]))

    def sums(count: int) -> int:
        return count + 1 if group.successes else min(count * values + 1, comb(edges + count, count))

    steps = sum(
        (keep - above + 1) * sums(above) * (2 + scores * (above + 1 < keep) // 3)
        for above in range(keep)
    )
    outcomes = min((high - low) * grain**2 + 1, sums(keep))
    shape = Shape(low, high, outcomes, bits, 2 * outcomes, grain)
    step = _pair_step(shape, shape._replace(bits=bits / len(members)), grain > 1)
    seconds = _size(edges * len(members) * (steps * (3 if group.successes else 1) // 2 + 20)) * step
    return Effort(shape, seconds, _memory(edges * len(members) + outcomes * keep, bits))


def _of_any_group(group: RollGroup) -> Effort:
    members = [estimate(member) for member in group.members]
    shapes = [member.shape for member in members]
    if 0 < group.keep < len(members):
        return _after(members, of_group(group, shapes))
    scored = (Shape(0, 1, 2, shape.bits, 3) if group.successes else shape for shape in shapes)
    return _after(members, _of_chain([("+", Effort(s, 0, 0)) for s in scored][: group.keep]))


def estimate(node: Node) -> Effort:
    """What it would take to work out the odds, found without doing it."""
    match node:
        case DicePool():
            return of_pool(node)
        case Named():
            top = EL_TOP if node.name == "el" else FOUR_SIXES
            return Effort(Shape(1, top, top, 11, top), 0, 0)
        case Chain():
            return _of_chain((sign, estimate(part)) for sign, part, _position in node.operands)
        case Call():
            inside = estimate(node.node)
            return _after([inside], _of_call(node.function, inside.shape))
        case CountedPool():
            number = estimate(node.number)
            return _after([number], _of_counted(node, number.shape))
        case RollGroup():
            return _of_any_group(node)
        case Labelled():
            return estimate(node.node)
    return Effort(Shape(node, node, 1, 0, 1), 0, 0)


def seconds_to_show(shape: Shape, as_fractions: bool) -> float:
    """Summing up a distribution, and reducing and printing its every chance if asked to."""
    fraction = 20 * _STEP + 4 * _step(shape.bits, shape.bits) if as_fractions else 0
    return _size(shape.outcomes) * (6 * _step(shape.bits) + fraction)
