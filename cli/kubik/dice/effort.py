"""How long exact odds will take and how much memory they need, estimated without doing the work.

The constants are seconds on a modest processor. They and the small factors in the formulas are
fitted to runs of each method.
"""

from collections.abc import Sequence
from math import comb, log2, prod
from typing import NamedTuple

from kubik.dice.el import EL_TOP, FOUR_SIXES
from kubik.dice.expression import (
    BuiltinRoll,
    Chain,
    CountedPool,
    DicePool,
    FunctionCall,
    LabelledNode,
    Node,
    RollGroup,
)
from kubik.dice.pools import EXPLOSION_DEPTH

FRACTION_STEP = 4e-6
_STEP = 2.5e-7
_PER_WORD = 3e-9
_PER_WORD_PAIR = 2e-9
_KARATSUBA = 1.2e-8
_KARATSUBA_EXPONENT = 0.585
# Python keeps a long number in words of this size.
_WORD_BITS = 30
_ENTRY_BYTES = 200
_BITS_PER_STORED_BYTE = 3.5
# Far past every limit, yet small enough for a float.
_HUGE_COUNT = 10**30
# Enough for the 6⁴ throws of `stat`.
_BUILTIN_BITS = 11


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
    """The shape of a result, and the seconds and bytes that it takes to work it out."""

    shape: Shape
    seconds: float
    memory: float


def estimate_node(node: Node) -> Effort:
    """Returns what it would take to work out the odds of any node."""
    match node:
        case DicePool():
            return estimate_pool(node)
        case BuiltinRoll():
            top = EL_TOP if node.name == "el" else FOUR_SIXES
            return Effort(Shape(1, top, outcomes=top, bits=_BUILTIN_BITS, runs=top), 0, 0)
        case Chain():
            total = estimate_node(0)
            for operand in node.operands:
                total = _add_operand(total, operand.operator, estimate_node(operand.node))
            return total
        case FunctionCall():
            inside = estimate_node(node.node)
            return _add_efforts([inside, _estimate_function(node.function, inside.shape)])
        case CountedPool():
            number = estimate_node(node.number)
            return _add_efforts([number, _estimate_counted_pool(node, number.shape)])
        case RollGroup():
            return _estimate_group(node)
        case LabelledNode():
            return estimate_node(node.node)
    return Effort(Shape(node, node, outcomes=1, bits=0, runs=1), 0, 0)


def estimate_showing(shape: Shape, as_fractions: bool) -> float:
    """Returns the seconds to sum up a distribution, and if asked to print every fraction."""
    fraction = 20 * _STEP + 4 * _step_seconds(shape.bits, shape.bits) if as_fractions else 0
    return _as_float(shape.outcomes) * (6 * _step_seconds(shape.bits) + fraction)


def _as_float(count: int) -> float:
    return float(min(count, _HUGE_COUNT))


def _step_seconds(bits: float, other_bits: float = 0) -> float:
    """Returns the time to multiply numbers of these lengths and add the product to another."""
    adding = (bits + other_bits) / _WORD_BITS * _PER_WORD
    multiplying = bits * other_bits / _WORD_BITS**2 * _PER_WORD_PAIR
    return _STEP + adding + multiplying


def _pair_seconds(left: Shape, right: Shape, has_fractions: bool) -> float:
    """Returns the time to join one total of each side, and to multiply their weights."""
    seconds = _step_seconds(left.bits, right.bits)
    if has_fractions:
        numerator = max(max(-side.low, side.high) * side.grain for side in (left, right))
        bits = numerator.bit_length()
        seconds += FRACTION_STEP + 8 * _step_seconds(bits, bits)
    return seconds


def _table_bytes(entries: int, bits: float) -> float:
    return _as_float(entries) * (_ENTRY_BYTES + bits / _BITS_PER_STORED_BYTE)


def _add_efforts(steps: Sequence[Effort]) -> Effort:
    """Returns the effort of steps that follow one another. The last gives the result."""
    seconds = sum(step.seconds for step in steps)
    return Effort(steps[-1].shape, seconds, max(step.memory for step in steps))


def _add_operand(left: Effort, operator: str, right: Effort) -> Effort:
    """Returns the effort of working out both sides, and then joining them."""
    return _add_efforts([left, right, estimate_operation(left.shape, operator, right.shape)])


def estimate_sum_methods(left: Shape, right: Shape) -> dict[str, float]:
    """Returns the seconds that each way of adding two distributions would take."""
    bits = left.bits + right.bits
    pair = _step_seconds(left.bits, right.bits)
    packed_words = [_as_float(side.span) * (bits + 8) / _WORD_BITS for side in (left, right)]
    shorter, longer = sorted(packed_words)
    unpacking = 3 * _as_float(left.span + right.span) * _step_seconds(bits)
    return {
        "pairs": _as_float(left.outcomes * right.outcomes) * pair,
        "left runs": _as_float((left.runs + 1) * right.span) * pair + unpacking,
        "right runs": _as_float((right.runs + 1) * left.span) * pair + unpacking,
        "packed": longer * max(shorter, 1) ** _KARATSUBA_EXPONENT * _KARATSUBA + unpacking,
    }


