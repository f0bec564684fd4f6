"""`veteran`: solves this round's game on damage dealt minus damage taken."""

from collections import Counter
from collections.abc import Hashable

from kubik.lostworlds.exchange import Blow, exchange
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.opponents import Mix
from kubik.lostworlds.opponents.maximin import maximin

# What things other than damage are worth, in body points.
_DISARMING = 1.5
_SPLIT_HELM = 1.0
_PINNING = 1.0
# Two careful fighters could keep their distance for ever, so keeping it costs a little.
_KEEPING_DISTANCE = 0.5
# The share of rounds played at random, which breaks any other loop of perfect answers.
_WHIM = 0.02

_MOST_MIXES_KEPT = 20_000


class Veteran:
    """One veteran plays one fighter."""

    heeds_body = False

    def __init__(self) -> None:
        self._mixes: dict[Hashable, Mix] = {}

    def mix(self, fight: Fight, me: int) -> Mix:
        opponents = fight.opponents(me)
        key = tuple(
            (enemy, _outlook(fight, me, enemy), _outlook(fight, enemy, me)) for enemy in opponents
        )
        if key not in self._mixes:
            if len(self._mixes) > _MOST_MIXES_KEPT:
                self._mixes.clear()
            self._mixes[key] = _solve(fight, me, opponents)
        return self._mixes[key]


def _outlook(fight: Fight, me: int, enemy: int) -> Hashable:
    state = fight.vitals[me]
    told = fight.stances[me, enemy].told
    split = enemy in state.split_by
    return told, fight.legal_maneuvers(me), state.disarmed, state.helm, split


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


def _game(fight: Fight, me: int, enemy: int) -> tuple[tuple[float, ...], ...]:
    mine, theirs = fight.stand(me, enemy), fight.stand(enemy, me)
    my_share, their_share = _share_of_hits(fight, me), _share_of_hits(fight, enemy)

    def payoff(own: int, other: int) -> float:
        given, taken = exchange(mine, own, theirs, other)
        apart = mine.fighter.booklet.pictures[taken.page].range == "far"
        return (
            _worth(given, my_share, theirs.fighter, theirs.vitals.disarmed)
            - _worth(taken, their_share, mine.fighter, mine.vitals.disarmed)
            - apart * _KEEPING_DISTANCE
        )

    columns = fight.legal_maneuvers(enemy)
    return tuple(
        tuple(payoff(own, other) for other in columns) for own in fight.legal_maneuvers(me)
    )


def _share_of_hits(fight: Fight, me: int) -> float:
    """Against several opponents, not every hit can be made to count."""
    return min(1, (fight.fighters[me].booklet.attacks / len(fight.opponents(me))) ** 0.5)


def _worth(blow: Blow, share: float, victim: Fighter, was_disarmed: bool) -> float:
    """The blow's damage, and how little it leaves the victim to answer with."""
    picture = victim.booklet.pictures[blow.page]
    disarmed = picture.leaves_disarmed(was_disarmed)
    choices = len(victim.legal_maneuvers([blow.page], disarmed))
    pinned = picture.range == "close" and choices * 4 <= len(victim.booklet.sheet)
    return (
        (blow.damage + blow.splits_helm * _SPLIT_HELM) * share
        + disarmed * _DISARMING
        + (pinned and not disarmed) * _PINNING
    )
