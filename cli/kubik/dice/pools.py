"""The exact weights of one pool of dice.

A die is its lowest value and a list of weights, one for each value from there on.
"""

from itertools import accumulate, chain
from math import comb, gcd

from kubik.dice.expression import Band, DicePool
from kubik.dice.polynomials import (
    Dense,
    Report,
    Sparse,
    differences,
    ignore_progress,
    multiply_by_runs,
    multiply_sparse,
    raise_to_power,
    to_sparse,
)

# The odds follow a die through this many explosions.
EXPLOSION_DEPTH = 9


def compute_pool_weights(pool: DicePool, report: Report) -> Sparse:
    """Returns each total that the pool can give, in ascending order, with its weight."""
    if not pool.keep:
        return {0: 1}
    lowest, die = _compute_die_weights(pool)
    if pool.successes:
        return to_sparse(_count_successes(pool, pool.successes, lowest, die, report))
    if pool.keep == pool.number:
        totals = raise_to_power(die, pool.number, report)
    elif pool.keep_highest:
        totals = _sum_highest_dice(die, pool.number, pool.keep, report)
    else:
        # The lowest dice are the highest of a die that is numbered backwards.
        totals = _sum_highest_dice(die[::-1], pool.number, pool.keep, report)[::-1]
    return to_sparse(totals, lowest * pool.keep)


