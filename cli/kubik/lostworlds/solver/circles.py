"""Rounds without damage lead in circles, so the values of fixed mixes solve a linear system."""

from typing import NamedTuple

import numpy as np

from kubik.lostworlds.solver.cells import Cells, Ints
from kubik.lostworlds.solver.simplex import Floats


class Links(NamedTuple):
    """Rounds that stay at their pair of body points. Every array is by [link].

    `source` and `target` are nodes: places in a flattened array by [pair, position].
    """

    source: Ints
    target: Ints
    chance: Floats


def layers_of(cells: Cells) -> Ints:
    """Returns each position's layer: a round without damage never leads to a higher one.

    Positions share a layer if each can lead to the other, as all with a whole helm do.
    """
    successors = _find_quiet_successors(cells)
    # The positions that each can reach, as the bits of a number.
    reach = [1 << position for position in range(len(successors))]
    earlier: list[int] = []
    while reach != earlier:
        earlier = reach.copy()
        for position, following in enumerate(successors):
            for successor in following:
                reach[position] |= reach[successor]
    layers = {bits: layer for layer, bits in enumerate(sorted(set(reach), key=int.bit_count))}
    return np.array([layers[bits] for bits in reach])


def _find_quiet_successors(cells: Cells) -> list[list[int]]:
    """Returns, for each position, where it can lead in a round that costs nobody body points."""
    outcomes = cells.outcomes
    count = len(cells.rank)
    is_quiet = (outcomes.dealt <= outcomes.their_heals) & (outcomes.taken <= outcomes.own_heals)
    # Each cell's two positions are packed in one number, so that one sort drops the repeats.
    packed = cells.owner * count + outcomes.following[cells.kinds]  # [cell]
    distinct = np.unique(packed[is_quiet[cells.kinds]])
    starts = np.searchsorted(distinct, np.arange(1, count) * count)
    return [each.tolist() for each in np.split(distinct % count, starts)]


def accumulate_gains(gain: Floats, layers: Ints, links: Links) -> Floats:
    """Returns the x with x = gain + P·x, where P has each link's chance at (source, target).

    `gain` and x are by [pair, position]. Few nodes lie on or after a circle. Only they need a
    linear system, one for each pair and layer, and the rest follow from them step by step.
    """
    pairs, positions = gain.shape
    gains = gain.ravel()  # [node]
    systems = (np.arange(pairs)[:, None] * positions + layers).ravel()  # [node]
    core_nodes, core_links, steps = _find_core(links, gain.size)
    total = _solve_core(gains, systems, links, core_nodes, core_links)
    for _step in range(steps):
        total = gains + np.bincount(links.source, links.chance * total[links.target], gain.size)
    return total.reshape(gain.shape)


def _find_core(links: Links, nodes: int) -> tuple[Ints, Ints, int]:
    """Strips the nodes that no link leads to, again and again, until circles hold up the rest.

    Returns the nodes and the links that are left, and how many times some were stripped.
    """
    is_core = np.ones(nodes, dtype=bool)
    core_links = np.arange(len(links.source))
    steps = 0
    while True:
        is_reached = np.zeros_like(is_core)
        is_reached[links.target[core_links]] = True
        if (is_reached == is_core).all():
            return np.flatnonzero(is_core), core_links, steps
        is_core = is_reached
        core_links = core_links[is_core[links.source[core_links]]]
        steps += 1


def _solve_core(
    gains: Floats, systems: Ints, links: Links, core_nodes: Ints, core_links: Ints
) -> Floats:
    """Returns x by [node], with 0 outside the core. `systems` names each node's linear system.

    Lower layers are solved first, so a link that leaves its system ends where x is known.
    """
    total = np.zeros(len(gains))
    place_in_system = np.zeros(len(gains), np.intp)
    labels = np.unique(systems[core_nodes])
    nodes_by_system = _group_items(core_nodes, systems[core_nodes], labels)
    links_by_system = _group_items(core_links, systems[links.source[core_links]], labels)
    for label, nodes, own_links in zip(labels, nodes_by_system, links_by_system, strict=True):
        size = len(nodes)
        place_in_system[nodes] = np.arange(size)
        rows = place_in_system[links.source[own_links]]
        targets = links.target[own_links]
        chances = links.chance[own_links]
        known = gains[nodes] + np.bincount(rows, chances * total[targets], size)
        is_within = systems[targets] == label
        entries = (rows * size + place_in_system[targets])[is_within]
        within = np.bincount(entries, chances[is_within], size**2).reshape(size, size)
        total[nodes] = np.linalg.solve(np.eye(size) - within, known)
    return total


def _group_items(items: Ints, keys: Ints, labels: Ints) -> list[Ints]:
    """Returns, for each of the ascending `labels`, the items with that key."""
    if not len(labels):
        return []
    order = keys.argsort(kind="stable")
    return np.split(items[order], keys[order].searchsorted(labels[1:]))
