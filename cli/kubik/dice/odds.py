"""The exact distribution of an expression. Weights stay whole numbers until they are shown."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import isqrt, lcm
from typing import NamedTuple, cast

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.dice import effort, el
from kubik.dice.expression import (
    DIVISIONS,
    BuiltinRoll,
    Chain,
    CountedPool,
    DicePool,
    Expression,
    FunctionCall,
    LabelledNode,
    Node,
    RollGroup,
    count_dice,
)
from kubik.dice.groups import Weights, compute_group_weights, merge_weights, score_member
from kubik.dice.mistakes import division_by_zero_error
from kubik.dice.polynomials import (
    Report,
    Sparse,
    differences,
    ignore_progress,
    multiply_by_runs,
    multiply_packed,
    to_dense,
    to_sparse,
)
from kubik.dice.pools import compute_pool_weights
from kubik.dice.rolling import FUNCTIONS, OPERATIONS, resolve_counted_pool

# So few pairs of totals are joined sooner than a better method is chosen.
_FEW_PAIRS = 2_000
_MOMENT_SECONDS = 0.005
# Stands for a time of 0 in a divisor.
_LEAST_SECONDS = 1e-9
_DEVIATION_SCALE = 10**6
_GIGABYTE = 1024**3
_REPORT_EVERY = 64


class Odds(NamedTuple):
    """A distribution of totals.

    `weights` holds every possible total in ascending order, and they add up to `denominator`.
    """

    weights: Sparse
    denominator: int

    def at_least(self, need: int) -> Fraction:
        """Returns the chance of a total of `need` or more."""
        reached = sum(weight for total, weight in self.weights.items() if total >= need)
        return Fraction(reached, self.denominator)

    def mean(self) -> Fraction:
        weighted = sum(total * weight for total, weight in self.weights.items())
        return Fraction(weighted, self.denominator)

    def variance(self) -> Fraction:
        squares = sum(total * total * weight for total, weight in self.weights.items())
        return Fraction(squares, self.denominator) - self.mean() ** 2

    def standard_deviation(self) -> Fraction:
        """Returns the standard deviation, to six decimal places."""
        return Fraction(isqrt(int(self.variance() * _DEVIATION_SCALE**2)), _DEVIATION_SCALE)


def estimate_seconds(expression: Expression, as_fractions: bool = False) -> float:
    """Returns the time that the odds will take. Past the limit on time or memory, raises."""
    estimate = effort.estimate_node(expression.root)
    seconds = estimate.seconds + effort.estimate_showing(estimate.shape, as_fractions)
    fix = advise(
        _("Use fewer dice or sides, or sample it: {command}"),
        command=suggest_command("roll", _("DICE"), "--times", "1000"),
    )
    if seconds > limits.SECONDS:
        message = _("These odds would take more than the limit of {n} seconds.", n=limits.SECONDS)
        raise UsageError(message, fix=fix)
    if estimate.memory > limits.MEMORY_BYTES:
        gigabytes = limits.MEMORY_BYTES // _GIGABYTE
        message = _("These odds would take more than the limit of {n} GB.", n=gigabytes)
        raise UsageError(message, fix=fix)
    if estimate.memory > limits.available_memory():
        raise UsageError(_("There is not enough memory for this."), fix=fix)
    return seconds


def compute_odds(expression: Expression, report: Report | None = None) -> Odds:
    """Returns the exact odds, and tells `report` the share of the work that is done.

    It checks no limit, so call `estimate_seconds` first.
    """
    calculator = _OddsCalculator(expression, report)
    weights = cast(Sparse, calculator.weigh_node(expression.root))
    # The totals of a pool are in order already.
    if not isinstance(expression.root, DicePool):
        weights = {total: weights[total] for total in sorted(weights)}
    return Odds(weights, sum(weights.values()))


def find_bounds(expression: Expression) -> tuple[int, int]:
    """Returns bounds on the total: exact if that takes a moment, and else perhaps too wide."""
    estimate = effort.estimate_node(expression.root)
    if estimate.seconds > _MOMENT_SECONDS and count_dice(expression.root):
        return estimate.shape.low, estimate.shape.high
    totals = compute_odds(expression).weights
    return min(totals), max(totals)


class _OddsCalculator:
    """Works out the weights of the nodes of one expression, and reports how far it has come."""

    def __init__(self, expression: Expression, report: Report | None) -> None:
        self.text = expression.text
        self.report = report
        self.seconds_in_all = effort.estimate_node(expression.root).seconds if report else 0
        self.seconds_done = 0.0

    def start_stage(self, seconds: float) -> Report:
        """Returns a report for the next piece of work, which is expected to take `seconds`."""
        report = self.report
        if not report:
            return ignore_progress
        start = self.seconds_done
        self.seconds_done += seconds
        whole = max(self.seconds_in_all, self.seconds_done, _LEAST_SECONDS)
        report(start / whole)
        return lambda share: report((start + share * seconds) / whole)

    def weigh_node(self, node: Node) -> Weights:
        """Returns each total that the node can give, with its weight."""
        match node:
            case DicePool():
                report = self.start_stage(effort.estimate_pool(node).seconds)
                return cast(Weights, compute_pool_weights(node, report))
            case BuiltinRoll():
                return cast(Weights, _weigh_builtin_roll(node.name))
            case Chain():
                return self.weigh_chain(node)
            case FunctionCall():
                function = FUNCTIONS[node.function]
                inside = self.weigh_node(node.node)
                return merge_weights((function(total), weight) for total, weight in inside.items())
            case CountedPool():
                return self.weigh_counted_pool(node)
            case RollGroup():
                return self.weigh_group(node)
            case LabelledNode():
                return self.weigh_node(node.node)
        return {node: 1}

    def weigh_chain(self, chain: Chain) -> Weights:
        left: Weights = {0: 1}
        for operand in chain.operands:
            right = self.weigh_node(operand.node)
            if operand.operator in DIVISIONS and 0 in right:
                raise division_by_zero_error(self.text, operand.position)
            left = self.apply_operator(left, operand.operator, right)
        return left

    def weigh_counted_pool(self, node: CountedPool) -> Weights:
        """Mixes the pools for every number of dice, over a common denominator.

        It goes from the most dice down, since their denominator is nearly always the common one.
        """
        mixed: Weights = {}
        common = 1
        numbers = self.weigh_node(node.number)
        for number in sorted(numbers, reverse=True):
            weights = self.weigh_node(resolve_counted_pool(node, number, self.text))
            denominator = sum(weights.values())
            growth = lcm(common, denominator) // common
            if growth > 1:
                mixed = {total: weight * growth for total, weight in mixed.items()}
                common *= growth
            factor = numbers[number] * (common // denominator)
            for total, weight in weights.items():
                mixed[total] = mixed.get(total, 0) + weight * factor
        return mixed

    def weigh_group(self, group: RollGroup) -> Weights:
        members = [self.weigh_node(member) for member in group.members]
        if 0 < group.keep < len(members):
            shapes = [effort.estimate_node(member).shape for member in group.members]
            report = self.start_stage(effort.estimate_group_selection(group, shapes).seconds)
            return compute_group_weights(group, members, report)
        # All the members are kept, or none, so the group is a plain sum.
        summed: Weights = {0: 1}
        for member in members[: group.keep]:
            if group.successes:
                member = merge_weights(
                    (score_member(group, total), weight) for total, weight in member.items()
                )
            summed = self.apply_operator(summed, "+", member)
        return summed

    def apply_operator(self, left: Weights, operator: str, right: Weights) -> Weights:
        """Returns the weights of `left` and `right` joined by the operator."""
        pairs = len(left) * len(right)
        if pairs <= _FEW_PAIRS:
            return _join_pairs(left, operator, right, ignore_progress)
        if operator == "÷" or _has_fractions(left) or _has_fractions(right):
            report = self.start_stage(pairs * effort.FRACTION_STEP)
            return _join_pairs(left, operator, right, report)
        whole = self.apply_to_whole_totals(cast(Sparse, left), operator, cast(Sparse, right))
        return cast(Weights, whole)

    def apply_to_whole_totals(self, left: Sparse, operator: str, right: Sparse) -> Sparse:
        """Joins two sides that have no fractions. A sum is made by its quickest method."""
        if operator == "-":
            operator = "+"
            right = {-total: weight for total, weight in right.items()}
        left_shape = _measure_shape(left)
        right_shape = _measure_shape(right)
        seconds = effort.estimate_operation(left_shape, operator, right_shape).seconds
        report = self.start_stage(seconds)
        method = "pairs"
        if operator == "+":
            costs = effort.estimate_sum_methods(left_shape, right_shape)
            method = min(costs, key=lambda name: costs[name])
        if method == "pairs":
            weights = _join_pairs(cast(Weights, left), operator, cast(Weights, right), report)
            return cast(Sparse, weights)
        if method == "packed":
            totals = multiply_packed(to_dense(left), to_dense(right))
        elif method == "left runs":
            totals = multiply_by_runs(to_dense(right), to_dense(left), report)
        else:
            totals = multiply_by_runs(to_dense(left), to_dense(right), report)
        return to_sparse(totals, lowest=left_shape.low + right_shape.low)


def _has_fractions(weights: Weights) -> bool:
    # `isinstance` is slow for Fraction, which derives from an abstract class.
    return Fraction in set(map(type, weights))


def _join_pairs(left: Weights, operator: str, right: Weights, report: Report) -> Weights:
    """Applies the operator to every pair of totals."""
    operation = OPERATIONS[operator]
    weights: Weights = {}
    for done, (left_total, left_weight) in enumerate(left.items()):
        if done % _REPORT_EVERY == 0:
            report(done / len(left))
        for right_total, right_weight in right.items():
            total = operation(left_total, right_total)
            weights[total] = weights.get(total, 0) + left_weight * right_weight
    return weights


def _measure_shape(weights: Sparse) -> effort.Shape:
    low = min(weights)
    high = max(weights)
    # Each total starts and ends a run at most. They are counted only if the totals lie close.
    runs = 2 * len(weights)
    if high - low < runs:
        steps = differences(to_dense(weights))
        runs = len(steps) - steps.count(0)
    bits = sum(weights.values()).bit_length()
    return effort.Shape(low, high, len(weights), bits, runs)


@cache
def _weigh_builtin_roll(name: str) -> Sparse:
    if name == "el":
        return dict.fromkeys(range(1, el.EL_TOP + 1), 1)
    throws = product(range(1, el.SIDES + 1), repeat=el.STAT_DICE)
    counts = Counter(el.stat_total(faces) for faces in throws)
    return dict(sorted(counts.items()))
