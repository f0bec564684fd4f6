"""The exact distribution of an expression. Weights stay whole numbers until they are shown."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import isqrt
from typing import NamedTuple

from kubik import limits
from kubik.dice import effort, el
from kubik.dice.expression import Chain, DicePool, Expression, Named, Node
from kubik.dice.polynomials import (
    Dense,
    Report,
    Sparse,
    differences,
    multiply_by_runs,
    multiply_packed,
)
from kubik.dice.pools import pool_weights
from kubik.dice.rolling import OPERATIONS, division_by_zero
from kubik.errors import UsageError
from kubik.i18n import _

_FEW_PAIRS = 2_000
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
    weights = _Work(expression, report).weights(expression.root)
    if isinstance(expression.root, Chain):
        weights = {total: weights[total] for total in sorted(weights)}
    return Odds(weights, sum(weights.values()))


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

    def weights(self, node: Node) -> Sparse:
        if isinstance(node, DicePool):
            return pool_weights(node, self.stage(effort.of_pool(node).seconds))
        if isinstance(node, Named):
            return _named_weights(node.name)
        if isinstance(node, int):
            return {node: 1}
        left = {0: 1}
        for sign, part, position in node.operands:
            right = self.weights(part)
            if sign == "/" and 0 in right:
                raise division_by_zero(self.text, position)
            left = self.combine(left, sign, right)
        return left

    def combine(self, left: Sparse, sign: str, right: Sparse) -> Sparse:
        if len(left) * len(right) <= _FEW_PAIRS:
            return _by_pairs(left, sign, right, lambda share: None)
        if sign == "-":
            sign, right = "+", {-total: weight for total, weight in right.items()}
        shapes = _shape(left), _shape(right)
        report = self.stage(effort.combined(shapes[0], sign, shapes[1]).seconds)
        costs = effort.sum_methods(*shapes)
        method = min(costs, key=costs.__getitem__) if sign == "+" else "pairs"
        if method == "pairs":
            return _by_pairs(left, sign, right, report)
        if method == "packed":
            totals = multiply_packed(_dense(left), _dense(right))
        elif method == "left runs":
            totals = multiply_by_runs(_dense(right), _dense(left), report)
        else:
            totals = multiply_by_runs(_dense(left), _dense(right), report)
        lowest = shapes[0].low + shapes[1].low
        return {total: weight for total, weight in enumerate(totals, lowest) if weight}


def _by_pairs(left: Sparse, sign: str, right: Sparse, report: Report) -> Sparse:
    operation = OPERATIONS[sign]
    weights: Sparse = {}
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
