"""The computer players of Enchanted Land, and monsters' tactics and morale."""

import random
from collections.abc import Callable, Sequence

from kubik.el5.battle import Battle, Turn
from kubik.el5.strikes import Strike

Tactician = Callable[[Battle, int, random.Random], Turn]

# `veteran` heals a friend who is below this share of their life.
_BADLY_HURT = 1 / 3
# It casts no boon when this many blows from each friend would end the battle.
_LAST_BLOWS = 2


def best_attack(
    battle: Battle, me: int, options: Sequence[Strike], among: Sequence[int] = ()
) -> Strike | None:
    """The strike that would fell some enemy soonest, or one `among` these."""
    attacks = [strike for strike in options if not strike.for_friends]
    if len(attacks) < 2:
        return attacks[0] if attacks else None
    fighters, states = battle.fighters, battle.states
    enemies = battle.enemies(me)
    near, best, fastest = battle.in_melee_reach(me, enemies), None, -1.0
    far_foes, near_foes = (
        [(fighters[at], states[at].life) for at in places if not among or at in among]
        for places in (enemies, near)
    )
    rates_of = fighters[me].rates
    for strike in attacks:
        rates, is_melee, times = rates_of(strike), strike.reach == "melee", strike.traits.targets
        if times > 1:
            times = min(times, len(near if is_melee else enemies))
        for foe, life in near_foes if is_melee else far_foes:
            if (speed := times * rates[foe] / life) > fastest:
                best, fastest = strike, speed
    return best


def best_cure(options: Sequence[Strike], dead: bool = False) -> Strike | None:
    """The strike that gives most life to the living, or to the `dead`."""
    cures = [s for s in options if s.for_friends and any(s.damage) and s.traits.revives == dead]
    return max(cures, key=lambda strike: strike.mean_damage) if cures else None


def _rescue(battle: Battle, me: int, options: Sequence[Strike]) -> Turn | None:
    """Raising the dead, or healing a friend who is badly hurt."""
    if not (options := [s for s in options if s.for_friends and any(s.damage)]):
        return None
    if raising := best_cure(options, dead=True):
        return Turn(raising, battle.best_target(me, raising))
    for_all = [strike for strike in options if not strike.on_self]
    for cure in filter(None, (best_cure(for_all), best_cure(options))):
        patient = battle.best_target(me, cure)
        if battle.states[patient].life < battle.fighters[patient].life.maximum * _BADLY_HURT:
            return Turn(cure, patient)
    return None


def _worth(battle: Battle, me: int, strike: Strike) -> float:
    rates = battle.fighters[me].rates(strike)
    each = sorted((rates[battle.fighters[at]] for at in battle.targets(me, strike)), reverse=True)
    return sum(each[: strike.traits.targets])


def _will_last(battle: Battle, me: int, attack: Strike) -> bool:
    left = sum([battle.states[at].life for at in battle.enemies(me)])
    return left > _LAST_BLOWS * len(battle.friends(me)) * attack.mean_damage


def has_lost_heart(battle: Battle, me: int) -> bool:
    """Morale is the percentage of its life, or of its side, that a monster can bear to lose."""
    fighter = battle.fighters[me]
    if not fighter.beast or (morale := fighter.beast.morale) is None or not battle.life(me):
        return False
    side = [
        s
        for f, s in zip(battle.fighters, battle.states, strict=True)
        if f.side == fighter.side and s.gone != "left"
    ]
    wounds = 1 - battle.states[me].life / fighter.life.maximum
    return round(100 * max(wounds, sum(not state.stands for state in side) / len(side)), 9) > morale


def _victim(battle: Battle, me: int, generator: random.Random) -> int | None:
    """Whom a monster's tactics single out; None leaves it to whoever will fall soonest."""
    fighter, states = battle.fighters[me], battle.states
    if not fighter.beast or fighter.beast.tactics == "weakest" or fighter.against is not None:
        return None
    attacks = {
        strike.reach == "melee": strike for strike in battle.usable(me) if not strike.for_friends
    }
    if not (reached := battle.targets(me, attacks[min(attacks)]) if attacks else []):
        return None
    if fighter.beast.tactics == "toughest":
        return max(reached, key=lambda at: states[at].life)
    if fighter.beast.tactics == "casters":
        return max(reached, key=lambda at: states[at].crystals)
    if fighter.beast.tactics == "revenge" and states[me].provoker in reached:
        return states[me].provoker
    return generator.choice(reached)


def veteran(battle: Battle, me: int, generator: random.Random) -> Turn:
    if has_lost_heart(battle, me):
        return Turn(flees=True)
    options = battle.usable(me)
    tends = battle.fighters[me].tends
    if tends and (rescue := _rescue(battle, me, options)):
        return rescue
    victim = _victim(battle, me, generator)
    attack = best_attack(battle, me, options, () if victim is None else [victim])
    # A boon or a cure is cast when it is worth more than the blow would be.
    boons = [s for s in options if s.for_friends and not any(s.damage)] if tends else []
    if boons and (not attack or _will_last(battle, me, attack)):
        boon = max(boons, key=lambda strike: _worth(battle, me, strike))
        if _worth(battle, me, boon) > (_worth(battle, me, attack) if attack else 0):
            return Turn(boon, battle.best_target(me, boon))
    return Turn(attack, victim)


def at_random(battle: Battle, me: int, generator: random.Random) -> Turn:
    options = battle.usable(me)
    if not options:
        return Turn()
    strike = generator.choice(options)
    return Turn(strike, generator.choice(battle.targets(me, strike)))


PLAYERS = {"veteran": veteran, "random": at_random}
