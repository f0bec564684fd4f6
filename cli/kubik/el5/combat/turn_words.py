"""A turn as the table calls it: a deed, its targets and its numbers, in any order."""

from collections.abc import Sequence

from kubik.core.errors import AmbiguousMove, IllegalMove
from kubik.core.i18n import _
from kubik.core.resolver import Candidate, describe_candidate
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.called_numbers import add_numbers
from kubik.el5.combat.players import best_attack
from kubik.el5.combat.turn_defaults import default_strike, default_target
from kubik.el5.combat.turn_readings import Reading, TurnReader
from kubik.el5.combat.turns import Turn, check_strike, refuse_ward


def parse_turn(
    battle: Battle, me: int, words: Sequence[str], fighters: Sequence[Candidate[int]]
) -> Turn:
    """Returns the turn that the words call for. The `fighters` are those who can be named."""
    readings, numbers = TurnReader(battle, me, fighters).read(" ".join(words))
    is_empty = not readings and not numbers
    if is_empty and (battle.fighters[me].stopping_condition() or not default_strike(battle, me)):
        return Turn()
    deed = _pick_deed(readings)
    others = [each.meaning for each in readings if isinstance(each.meaning, int)]
    others = [place for place in others if place != me]
    if deed in ("pass", "flee", "defend"):
        if others:
            raise IllegalMove(_("It is the turn of {name}.", name=battle.fighters[me].shown))
        turn = Turn(flees=deed == "flee", defends=deed == "defend")
    elif deed == "guard":
        if len(others) != 1:
            raise refuse_ward(battle, me, _("Name one friend to guard."))
        turn = Turn(ward=others[0])
    else:
        turn = _make_blow(battle, me, deed, readings)
    return add_numbers(turn, numbers)


def _make_blow(
    battle: Battle, me: int, deed: Strike | int | str | None, readings: Sequence[Reading]
) -> Turn:
    """Returns a turn that strikes, with the usual strike or target where none is named."""
    places = [each.meaning for each in readings if isinstance(each.meaning, int)]
    target = places[0] if places else None
    strike = deed if isinstance(deed, Strike) else default_strike(battle, me, target)
    if deed == "attack":
        strike = best_attack(battle, me, target) or strike
    if not strike:
        raise IllegalMove(_("{name} has nothing to strike with.", name=battle.fighters[me].shown))
    if len(places) > 1 and strike.traits.targets == 1:
        named = ", ".join(
            describe_candidate(each) for each in readings if isinstance(each.meaning, int)
        )
        raise AmbiguousMove(
            _("A blow has one target, and this names several: {names}.", names=named)
        )
    check_strike(battle, me, strike, target)
    if target is None:
        target = default_target(battle, me, strike)
    return Turn(strike, target, others=tuple(places[1:]))


def _pick_deed(readings: Sequence[Reading]) -> Strike | int | str | None:
    """Returns the one meaning that is no fighter, if there is one."""
    deeds = [each for each in readings if not isinstance(each.meaning, int)]
    if len(deeds) > 1:
        named = ", ".join(each.shown for each in deeds)
        raise AmbiguousMove(
            _("A turn is one thing to do, and this names several: {names}.", names=named)
        )
    return deeds[0].meaning if deeds else None
