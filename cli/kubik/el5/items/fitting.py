"""Trying a ware on: the numbers that a hero would have with it."""

from typing import NamedTuple

from kubik.el5.character import derived
from kubik.el5.character.card import Hero, item_from
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.encounters.prowess import prowess
from kubik.el5.items import equipment
from kubik.el5.rulebook import Rulebook


class Fit(NamedTuple):
    """`strike` is the weapon that is tried, or else the hero's best weapon or spell.

    `worth` is in a fight, as a share of the hero's present worth.
    """

    armor_class: tuple[int, ...]
    strike: Strike
    worth: float
    objections: list[str]
    affordable: bool


class FittingRoom:
    """`now` is the hero as they are."""

    def __init__(self, hero: Hero, rules: Rulebook) -> None:
        self._hero, self._rules, options = hero, rules, strikes(hero, rules)
        usual = max(
            (each for each in options if not (each.for_friends or each.id in hero.techniques)),
            key=lambda each: (not each.objections) * each.mean_damage * each.time.total,
        )
        self._worth = prowess(hero, rules, options).worth
        self._standing = set(equipment.outfit_objections(hero, rules))
        self.now = Fit(derived.armor_class(hero, rules).total, usual, 1, [], True)

    def fit(self, id: str) -> Fit:
        """The hero's numbers with this ware on, even if the rules object to it."""
        rules, ware = self._rules, self._rules.shop[id]
        dressed, at = equipment.add(self._hero, item_from(ware, id), rules)
        dressed = equipment.equip(dressed, at, rules, force=True)
        options, objections = strikes(dressed, rules), equipment.outfit_objections(dressed, rules)
        return Fit(
            derived.armor_class(dressed, rules).total,
            min(options, key=lambda each: (each.id != id, each.id != self.now.strike.id)),
            prowess(dressed, rules, options).worth / self._worth if self._worth else 1,
            [text for text in dict.fromkeys(objections) if text not in self._standing],
            ware.price <= self._hero.coins,
        )
