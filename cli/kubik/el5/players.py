"""The computer players of Enchanted Land."""

import random
from collections.abc import Callable, Sequence

from kubik.el5.battle import Battle, Turn
from kubik.el5.strikes import Strike

Tactician = Callable[[Battle, int, random.Random], Turn]

# `veteran` heals a friend who is below this share of their life.
_BADLY_HURT = 1 / 3


def best_attack(battle: Battle, me: int, options: Sequence[Strike]) -> Strike | None:
    """The strike that would fell some enemy soonest."""
    attacks = [strike for strike in options if not strike.heals]
    if len(attacks) < 2:
        return attacks[0] if attacks else None
    rate = battle.fighters[me].rate
    enemies = [(battle.fighters[at], battle.states[at].life) for at in battle.targets(me)]
    return max(attacks, key=lambda strike: max(rate(strike, foe) / life for foe, life in enemies))


def veteran(battle: Battle, me: int, generator: random.Random) -> Turn:
    options = battle.usable(me)
    if cure := max((s for s in options if s.heals), key=lambda s: s.mean_damage, default=None):
        patient = battle.best_target(me, cure)
        if battle.states[patient].life < battle.fighters[patient].life.maximum * _BADLY_HURT:
            return Turn(cure, patient)
    return Turn(best_attack(battle, me, options))


def at_random(battle: Battle, me: int, generator: random.Random) -> Turn:
    options = battle.usable(me)
    if not options:
        return Turn(None)
    strike = generator.choice(options)
    return Turn(strike, generator.choice(battle.targets(me, strike.heals)))


PLAYERS = {"veteran": veteran, "random": at_random}
