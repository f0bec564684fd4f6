"""The exact distribution of an expression. Weights stay whole numbers until they are shown."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import isqrt, lcm
from typing import NamedTuple, cast

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.dice import effort, el
from kubik.dice.expression import (
    Call,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    Labelled,
    Named,
    Node,
    RollGroup,
    count_dice,
)
from kubik.dice.groups import Weights, group_weights, regrouped
from kubik.dice.mistakes import division_by_zero
from kubik.dice.polynomials import (
    Dense,
    Report,
    Sparse,
    differences,
    multiply_by_runs,
    multiply_packed,
)
from kubik.dice.pools import pool_weights
from kubik.dice.rolling import FUNCTIONS, OPERATIONS, counted_pool

_FEW_PAIRS = 2_000
_A_MOMENT = 0.005
_SPREAD_SCALE = 10**6


class Odds(NamedTuple):
    """`weights` holds every possible total in ascending order; they add up to `denominator`."""

    weights: Sparse
    denominator: int

    def at_least(self, need: int) -> Fraction:
        reached = sum(weight for total, weight in self.weights.items() if total >= need)
        return Fraction(reached, self.denominator)

    def mean(self) -> Fraction:
        return Fraction(sum(t * weight for t, weight in self.weights.items()), self.denominator)

    def variance(self) -> Fraction:
        squares = sum(total * total * weight for total, weight in self.weights.items())
        return Fraction(squares, self.denominator) - self.mean() ** 2

    def spread(self) -> Fraction:
        """The standard deviation, to six decimal places."""
        return Fraction(isqrt(int(self.variance() * _SPREAD_SCALE**2)), _SPREAD_SCALE)


def expected_seconds(expression: Expression, as_fractions: bool = False) -> float:
    """The estimated time for the odds; past the limits on time or memory, an error."""
    shape, seconds, memory = effort.estimate(expression.root)
    seconds += effort.seconds_to_show(shape, as_fractions)
    fix = _("Use fewer dice or sides, or sample it with roll --times.")
    if seconds > limits.SECONDS:
        message = _("These odds would take more than the limit of {n} seconds.", n=limits.SECONDS)
        raise UsageError(message, fix=fix)
    if memory > limits.MEMORY_BYTES:
        message = _(
            "These odds would take more than the limit of {n} GB.", n=limits.MEMORY_BYTES >> 30
        )
        raise UsageError(message, fix=fix)
    if memory > limits.memory_allowed():
        raise UsageError(_("There is not enough memory for this."), fix=fix)
    return seconds


def odds(expression: Expression, report: Report | None = None) -> Odds:
    """`report` is told the share of the work done. Call `expected_seconds` first."""
    weights = cast(Sparse, _Work(expression, report).weights(expression.root))
    if not isinstance(expression.root, DicePool):
        weights = {total: weights[total] for total in sorted(weights)}
    return Odds(weights, sum(weights.values()))


def bounds(expression: Expression) -> tuple[int, int]:
    """The least and the greatest total: exact if that takes a moment, else perhaps too wide."""
    shape, seconds, _memory = effort.estimate(expression.root)
    if seconds > _A_MOMENT and count_dice(expression.root):
        return shape.low, shape.high
    totals = odds(expression).weights
    return min(totals), max(totals)


class _Work:
    def __init__(self, expression: Expression, report: Report | None) -> None:
        self.text = expression.text
        self.report = report
        self.whole = effort.estimate(expression.root).seconds if report else 0
        self.done = 0.0

    def stage(self, seconds: float) -> Report:
        """A report for the next piece of work, which is expected to take `seconds`."""
        start, report = self.done, self.report
        self.done += seconds
        if not report:
            return lambda share: None
        whole = max(self.whole, self.done, 1e-9)
        report(start / whole)
        return lambda share: report((start + share * seconds) / whole)

    def weights(self, node: Node) -> Weights:
        match node:
            case DicePool():
                return cast(Weights, pool_weights(node, self.stage(effort.of_pool(node).seconds)))
            case Named():
                return cast(Weights, _named_weights(node.name))
            case Chain():
                return self.chain(node)
            case Call():
                function, inside = FUNCTIONS[node.function], self.weights(node.node)
                return regrouped((function(total), weight) for total, weight in inside.items())
            case CountedPool():
                return self.counted(node)
            case RollGroup():
                return self.group(node)
            case Labelled():
                return self.weights(node.node)
        return {node: 1}

    def chain(self, node: Chain) -> Weights:
        left: Weights = {0: 1}
        for sign, part, position in node.operands:
            right = self.weights(part)
            if sign in "/÷" and 0 in right:
                raise division_by_zero(self.text, position)
            left = self.combine(left, sign, right)
        return left

    def counted(self, node: CountedPool) -> Weights:
        """From the most dice down, since their denominator is nearly always the common one."""
        mixed: Weights = {}
        common = 1
        for number, chance in sorted(self.weights(node.number).items(), reverse=True):
            weights = self.weights(counted_pool(node, number, self.text))
            denominator = sum(weights.values())
            if (growth := lcm(common, denominator) // common) > 1:
                mixed = {total: weight * growth for total, weight in mixed.items()}
                common *= growth
            factor = chance * (common // denominator)
            for total, weight in weights.items():
                mixed[total] = mixed.get(total, 0) + weight * factor
        return mixed

    def group(self, node: RollGroup) -> Weights:
        members = [self.weights(member) for member in node.members]
        if 0 < node.keep < len(members):
            shapes = [effort.estimate(member).shape for member in node.members]
            return group_weights(node, members, self.stage(effort.of_group(node, shapes).seconds))
        total: Weights = {0: 1}
        for member in members[: node.keep]:
            if band := node.successes:
                member = regrouped((int(band.holds(v)), weight) for v, weight in member.items())
            total = self.combine(total, "+", member)
        return total

    def combine(self, left: Weights, sign: str, right: Weights) -> Weights:
        if len(left) * len(right) <= _FEW_PAIRS:
            return _by_pairs(left, sign, right, lambda share: None)
        if sign == "÷" or Fraction in {*map(type, left), *map(type, right)}:
            seconds = len(left) * len(right) * effort.FRACTION_STEP
            return _by_pairs(left, sign, right, self.stage(seconds))
        return cast(Weights, self.combine_whole(cast(Sparse, left), sign, cast(Sparse, right)))

    def combine_whole(self, left: Sparse, sign: str, right: Sparse) -> Sparse:
        if sign == "-":
            sign, right = "+", {-total: weight for total, weight in right.items()}
        shapes = _shape(left), _shape(right)
        report = self.stage(effort.combined(shapes[0], sign, shapes[1]).seconds)
        costs = effort.sum_methods(*shapes)
        method = min(costs, key=costs.__getitem__) if sign == "+" else "pairs"
        if method == "pairs":
            return cast(Sparse, _by_pairs(cast(Weights, left), sign, cast(Weights, right), report))
        if method == "packed":
            totals = multiply_packed(_dense(left), _dense(right))
        elif method == "left runs":
            totals = multiply_by_runs(_dense(right), _dense(left), report)
        else:
            totals = multiply_by_runs(_dense(left), _dense(right), report)
        lowest = shapes[0].low + shapes[1].low
        return {total: weight for total, weight in enumerate(totals, lowest) if weight}


def _by_pairs(left: Weights, sign: str, right: Weights, report: Report) -> Weights:
    operation = OPERATIONS[sign]
    weights: Weights = {}
    for done, (a, first) in enumerate(left.items()):
        if not done % 64:
            report(done / len(left))
        for b, second in right.items():
            total = operation(a, b)
            weights[total] = weights.get(total, 0) + first * second
    return weights


def _dense(weights: Sparse) -> Dense:
    return [weights.get(total, 0) for total in range(min(weights), max(weights) + 1)]


def _shape(weights: Sparse) -> effort.Shape:
    low, high, runs = min(weights), max(weights), 2 * len(weights)
    if high - low < runs:
        runs = sum(map(bool, differences(_dense(weights))))
    return effort.Shape(low, high, len(weights), sum(weights.values()).bit_length(), runs)


@cache
def _named_weights(name: str) -> Sparse:
    if name == "el":
        return dict.fromkeys(range(1, el.EL_TOP + 1), 1)
    throws = product(range(1, el.SIDES + 1), repeat=el.STAT_DICE)
    return dict(sorted(Counter(map(el.stat_total, throws)).items()))
