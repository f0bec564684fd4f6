"""A card as it enters a fight."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import lcm

from kubik.dice.el import EL_TOP
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Condition, Creature, Monster
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.combat.blows import chance_to_hit, need_to_hit
from kubik.el5.rulebook import ConditionRule, Rulebook, on_scale
from kubik.el5.terms import REACHES, Row

# These only guide the computer's choices. A side falls in some rounds, whatever a condition's own.
_USUAL_CHANCE = 0.6
_USUAL_DAMAGE = 25
_FORESIGHT = 3


class Combatant:
    """A fighter's numbers, which many states and many fights can share.

    Without a `row` they stand where their card says, or else in front.
    """

    def __init__(
        self,
        name: str,
        shown: str,
        side: int,
        card: Creature,
        rules: Rulebook,
        against: int | None = None,
        row: Row | None = None,
    ) -> None:
        self.name = name
        self.shown = shown
        self.side = side
        self.against = against
        self.card = card
        self.rules = rules
        self.row = row
        self.beast = card.monster if isinstance(card, Monster) else None
        self.in_back = (row or (self.beast and self.beast.row)) == "back"
        self.life = pools.gauge(card, "life", rules)
        self.crystals = pools.gauge(card, "crystals", rules).current
        self.armor_class = dict(zip(REACHES, derived.armor_class(card, rules).total, strict=True))
        self.strikes = strikes(card, rules)
        self.tends = any(strike.for_friends for strike in self.strikes)
        self.revives = any(strike.traits.revives for strike in self.strikes)
        self.common_time = lcm(*(s.time.total for s in self.strikes if not s.objections))
        self._usable: dict[int, list[Strike]] = {}
        self._likes: dict[tuple[str, str], Strike | None] = {}
        self._rates: dict[int, _Rates] = {}
        self._bearing: dict[tuple[str, ...], Combatant] = {}

    def with_card(self, card: Creature, row: Row | None = None) -> "Combatant":
        return Combatant(
            self.name, self.shown, self.side, card, self.rules, self.against, row or self.row
        )

    def bearing(self, conditions: tuple[str, ...]) -> "Combatant":
        """The same fighter, with these conditions in place of the card's."""
        family = self._bearing
        if not family:
            family[tuple(condition.name for condition in self.card.conditions)] = self
        if conditions not in family:
            card = replace(self.card, conditions=tuple(map(Condition, conditions)))
            family[conditions] = self.with_card(card)
            family[conditions]._bearing = family
        return family[conditions]

    @cached_property
    def reward(self) -> int:
        """The experience for felling them."""
        if isinstance(self.card, Monster):
            return self.card.monster.reward
        return self.rules.combat.hero_reward * (self.card.level + 1)

    @cached_property
    def fleetness(self) -> int:
        """The modifier of table 2 for speed."""
        return on_scale(self.rules.stats.rolls, derived.stats_now(self.card, self.rules)["speed"])

    @cached_property
    def menace(self) -> float:
        """Roughly the damage that they deal in a round."""
        attacks = (s for s in self.usable(self.crystals) if not s.for_friends)
        pace = max((s.mean_damage * s.time.total for s in attacks), default=0)
        return _USUAL_CHANCE * pace / self.rules.combat.round_time_factor

    def harm_of(self, condition: str, rounds: int | None) -> float:
        """Roughly what a condition costs their side, counted as damage. A boon's is negative."""
        if not (rule := self.rules.conditions.get(condition)):
            return 0
        span = min(rounds or rule.rounds or _FORESIGHT, _FORESIGHT)
        return span * (self.menace * (1 - _fitness(rule)) - rule.life)

    def life_each_round(self, condition: str | None) -> int:
        """What a condition gives or takes; with none, the monster's regeneration."""
        if condition is None:
            return self.beast.regeneration if self.beast else 0
        return self.rules.conditions[condition].life if condition in self.rules.conditions else 0

    def usable(self, crystals: int) -> Sequence[Strike]:
        """The strikes that have some effect, and that these crystals pay for."""
        if crystals not in self._usable:
            sound = (s for s in self.strikes if not (s.objections or s.does_nothing))
            self._usable[crystals] = [s for s in sound if s.crystals <= crystals]
        return self._usable[crystals]

    def strike_like(self, id: str, reach: str) -> Strike | None:
        """That strike with today's numbers, or else what has taken its place."""
        if (id, reach) not in self._likes:
            sound = [strike for strike in self.strikes if not strike.objections]
            like = min(sound, key=lambda s: (s.id != id, s.reach != reach), default=None)
            self._likes[id, reach] = like
        return self._likes[id, reach]

    def need(self, strike: Strike, target: "Combatant") -> int | None:
        """The least roll that hits; None if no roll does."""
        return self.rates(strike).needs[target]

    def rates(self, strike: Strike) -> "_Rates":
        """What the strike is worth against each target, worked out once."""
        if (rates := self._rates.get(id(strike))) is None:
            rates = self._rates[id(strike)] = _Rates(strike, self.rules)
        return rates


def _fitness(rule: ConditionRule) -> float:
    """The share of their worth in a fight that a condition leaves its bearer."""
    odds = 1 + (rule.attack + rule.armor[0]) / (_USUAL_CHANCE * EL_TOP)
    damage = 1 + (rule.damage + rule.stats.get("strength", 0)) / _USUAL_DAMAGE
    return 0 if rule.stops else max(odds, 0) * max(damage, 0) * rule.time_percent / 100


class _Needs(dict[Combatant, int | None]):
    """The roll that a strike needs against each target."""

    def __init__(self, strike: Strike, rules: Rulebook) -> None:
        self.strike = strike
        self.rule = rules.combat.to_hit

    def __missing__(self, target: Combatant) -> int | None:
        armor_class = target.armor_class[self.strike.reach]
        self[target] = need_to_hit(armor_class, self.strike.attack.total, self.rule)
        return self[target]


class _Rates(dict[Combatant, float]):
    """The damage that a strike can be expected to deal to each target in a unit of time.

    Conditions count as the damage that they are worth. For a friend, they are all that counts.
    """

    def __init__(self, strike: Strike, rules: Rulebook) -> None:
        self.strike = strike
        self.needs = _Needs(strike, rules)

    def __missing__(self, target: Combatant) -> float:
        strike, traits = self.strike, self.strike.traits
        borne = [condition.name for condition in target.card.conditions]
        harm = -sum(target.harm_of(name, None) for name in borne if name in traits.cures)
        if traits.inflicts and traits.inflicts not in borne:
            harm += target.harm_of(traits.inflicts, traits.rounds)
        if strike.for_friends:
            self[target] = -harm * strike.time.total
        else:
            chance = float(chance_to_hit(self.needs[target]))
            self[target] = chance * (strike.mean_damage + harm) * strike.time.total
        return self[target]
