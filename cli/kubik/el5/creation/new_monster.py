"""A monster's card: an ordinary one of some level, or another monster scaled to that level."""

from dataclasses import replace
from math import log
from typing import NamedTuple

from kubik.dice.el import SIDES
from kubik.el5.character import pools
from kubik.el5.character.card import Attack, Beast, Loot, Monster, Pool
from kubik.el5.preparing_table import value_at_level
from kubik.el5.rulebook import Rulebook

# Loot is rolled with this many dice.
_LOOT_DICE = 2


def make_ordinary_monster(name: str, level: int, rules: Rulebook) -> Monster:
    """Returns a monster with the table's numbers for this level, and no ways of its own."""
    usual = rules.preparing.monster
    armor_class = value_at_level(usual.armor_class, level)
    melee, ranged, magic = (armor_class + addition for addition in usual.against)
    beast = Beast(
        armor_class=(melee, ranged, magic),
        time_factor=rules.combat.round_time_factor,
        reward=value_at_level(usual.reward, level),
        level=level,
        loot=Loot(coins=_make_coin_roll(level, 1, rules)),
    )
    damage = value_at_level(usual.damage, level)
    swing = damage * usual.spread // 100
    blow = Attack(
        name="onslaught",
        name_ru="натиск",
        attack=value_at_level(usual.attack, level),
        damage=(damage - swing, damage + swing),
    )
    life = Pool(maximum=value_at_level(usual.life, level))
    return Monster(name=name, monster=beast, life=life, attacks=(blow,))


def level_of(monster: Monster, rules: Rulebook) -> int:
    """Returns the card's level, or else that of the ordinary monster nearest in life and damage."""
    if monster.monster.level is not None:
        return monster.monster.level
    usual = rules.preparing.monster
    life = pools.gauge(monster, "life", rules).maximum
    best_mean_damage = max((sum(attack.damage) / 2 for attack in monster.attacks), default=0)
    might = max(life * best_mean_damage, 1)

    def distance_from(level: int) -> float:
        usual_might = value_at_level(usual.life, level) * value_at_level(usual.damage, level)
        return abs(log(usual_might / might))

    return min(range(len(usual.life)), key=distance_from)


class _LevelChange(NamedTuple):
    """Carries a monster's numbers from one level to another, along a column of the table."""

    old: int
    new: int

    def scale(self, value: int, column: tuple[int, ...]) -> int:
        """Keeps the value's ratio to the column, but never rounds it down to nothing."""
        exact = value * value_at_level(column, self.new) / value_at_level(column, self.old)
        return max(round(exact), min(value, 1))

    def shift(self, value: int, column: tuple[int, ...]) -> int:
        """Keeps the value's difference from the column."""
        return value + value_at_level(column, self.new) - value_at_level(column, self.old)


def scale_monster(model: Monster, level: int, rules: Rulebook) -> Monster:
    """Returns a fresh copy of a monster at another level.

    It stands to the ordinary monster of the new level as it stood to that of its own.
    """
    change = _LevelChange(old=level_of(model, rules), new=level)
    life = pools.gauge(model, "life", rules).maximum
    crystals = pools.gauge(model, "crystals", rules).maximum
    return replace(
        model,
        monster=_scale_beast(model.monster, change, rules),
        life=Pool(maximum=change.scale(life, rules.preparing.monster.life)),
        crystals=Pool(maximum=crystals or None),
        attacks=tuple(_scale_attack(attack, change, rules) for attack in model.attacks),
        conditions=(),
        fights=(),
    )


def _scale_beast(beast: Beast, change: _LevelChange, rules: Rulebook) -> Beast:
    if change.new == change.old:
        return replace(beast, level=change.new)
    usual = rules.preparing.monster
    melee, ranged, magic = (change.shift(value, usual.armor_class) for value in beast.armor_class)
    loot = beast.loot
    if loot and loot.coins != "0":
        share = beast.reward / value_at_level(usual.reward, change.old)
        loot = loot._replace(coins=_make_coin_roll(change.new, share, rules))
    return replace(
        beast,
        level=change.new,
        armor_class=(melee, ranged, magic),
        reward=change.scale(beast.reward, usual.reward),
        regeneration=change.scale(beast.regeneration, usual.life),
        loot=loot,
        # The description was written for the monster at its own level.
        about="",
        about_ru="",
    )


def _scale_attack(attack: Attack, change: _LevelChange, rules: Rulebook) -> Attack:
    usual = rules.preparing.monster
    if attack.aim == "enemy":
        attack = replace(attack, attack=change.shift(attack.attack, usual.attack))
    low, high = attack.damage
    return replace(
        attack, damage=(change.scale(low, usual.damage), change.scale(high, usual.damage))
    )


def _make_coin_roll(level: int, share: float, rules: Rulebook) -> str:
    """Returns a roll such as `2d6*10`, whose mean is this share of the level's usual coins."""
    mean = value_at_level(rules.preparing.monster.coins, level) * share
    # The mean of a die is (SIDES + 1) / 2.
    multiplier = round(mean * 2 / _LOOT_DICE / (SIDES + 1))
    return f"{_LOOT_DICE}d{SIDES}*{max(multiplier, 1)}"