def _compute_die_weights(pool: DicePool) -> tuple[int, Dense]:
    """Returns one die of the pool, with no zeros at its ends and its weights in lowest terms."""
    lowest = pool.lowest
    weights = _weigh_first_throw(pool)
    if pool.exploding_faces:
        lowest, weights = _add_explosions(weights, pool)
    if pool.clamp:
        lowest, weights = _clamp_die(lowest, weights, pool.clamp)
    first = next(index for index, weight in enumerate(weights) if weight)
    while not weights[-1]:
        weights.pop()
    common = gcd(*set(weights))
    return lowest + first, [weight // common for weight in weights[first:]]


def _weigh_first_throw(pool: DicePool) -> Dense:
    """Returns the weight of each face once the rerolls are over."""
    rerolled = pool.rerolled_faces
    if pool.reroll_once:
        # Of the sides² pairs of throws, any face can follow a rerolled one, and others also stand.
        rerolled_weight = len(rerolled)
        other_weight = pool.sides + len(rerolled)
    else:
        rerolled_weight = 0
        other_weight = 1
    weights = [other_weight] * pool.sides
    if rerolled:
        start = rerolled.start - pool.lowest
        weights[start : start + len(rerolled)] = [rerolled_weight] * len(rerolled)
    return weights


def _add_explosions(first_throw: Dense, pool: DicePool) -> tuple[int, Dense]:
    """Returns the die with its explosions.

    It is worked from the deepest throw, which never explodes, back to the first.
    """
    plain_throw = [1] * pool.sides
    # Where the exploding faces stand among the weights of a throw.
    start = pool.exploding_faces.start - pool.lowest
    stop = pool.exploding_faces.stop - pool.lowest
    lowest = pool.lowest
    weights = plain_throw
    for depth in range(1, EXPLOSION_DEPTH + 1):
        throw = first_throw if depth == EXPLOSION_DEPTH else plain_throw
        # An exploding face is added to whatever the deeper throws give.
        exploded = multiply_by_runs(weights, throw[start:stop], ignore_progress)
        exploded_lowest = lowest + pool.exploding_faces.start
        # Zeros at both ends make room for the other faces.
        lowest = min(exploded_lowest, pool.lowest)
        weights = [0] * (exploded_lowest - lowest) + exploded
        weights += [0] * (pool.top + 1 - lowest - len(weights))
        # Any other face ends the die, so it stands for every way that the deeper throws can fall.
        deeper_ways = pool.sides**depth
        for index in chain(range(start), range(stop, pool.sides)):
            weights[index + pool.lowest - lowest] += throw[index] * deeper_ways
    return lowest, weights


def _clamp_die(lowest: int, weights: Dense, clamp: Band) -> tuple[int, Dense]:
    """Returns the die with the weights of the values outside `clamp` moved to its ends."""
    low = clamp.clamp_value(lowest)
    high = clamp.clamp_value(lowest + len(weights) - 1)
    clamped = [0] * (high - low + 1)
    for value, weight in enumerate(weights, lowest):
        clamped[clamp.clamp_value(value) - low] += weight
    return low, clamped


def _sum_highest_dice(die: Dense, number: int, keep: int, report: Report) -> Dense:
    """Returns the weights of the sum of the `keep` highest of `number` dice.

    A throw is classed by its edge, the face of its lowest kept die, and by how many dice, a, lie
    above the edge. Those dice contribute G^a, where G is the die above the edge. G is A / (1 − x)
    with a sparse A, so the sparse powers are summed for each a, over a common denominator, and all
    the divisions are made at the end.
    """
    edges = [face for face, weight in enumerate(die) if weight]
    weight_below = [0, *accumulate(die)]
    ways_by_edge = [
        _count_ways_at_edge(die[edge], weight_below[edge], number - keep, keep) for edge in edges
    ]
    length = (len(die) - 1) * keep + 1
    totals = [0] * (length + keep)
    # With no die above the edge, all the kept dice show it.
    for edge, ways in zip(edges, ways_by_edge, strict=True):
        totals[edge * keep] += ways[0]
    if keep == 1:
        return totals[:length]

    steps = to_sparse(differences(die))
    bases = [_differences_above(edge, die, steps) for edge in edges]
    powers = bases
    for above in range(1, keep):
        report((above / keep) ** 2)
        # The terms so far are brought to the denominator (1 − x)^above.
        totals = differences(totals)[:-1]
        if above > 1:
            powers = list(map(multiply_sparse, powers, bases))
        choices = comb(number, above)
        for edge, ways, power in zip(edges, ways_by_edge, powers, strict=True):
            factor = choices * ways[above]
            start = edge * keep
            for exponent, weight in power.items():
                totals[start + exponent] += weight * factor
    for _division in range(keep - 1):
        totals = list(accumulate(totals))
    return totals[:length]


def _differences_above(edge: int, die: Dense, steps: Sparse) -> Sparse:
    """Returns the differences of the part of the die above `edge`, counted from `edge`.

    `steps` are the differences of the whole die.
    """
    if edge + 1 == len(die):
        return {}
    later_steps = {face - edge: step for face, step in steps.items() if face > edge + 1}
    return {1: die[edge + 1]} | later_steps


def _count_ways_at_edge(equal: int, lower: int, dropped: int, keep: int) -> Dense:
    """Returns, for each number of dice above an edge, the weight of the others making it the edge.

    They do if all are at or below it, and no more than `dropped` are below. `equal` and `lower`
    are one die's weights of showing the edge and of being below it.
    """
    # Among `dropped` dice, no way has too many below. Then one die is added at a time.
    ways: int = (equal + lower) ** dropped
    # The ways in which the added die is the first one too many below the edge.
    one_too_many: int = lower ** (dropped + 1)
    found = []
    for added in range(1, keep + 1):
        ways = ways * (equal + lower) - one_too_many
        one_too_many = one_too_many * equal * (dropped + added) // added
        found.append(ways)
    return found[::-1]


def _count_successes(pool: DicePool, band: Band, lowest: int, die: Dense, report: Report) -> Dense:
    """Returns the weight of each number of successes among the kept dice.

    For each number of blocking dice, the hits among the others are binomial, and are cut off at
    the number of places that the blocking dice leave.
    """
    if not band.values_between(lowest, lowest + len(die) - 1):
        return [1]
    hit, blocking, idle = _split_die_by_band(pool, band, lowest, die)
    counts = [0] * (pool.keep + 1)
    most_blocked = pool.keep - 1 if blocking else 0
    for blocked in range(most_blocked + 1):
        report(blocked / pool.keep)
        others = pool.number - blocked
        places = pool.keep - blocked
        blocked_ways = comb(pool.number, blocked) * blocking**blocked
        remaining = blocked_ways * (hit + idle) ** others
        if idle:
            ways = blocked_ways * idle**others
            for hits in range(places):
                counts[hits] += ways
                remaining -= ways
                ways = ways * (hit * (others - hits)) // (idle * (hits + 1))
        # All other throws have enough hits to fill every place.
        counts[places] += remaining
    # In the throws that are left, blocking dice take every place.
    counts[0] += (hit + blocking + idle) ** pool.number - sum(counts)
    return counts


def _split_die_by_band(pool: DicePool, band: Band, lowest: int, die: Dense) -> tuple[int, int, int]:
    """Returns a die's weights of being a hit, blocking and idle, in lowest terms.

    A miss is blocking if it is kept before a hit, and so takes up a place: it is above the band if
    the highest are kept. Any other miss is idle.
    """
    hits = band.values_between(lowest, lowest + len(die) - 1)
    start = hits.start - lowest
    stop = hits.stop - lowest
    below = sum(die[:start])
    hit = sum(die[start:stop])
    above = sum(die[stop:])
    if pool.keep == pool.number:
        blocking = 0
    elif pool.keep_highest:
        blocking = above
    else:
        blocking = below
    idle = below + above - blocking
    common = gcd(hit, blocking, idle)
    return hit // common, blocking // common, idle // common
