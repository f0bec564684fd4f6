"""Counting a fight's positions without walking them.

A position has a half for each fighter. Each fighter's halves are found alone, which is quick, and
are then paired wherever one exchange leads to both. A few of those pairs may never come about.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.lostworlds.booklet import FREE
from kubik.lostworlds.exchange import Blow, Stand, exchange_blows
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter, Vitals
from kubik.lostworlds.positions import Caps, cap_stacks


class PossibleExchange(NamedTuple):
    """The blow `given` by the first fighter and the one `taken`, when they have these `helms`."""

    given: Blow
    taken: Blow
    helms: tuple[bool, bool]


class _Result(NamedTuple):
    """What an exchange does to a fighter who has played this `maneuver`, with a `helm` or not."""

    maneuver: int
    helm: bool
    page: int
    told: int
    splits_helm: bool
    may_hurt: bool


class _Half(NamedTuple):
    """One fighter's part of a position. Pictures that say the same give the same half."""

    legal: tuple[int, ...]
    bonuses: tuple[int, ...]
    vitals: Vitals


def list_possible_exchanges(first: Fighter, second: Fighter) -> list[PossibleExchange]:
    """Returns the exchange of every pair of maneuvers that has its cells, with helms or not."""
    own = first.booklet
    held = second.booklet
    exchanges = []
    for own_helm, their_helm in product({own.helm, False}, {held.helm, False}):
        for mine, theirs in held.cells:
            if mine in own.sheet and theirs in held.sheet and (theirs, mine) in own.cells:
                a = _stand_for_maneuver(0, first, mine, own_helm)
                b = _stand_for_maneuver(1, second, theirs, their_helm)
                with suppress(KubikError):  # A missing picture is an error only where it is met.
                    given, taken = exchange_blows(a, mine, b, theirs)
                    exchanges.append(PossibleExchange(given, taken, (own_helm, their_helm)))
    return exchanges


def _stand_for_maneuver(place: int, fighter: Fighter, page: int, helm: bool) -> Stand:
    """Returns a fresh fighter's stand under any instruction at the maneuver's range."""
    distance = fighter.booklet.sheet[page].range
    orders = fighter.booklet.orders
    told = next((at for at, picture in orders.items() if picture.range == distance), FREE)
    return Stand(place, fighter, fighter.opening_vitals()._replace(helm=helm), told)


def count_positions(opening: Fight, caps: Caps) -> tuple[int, int]:
    """Returns about how many positions the fight has, and how many cells they have in all."""
    first, second = opening.fighters
    results = set()
    for given, taken, (own_helm, their_helm) in list_possible_exchanges(first, second):
        results.add((_make_result(given, taken, own_helm), _make_result(taken, given, their_helm)))
    own_halves = _find_halves(first, caps[0], [own for own, _theirs in results])
    their_halves = _find_halves(second, caps[1], [theirs for _own, theirs in results])
    partners: dict[_Half, set[_Half]] = defaultdict(set)
    for own, theirs in results:
        for half in own_halves[own]:
            partners[half] |= their_halves[theirs]
    positions = cells = 0
    for half, others in partners.items():
        positions += len(others)
        cells += len(half.legal) * sum(len(other.legal) for other in others)
    return max(positions, 1), cells


def _make_result(given: Blow, taken: Blow, helm: bool) -> _Result:
    may_hurt = taken.score is not None and not taken.splits_helm
    return _Result(given.maneuver, helm, taken.page, taken.binds, taken.splits_helm, may_hurt)


def _find_halves(
    fighter: Fighter, caps: Mapping[str, int], results: Sequence[_Result]
) -> dict[_Result, set[_Half]]:
    """Returns the halves in which each result can leave the fighter, in any fight."""
    by_move: dict[tuple[int, bool], set[_Result]] = defaultdict(set)
    for result in results:
        by_move[result.maneuver, result.helm].add(result)
    halves: dict[_Result, set[_Half]] = defaultdict(set)
    made: dict[tuple[int, Vitals], _Half] = {}
    tried: set[tuple[int, Vitals]] = set()
    waiting = [_make_half(fighter, fighter.booklet.opening, fighter.opening_vitals())]
    while waiting:
        half = waiting.pop()
        for page in half.legal:
            if (page, half.vitals) in tried:
                continue
            tried.add((page, half.vitals))
            for result in by_move[page, half.vitals.helm]:
                key = result.told, _apply_result(fighter, half.vitals, result, caps)
                if key not in made:
                    made[key] = _make_half(fighter, *key)
                    waiting.append(made[key])
                halves[result].add(made[key])
    return halves


def _apply_result(
    fighter: Fighter, vitals: Vitals, result: _Result, caps: Mapping[str, int]
) -> Vitals:
    states = fighter.booklet.states_after(vitals.states, [(result.page, result.may_hurt)])
    after = vitals._replace(states=states, helm=vitals.helm and not result.splits_helm)
    return after if states == vitals.states else cap_stacks(after, caps)


def _make_half(fighter: Fighter, told: int, vitals: Vitals) -> _Half:
    booklet = fighter.booklet
    legal = fighter.legal_maneuvers([told], vitals.states)
    bonuses = tuple(booklet.worth_of(booklet.orders[told].bonus, page) for page in legal)
    return _Half(legal, bonuses, vitals)
