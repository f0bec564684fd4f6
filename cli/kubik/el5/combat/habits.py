"""A monster's habits: when its morale breaks, and whom its tactics single out."""

from collections.abc import Sequence

from kubik.el5.combat.battle_state import BattleState
from kubik.el5.combat.combatant import Combatant
from kubik.el5.tactics_table import MoraleRule

# A percentage is rounded to so many decimals, so that a float's error does not break morale.
_DECIMALS = 9


def has_lost_heart(battle: BattleState, me: int) -> bool:
    """Returns whether a monster has lost more than its morale can bear.

    Morale is a percentage, both of its own life and of its side. A lost leader counts for more.
    """
    fighter = battle.fighters[me]
    beast = fighter.profile.beast
    if not beast or beast.morale is None or not battle.life(me):
        return False
    side = [each for each in battle.fighters if each.side == fighter.side and each.gone != "left"]
    losses = (len(side) - len(battle.friends(me))) / len(side)
    rule = battle.rules.tactics.morale
    if losses and _has_lost_leader(side, rule):
        # Only the last one down is a loss of the whole side, so a morale of 100 never breaks.
        losses = min(losses + rule.leader_loss_percent / 100, 1)
    wounds = 1 - fighter.life / fighter.profile.max_life
    return round(100 * max(wounds, losses), _DECIMALS) > beast.morale


def _has_lost_leader(side: Sequence[Combatant], rule: MoraleRule) -> bool:
    """Returns whether one who is worth much more than any other of the side is out of the fight."""
    *_others, second, first = sorted(side, key=lambda each: each.profile.reward)
    leads = 100 * first.profile.reward >= rule.leader_reward_percent * second.profile.reward
    return leads and first.profile.reward > 0 and not first.stands


def list_prey(battle: BattleState, me: int) -> Sequence[int]:
    """Returns the enemies among whom a monster's tactics choose.

    There are none if it goes for whoever will fall soonest, as a hero does.
    """
    profile = battle.fighters[me].profile
    if not profile.beast or profile.beast.tactics == "weakest" or profile.against is not None:
        return ()
    reached: Sequence[int] = ()
    for strike in battle.usable(me):
        if not strike.for_friends:
            reached = battle.targets(me, strike)
            if strike.reach != "melee":
                break
    return reached


def single_out(battle: BattleState, me: int, prey: Sequence[int]) -> int | None:
    """Returns which of its `prey` a monster goes for, or None if any will do."""
    fighters = battle.fighters
    beast = fighters[me].profile.beast
    tactics = beast.tactics if beast else None
    if tactics == "toughest":
        return max(prey, key=lambda enemy: fighters[enemy].life)
    if tactics == "casters":
        return max(prey, key=lambda enemy: fighters[enemy].crystals)
    if tactics == "revenge" and fighters[me].provoker in prey:
        return fighters[me].provoker
    return None
