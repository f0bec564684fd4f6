"""A fighter's turn, and whether the rules allow it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kubik.core.errors import IllegalMove
from kubik.core.i18n import _
from kubik.dice.el import EL_TOP
from kubik.el5.character.conditions import cannot_act_message, condition_name
from kubik.el5.character.strikes import Strike, crystal_objections, too_many_targets_message
from kubik.el5.combat.battle_state import BattleState


@dataclass(slots=True)
class Turn:
    """What a fighter does. With no `strike`, they pass or flee.

    A `target`, `roll` or `amount` that is left out is picked or rolled. `others` are the further
    targets of a strike that has several.
    """

    strike: Strike | None = None
    target: int | None = None
    roll: int | None = None
    amount: int | None = None
    flees: bool = False
    others: tuple[int, ...] = ()


def check_turn(battle: BattleState, me: int, turn: Turn) -> None:
    """Raises unless the rules allow this turn now."""
    fighter = battle.fighters[me]
    condition = fighter.stopping_condition()
    if condition and (turn.strike or turn.flees):
        raise IllegalMove(
            cannot_act_message(fighter.shown, condition_name(condition, battle.rules))
        )
    if turn.roll is not None and not 1 <= turn.roll <= EL_TOP:
        raise IllegalMove(
            _("{roll} cannot be the roll, which is from 1 to 18.", roll=turn.roll),
            fix=_("Give the roll first, and then the damage."),
        )
    if turn.strike:
        check_strike(battle, me, turn.strike, turn.target)
        if turn.target is not None:
            _check_targets(battle, me, turn.strike, (turn.target, *turn.others))


def check_strike(battle: BattleState, me: int, strike: Strike, target: int | None) -> None:
    """Checks what holds whenever the strike is made, so it serves when one is declared ahead."""
    fighter = battle.fighters[me]
    if strike.objections:
        raise _refuse_strike(battle, me, strike.objections[0])
    if strike.crystals > fighter.crystals:
        raise _refuse_strike(battle, me, crystal_objections(strike, fighter.crystals)[0])
    if battle.ranks.sheltered[me] and strike.reach == "melee" and not strike.for_friends:
        raise _refuse_strike(battle, me, battle.melee_objections([me])[0])
    if strike.traits.revives and not battle.targets(me, strike):
        raise _refuse_strike(battle, me, _("Nobody on this side is dead."))
    if target is not None:
        is_friend = battle.fighters[target].side == fighter.side
        if is_friend != strike.for_friends:
            raise IllegalMove(_("Blows are for enemies, and healing is for friends."))


def _check_targets(battle: BattleState, me: int, strike: Strike, named: Sequence[int]) -> None:
    if len(set(named)) < len(named) or len(named) > strike.traits.targets:
        raise IllegalMove(too_many_targets_message(strike))
    options = battle.targets(me, strike)
    for target in named:
        if target in options:
            continue
        check_strike(battle, me, strike, target)
        name = battle.fighters[target].shown
        if not battle.fighters[target].stands:
            cause = _("{name} is out of the fight.", name=name)
        elif strike.for_friends:
            cause = _("{strike} does not work on {name}.", strike=strike.name, name=name)
        else:
            cause = battle.melee_objections([target])[0]
        choices = ", ".join(battle.fighters[place].shown for place in options)
        raise IllegalMove(cause, fix=_("Choose from: {choices}.", choices=choices))


def _refuse_strike(battle: BattleState, me: int, cause: str) -> IllegalMove:
    """Returns the error for a strike that cannot be made, with those that can."""
    moves = [str(strike.name) for strike in battle.usable(me)]
    moves.append(_("pass"))
    return IllegalMove(cause, fix=_("Legal moves: {moves}.", moves=", ".join(moves)))
