"""The exact weights of a group of unlike rolls, of which some are kept."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from kubik.dice.expression import RollGroup, Value
from kubik.dice.polynomials import Report

Weights = dict[Value, int]


def regrouped(pairs: Iterable[tuple[Value, int]]) -> Weights:
    """The weights of equal totals added together."""
    weights: Weights = defaultdict(int)
    for total, weight in pairs:
        weights[total] += weight
    return dict(weights)


def group_weights(group: RollGroup, members: Sequence[Weights], report: Report) -> Weights:
    """An outcome is classed by its edge, the worst total that is kept.

    Fewer than `keep` members then beat the edge, and it fills the places that they leave.
    """
    band = group.successes
    score: Callable[[Value], Value] = (lambda v: int(band.holds(v))) if band else (lambda v: v)
    edges = sorted({total for member in members for total in member}, reverse=group.keep_highest)
    worse = [sum(member.values()) for member in members]
    better: list[Weights] = [defaultdict(int) for _member in members]
    totals: Weights = defaultdict(int)
    for done, edge in enumerate(edges):
        report(done / len(edges))
        equal = [member.get(edge, 0) for member in members]
        worse = [rest - weight for rest, weight in zip(worse, equal, strict=True)]
        for above, sums in _ways(group.keep, zip(better, equal, worse, strict=True)):
            for total, weight in sums.items():
                totals[total + (group.keep - above) * score(edge)] += weight
        for scores, weight in zip(better, equal, strict=True):
            if weight and group.keep > 1:
                scores[score(edge)] += weight
    return dict(totals)


def _ways(keep: int, members: Iterable[tuple[Weights, int, int]]) -> list[tuple[int, Weights]]:
    """For each number of members that beat the edge, the weights of the sum of their scores."""
    # By how many beat the edge, and how many reach it, counted up to `keep`.
    ways: dict[tuple[int, int], Weights] = {(0, 0): {0: 1}}
    for better, equal, worse in members:
        earlier, ways = ways, defaultdict(lambda: defaultdict(int))
        for (above, reaching), sums in earlier.items():
            one_more = min(reaching + 1, keep)
            steps = {(above, reaching): worse}
            steps[above, one_more] = steps.get((above, one_more), 0) + equal
            for (state, factor), (total, weight) in product(steps.items(), sums.items()):
                if factor:
                    ways[state][total] += weight * factor
            if above + 1 < keep and better:
                beaten = ways[above + 1, one_more]
                for (total, weight), (score, factor) in product(sums.items(), better.items()):
                    beaten[total + score] += weight * factor
    return [(above, sums) for (above, reaching), sums in ways.items() if reaching == keep]
