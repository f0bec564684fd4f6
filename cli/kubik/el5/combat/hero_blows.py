"""The blow that kubik picks for a hero: one that wastes neither damage nor crystals."""

from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle_state import BattleState
from kubik.el5.combat.blows import chance_to_hit
from kubik.el5.combat.turns import Turn

# A condition is worth nothing on an enemy whom so many good blows would fell anyway.
_FELLING_BLOWS = 3


def weigh_blows(battle: BattleState, me: int, usual: Strike, is_thrifty: bool) -> Turn:
    """Returns the blow that does the most good, at the enemy whom the `usual` one would go for.

    One who `is_thrifty` keeps their costly spells, if they have any other strike.
    """
    living = [enemy for enemy in battle.targets(me, usual) if battle.life(enemy)]
    target = battle.best_target(me, usual, living)
    options = [
        strike
        for strike in battle.usable(me)
        if not strike.for_friends and target in battle.targets(me, strike)
    ]
    if is_thrifty:
        most = battle.fighters[me].crystals * battle.rules.tactics.heroes.costly_percent // 100
        options = [strike for strike in options if strike.crystals <= most] or options
    best = options[0]
    if len(options) > 1:
        frail_life = _FELLING_BLOWS * max([strike.mean_damage for strike in options])
        best = max(options, key=lambda strike: _rate_blow(battle, me, strike, target, frail_life))
    # A move may be declared ahead, so it names its target only to pass over one who is falling.
    return Turn(best, target if battle.hits else None)


def _rate_blow(
    battle: BattleState, me: int, strike: Strike, target: int, frail_life: float
) -> float:
    """Returns what a strike is worth in a unit of time, on all whom it would take.

    On an enemy with no more than `frail_life`, only the life that it takes counts.
    """
    rates = battle.fighters[me].profile.rates(strike)
    worth = 0.0
    for place in (target, *battle.further_targets(me, strike, target)):
        enemy = battle.fighters[place]
        if enemy.life > frail_life:
            worth += rates[enemy.profile]
        else:
            chance = float(chance_to_hit(rates.needs[enemy.profile]))
            worth += chance * min(strike.mean_damage, enemy.life) * strike.time.total
    return worth
