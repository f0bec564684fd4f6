"""When a hero whom kubik plays gives up a blow, to defend themselves or to guard a friend."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle_state import BattleState
from kubik.el5.combat.blows import chance_to_hit, need_to_hit
from kubik.el5.combat.habits import has_lost_heart, list_prey, single_out
from kubik.el5.combat.turns import Turn
from kubik.el5.terms import REACHES


class Menace(NamedTuple):
    """An enemy's coming blow, which will be aimed at any one of its likely `victims`."""

    striker: int
    strike: Strike
    victims: Sequence[int]


def list_endangered(battle: BattleState, me: int) -> list[int]:
    """Returns those of the fighter's side who stand, but have little of their life left."""
    percent = battle.rules.tactics.heroes.danger_percent
    fighters = battle.fighters
    return [
        friend
        for friend in battle.friends(me)
        if 100 * fighters[friend].life < percent * fighters[friend].profile.max_life
    ]


def choose_stance(battle: BattleState, me: int, endangered: Sequence[int]) -> Turn | None:
    """Returns the stance that most lowers the chance of a death, if that is worth a blow."""
    rule = battle.rules.tactics.heroes
    if not _has_fighting_friend(battle, me):
        return None
    menaces = _list_menaces(battle, me)
    best = None
    best_gain = rule.stance_gain_percent / 100
    for friend in endangered:
        if friend == me:
            turn = Turn(defends=True)
            gain = _rate_defence(battle, me, menaces)
        else:
            turn = Turn(ward=friend)
            gain = _rate_guard(battle, me, friend, menaces)
        if gain > best_gain:
            best = turn
            best_gain = gain
    return best


def _has_fighting_friend(battle: BattleState, me: int) -> bool:
    """Returns whether somebody else strikes meanwhile. If nobody does, a stance wins nothing."""
    others = (battle.fighters[friend] for friend in battle.friends(me) if friend != me)
    return any(each.readied and not each.defends and each.ward is None for each in others)


def _list_menaces(battle: BattleState, me: int) -> list[Menace]:
    """Returns the blows that would come while a stance taken at the fighter's next turn lasts."""
    begins = battle.fighters[me].due
    ends = begins + battle.fighters[me].wait
    menaces = []
    for striker in battle.enemies(me):
        enemy = battle.fighters[striker]
        strike = enemy.readied
        if not strike or strike.for_friends or not battle.life(striker):
            continue
        is_coming = begins + (enemy.due - begins) % enemy.wait <= ends and enemy.due <= ends
        if is_coming and not enemy.stopping_condition() and not has_lost_heart(battle, striker):
            menaces.append(Menace(striker, strike, _guess_victims(battle, striker, strike)))
    return menaces


def _guess_victims(battle: BattleState, striker: int, strike: Strike) -> Sequence[int]:
    prey = list_prey(battle, striker)
    if prey:
        victim = single_out(battle, striker, prey)
        return prey if victim is None else [victim]
    if not battle.in_reach(striker, strike):
        return ()
    return [battle.best_target(striker, strike)]


def _rate_defence(battle: BattleState, me: int, menaces: Sequence[Menace]) -> float:
    """Returns how much less likely the fighter is to die if they defend."""
    if battle.guard_of(me) is not None:
        return 0
    gain = 0.0
    for menace in menaces:
        if me in menace.victims:
            defence = battle.rules.combat.defence[REACHES.index(menace.strike.reach)]
            saved = _chance_to_kill(battle, menace, me) - _chance_to_kill(
                battle, menace, me, defence
            )
            gain += saved / len(menace.victims)
    return gain


def _rate_guard(battle: BattleState, me: int, ward: int, menaces: Sequence[Menace]) -> float:
    """Returns how much less likely a death is if the fighter takes the melee blows at the ward."""
    # Whoever was put in the back row is meant to stay out of melee.
    if battle.ranks.sheltered[me] or battle.guard_of(ward) not in (None, me):
        return 0
    gain = 0.0
    for menace in menaces:
        if ward in menace.victims and menace.strike.reach == "melee":
            saved = _chance_to_kill(battle, menace, ward) - _chance_to_kill(battle, menace, me)
            gain += saved / len(menace.victims)
    return gain


def _chance_to_kill(battle: BattleState, menace: Menace, victim: int, defence: int = 0) -> float:
    """Returns the chance that the blow, if aimed at this victim, hits and takes all their life."""
    strike = menace.strike
    fighter = battle.fighters[victim]
    least, most = strike.damage_range
    if most < fighter.life:
        return 0
    deadly_share = min((most - fighter.life + 1) / (most - least + 1), 1)
    armor_class = fighter.profile.armor_class[strike.reach] - defence
    need = need_to_hit(armor_class, strike.attack.total, battle.rules.combat.to_hit)
    return deadly_share * float(chance_to_hit(need))
