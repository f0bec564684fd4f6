"""The exact weights of one pool of dice."""

from itertools import accumulate, chain
from math import comb, gcd

from kubik.dice.expression import Band, DicePool
from kubik.dice.polynomials import (
    Dense,
    Report,
    Sparse,
    differences,
    multiply_by_runs,
    multiply_sparse,
    power,
    sparse,
)

EXPLOSION_DEPTH = 9


def pool_weights(pool: DicePool, report: Report) -> Sparse:
    """Each total that the pool can give, with its weight."""
    if not pool.keep:
        return {0: 1}
    lowest, die = _die(pool)
    if pool.successes:
        return sparse(_count_successes(pool, pool.successes, lowest, die, report))
    if pool.keep == pool.number:
        totals = power(die, pool.number, report)
    elif pool.keep_highest:
        totals = _keep_highest(die, pool.number, pool.keep, report)
    else:
        totals = _keep_highest(die[::-1], pool.number, pool.keep, report)[::-1]
    return {total: weight for total, weight in enumerate(totals, lowest * pool.keep) if weight}


def _die(pool: DicePool) -> tuple[int, Dense]:
    """The lowest value of one die and the weights from there on, in lowest terms."""
    again = pool.rerolled_faces
    spared, rerolled = (pool.sides + len(again), len(again)) if pool.reroll_once else (1, 0)
    weights = [spared] * pool.sides
    if again:
        weights[again.start - pool.lowest : again.stop - pool.lowest] = [rerolled] * len(again)
    lowest = pool.lowest
    if pool.exploding_faces:
        lowest, weights = _exploded(weights, pool)
    if pool.clamp:
        lowest, weights = _clamped(lowest, weights, pool.clamp)
    first = next(at for at, weight in enumerate(weights) if weight)
    while not weights[-1]:
        weights.pop()
    common = gcd(*set(weights))
    return lowest + first, [weight // common for weight in weights[first:]]


def _exploded(first: Dense, pool: DicePool) -> tuple[int, Dense]:
    """Worked from the deepest throw, which never explodes, back to the `first`."""
    faces, plain = pool.exploding_faces, [1] * pool.sides
    start, stop = faces.start - pool.lowest, faces.stop - pool.lowest
    lowest, weights = pool.lowest, plain
    for depth in range(1, EXPLOSION_DEPTH + 1):
        throw, scale = first if depth == EXPLOSION_DEPTH else plain, pool.sides**depth
        further = multiply_by_runs(weights, throw[start:stop], lambda share: None)
        begins = lowest + faces.start
        lowest = min(begins, pool.lowest)
        weights = [0] * (begins - lowest) + further
        weights += [0] * (pool.top + 1 - lowest - len(weights))
        for at in chain(range(start), range(stop, pool.sides)):
            weights[at + pool.lowest - lowest] += throw[at] * scale
    return lowest, weights


def _clamped(lowest: int, weights: Dense, clamp: Band) -> tuple[int, Dense]:
    low = clamp.nearest(lowest)
    held = [0] * (clamp.nearest(lowest + len(weights) - 1) - low + 1)
    for value, weight in enumerate(weights, lowest):
        held[clamp.nearest(value) - low] += weight
    return low, held


def _keep_highest(die: Dense, number: int, keep: int, report: Report) -> Dense:
    """The weights of the sum of the `keep` highest of `number` dice.

    A throw is classed by the face t of its lowest kept die and by how many dice, a, lie above
    t. Those a dice contribute G^a, where G is the die above t. G is A / (1 − x) with a sparse A,
    so the sparse powers are summed for each a and all the divisions are made at the end.
    """
    faces = [face for face, weight in enumerate(die) if weight]
    below = [0, *accumulate(die)]
    ways = [_ways_at_edge(die[face], below[face], number - keep, keep) for face in faces]
    length = (len(die) - 1) * keep + 1
    totals = [0] * (length + keep)
    for face, counts in zip(faces, ways, strict=True):
        totals[face * keep] += counts[0]
    if keep > 1:
        steps = sparse(differences(die))
        powers = bases = [_steps_above(face, die, steps) for face in faces]
        for above in range(1, keep):
            report((above / keep) ** 2)
            totals = differences(totals)[:-1]
            if above > 1:
                powers = list(map(multiply_sparse, powers, bases))
            choices = comb(number, above)
            for face, counts, terms in zip(faces, ways, powers, strict=True):
                factor, start = choices * counts[above], face * keep
                for exponent, weight in terms.items():
                    totals[start + exponent] += weight * factor
    for _division in range(keep - 1):
        totals = list(accumulate(totals))
    return totals[:length]


def _steps_above(face: int, die: Dense, steps: Sparse) -> Sparse:
    """The differences of the part of the die above `face`, counted from `face`."""
    above = {at - face: step for at, step in steps.items() if at > face + 1}
    return {1: die[face + 1]} | above if face + 1 < len(die) else {}


def _ways_at_edge(equal: int, lower: int, dropped: int, keep: int) -> Dense:
    """For each a: the weight of the other dice being at or below a face, up to `dropped` below."""
    ways: int = (equal + lower) ** dropped
    one_too_many: int = lower ** (dropped + 1)
    found = []
    for more in range(1, keep + 1):
        ways = ways * (equal + lower) - one_too_many
        one_too_many = one_too_many * equal * (dropped + more) // more
        found.append(ways)
    return found[::-1]


def _count_successes(pool: DicePool, band: Band, lowest: int, die: Dense, report: Report) -> Dense:
    """Kept dice on the far side of the band (above it, if the highest are kept) take up places."""
    hits = band.within(lowest, lowest + len(die) - 1)
    if not hits:
        return [1]
    start, stop = hits.start - lowest, hits.stop - lowest
    hit, blocking, idle = sum(die[start:stop]), sum(die[stop:]), sum(die[:start])
    if not pool.keep_highest:
        blocking, idle = idle, blocking
    if pool.keep == pool.number:
        blocking, idle = 0, blocking + idle
    common = gcd(hit, blocking, idle)
    hit, blocking, idle = hit // common, blocking // common, idle // common
    counts = [0] * (pool.keep + 1)
    for blocked in range(pool.keep if blocking else 1):
        report(blocked / pool.keep)
        others, places = pool.number - blocked, pool.keep - blocked
        factor = comb(pool.number, blocked) * blocking**blocked
        rest, ways = factor * (hit + idle) ** others, factor * idle**others
        for count in range(places if idle else 0):
            counts[count] += ways
            rest -= ways
            ways = ways * (hit * (others - count)) // (idle * (count + 1))
        counts[places] += rest
    counts[0] += (hit + blocking + idle) ** pool.number - sum(counts)
    return counts
