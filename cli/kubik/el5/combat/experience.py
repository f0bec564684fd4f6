"""Who earns what a beaten fighter is worth, and its return if that fighter stands up again."""

from collections.abc import Sequence

from kubik.el5.combat.battle_state import BattleState
from kubik.el5.combat.combatant import Payment


def credit_experience(
    battle: BattleState, beaten: int, worth: int, strikers: Sequence[int] = ()
) -> None:
    """Divides what is still owed of a beaten fighter's `worth`. The `strikers` felled them."""
    loser = battle.fighters[beaten]
    owed = max(worth - loser.paid, 0)
    loser.paid += owed
    earners = _list_earners(battle, beaten, strikers)
    for me in earners:
        if battle.fighters[me].takes_share:
            share = owed // len(earners)
            battle.fighters[me].xp += share
            loser.payments = (*loser.payments, Payment(me, share))


def _list_earners(battle: BattleState, beaten: int, strikers: Sequence[int]) -> Sequence[int]:
    """Returns those among whom the experience is divided.

    They are all the enemies who stand, or the strikers alone where experience is not shared.
    """
    rule = battle.rules.combat
    enemies = battle.enemies(beaten)
    if not rule.monsters_take_shares:
        enemies = [me for me in enemies if battle.fighters[me].takes_share]
        strikers = [me for me in strikers if battle.fighters[me].takes_share]
    if rule.share_experience or not strikers:
        return enemies
    return strikers


def withdraw_experience(battle: BattleState, returned: int) -> None:
    """Takes back what was earned for a fighter who is in the fight again."""
    if battle.rules.combat.experience_is_final:
        return
    fighter = battle.fighters[returned]
    for payment in fighter.payments:
        earner = battle.fighters[payment.earner]
        earner.xp = max(earner.xp - payment.xp, 0)
    fighter.payments = ()
    fighter.paid = 0
