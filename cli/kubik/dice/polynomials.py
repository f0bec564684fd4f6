"""Whole-number polynomials, which is what distributions of sums are.

A die's weights are constant over long runs of faces, so the polynomial of their differences,
(1 − x)·P, has only a few terms. The quick methods here all rest on that.
"""

from collections.abc import Callable
from itertools import accumulate, chain
from operator import add, sub

Dense = list[int]
Sparse = dict[int, int]
Report = Callable[[float], None]

_REPORT_EVERY = 256


def differences(dense: Dense) -> Dense:
    """The product with (1 − x); `accumulate` undoes it."""
    return list(map(sub, chain(dense, (0,)), chain((0,), dense)))


def sparse(dense: Dense) -> Sparse:
    return {exponent: weight for exponent, weight in enumerate(dense) if weight}


def multiply_sparse(left: Sparse, right: Sparse) -> Sparse:
    product: Sparse = {}
    for shift, factor in right.items():
        for exponent, weight in left.items():
            product[exponent + shift] = product.get(exponent + shift, 0) + weight * factor
    return product


def multiply_by_runs(dense: Dense, runs: Dense, report: Report) -> Dense:
    """The product, in time that grows with the number of runs of equal weights in `runs`."""
    steps = sparse(differences(runs))
    product = [0] * (len(dense) + len(runs))
    for done, (shift, factor) in enumerate(steps.items()):
        report(done / len(steps))
        end = shift + len(dense)
        product[shift:end] = map(add, product[shift:end], map(factor.__mul__, dense))
    return list(accumulate(product[:-1]))


def multiply_packed(left: Dense, right: Dense) -> Dense:
    """The product by one long multiplication of numbers that hold the weights side by side."""
    size = (sum(left) * sum(right)).bit_length() // 8 + 1

    def packed(dense: Dense) -> int:
        return int.from_bytes(b"".join(w.to_bytes(size, "little") for w in dense), "little")

    length = size * (len(left) + len(right) - 1)
    product = (packed(left) * packed(right)).to_bytes(length, "little")
    return [int.from_bytes(product[at : at + size], "little") for at in range(0, length, size)]


def power(base: Dense, n: int, report: Report) -> Dense:
    """`base` to the power `n`, each weight from a few earlier ones. `base[0]` is not 0.

    With A = (1 − x)·base and Q = base^n, differentiation gives
    Q′·A·(1 − x) = n·Q·(A′·(1 − x) + A), and comparing coefficients gives the recurrence.
    """
    if n == 1:
        return base
    steps = sparse(differences(base))
    left = multiply_sparse(steps, {0: 1, 1: -1})
    # The right-hand factor times x, so that both are indexed by the distance back.
    right = multiply_sparse({j: j * a for j, a in steps.items()}, {0: n, 1: -n})
    for j, a in steps.items():
        right[j + 1] += n * a
    terms = [(j, right[j] + left[j] * j, left[j]) for j in sorted(left) if j]
    length = (len(base) - 1) * n + 1
    computed = length // 2 + 1 if base == base[::-1] else length
    result: Dense = [base[0] ** n]
    for k in range(1, computed):
        total = 0
        for back, constant, slope in terms:
            if back > k:
                break
            total += (constant - slope * k) * result[k - back]
        result.append(total // (left[0] * k))
        if not k % _REPORT_EVERY:
            report(k / computed)
    return result + result[: length - computed][::-1]
