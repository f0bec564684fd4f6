"""How large a fight is to solve, judged from the booklets before any work is done."""

from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.booklet import FREE
from kubik.lostworlds.exchange import Blow, Stand, exchange
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.positions import Caps
from kubik.lostworlds.solver import depths

# For one pair of body points between two samurai. Each has 25 maneuvers and 32 pictures, and
# can be with or without the weapon and the helm.
_SECONDS_PER_PAIR = 0.03
_SAMURAI_SIZE = (25 * 32 * 4) ** 2
# Finding the positions takes as long as so many pairs, and healing so many passes over them all.
_WALK_PAIRS, _HEALING_PASSES = 30, 6
# More positions also lie on more circles, so time grows faster than their number.
_CROWDING = 1.3
# A stack that grows with no damage ties all its heights into one system of equations.
_CIRCLING = 3
_ENDLESS = 10**9


class _Side(NamedTuple):
    """`forms` counts what a fighter can carry from round to round, but for the picture."""

    caps: dict[str, int]
    forms: int
    heals: bool


def _blows(striker: Fighter, victim: Fighter) -> list[Blow]:
    """Of every pair of maneuvers that the booklets have a cell for, with a helm and without."""
    own, held, blows = striker.booklet, victim.booklet, []
    for helm, (mine, theirs) in product({held.helm, False}, held.cells):
        if mine in own.sheet and theirs in held.sheet and (theirs, mine) in own.cells:
            a, b = (
                Stand(at, f, f.fresh()._replace(helm=helm), _told(f, page))
                for at, (f, page) in enumerate(((striker, mine), (victim, theirs)))
            )
            with suppress(KubikError):  # A missing picture is an error only where it is reached.
                blows.append(exchange(a, mine, b, theirs)[0])
    return blows


def _told(fighter: Fighter, page: int) -> int:
    """Any instruction at the maneuver's range."""
    distance = fighter.booklet.sheet[page].range
    return next((at for at, p in fighter.booklet.orders.items() if p.range == distance), FREE)


def _plain_damage(blow: Blow) -> int:
    """Without bonuses, and not yet kept from going below 0."""
    return (blow.score or 0) + sum(blow.modifier) - blow.modifier.bonus


def _bonus_bounds(fighter: Fighter, but: str = "") -> tuple[int, int]:
    """The least and the most that a picture, a split helm and all states `but` one can add."""
    booklet = fighter.booklet
    told = [0, *(picture.bonus.amount for picture in booklet.pictures.values() if picture.bonus)]
    lasting = [*booklet.helm_bonuses.values()] + [
        state.bonus.amount * (_ENDLESS if state.stacks else 1)
        for id, state in booklet.states.items()
        if state.bonus and id != but
    ]
    low, high = (sum(extreme(each, 0) for each in lasting) for extreme in (min, max))
    return min(told) + low, max(told) + high


def _side(me: Fighter, enemy: Fighter, given: list[Blow], taken: list[Blow]) -> _Side:
    booklet, floor = me.booklet, me.rules.unconscious_at
    pictures = [booklet.pictures[page] for page in {blow.page for blow in taken}]
    heals = any(picture.heals > 0 for picture in pictures)
    hits = [_plain_damage(blow) for blow in given if blow.score is not None] or [0]
    caps, circling = {}, 1
    for id in {id for picture in pictures for id in picture.gained(hurt=True)}:
        state, (low, high) = booklet.all_states[id], _bonus_bounds(me, but=id)
        if not (state.stacks and state.bonus and (amount := state.bonus.amount)):
            caps[id] = 1
            continue
        # Past this, every hit fells the enemy, or none does any harm.
        span = enemy.body_points - floor - min(hits) - low if amount > 0 else max(hits) + high
        caps[id] = max(-(-span // abs(amount)), 1)
        # A state that only wounds bring is gained no more often than the fighter can bear them.
        if any(id in picture.gains for picture in pictures):
            circling = _CIRCLING
        elif not heals:
            wounds = (b for b in taken if id in booklet.pictures[b.page].gains_if_hurt)
            least = max(min(map(_plain_damage, wounds)) + _bonus_bounds(enemy)[0], 1)
            times = max(picture.gains_if_hurt.count(id) for picture in pictures)
            caps[id] = min(caps[id], max((me.body_points - floor - 1) // least * times, 1))
    forms = prod(cap + 1 for cap in caps.values()) * (1 + any(b.splits_helm for b in taken))
    return _Side(caps, forms * circling, heals)


def _sides(opening: Fight) -> tuple[_Side, _Side]:
    first, second = opening.fighters
    given, taken = _blows(first, second), _blows(second, first)
    return _side(first, second, given, taken), _side(second, first, taken, given)


def stack_caps(opening: Fight) -> Caps:
    """With these, the positions are finite, and no fight that can happen comes out otherwise."""
    if not any(s.stacks for fighter in opening.fighters for s in fighter.booklet.states.values()):
        return {}, {}
    first, second = _sides(opening)
    return first.caps, second.caps


def expected_seconds(opening: Fight) -> float:
    """Refuses what cannot be solved, or not within the limits."""
    if len(opening.fighters) != 2:
        raise KubikError(
            _("Only a fight of one against one can be solved."),
            fix=_("In a group fight, use --player veteran, and --times for the odds."),
        )
    sides = _sides(opening)
    size = prod(len(f.booklet.sheet) * len(f.booklet.pictures) for f in opening.fighters)
    share = max(size * prod(side.forms for side in sides) / _SAMURAI_SIZE, 0.2)
    share = max(share, share**_CROWDING)
    pairs = prod(depths(opening)) * (_HEALING_PASSES if any(side.heals for side in sides) else 1)
    seconds = (pairs + _WALK_PAIRS) * _SECONDS_PER_PAIR * share
    # Memory grows with the same product, and stays far below its limit within this one.
    if seconds > limits.SECONDS + _WALK_PAIRS * _SECONDS_PER_PAIR:
        raise KubikError(
            _(
                "Solving this fight would take more than the limit of {n} seconds.",
                n=limits.SECONDS,
            ),
            fix=_("With so many body points or states, use --player veteran, or --times."),
        )
    return seconds
