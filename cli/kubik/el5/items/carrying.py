"""What a hero's pack weighs, and how much they can carry. Nothing is forbidden by it."""

from typing import NamedTuple

from kubik.el5.character.card import Hero, Item
from kubik.el5.character.derived import current_stats
from kubik.el5.rulebook import Rulebook


class Load(NamedTuple):
    """The `weight` of a hero's pack, and its two bounds.

    `room` is what the sacks hold, and `strength` what endurance bears. Animals add to both.
    """

    weight: int
    room: int
    strength: int

    @property
    def limit(self) -> int:
        return min(self.room, self.strength)

    @property
    def excess(self) -> int:
        return max(self.weight - self.limit, 0)


def weight_of(item: Item, rules: Rulebook) -> int:
    """Returns the item's own weight, or else the shop's, or else the usual one for its kind."""
    if item.weight is not None:
        return item.weight
    ware = rules.shop.get(item.id)
    if ware and ware.weight is not None:
        return ware.weight
    return rules.stats.carrying.weights.get(item.kind or "gear", 0)


def weigh_pack(hero: Hero, rules: Rulebook) -> Load:
    """Returns the hero's load. What is worn or held is no part of it."""
    weight = 0
    room = rules.stats.carrying.without_sacks
    strength = current_stats(hero, rules)["endurance"] * rules.stats.carrying.per_endurance
    for item in hero.items:
        if not item.equipped:
            weight += weight_of(item, rules) * item.count
        ware = rules.shop.get(item.id)
        if ware:
            room += (ware.holds + ware.bears) * item.count
            strength += ware.bears * item.count
    return Load(weight, room, strength)
