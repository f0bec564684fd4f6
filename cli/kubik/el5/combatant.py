"""A card as it enters a fight."""

from functools import cached_property

from kubik.el5 import derived, pools
from kubik.el5.blows import chance_to_hit, need_to_hit
from kubik.el5.card import Creature, Monster
from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import Strike, strikes
from kubik.el5.terms import REACHES


class Combatant:
    """A fighter's numbers, which many states and many fights can share."""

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
