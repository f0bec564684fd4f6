"""`veteran`: solves this round's game on damage dealt minus damage taken.

The longer a fight stalls, the more often it leaves that game and simply attacks.
"""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from itertools import product

from kubik.lostworlds.booklet import DISARMED, Booklet, StateIds
from kubik.lostworlds.exchange import Blow, exchange
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents import WORST_STALL, Mix, stall_level
from kubik.lostworlds.opponents.maximin import maximin

# What things other than damage are worth, in body points.
_DISARMING = 1.5
_SPLIT_HELM = 1.0
_PINNING = 1.0
# Two careful fighters could keep their distance for ever, so keeping it costs a little.
_KEEPING_DISTANCE = 0.5
# The share of rounds played at random, which breaks any other loop of perfect answers.
_WHIM = 0.02
# The share of rounds given to attack in the worst stall.
_PRESSING = 0.75
# What a state is worth for each point of its bonus, and for each maneuver that it takes away.
_PER_BONUS, _PER_MANEUVER = 0.5, 0.15

_MOST_MIXES_KEPT = 20_000


class Veteran:
    """One veteran plays one fighter."""

    heeds_body = False

    def __init__(self) -> None:
        self._mixes: dict[Hashable, tuple[Mix, Mix]] = {}

    def mix(self, fight: Fight, me: int) -> Mix:
        opponents = fight.opponents(me)
        key = tuple(
            (enemy, _outlook(fight, me, enemy), _outlook(fight, enemy, me)) for enemy in opponents
        )
        if key not in self._mixes:
            if len(self._mixes) > _MOST_MIXES_KEPT:
                self._mixes.clear()
            self._mixes[key] = _solve(fight, me, opponents), {}
        careful, bold = self._mixes[key]
        whole = sum(fighter.body_points for fighter in fight.fighters)
        stall = stall_level(fight.round, whole - sum(each.body for each in fight.vitals), whole)
        if not (share := _PRESSING * stall / WORST_STALL):
            return careful
        bold = bold or _attacks(fight, me, opponents)
        self._mixes[key] = careful, bold
        return {page: chance + share * (bold[page] - chance) for page, chance in careful.items()}


def _outlook(fight: Fight, me: int, enemy: int) -> Hashable:
    state = fight.vitals[me]
    told = fight.stances[me, enemy].told
    split = enemy in state.split_by
    return told, fight.legal_maneuvers(me), state.states, state.helm, split


def _solve(fight: Fight, me: int, opponents: list[int]) -> Mix:
    legal = fight.legal_maneuvers(me)
    games = Counter(_game(fight, me, enemy) for enemy in opponents)
    # Huge raises would drown the simplex method's tolerances.
    scale = max(abs(payoff) for game in games for row in game for payoff in row) or 1
    weighted = [
        [[payoff * count / scale for payoff in row] for row in game]
        for game, count in games.items()
    ]
    best = zip(legal, maximin(weighted), strict=True)
    return {page: chance * (1 - _WHIM) + _WHIM / len(legal) for page, chance in best}


def _attacks(fight: Fight, me: int, opponents: list[int]) -> Mix:
    """Each maneuver as often as it deals damage to an enemy who might play anything."""
    weights = dict.fromkeys(fight.legal_maneuvers(me), _WHIM)
    for enemy in opponents:
        mine, theirs = fight.stand(me, enemy), fight.stand(enemy, me)
        for own, other in product(weights, fight.legal_maneuvers(enemy)):
            weights[own] += exchange(mine, own, theirs, other)[0].damage
    return {page: weight / sum(weights.values()) for page, weight in weights.items()}


def _game(fight: Fight, me: int, enemy: int) -> tuple[tuple[float, ...], ...]:
    mine, theirs = fight.stand(me, enemy), fight.stand(enemy, me)
    my_share, their_share = _share_of_hits(fight, me), _share_of_hits(fight, enemy)

    def payoff(own: int, other: int) -> float:
        given, taken = exchange(mine, own, theirs, other)
        apart = mine.fighter.booklet.orders[taken.binds].range == "far"
        return (
            _worth(given, my_share, theirs.fighter, theirs.vitals.states)
            - _worth(taken, their_share, mine.fighter, mine.vitals.states)
            - apart * _KEEPING_DISTANCE
        )

    columns = fight.legal_maneuvers(enemy)
    return tuple(
        tuple(payoff(own, other) for other in columns) for own in fight.legal_maneuvers(me)
    )


def _share_of_hits(fight: Fight, me: int) -> float:
    """Against several opponents, not every hit can be made to count."""
    return min(1, (fight.fighters[me].booklet.attacks / len(fight.opponents(me))) ** 0.5)


def _worth(blow: Blow, share: float, victim: Fighter, states: StateIds) -> float:
    """The blow's damage, and how little it leaves the victim to answer with."""
    aftermath = _aftermath(victim, states, blow.page, blow.binds, blow.damage > 0)
    return (blow.damage + blow.splits_helm * _SPLIT_HELM) * share + aftermath


@lru_cache(_MOST_MIXES_KEPT)
def _aftermath(victim: Fighter, states: StateIds, page: int, told: int, hurt: bool) -> float:
    booklet = victim.booklet
    states = booklet.states_after(states, [(page, hurt)])
    choices = len(victim.legal_maneuvers([told], states))
    pinned = booklet.orders[told].range == "close" and choices * 4 <= len(booklet.sheet)
    return (
        sum(_burden(booklet, id) for id in states)
        + (pinned and DISARMED not in states) * _PINNING
        - booklet.pictures[page].heals
    )


def _burden(booklet: Booklet, id: str) -> float:
    state = booklet.all_states[id]
    if id == DISARMED:
        return _DISARMING
    barred = sum(not booklet.permits(state, page) for page in booklet.sheet)
    bonus = sum(booklet.worth_of(state.bonus, page) for page in booklet.sheet) / len(booklet.sheet)
    return barred * _PER_MANEUVER - bonus * _PER_BONUS
