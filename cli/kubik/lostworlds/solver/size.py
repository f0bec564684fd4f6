"""How large a fight is to solve, judged from the booklets before any work is done."""

from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.booklet import FREE, Picture
from kubik.lostworlds.exchange import Blow, Stand, exchange_blows
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.positions import Caps
from kubik.lostworlds.solver import depths

# For one pair of body points between two samurai. Each has 25 maneuvers and 32 pictures, and
# can be with or without the weapon and the helm.
_SECONDS_PER_PAIR = 0.03
_SAMURAI_SIZE = (25 * 32 * 4) ** 2
# Finding the positions takes as long as so many pairs, and healing so many passes over them all.
_WALK_PAIRS = 30
_HEALING_PASSES = 6
# However small the booklets, a pair takes at least this share of the samurai's time.
_LEAST_SHARE = 0.2
# More positions also lie on more circles, so time grows faster than their number.
_CROWDING = 1.3
# A stack that grows with no damage ties all its heights into one system of equations.
_CIRCLING = 3
# Stands for the height of a stack that has no limit.
_ENDLESS = 10**9

_PLAYER_FLAG = SuggestedFlag("--player")
_TIMES_FLAG = SuggestedFlag("--times")


class _SideSize(NamedTuple):
    """What one fighter adds to the size of a fight.

    `caps` is how high each state can usefully stack. `forms` counts what the fighter can carry
    from round to round, but for the picture.
    """

    caps: dict[str, int]
    forms: int
    heals: bool


def stack_caps(opening: Fight) -> Caps:
    """Returns how high each fighter's states need be stacked.

    With these caps the positions are finite, and no fight that can happen comes out otherwise.
    """
    if not any(_has_stacking_state(fighter) for fighter in opening.fighters):
        return {}, {}
    first, second = _measure_sides(opening)
    return first.caps, second.caps


def _has_stacking_state(fighter: Fighter) -> bool:
    return any(state.stacks for state in fighter.booklet.states.values())


def expected_seconds(opening: Fight) -> float:
    """Returns how long solving should take. Refuses what cannot be solved within the limits."""
    if len(opening.fighters) != 2:
        raise KubikError(
            _("Only a fight of one against one can be solved."),
            fix=advise(
                _("In a group fight, use {player} veteran, and {times} for the odds."),
                player=_PLAYER_FLAG,
                times=_TIMES_FLAG,
            ),
        )
    sides = _measure_sides(opening)
    size = prod(len(each.booklet.sheet) * len(each.booklet.pictures) for each in opening.fighters)
    share = max(size * prod(side.forms for side in sides) / _SAMURAI_SIZE, _LEAST_SHARE)
    share = max(share, share**_CROWDING)
    pairs = prod(depths(opening))
    if any(side.heals for side in sides):
        pairs *= _HEALING_PASSES
    seconds = (pairs + _WALK_PAIRS) * _SECONDS_PER_PAIR * share
    # Memory grows with the same product, and stays far below its limit within this one.
    if seconds > limits.SECONDS + _WALK_PAIRS * _SECONDS_PER_PAIR:
        raise KubikError(
            _(
                "Solving this fight would take more than the limit of {n} seconds.",
                n=limits.SECONDS,
            ),
            fix=advise(
                _("With so many body points or states, use {player} veteran, or {times}."),
                player=_PLAYER_FLAG,
                times=_TIMES_FLAG,
            ),
        )
    return seconds


def _measure_sides(opening: Fight) -> tuple[_SideSize, _SideSize]:
    first, second = opening.fighters
    given = _list_possible_blows(first, second)
    taken = _list_possible_blows(second, first)
    return _measure_side(first, second, given, taken), _measure_side(second, first, taken, given)


def _list_possible_blows(striker: Fighter, victim: Fighter) -> list[Blow]:
    """Returns the blow of every pair of maneuvers that has a cell, with a helm and without."""
    own = striker.booklet
    held = victim.booklet
    blows = []
    for helm, (mine, theirs) in product({held.helm, False}, held.cells):
        if mine in own.sheet and theirs in held.sheet and (theirs, mine) in own.cells:
            a = _stand_for_maneuver(0, striker, mine, helm)
            b = _stand_for_maneuver(1, victim, theirs, helm)
            with suppress(KubikError):  # A missing picture is an error only where it is reached.
                given, _taken = exchange_blows(a, mine, b, theirs)
                blows.append(given)
    return blows


