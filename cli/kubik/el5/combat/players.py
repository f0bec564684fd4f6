"""The computer players of Enchanted Land, and monsters' tactics and morale."""

import random
from collections.abc import Callable, Sequence

from kubik.core.fields import quickly
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle, Turn

Tactician = Callable[[Battle, int, random.Random], Turn]

# `veteran` heals a friend who is below this share of their life.
_BADLY_HURT = 1 / 3
# It casts no boon when this many blows from each friend would end the battle.
_LAST_BLOWS = 2


def best_attack(battle: Battle, me: int, among: Sequence[int] = ()) -> Strike | None:
    """The usable strike that would fell some enemy soonest, or one `among` these."""
    states, ranks = battle.states, battle.ranks
    options = battle.fighters[me].usable(states[me].crystals)
    best, fastest = None, -1.0
    for rate, at, strike in (
        ranks.prospects(me, options, among) if among else ranks.attacks(me, options)
    ):
        if (speed := rate / states[at].life) > fastest:
            best, fastest = strike, speed
    if best:
        return best
    attacks = [strike for strike in battle.usable(me) if not strike.for_friends]
    return attacks[0] if len(attacks) == 1 else None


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
    """Flees, rescues a friend, casts a boon or strikes: the first of these that is called for."""
    fighter = battle.fighters[me]
    if fighter.beast and has_lost_heart(battle, me):
        return Turn(flees=True)
    options = battle.usable(me) if fighter.tends else ()
    if options and (rescue := _rescue(battle, me, options)):
        return rescue
    victim = _victim(battle, me, generator) if fighter.beast else None
    attack = best_attack(battle, me, () if victim is None else [victim])
    # A boon or a cure is cast when it is worth more than the blow would be.
    boons = options and [s for s in options if s.for_friends and not any(s.damage)]
    if boons and (not attack or _will_last(battle, me, attack)):
        boon = max(boons, key=lambda strike: _worth(battle, me, strike))
        if _worth(battle, me, boon) > (_worth(battle, me, attack) if attack else 0):
            return Turn(boon, battle.best_target(me, boon))
    return quickly(Turn, (attack, victim, None, None, False, ()))


def at_random(battle: Battle, me: int, generator: random.Random) -> Turn:
    options = battle.usable(me)
    if not options:
        return Turn()
    strike = generator.choice(options)
    return Turn(strike, generator.choice(battle.targets(me, strike)))


PLAYERS = {"veteran": veteran, "random": at_random}
