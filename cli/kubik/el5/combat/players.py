"""The computer players of Enchanted Land."""

import random
from collections.abc import Callable, Sequence

from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.habits import has_lost_heart, list_prey, single_out
from kubik.el5.combat.hero_blows import weigh_blows
from kubik.el5.combat.stances import choose_stance, list_endangered
from kubik.el5.combat.turns import Turn

# A player: it chooses the turn of the fighter at a place, and leaves the battle as it is.
Tactician = Callable[[Battle, int, random.Random], Turn]

# `veteran` heals a friend who is below this share of their life.
_BADLY_HURT = 1 / 3
# A monster casts no boon when this many blows from each friend would end the battle.
_LAST_BLOWS = 2


def play_veteran(battle: Battle, me: int, generator: random.Random) -> Turn:
    """Flees, heals, takes a stance, casts a boon or strikes: the first that is called for."""
    profile = battle.fighters[me].profile
    if profile.beast and has_lost_heart(battle, me):
        return Turn(flees=True)
    if profile.can_help:
        rescue = _choose_rescue(battle, me)
        if rescue:
            return rescue
    if profile.beast:
        victim = _choose_victim(battle, me, generator)
        turn = Turn(best_attack(battle, me, victim), victim)
    else:
        turn = _choose_hero_turn(battle, me)
    if profile.can_help and not turn.is_stance:
        return _choose_boon(battle, me, turn.strike) or turn
    return turn


def _choose_hero_turn(battle: Battle, me: int) -> Turn:
    """Returns a stance or a blow. While no friend is in danger, the hero is thrifty."""
    endangered = list_endangered(battle, me)
    if endangered:
        stance = choose_stance(battle, me, endangered)
        if stance:
            return stance
    attack = best_attack(battle, me)
    if attack and battle.rules.tactics.heroes.weighs_blows:
        return weigh_blows(battle, me, attack, is_thrifty=not endangered)
    return Turn(attack)


def play_at_random(battle: Battle, me: int, generator: random.Random) -> Turn:
    """Makes any usable strike at any of its targets, or passes if there is none."""
    options = battle.usable(me)
    if not options:
        return Turn()
    strike = generator.choice(options)
    return Turn(strike, generator.choice(battle.targets(me, strike)))


PLAYERS: dict[str, Tactician] = {"veteran": play_veteran, "random": play_at_random}


def best_attack(battle: Battle, me: int, target: int | None = None) -> Strike | None:
    """Returns the usable strike that would fell the `target` soonest, or with none, some enemy."""
    best = None
    best_speed = -1.0
    for prospect in battle.prospects(me, target):
        speed = prospect.rate / battle.fighters[prospect.target].life
        if speed > best_speed:
            best = prospect.strike
            best_speed = speed
    if best:
        return best
    attacks = [strike for strike in battle.usable(me) if not strike.for_friends]
    return attacks[0] if len(attacks) == 1 else None


def best_cure(options: Sequence[Strike], dead: bool = False) -> Strike | None:
    """Returns the strike that gives most life to the living, or to the `dead`."""
    cures = [strike for strike in options if _gives_life(strike) and strike.traits.revives == dead]
    return max(cures, key=lambda strike: strike.mean_damage, default=None)


def _gives_life(strike: Strike) -> bool:
    return strike.for_friends and any(strike.damage)


def _choose_rescue(battle: Battle, me: int) -> Turn | None:
    """Returns a turn that raises the dead or heals a friend who is badly hurt, if there is one."""
    options = [strike for strike in battle.usable(me) if _gives_life(strike)]
    if not options:
        return None
    raising = best_cure(options, dead=True)
    if raising:
        return Turn(raising, battle.best_target(me, raising))
    for_anybody = [strike for strike in options if not strike.on_self]
    for cure in (best_cure(for_anybody), best_cure(options)):
        if cure:
            place = battle.best_target(me, cure)
            patient = battle.fighters[place]
            if patient.life < patient.profile.max_life * _BADLY_HURT:
                return Turn(cure, place)
    return None


def _choose_boon(battle: Battle, me: int, attack: Strike | None) -> Turn | None:
    """Returns a turn that casts a boon or a cure, if that is worth more than the `attack`."""
    boons = [each for each in battle.usable(me) if each.for_friends and not any(each.damage)]
    if not boons or (attack and _is_nearly_won(battle, me, attack)):
        return None
    boon = max(boons, key=lambda strike: _rate_strike(battle, me, strike))
    attack_worth = _rate_strike(battle, me, attack) if attack else 0
    if _rate_strike(battle, me, boon) > attack_worth:
        return Turn(boon, battle.best_target(me, boon))
    return None


def _rate_strike(battle: Battle, me: int, strike: Strike) -> float:
    """Returns what a strike is worth on the best targets that it could have."""
    rates = battle.fighters[me].profile.rates(strike)
    worths = [rates[battle.fighters[target].profile] for target in battle.targets(me, strike)]
    worths.sort(reverse=True)
    return sum(worths[: strike.traits.targets])


def _is_nearly_won(battle: Battle, me: int, attack: Strike) -> bool:
    life_left = sum([battle.fighters[enemy].life for enemy in battle.enemies(me)])
    is_monster = battle.fighters[me].is_monster
    blows = _LAST_BLOWS if is_monster else battle.rules.tactics.heroes.last_blows
    return life_left <= blows * len(battle.friends(me)) * attack.mean_damage


def _choose_victim(battle: Battle, me: int, generator: random.Random) -> int | None:
    """Returns whom a monster's tactics single out. None leaves it to whoever will fall soonest."""
    prey = list_prey(battle, me)
    if not prey:
        return None
    victim = single_out(battle, me, prey)
    return generator.choice(prey) if victim is None else victim
