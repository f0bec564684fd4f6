"""Trying a ware on: the numbers that a hero would have with it."""

from typing import NamedTuple

from kubik.el5.character import derived
from kubik.el5.character.card import Hero, make_item
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.encounters.prowess import estimate_prowess
from kubik.el5.items import equipment
from kubik.el5.rulebook import Rulebook


class Fit(NamedTuple):
    """A hero's numbers with a ware on.

    `strike` is the weapon that is tried, or else the hero's best weapon or spell. `worth` is the
    hero's worth in a fight, as a share of what it is now.
    """

    armor_class: tuple[int, ...]
    strike: Strike
    worth: float
    objections: list[str]
    affordable: bool

    @property
    def is_too_heavy(self) -> bool:
        """Whether the hero would have no time factor left to strike with."""
        return self.strike.time.total <= 0

    @property
    def is_usable(self) -> bool:
        return not self.objections and not self.is_too_heavy


class FittingRoom:
    """Tries wares on one hero. `now` holds the numbers of the hero as they are."""

    def __init__(self, hero: Hero, rules: Rulebook) -> None:
        self._hero = hero
        self._rules = rules
        options = strikes(hero, rules)
        self._old_worth = estimate_prowess(hero, rules, options).worth
        self._old_objections = set(equipment.outfit_objections(hero, rules))
        weapons_and_spells = [
            strike
            for strike in options
            if not strike.for_friends and strike.id not in hero.techniques
        ]
        self.now = Fit(
            armor_class=derived.armor_class(hero, rules).total,
            strike=max(weapons_and_spells, key=_damage_rate),
            worth=1,
            objections=[],
            affordable=True,
        )

    def fit(self, id: str) -> Fit:
        """Returns the hero's numbers with this ware on, even if the rules object to it."""
        rules = self._rules
        ware = rules.shop[id]
        dressed, at = equipment.add_item(self._hero, make_item(ware, id), rules)
        dressed = equipment.equip(dressed, at, rules, force=True)
        options = strikes(dressed, rules)
        objections = dict.fromkeys(equipment.outfit_objections(dressed, rules))
        worth: float = 1
        if self._old_worth:
            worth = estimate_prowess(dressed, rules, options).worth / self._old_worth
        return Fit(
            armor_class=derived.armor_class(dressed, rules).total,
            strike=self._pick_strike(options, id),
            worth=worth,
            objections=[text for text in objections if text not in self._old_objections],
            affordable=ware.price <= self._hero.coins,
        )

    def _pick_strike(self, options: list[Strike], ware_id: str) -> Strike:
        """Returns the ware's own strike, or else the hero's usual one, or else the first."""
        for wanted in (ware_id, self.now.strike.id):
            for strike in options:
                if strike.id == wanted:
                    return strike
        return options[0]


def _damage_rate(strike: Strike) -> float:
    """Returns the damage in a unit of time if every blow hits, or 0 for a forbidden strike."""
    if strike.objections:
        return 0
    return strike.mean_damage * strike.time.total
