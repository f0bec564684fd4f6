"""The exact weights of a group of unlike rolls, of which some are kept."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kubik.dice.expression import RollGroup, Value
from kubik.dice.polynomials import Report

Weights = dict[Value, int]


def merge_weights(pairs: Iterable[tuple[Value, int]]) -> Weights:
    """Adds together the weights of equal totals."""
    weights: Weights = defaultdict(int)
    for total, weight in pairs:
        weights[total] += weight
    return dict(weights)


def score_member(group: RollGroup, total: Value) -> Value:
    """Returns what a kept member adds: its total, or 1 or 0 if the group counts successes."""
    if not group.successes:
        return total
    return 1 if group.successes.contains(total) else 0


def compute_group_weights(group: RollGroup, members: Sequence[Weights], report: Report) -> Weights:
    """Returns the weights of the group's total, from those of its members.

    An outcome is classed by its edge, the worst total that is kept. Fewer than `keep` members
    then beat the edge, and it fills the places that they leave. Edges are tried from the best.
    """
    edges = sorted({total for member in members for total in member}, reverse=group.keep_highest)
    # For each member: the weights of its scores that beat the edge, and of falling short of it.
    better: list[Weights] = [defaultdict(int) for _member in members]
    worse = [sum(member.values()) for member in members]
    totals: Weights = defaultdict(int)
    for done, edge in enumerate(edges):
        report(done / len(edges))
        edge_score = score_member(group, edge)
        equal = [member.get(edge, 0) for member in members]
        worse = [rest - weight for rest, weight in zip(worse, equal, strict=True)]
        for above, sums in _sum_scores_above_edge(group.keep, better, equal, worse).items():
            filling = (group.keep - above) * edge_score
            for total, weight in sums.items():
                totals[total + filling] += weight
        # This edge beats all the later ones. If one member is kept, none may beat an edge.
        if group.keep > 1:
            for scores, weight in zip(better, equal, strict=True):
                if weight:
                    scores[edge_score] += weight
    return dict(totals)


def _sum_scores_above_edge(
    keep: int, better: Sequence[Weights], equal: Sequence[int], worse: Sequence[int]
) -> dict[int, Weights]:
    """Returns, for each number of members that beat the edge, the weights of their summed scores.

    Only those outcomes count in which fewer than `keep` beat the edge, and at least `keep` reach
    it. The members are taken in one at a time.
    """
    # A state is how many members beat the edge, and how many reach it, counted up to `keep`.
    states: dict[tuple[int, int], Weights] = {(0, 0): {0: 1}}
    for better_scores, equal_weight, worse_weight in zip(better, equal, worse, strict=True):
        earlier_states = states
        states = defaultdict(lambda: defaultdict(int))
        for (above, reaching), sums in earlier_states.items():
            one_more = min(reaching + 1, keep)
            if one_more == reaching:
                not_beating = {reaching: worse_weight + equal_weight}
            else:
                not_beating = {reaching: worse_weight, one_more: equal_weight}
            for now_reaching, factor in not_beating.items():
                if factor and sums:
                    _add_scaled(states[above, now_reaching], sums, factor)
            if above + 1 < keep and better_scores:
                _add_sums(states[above + 1, one_more], sums, better_scores)
    return {above: sums for (above, reaching), sums in states.items() if reaching == keep}


def _add_scaled(target: Weights, sums: Weights, factor: int) -> None:
    """Adds to `target` the weights of `sums`, each multiplied by `factor`."""
    for total, weight in sums.items():
        target[total] += weight * factor


def _add_sums(target: Weights, sums: Weights, scores: Weights) -> None:
    """Adds to `target` the weights of one of `sums` plus one of `scores`."""
    for total, weight in sums.items():
        for score, factor in scores.items():
            target[total + score] += weight * factor