def _stand_for_maneuver(place: int, fighter: Fighter, page: int, helm: bool) -> Stand:
    """Returns a fresh fighter's stand under any instruction at the maneuver's range."""
    distance = fighter.booklet.sheet[page].range
    orders = fighter.booklet.orders
    told = next((at for at, picture in orders.items() if picture.range == distance), FREE)
    return Stand(place, fighter, fighter.opening_vitals()._replace(helm=helm), told)


def _measure_side(me: Fighter, enemy: Fighter, given: list[Blow], taken: list[Blow]) -> _SideSize:
    """Measures one fighter, from all the blows that they may give and take."""
    pictures = [me.booklet.pictures[page] for page in {blow.page for blow in taken}]
    heals = any(picture.heals > 0 for picture in pictures)
    states = {id for picture in pictures for id in picture.states_gained(hurt=True)}
    caps = {}
    is_circling = False
    for id in states:
        state = me.booklet.all_states[id]
        if not (state.stacks and state.bonus and state.bonus.amount):
            caps[id] = 1
            continue
        caps[id] = _highest_useful_stack(me, enemy, id, state.bonus.amount, given)
        if any(id in picture.gains for picture in pictures):
            is_circling = True
        elif not heals:
            caps[id] = min(caps[id], _highest_bearable_stack(me, enemy, id, taken, pictures))
    forms = prod(cap + 1 for cap in caps.values())
    if any(blow.splits_helm for blow in taken):
        forms *= 2
    if is_circling:
        forms *= _CIRCLING
    return _SideSize(caps, forms, heals)


def _highest_useful_stack(
    me: Fighter, enemy: Fighter, id: str, amount: int, given: list[Blow]
) -> int:
    """Returns the stack past which every hit fells the enemy, or none does any harm."""
    hits = [_plain_damage(blow) for blow in given if blow.score is not None] or [0]
    least_bonus, most_bonus = _bonus_bounds(me, but=id)
    if amount > 0:
        span = enemy.body_points - me.rules.unconscious_at - min(hits) - least_bonus
    else:
        span = max(hits) + most_bonus
    rounded_up = (span + abs(amount) - 1) // abs(amount)
    return max(rounded_up, 1)


def _highest_bearable_stack(
    me: Fighter, enemy: Fighter, id: str, taken: list[Blow], pictures: list[Picture]
) -> int:
    """Returns how often a fighter who never heals can gain a state that only wounds bring."""
    wounds = [blow for blow in taken if id in me.booklet.pictures[blow.page].gains_if_hurt]
    least_bonus, _most_bonus = _bonus_bounds(enemy)
    lightest_wound = max(min(map(_plain_damage, wounds)) + least_bonus, 1)
    most_wounds = (me.body_points - me.rules.unconscious_at - 1) // lightest_wound
    gains_per_wound = max(picture.gains_if_hurt.count(id) for picture in pictures)
    return max(most_wounds * gains_per_wound, 1)


def _plain_damage(blow: Blow) -> int:
    """Returns the blow's damage without bonuses, and not yet kept from going below 0."""
    return (blow.score or 0) + sum(blow.modifier) - blow.modifier.bonus


def _bonus_bounds(fighter: Fighter, but: str = "") -> tuple[int, int]:
    """Returns the least and the most that a picture, a split helm and all states `but` one add."""
    booklet = fighter.booklet
    told = [0, *(picture.bonus.amount for picture in booklet.pictures.values() if picture.bonus)]
    lasting = list(booklet.helm_bonuses.values())
    for id, state in booklet.states.items():
        if state.bonus and id != but:
            times = _ENDLESS if state.stacks else 1
            lasting.append(state.bonus.amount * times)
    least = min(told) + sum(amount for amount in lasting if amount < 0)
    most = max(told) + sum(amount for amount in lasting if amount > 0)
    return least, most
