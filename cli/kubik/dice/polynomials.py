"""Whole-number polynomials, which is what distributions of sums are.

A total is an exponent and its weight the coefficient, so adding rolls multiplies polynomials.
A die's weights are constant over long runs of faces, so the polynomial of their differences,
(1 − x)·P, has only a few terms. The quick methods here all rest on that.
"""

from collections.abc import Callable
from itertools import accumulate, chain
from operator import add, sub

# Every coefficient, from that of x⁰ on.
Dense = list[int]
# Coefficients by their exponents. Those that are left out are 0.
Sparse = dict[int, int]
# Is told what share of some work is done, from 0 to 1.
Report = Callable[[float], None]

_REPORT_EVERY = 256


def ignore_progress(share: float) -> None:
    """Does nothing: the report for work that nobody watches."""


def differences(dense: Dense) -> Dense:
    """Returns each coefficient less the one before: the product with (1 − x).

    `accumulate` undoes it.
    """
    return list(map(sub, chain(dense, (0,)), chain((0,), dense)))


def to_sparse(dense: Dense, lowest: int = 0) -> Sparse:
    """Returns the coefficients that are not 0, with exponents counted from `lowest`."""
    return {exponent: weight for exponent, weight in enumerate(dense, lowest) if weight}


def to_dense(sparse: Sparse) -> Dense:
    """Returns every coefficient from the lowest exponent to the highest."""
    return [sparse.get(exponent, 0) for exponent in range(min(sparse), max(sparse) + 1)]


def multiply_sparse(left: Sparse, right: Sparse) -> Sparse:
    """Returns the product, by multiplying every pair of terms."""
    product: Sparse = {}
    for shift, factor in right.items():
        for exponent, weight in left.items():
            product[exponent + shift] = product.get(exponent + shift, 0) + weight * factor
    return product


def multiply_by_runs(dense: Dense, runs: Dense, report: Report) -> Dense:
    """Returns the product, in time that grows with the number of runs of equal weights in `runs`.

    It multiplies by the few differences of `runs`, and then divides by (1 − x).
    """
    steps = to_sparse(differences(runs))
    product = [0] * (len(dense) + len(runs))
    for done, (shift, factor) in enumerate(steps.items()):
        report(done / len(steps))
        end = shift + len(dense)
        scaled = map(factor.__mul__, dense)
        product[shift:end] = map(add, product[shift:end], scaled)
    return list(accumulate(product[:-1]))


def multiply_packed(left: Dense, right: Dense) -> Dense:
    """Returns the product, by one long multiplication of numbers that hold the weights in a row.

    This is Kronecker substitution.
    """
    # No weight of the product exceeds the sum of them all, so none spills into its neighbour.
    width = (sum(left) * sum(right)).bit_length() // 8 + 1
    product = _pack_weights(left, width) * _pack_weights(right, width)
    return _unpack_weights(product, width, count=len(left) + len(right) - 1)


def _pack_weights(dense: Dense, width: int) -> int:
    """Returns one number that holds each weight in `width` bytes."""
    packed = b"".join(weight.to_bytes(width, "little") for weight in dense)
    return int.from_bytes(packed, "little")


def _unpack_weights(number: int, width: int, count: int) -> Dense:
    packed = number.to_bytes(width * count, "little")
    starts = range(0, len(packed), width)
    return [int.from_bytes(packed[start : start + width], "little") for start in starts]


def raise_to_power(base: Dense, n: int, report: Report) -> Dense:
    """Returns `base` to the power `n`, each weight from a few earlier ones. `base[0]` is not 0."""
    if n == 1:
        return base
    terms = _derive_recurrence(base, n)
    length = (len(base) - 1) * n + 1
    # A power of a symmetric polynomial is symmetric, so its second half mirrors the first.
    is_symmetric = base == base[::-1]
    computed = length // 2 + 1 if is_symmetric else length
    first = base[0]
    result: Dense = [first**n]
    for k in range(1, computed):
        total = 0
        for back, constant, slope in terms:
            if back > k:
                break
            total += (constant - slope * k) * result[k - back]
        result.append(total // (first * k))
        if k % _REPORT_EVERY == 0:
            report(k / computed)
    mirrored = result[: length - computed][::-1]
    return result + mirrored


def _derive_recurrence(base: Dense, n: int) -> list[tuple[int, int, int]]:
    """Returns the terms (back, constant, slope) of the recurrence for Q = base^n, nearest first.

    The recurrence is base[0]·k·Q[k] = Σ (constant − slope·k)·Q[k − back].
    With A = (1 − x)·base, differentiation gives Q′·A·(1 − x) = n·Q·(A′·(1 − x) + A), and comparing
    the coefficients of the two sides gives the terms.
    """
    steps = to_sparse(differences(base))
    # The factor of Q′, which is A·(1 − x).
    left = multiply_sparse(steps, {0: 1, 1: -1})
    # The factor of Q times x, so that both are indexed by the distance back.
    derivative_times_x = {exponent: exponent * step for exponent, step in steps.items()}
    right = multiply_sparse(derivative_times_x, {0: n, 1: -n})
    for exponent, step in steps.items():
        right[exponent + 1] += n * step
    return [(back, right[back] + left[back] * back, left[back]) for back in sorted(left) if back]
