"""How large a fight is to solve, judged from the booklets before any work is done."""

from math import prod
from typing import NamedTuple

from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.booklet import Picture
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.fighter import Fighter
from kubik.lostworlds.positions import Caps
from kubik.lostworlds.solver import depths
from kubik.lostworlds.solver.counting import count_positions, list_possible_exchanges

# A cell is one pair of maneuvers in one position. Each is found once, and then solved at every pair
# of body points. The seconds are those of the machine in docs/performance.md.
_SECONDS_TO_FIND_CELL = 5.5e-6
_SECONDS_TO_SOLVE_CELL = 1.55e-7
# However few its cells, a pair of body points takes as long as if it had so many more.
_CELLS_OF_OVERHEAD = 10_000
# Healing takes several passes, which together are so many times as long as one.
_HEALING_PASSES = 3.5
# A fighter's bulk is their forms times their maneuvers squared: 2,500 for the Samurai. Past these
# limits, for one fighter and for both multiplied, even counting the cells would take too long.
_MOST_BULK = 150_000
_MOST_JOINT_BULK = 400_000_000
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


class SolvingEffort(NamedTuple):
    """How many `positions` a fight has, and the `seconds` that solving it should take.

    The `walk_share` of them goes to finding the positions.
    """

    positions: int
    seconds: float
    walk_share: float


def estimate_effort(opening: Fight) -> SolvingEffort:
    """Returns how much work solving should be. Refuses what cannot be solved within the limits."""
    if len(opening.fighters) != 2:
        raise KubikError(
            _("Only a fight of one against one can be solved."),
            fix=advise(
                _("In a group fight, use {player} veteran, and {times} for the odds."),
                player=_PLAYER_FLAG,
                times=_TIMES_FLAG,
            ),
        )
    first, second = _measure_sides(opening)
    sheets = [len(fighter.booklet.sheet) for fighter in opening.fighters]
    bulks = first.forms * sheets[0] ** 2, second.forms * sheets[1] ** 2
    if max(bulks) > _MOST_BULK or prod(bulks) > _MOST_JOINT_BULK:
        raise _too_large_error()
    positions, cells = count_positions(opening, (first.caps, second.caps))
    walk = cells * _SECONDS_TO_FIND_CELL
    solving = _count_pairs(opening) * (cells + _CELLS_OF_OVERHEAD) * _SECONDS_TO_SOLVE_CELL
    if first.heals or second.heals:
        solving *= _HEALING_PASSES
    seconds = walk + solving
    # Memory grows with the cells, and stays below its limit within this one.
    if seconds > limits.SECONDS:
        raise _too_large_error()
    return SolvingEffort(positions, seconds, walk / seconds)


def _count_pairs(opening: Fight) -> int:
    """Returns the pairs of body points to solve. Between equals, a pair's mirror image is free."""
    first, second = opening.fighters
    pairs = prod(depths(opening))
    if first.style() == second.style():
        shared = min(depths(opening))
        pairs -= shared * (shared - 1) // 2
    return pairs


def _too_large_error() -> KubikError:
    return KubikError(
        _("Solving this fight would take more than the limit of {n} seconds.", n=limits.SECONDS),
        fix=advise(
            _("With so many body points or states, use {player} veteran, or {times}."),
            player=_PLAYER_FLAG,
            times=_TIMES_FLAG,
        ),
    )


def _measure_sides(opening: Fight) -> tuple[_SideSize, _SideSize]:
    first, second = opening.fighters
    exchanges = list_possible_exchanges(first, second)
    given = [exchange.given for exchange in exchanges]
    taken = [exchange.taken for exchange in exchanges]
    return _measure_side(first, second, given, taken), _measure_side(second, first, taken, given)


def _measure_side(me: Fighter, enemy: Fighter, given: list[Blow], taken: list[Blow]) -> _SideSize:
    """Measures one fighter, from all the blows that they may give and take."""
    pictures = [me.booklet.pictures[page] for page in {blow.page for blow in taken}]
    heals = any(picture.heals > 0 for picture in pictures)
    states = {id for picture in pictures for id in picture.states_gained(hurt=True)}
    caps = {}
    for id in states:
        state = me.booklet.all_states[id]
        if not (state.stacks and state.bonus and state.bonus.amount):
            caps[id] = 1
            continue
        caps[id] = _highest_useful_stack(me, enemy, id, state.bonus.amount, given)
        needs_wound = not any(id in picture.gains for picture in pictures)
        if needs_wound and not heals:
            caps[id] = min(caps[id], _highest_bearable_stack(me, enemy, id, taken, pictures))
    forms = prod(cap + 1 for cap in caps.values())
    if any(blow.splits_helm for blow in taken):
        forms *= 2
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
