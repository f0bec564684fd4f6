"""Trying a ware on: the numbers that a hero would have with it."""

from typing import NamedTuple

from kubik.el5 import derived, equipment
from kubik.el5.card import Hero, item_from
from kubik.el5.prowess import prowess
from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import Strike, strikes


class Fit(NamedTuple):
    """`strike` is the weapon that is tried, or else the hero's hardest hitting.

    `worth` is in a fight, as a share of the hero's present worth.
    """

    armor_class: tuple[int, ...]
    strike: Strike
    worth: float
    objections: list[str]
    affordable: bool


def fit(hero: Hero, id: str | None, rules: Rulebook) -> Fit:
    """With no ware, the hero as they are."""
    dressed, ware = hero, rules.shop[id] if id else None
    if ware and id:
        dressed, at = equipment.add(hero, item_from(ware, id), rules)
        dressed = equipment.equip(dressed, at, rules, force=True)
    options, standing = strikes(dressed, rules), set(equipment.outfit_objections(hero, rules))
    usual = max(
        (each for each in strikes(hero, rules) if not each.for_friends),
        key=lambda each: (not each.objections) * each.mean_damage * each.time.total,
    )
    now = prowess(hero, rules).worth
    return Fit(
        derived.armor_class(dressed, rules).total,
        min(options, key=lambda each: (each.id != id, each.id != usual.id)),
        prowess(dressed, rules, options).worth / now if now else 1,
        [
            *dict.fromkeys(
                t for t in equipment.outfit_objections(dressed, rules) if t not in standing
            )
        ],
        not ware or ware.price <= hero.coins,
    )
