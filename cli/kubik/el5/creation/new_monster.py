"""A monster's card: an ordinary one of some level, or another monster scaled to that level."""

from dataclasses import replace
from math import log

from kubik.dice.el import SIDES
from kubik.el5.character import pools
from kubik.el5.character.card import Attack, Beast, Loot, Monster, Pool
from kubik.el5.rulebook import Rulebook, at_level

# Loot is rolled with this many dice.
_LOOT_DICE = 2


def ordinary_monster(name: str, level: int, rules: Rulebook) -> Monster:
    """One with the numbers that the tables give for this level, and no ways of its own."""
    usual = rules.preparing.monster
    armor, damage = at_level(usual.armor_class, level), at_level(usual.damage, level)
    swing = damage * usual.spread // 100
    melee, ranged, magic = (armor + more for more in usual.against)
    beast = Beast(
        (melee, ranged, magic),
        rules.combat.round_time_factor,
        at_level(usual.reward, level),
        level,
        loot=Loot(_coins(level, 1, rules)),
    )
    blow = Attack(
        name="onslaught",
        name_ru="натиск",
        attack=at_level(usual.attack, level),
        damage=(damage - swing, damage + swing),
    )
    life = Pool(maximum=at_level(usual.life, level))
    return Monster(name=name, monster=beast, life=life, attacks=(blow,))


def level_of(monster: Monster, rules: Rulebook) -> int:
    """The card's own, or else that of the ordinary monster nearest to it in life and damage."""
    if monster.monster.level is not None:
        return monster.monster.level
    usual, life = rules.preparing.monster, pools.gauge(monster, "life", rules).maximum
    might = max(life * max((sum(each.damage) / 2 for each in monster.attacks), default=0), 1)
    return min(
        range(len(usual.life)),
        key=lambda at: abs(log(at_level(usual.life, at) * at_level(usual.damage, at) / might)),
    )


def scaled(model: Monster, level: int, rules: Rulebook) -> Monster:
    """It stands to the ordinary monster of the new level as it stood to that of its own."""
    usual, old, beast = rules.preparing.monster, level_of(model, rules), model.monster

    def times(value: int, column: tuple[int, ...]) -> int:
        return max(round(value * at_level(column, level) / at_level(column, old)), min(value, 1))

    def plus(value: int, column: tuple[int, ...]) -> int:
        return value + at_level(column, level) - at_level(column, old)

    melee, ranged, magic = (plus(each, usual.armor_class) for each in beast.armor_class)
    loot = beast.loot
    if loot and loot.coins != "0" and level != old:
        loot = loot._replace(coins=_coins(level, beast.reward / at_level(usual.reward, old), rules))
    beast = replace(
        beast,
        level=level,
        armor_class=(melee, ranged, magic),
        reward=times(beast.reward, usual.reward),
        regeneration=times(beast.regeneration, usual.life),
        loot=loot,
        about=beast.about * (level == old),
        about_ru=beast.about_ru * (level == old),
    )
    attacks = tuple(
        replace(
            each,
            attack=plus(each.attack, usual.attack) if each.aim == "enemy" else each.attack,
            damage=(times(each.damage[0], usual.damage), times(each.damage[1], usual.damage)),
        )
        for each in model.attacks
    )
    life, crystals = (pools.gauge(model, pool, rules).maximum for pool in ("life", "crystals"))
    return replace(
        model,
        monster=beast,
        life=Pool(maximum=times(life, usual.life)),
        crystals=Pool(maximum=crystals or None),
        attacks=attacks,
        conditions=(),
        fights=(),
    )


def _coins(level: int, share: float, rules: Rulebook) -> str:
    mean = at_level(rules.preparing.monster.coins, level) * share
    return f"{_LOOT_DICE}d{SIDES}*{max(round(mean * 2 / _LOOT_DICE / (SIDES + 1)), 1)}"
