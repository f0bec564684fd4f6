"""A card as it enters a fight, and the two computer players."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kubik.el5 import derived, pools
from kubik.el5.card import Creature, Monster
from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import Strike, chance_to_hit, need_to_hit, strikes
from kubik.el5.terms import REACHES

# `veteran` heals a friend who is below this share of their life.
_BADLY_HURT = 1 / 3


class Combatant:
    """All that stays the same through a fight, so that many fights can share it."""

    def __init__(
        self,
        name: str,
        shown: str,
        side: int,
        card: Creature,
        rules: Rulebook,
        against: int | None = None,
    ) -> None:
        self.name = name
        self.shown = shown
        self.side = side
        self.against = against
        self.card = card
        self.rules = rules
        self.life = pools.gauge(card, "life", rules)
        self.crystals = pools.gauge(card, "crystals", rules).current
        self.armor_class = dict(zip(REACHES, derived.armor_class(card, rules).total, strict=True))
        self.strikes = strikes(card, rules)
        self._rates: dict[tuple[int, Combatant], float] = {}

    @cached_property
    def reward(self) -> int:
        if isinstance(self.card, Monster):
            return self.card.monster.reward
        return self.rules.combat.hero_reward * (self.card.level + 1)

    def usable(self, crystals: int) -> list[Strike]:
        return [s for s in self.strikes if not s.objections and s.crystals <= crystals]

    def need(self, strike: Strike, target: "Combatant") -> int | None:
        return need_to_hit(
            target.armor_class[strike.reach], strike.attack.total, self.rules.combat.to_hit
        )

    def rate(self, strike: Strike, target: "Combatant") -> float:
        """The damage to be expected in a unit of time."""
        key = id(strike), target
        if key not in self._rates:
            chance = 0 if strike.heals else chance_to_hit(self.need(strike, target))
            self._rates[key] = float(chance) * strike.mean_damage * strike.time.total
        return self._rates[key]


class Plan(NamedTuple):
    """A blow being readied; without a `strike` the fighter lets a round pass.

    If the `target` has fallen by the time it lands, it goes to whom the rules pick.
    """

    strike: Strike | None
    target: int | None = None


class Field(NamedTuple):
    """What everybody can see."""

    fighters: Sequence[Combatant]
    life: list[int]
    crystals: list[int]

    def targets(self, me: int, heals: bool = False) -> list[int]:
        side = self.fighters[me].side
        return [
            at for at, f in enumerate(self.fighters) if self.life[at] and (f.side == side) == heals
        ]

    def best_target(self, me: int, strike: Strike) -> int:
        """The friend worst hurt; or the enemy named by `against`, else who will fall soonest."""
        fighters, life = self.fighters, self.life
        if strike.heals:
            return min(self.targets(me, True), key=lambda at: life[at] / fighters[at].life.maximum)
        if (enemy := fighters[me].against) is not None and enemy in self.targets(me):
            return enemy
        return max(
            self.targets(me), key=lambda at: fighters[me].rate(strike, fighters[at]) / life[at]
        )

    def best_attack(self, me: int, options: Sequence[Strike]) -> Strike | None:
        fighter, enemies = self.fighters[me], self.targets(me)

        def speed_of_kill(strike: Strike) -> float:
            return max(fighter.rate(strike, self.fighters[at]) / self.life[at] for at in enemies)

        return max((s for s in options if not s.heals), key=speed_of_kill, default=None)


def veteran(field: Field, me: int, generator: random.Random) -> Plan:
    options = field.fighters[me].usable(field.crystals[me])
    if cure := max((s for s in options if s.heals), key=lambda s: s.mean_damage, default=None):
        patient = field.best_target(me, cure)
        if field.life[patient] < field.fighters[patient].life.maximum * _BADLY_HURT:
            return Plan(cure, patient)
    return Plan(field.best_attack(me, options))


def at_random(field: Field, me: int, generator: random.Random) -> Plan:
    options = field.fighters[me].usable(field.crystals[me])
    if not options:
        return Plan(None)
    strike = generator.choice(options)
    return Plan(strike, generator.choice(field.targets(me, strike.heals)))


PLAYERS = {"veteran": veteran, "random": at_random}
