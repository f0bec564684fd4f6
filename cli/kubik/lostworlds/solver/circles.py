"""Rounds without damage lead in circles, so the values of fixed mixes solve a linear system."""

from functools import reduce
from operator import or_

import numpy as np

from kubik.lostworlds.solver.cells import Cells, Ints
from kubik.lostworlds.solver.simplex import Floats


def layers_of(cells: Cells) -> Ints:
    """A number for each position, such that a round without damage never leads to a higher one.

    Positions share one if each can lead to the other, as all with a whole helm do.
    """
    outcomes, count = cells.outcomes, len(cells.rank)
    quiet = (outcomes.dealt <= outcomes.their_heals) & (outcomes.taken <= outcomes.own_heals)
    links = np.unique((cells.owner * count + outcomes.following[cells.kinds])[quiet[cells.kinds]])
    starts = np.searchsorted(links, np.arange(1, count) * count)
    targets = [each.tolist() for each in np.split(links % count, starts)]
    # Each is a set of positions, as the bits of a number.
    reach, earlier = [1 << position for position in range(count)], list[int]()
    while reach != earlier:
        earlier = reach.copy()
        for position, following in enumerate(targets):
            reach[position] = reduce(or_, map(reach.__getitem__, following), reach[position])
    numbers = {each: at for at, each in enumerate(sorted({*reach}, key=int.bit_count))}
    return np.array([numbers[each] for each in reach])


def _grouped(items: Ints, keys: Ints, labels: Ints) -> list[Ints]:
    """For each of the ascending `labels`, the items with that key."""
    order = keys.argsort(kind="stable")
    return np.split(items[order], keys[order].searchsorted(labels[1:])) if len(labels) else []


def accumulated(gain: Floats, layers: Ints, source: Ints, target: Ints, chance: Floats) -> Floats:
    """The x with x = gain + P·x, where P has `chance` at each (source, target).

    `gain` is by [pair, position], and the links are places in it once flattened. Few positions lie
    on or after a circle. Only they need a linear system, one for each pair and layer.
    """
    pairs, count = gain.shape
    core, steps = np.ones(gain.size, dtype=bool), 0
    inner = np.arange(len(source))
    while True:
        reached = np.zeros_like(core)
        reached[target[inner]] = True
        if (reached == core).all():
            break
        core, steps, inner = reached, steps + 1, inner[reached[source[inner]]]
    total, gains = np.zeros(gain.size), gain.ravel()
    systems = (np.arange(pairs)[:, None] * count + layers).ravel()
    members = np.flatnonzero(core)
    place = np.zeros(gain.size, np.intp)
    labels = np.unique(systems[members])
    for chosen, links in zip(
        _grouped(members, systems[members], labels),
        _grouped(inner, systems[source[inner]], labels),
        strict=True,
    ):
        size, rows, ends, chances = len(chosen), source[links], target[links], chance[links]
        place[chosen] = np.arange(size)
        rows, within = place[rows], systems[ends] == systems[chosen[0]]
        known = gains[chosen] + np.bincount(rows, chances * total[ends], size)
        steps_within = np.bincount((rows * size + place[ends])[within], chances[within], size**2)
        total[chosen] = np.linalg.solve(np.eye(size) - steps_within.reshape(size, size), known)
    for _step in range(steps):
        total = gains + np.bincount(source, chance * total[target], gain.size)
    return total.reshape(gain.shape)
