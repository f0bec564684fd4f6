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
    """What a fighter does. With no `strike`, they pass, flee, defend, or guard a `ward`.

    A `target`, `roll` or `amount` that is left out is picked or rolled. `others` are the further
    targets of a strike that has several. `faces` are the dice of a called roll, and `bonus` is
    added to any roll. A `forced` strike from behind needs no opening.
    """

    strike: Strike | None = None
    target: int | None = None
    roll: int | None = None
    amount: int | None = None
    flees: bool = False
    others: tuple[int, ...] = ()
    defends: bool = False
    ward: int | None = None
    faces: tuple[int, ...] = ()
    bonus: int = 0
    forced: bool = False

    @property
    def is_stance(self) -> bool:
        """Whether it is spent on defending or on guarding."""
        return self.defends or self.ward is not None


class NoOpening(IllegalMove):
    """A strike from behind at somebody who sees it coming. The game master may allow it."""


def check_turn(battle: BattleState, me: int, turn: Turn) -> None:
    """Raises unless the rules allow this turn now."""
    fighter = battle.fighters[me]
    condition = fighter.stopping_condition()
    if condition and (turn.strike or turn.flees or turn.is_stance):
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
        if turn.strike.traits.from_behind and not turn.forced:
            _check_opening(battle, me, turn.strike, turn)
    if turn.ward is not None:
        check_ward(battle, me, turn.ward)
        if not battle.fighters[turn.ward].stands:
            name = battle.fighters[turn.ward].shown
            raise refuse_ward(battle, me, _("{name} is out of the fight.", name=name))


def _check_opening(battle: BattleState, me: int, strike: Strike, turn: Turn) -> None:
    exposed = battle.targets(me, strike)
    named = () if turn.target is None else (turn.target, *turn.others)
    if exposed and all(target in exposed for target in named):
        return
    cause = _(
        "“{strike}” needs an ambush, or a target that is busy with somebody else.",
        strike=strike.name,
    )
    if not exposed:
        raise NoOpening(cause, fix=_("Nobody is just now."))
    names = ", ".join(battle.fighters[place].shown for place in exposed)
    raise NoOpening(cause, fix=_("Choose from: {choices}.", choices=names))


def check_ward(battle: BattleState, me: int, ward: int) -> None:
    """Checks what holds whenever the guard begins, so it serves when one is declared ahead."""
    if ward == me or battle.fighters[ward].side != battle.fighters[me].side:
        raise refuse_ward(battle, me, _("One can guard only a friend."))


def refuse_ward(battle: BattleState, me: int, cause: str) -> IllegalMove:
    """Returns the error for a guard with no fit ward, with those who could be guarded."""
    names = [battle.fighters[friend].shown for friend in battle.friends(me) if friend != me]
    if not names:
        return IllegalMove(cause, fix=_("There is nobody to guard."))
    return IllegalMove(cause, fix=_("Choose from: {choices}.", choices=", ".join(names)))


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
    options = battle.in_reach(me, strike)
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
