"""What a hero's pack weighs, and how much they can carry. Nothing is forbidden by it."""

from typing import NamedTuple

from kubik.el5.character.card import Hero, Item
from kubik.el5.character.derived import stats_now
from kubik.el5.rulebook import Rulebook


class Load(NamedTuple):
    """`room` is what the sacks hold, and `strength` what endurance bears; animals add to both."""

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
    ware = rules.shop.get(item.id)
    known = (item.weight, ware.weight if ware else None)
    usual = rules.stats.carrying.weights.get(item.kind or "gear", 0)
    return next((weight for weight in known if weight is not None), usual)


def load(hero: Hero, rules: Rulebook) -> Load:
    """What is worn or held is no part of it."""
    rule, pack = rules.stats.carrying, [item for item in hero.items if not item.equipped]
    wares = [(rules.shop[item.id], item.count) for item in hero.items if item.id in rules.shop]
    borne = sum(ware.bears * count for ware, count in wares)
    return Load(
        sum(weight_of(item, rules) * item.count for item in pack),
        rule.without_sacks + sum(ware.holds * count for ware, count in wares) + borne,
        stats_now(hero, rules)["endurance"] * rule.per_endurance + borne,
    )