def estimate_operation(left: Shape, operator: str, right: Shape) -> Effort:
    """Returns what it takes to join two distributions that are already known."""
    is_sum = operator in "+-"
    pairs = left.outcomes * right.outcomes
    bits = left.bits + right.bits
    grain = left.grain * right.grain
    if operator == "÷":
        grain *= max(-right.low, right.high, 1)
    if is_sum and grain == 1:
        seconds = min(estimate_sum_methods(left, right).values())
    else:
        seconds = _as_float(pairs) * _pair_seconds(left, right, grain > 1 or operator == "÷")
    low, high = _bound_operation(left, operator, right)
    outcomes = min(pairs, (high - low) * grain**2 + 1)
    adds_a_constant = is_sum and (left.span == 1 or right.span == 1)
    runs = max(left.runs, right.runs) if adds_a_constant else 2 * outcomes
    shape = Shape(low, high, outcomes, bits, runs, grain)
    return Effort(shape, seconds, 2 * _table_bytes(outcomes, bits))


def _bound_operation(left: Shape, operator: str, right: Shape) -> tuple[int, int]:
    """Returns a lower and an upper bound on the result of an operator."""
    if operator == "+":
        return left.low + right.low, left.high + right.high
    if operator == "-":
        return left.low - right.high, left.high - right.low
    if operator == "*":
        products = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
        return min(products), max(products)
    if right.grain > 1 and right.low <= 0 <= right.high:
        # The divisor may be as small as 1 / grain, of either sign.
        largest = max(-left.low, left.high) * right.grain
        return -largest, largest
    # A quotient is extreme where the divisor is at an end of its range, or next to 0.
    candidates = (right.low, right.high, -1, 1)
    divisors = [b for b in candidates if b != 0 and right.low <= b <= right.high] or [1]
    quotients = [a // b for a in (left.low, left.high) for b in divisors]
    if operator == "÷":
        return min(quotients), max(quotients) + 1
    return min(quotients), max(quotients)


def _estimate_function(function: str, inside: Shape) -> Effort:
    if function == "abs":
        low = max(inside.low, -inside.high, 0)
        high = max(-inside.low, inside.high)
        grain = inside.grain
    else:
        low = inside.low
        high = inside.high
        grain = 1
    outcomes = min(inside.outcomes, (high - low) * grain**2 + 1)
    step = _pair_seconds(inside, estimate_node(0).shape, inside.grain > 1)
    shape = Shape(low, high, outcomes, inside.bits, 2 * outcomes, grain)
    seconds = _as_float(inside.outcomes) * 2 * step
    return Effort(shape, seconds, 2 * _table_bytes(outcomes, inside.bits))


def _count_throws(pool: DicePool) -> int:
    """Returns the most throws that the odds add up for one die."""
    return EXPLOSION_DEPTH + 1 if pool.exploding_faces else 1


def _is_uneven(pool: DicePool) -> bool:
    """Tells whether a die has no runs of equal weights: it explodes on any but the top face."""
    return bool(pool.exploding_faces) and pool.exploding_faces != range(pool.top, pool.top + 1)


def _estimate_die(pool: DicePool) -> Effort:
    """Returns what it takes to weigh one die of the pool, with all its modifiers."""
    throws = _count_throws(pool)
    low = pool.lowest + (throws - 1) * min(pool.exploding_faces.start, 0)
    high = pool.top + (throws - 1) * max(pool.exploding_faces.stop - 1, 0)
    unclamped_faces = high - low + 1
    bits = log2(pool.sides) * (throws + 1 if pool.reroll_once else throws)
    passes = 3
    runs = 2 * throws
    if pool.exploding_faces:
        passes += throws
    if pool.reroll:
        runs += 2
    if pool.clamp:
        passes += 3
        runs += 2
        low = pool.clamp.clamp_value(low)
        high = pool.clamp.clamp_value(high)
    faces = high - low + 1
    runs = faces + 1 if _is_uneven(pool) else min(runs, faces + 1)
    seconds = passes * unclamped_faces * _STEP
    return Effort(Shape(low, high, faces, bits, runs), seconds, _table_bytes(unclamped_faces, bits))


def estimate_pool(pool: DicePool) -> Effort:
    """Returns what it takes to work out the odds of one pool of dice."""
    one_die = _estimate_die(pool)
    die = one_die.shape
    bits = pool.number * die.bits
    low = 0 if pool.successes else die.low * pool.keep
    high = pool.keep if pool.successes else die.high * pool.keep
    seconds = one_die.seconds
    memory = one_die.memory
    step = _step_seconds(bits, die.bits + _WORD_BITS)
    if pool.successes:
        far_end = pool.successes.high if pool.keep_highest else pool.successes.low
        has_blocking_dice = pool.keep < pool.number and far_end is not None
        rounds = pool.keep / 2 if has_blocking_dice else 1
        seconds += (rounds + 1) * pool.keep * 3 * step
    elif pool.keep < pool.number:
        seconds, memory = _estimate_kept_dice(pool, one_die)
    elif pool.number > 1:
        seconds += die.outcomes * pool.keep * (2 * die.runs) * step
    outcomes = high - low + 1
    runs = die.runs if pool.number == 1 else outcomes
    memory += _table_bytes(outcomes, bits)
    return Effort(Shape(low, high, outcomes, bits, runs), seconds, memory)


def _estimate_kept_dice(pool: DicePool, one_die: Effort) -> tuple[float, float]:
    """Returns the seconds and bytes to weigh a die, and then sum those that the pool keeps."""
    die = one_die.shape
    faces = die.outcomes
    keep = pool.keep
    bits = pool.number * die.bits
    # The terms in a power of the die's differences, and the bits of each.
    terms = faces * keep // 3 + 1
    is_flat = die.runs <= 2
    if not _is_uneven(pool):
        spread = 1 if is_flat else keep * _count_throws(pool)
        terms = min(terms, keep * spread // 2 + 1)
    term_bits = keep / 2 if is_flat else keep * max(die.bits, 1) / 2
    per_term = die.runs * _step_seconds(term_bits) + _step_seconds(bits, term_bits)
    powers = faces * keep * terms * per_term
    divisions = faces * keep * (keep + 8) * _step_seconds(bits)
    edges = faces * _step_seconds(bits, bits) / 2
    entries = faces * (keep + 4 * terms) if keep > 1 else faces * keep
    return one_die.seconds + powers + (divisions + edges), _table_bytes(entries, bits)


def _estimate_counted_pool(node: CountedPool, number: Shape) -> Effort:
    """Returns what it takes to work out a pool for each number of dice, and to mix them."""
    largest_effort = estimate_pool(node.largest)
    largest = largest_effort.shape
    fewest = min(max(number.low, 0), node.most)
    smallest = estimate_pool(node.pool.with_number(fewest, node.selection)).shape
    low = min(smallest.low, largest.low)
    high = max(smallest.high, largest.high)
    pools = min(number.outcomes, node.most + 1)
    bits = number.bits + largest.bits
    outcomes = min(high - low + 1, pools * largest.outcomes)
    mixing = 200 * _STEP + _as_float(largest.outcomes) * 2 * _step_seconds(bits / 2, bits / 2)
    # Unless all the pools are much alike, the average one is half of the largest.
    share = 1 if 2 * smallest.outcomes > largest.outcomes else 0.5
    seconds = pools * share * (largest_effort.seconds + mixing)
    memory = largest_effort.memory + _table_bytes(outcomes, bits)
    return Effort(Shape(low, high, outcomes, bits, 2 * outcomes), seconds, memory)


def _estimate_group(group: RollGroup) -> Effort:
    members = [estimate_node(member) for member in group.members]
    shapes = [member.shape for member in members]
    if 0 < group.keep < len(members):
        return _add_efforts([*members, estimate_group_selection(group, shapes)])
    # All the members are kept, or none, so the group is a plain sum.
    total = estimate_node(0)
    for shape in shapes[: group.keep]:
        if group.successes:
            shape = Shape(0, 1, outcomes=2, bits=shape.bits, runs=3)
        total = _add_operand(total, "+", Effort(shape, 0, 0))
    return _add_efforts([*members, total])


def estimate_group_selection(group: RollGroup, members: Sequence[Shape]) -> Effort:
    """Returns what it takes to keep some members of a group and drop others, once all are known."""
    keep = group.keep
    bits = sum(member.bits for member in members)
    grain = prod(member.grain for member in members)
    lows = sorted((member.low for member in members), reverse=group.keep_highest)
    highs = sorted((member.high for member in members), reverse=group.keep_highest)
    values = (max(highs) - min(lows)) * grain**2 + 1
    edges = min(sum(member.outcomes for member in members), values)
    low = 0 if group.successes else sum(lows[:keep])
    high = keep if group.successes else sum(highs[:keep])
    scores = 2 if group.successes else max(member.outcomes for member in members)

    def count_sums(summands: int) -> int:
        """Returns a bound on how many different sums so many members can have."""
        if group.successes:
            return summands + 1
        return min(summands * values + 1, comb(edges + summands, summands))

    # The steps for one member at one edge, over all the numbers of members above that edge.
    steps = 0
    for above in range(keep):
        steps_per_sum = 2 + scores // 3 if above + 1 < keep else 2
        steps += (keep - above + 1) * count_sums(above) * steps_per_sum
    if group.successes:
        steps *= 3
    outcomes = min((high - low) * grain**2 + 1, count_sums(keep))
    shape = Shape(low, high, outcomes, bits, 2 * outcomes, grain)
    step = _pair_seconds(shape, shape._replace(bits=bits / len(members)), grain > 1)
    seconds = _as_float(edges * len(members) * (steps // 2 + 20)) * step
    return Effort(shape, seconds, _table_bytes(edges * len(members) + outcomes * keep, bits))
