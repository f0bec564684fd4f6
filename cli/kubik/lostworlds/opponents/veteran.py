"""`veteran`: solves this round's game on damage dealt minus damage taken.

The longer a fight stalls, the more often it leaves that game and simply attacks.
"""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from itertools import product

from kubik.lostworlds.booklet import DISARMED, Booklet, StateIds
from kubik.lostworlds.exchange import Blow, exchange_blows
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
_PER_BONUS = 0.5
_PER_MANEUVER = 0.15
# A fighter is pinned who is left at close range with no more than this share of the sheet.
_PINNED_SHARE = 0.25

_MOST_MIXES_KEPT = 20_000


class Veteran:
    """The opponent `veteran`. It remembers its mixes, so one veteran plays only one fighter."""

    heeds_body = False

    def __init__(self) -> None:
        self._careful_mixes: dict[Hashable, Mix] = {}
        self._bold_mixes: dict[Hashable, Mix] = {}

    def mix(self, fight: Fight, me: int) -> Mix:
        """Returns the careful mix, blended with the bold one as far as the fight has stalled."""
        opponents = fight.opponents(me)
        key = tuple(
            (enemy, _outlook(fight, me, enemy), _outlook(fight, enemy, me)) for enemy in opponents
        )
        careful = self._careful_mixes.get(key)
        if careful is None:
            if len(self._careful_mixes) > _MOST_MIXES_KEPT:
                self._careful_mixes.clear()
                self._bold_mixes.clear()
            careful = self._careful_mixes[key] = _find_careful_mix(fight, me, opponents)
        whole = sum(fighter.body_points for fighter in fight.fighters)
        lost = whole - sum(vitals.body for vitals in fight.vitals)
        stall = stall_level(fight.round, lost, whole)
        if not stall:
            return careful
        if key not in self._bold_mixes:
            self._bold_mixes[key] = _find_bold_mix(fight, me, opponents)
        bold = self._bold_mixes[key]
        share = _PRESSING * stall / WORST_STALL
        return {page: chance + share * (bold[page] - chance) for page, chance in careful.items()}


def _outlook(fight: Fight, me: int, enemy: int) -> Hashable:
    """Returns all about one side of a pair that this round's game depends on."""
    vitals = fight.vitals[me]
    told = fight.stances[me, enemy].told
    is_split_by_enemy = enemy in vitals.split_by
    return told, fight.legal_maneuvers(me), vitals.states, vitals.helm, is_split_by_enemy


def _find_careful_mix(fight: Fight, me: int, opponents: list[int]) -> Mix:
    """Returns the safest mix in this round's games against all opponents, with a little whim."""
    legal = fight.legal_maneuvers(me)
    games = Counter(_payoff_matrix(fight, me, enemy) for enemy in opponents)
    # Huge raises would drown the simplex method's tolerances.
    scale = max(abs(payoff) for game in games for row in game for payoff in row) or 1
    weighted = []
    for game, count in games.items():
        weighted.append([[payoff * count / scale for payoff in row] for row in game])
    best = zip(legal, maximin(weighted), strict=True)
    return {page: chance * (1 - _WHIM) + _WHIM / len(legal) for page, chance in best}


def _find_bold_mix(fight: Fight, me: int, opponents: list[int]) -> Mix:
    """Returns a mix that weighs each maneuver by its damage to an enemy who might play anything."""
    legal = fight.legal_maneuvers(me)
    weights = dict.fromkeys(legal, _WHIM)
    for enemy in opponents:
        mine = fight.stand(me, enemy)
        theirs = fight.stand(enemy, me)
        for own, other in product(legal, fight.legal_maneuvers(enemy)):
            given, _taken = exchange_blows(mine, own, theirs, other)
            weights[own] += given.damage
    total = sum(weights.values())
    return {page: weight / total for page, weight in weights.items()}


def _payoff_matrix(fight: Fight, me: int, enemy: int) -> tuple[tuple[float, ...], ...]:
    """Returns this round's game: a row for each of my maneuvers, a column for each of theirs."""
    mine = fight.stand(me, enemy)
    theirs = fight.stand(enemy, me)
    my_share = _share_of_hits(fight, me)
    their_share = _share_of_hits(fight, enemy)

    def payoff(own: int, other: int) -> float:
        given, taken = exchange_blows(mine, own, theirs, other)
        gain = _worth_of_blow(given, my_share, theirs.fighter, theirs.vitals.states)
        loss = _worth_of_blow(taken, their_share, mine.fighter, mine.vitals.states)
        if mine.fighter.booklet.orders[taken.binds].range == "far":
            return gain - loss - _KEEPING_DISTANCE
        return gain - loss

    columns = fight.legal_maneuvers(enemy)
    return tuple(
        tuple(payoff(own, other) for other in columns) for own in fight.legal_maneuvers(me)
    )


def _share_of_hits(fight: Fight, me: int) -> float:
    """Returns the share of the fighter's hits that count: against several, not every one can."""
    return min(1, (fight.fighters[me].booklet.attacks / len(fight.opponents(me))) ** 0.5)


def _worth_of_blow(blow: Blow, share: float, victim: Fighter, states: StateIds) -> float:
    """Returns the worth of a blow's damage, and of how little it leaves the victim to answer."""
    harm = float(blow.damage)
    if blow.splits_helm:
        harm += _SPLIT_HELM
    aftermath = _worth_of_aftermath(victim, states, blow.page, blow.binds, blow.damage > 0)
    return harm * share + aftermath


@lru_cache(_MOST_MIXES_KEPT)
def _worth_of_aftermath(
    victim: Fighter, states: StateIds, page: int, told: int, hurt: bool
) -> float:
    """Returns what a picture costs the victim besides damage: states and pinning, less healing."""
    booklet = victim.booklet
    states = booklet.states_after(states, [(page, hurt)])
    worth = sum(_burden_of_state(booklet, id) for id in states)
    choices = len(victim.legal_maneuvers([told], states))
    is_close = booklet.orders[told].range == "close"
    if is_close and choices <= _PINNED_SHARE * len(booklet.sheet) and DISARMED not in states:
        worth += _PINNING
    return worth - booklet.pictures[page].heals


def _burden_of_state(booklet: Booklet, id: str) -> float:
    """Returns what a state costs its bearer: the maneuvers that it bars, less its mean bonus."""
    if id == DISARMED:
        return _DISARMING
    state = booklet.all_states[id]
    barred = [page for page in booklet.sheet if not booklet.is_permitted(state, page)]
    bonus = sum(booklet.worth_of(state.bonus, page) for page in booklet.sheet) / len(booklet.sheet)
    return len(barred) * _PER_MANEUVER - bonus * _PER_BONUS
