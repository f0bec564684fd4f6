"""The strike and the target of a turn that names none."""

from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.players import best_attack, best_cure


def default_strike(battle: Battle, me: int, target: int | None = None) -> Strike | None:
    """Returns the strike used last if it will do, against this target too; or else the best."""
    usable = battle.usable(me)
    last = battle.fighters[me].readied
    if last and last in usable and (target is None or target in battle.targets(me, last)):
        return last
    if target is not None and battle.fighters[target].side == battle.fighters[me].side:
        fitting = [strike for strike in usable if target in battle.targets(me, strike)]
        cure = best_cure(fitting, dead=not battle.fighters[target].stands)
        return cure or best_cure(usable) or best_attack(battle, me)
    return best_attack(battle, me, target) or best_attack(battle, me) or best_cure(usable)


def default_target(battle: Battle, me: int, strike: Strike) -> int:
    """Returns the last target if it will do, or else the best.

    An enemy who is falling at this very instant is passed over, unless all are.
    """
    options = battle.targets(me, strike) or battle.in_reach(me, strike)
    if not strike.for_friends:
        options = [enemy for enemy in options if battle.life(enemy)] or options
    last = battle.fighters[me].target
    if last is not None and last in options:
        return last
    return battle.best_target(me, strike, options)
