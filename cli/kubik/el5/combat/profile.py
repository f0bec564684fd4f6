"""The numbers that a card brings to a fight, worked out once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import lcm

from kubik.dice.el import EL_TOP
from kubik.el5.character import derived, pools
from kubik.el5.character.card import Condition, Creature, Monster
from kubik.el5.character.strikes import Strike, strikes
from kubik.el5.combat.blows import chance_to_hit, need_to_hit
from kubik.el5.rulebook import ConditionRule, Rulebook, value_on_scale
from kubik.el5.terms import REACHES, Row

# These only guide the computer's choices. A side falls in some rounds, whatever a condition's own.
_USUAL_CHANCE = 0.6
_USUAL_DAMAGE = 25
_FORESIGHT = 3


class CombatProfile:
    """A fighter's numbers. They never change, so any number of battles can share them.

    `life` and `crystals` are those on the card. `against` is the place of the enemy to take on
    first. Without a `row`, the fighter stands where the card says, or else in front. One who
    `is_hired` is a henchman of the party.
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
        is_hired: bool = False,
    ) -> None:
        self.name = name
        self.shown = shown
        self.side = side
        self.against = against
        self.card = card
        self.rules = rules
        self.row = row
        self.is_hired = is_hired
        self.beast = card.monster if isinstance(card, Monster) else None
        if row is None and self.beast:
            row = self.beast.row
        self.in_back = row == "back"
        life = pools.gauge(card, "life", rules)
        self.life = life.current
        self.max_life = life.maximum
        self.crystals = pools.gauge(card, "crystals", rules).current
        self.armor_class = dict(zip(REACHES, derived.armor_class(card, rules).total, strict=True))
        self.strikes = strikes(card, rules)
        self.can_help = any(strike.for_friends for strike in self.strikes)
        self.can_revive = any(strike.traits.revives for strike in self.strikes)
        self.can_backstab = any(strike.traits.from_behind for strike in self.strikes)
        self._allowed = [strike for strike in self.strikes if not strike.objections]
        self.common_time_factor = lcm(*(strike.time.total for strike in self._allowed))
        self._usable: dict[int, list[Strike]] = {}
        self._rates: dict[int, StrikeRates] = {}
        self._variants: dict[tuple[str, ...], CombatProfile] = {}

    def with_card(self, card: Creature, row: Row | None = None) -> "CombatProfile":
        """Returns the same fighter's profile for a changed card, or for another row."""
        row = row or self.row
        return CombatProfile(
            self.name, self.shown, self.side, card, self.rules, self.against, row, self.is_hired
        )

    def with_name(self, name: str, card: Creature) -> "CombatProfile":
        """Returns the same fighter's profile for a changed card, by which they have this name."""
        shown = card.shown_as(name)
        return CombatProfile(
            name, shown, self.side, card, self.rules, self.against, self.row, self.is_hired
        )

    def with_conditions(self, names: tuple[str, ...]) -> "CombatProfile":
        """Returns the same fighter's profile with these conditions in place of the card's.

        All the variants of a profile share one table of each other, so each is made only once.
        """
        variants = self._variants
        if not variants:
            own_names = tuple(condition.name for condition in self.card.conditions)
            variants[own_names] = self
        if names not in variants:
            card = replace(self.card, conditions=tuple(Condition(name) for name in names))
            variants[names] = self.with_card(card)
            variants[names]._variants = variants
        return variants[names]

    @cached_property
    def reward(self) -> int:
        """The experience for felling this fighter."""
        if isinstance(self.card, Monster):
            return self.card.monster.reward
        return self.rules.combat.hero_reward * (self.card.level + 1)

    @cached_property
    def speed_modifier(self) -> int:
        """The modifier of table 2 for speed."""
        return value_on_scale(
            self.rules.stats.rolls, derived.current_stats(self.card, self.rules)["speed"]
        )

    @cached_property
    def damage_per_round(self) -> float:
        """Roughly the damage that this fighter deals in a round."""
        attacks = (strike for strike in self.usable(self.crystals) if not strike.for_friends)
        pace = max((strike.mean_damage * strike.time.total for strike in attacks), default=0)
        return _USUAL_CHANCE * pace / self.rules.combat.round_time_factor

    def estimate_harm(self, condition: str, rounds: int | None) -> float:
        """Returns roughly what a condition costs this side, as damage. A boon's is negative."""
        rule = self.rules.conditions.get(condition)
        if not rule:
            return 0
        span = min(rounds or rule.rounds or _FORESIGHT, _FORESIGHT)
        return span * (self.damage_per_round * (1 - _estimate_fitness(rule)) - rule.life)

    def life_each_round(self, condition: str | None) -> int:
        """Returns the life that a condition gives or takes; with none, a monster's regeneration."""
        if condition is None:
            return self.beast.regeneration if self.beast else 0
        rule = self.rules.conditions.get(condition)
        return rule.life if rule else 0

    def usable(self, crystals: int) -> Sequence[Strike]:
        """Returns the strikes that have some effect, and that these crystals pay for."""
        if crystals not in self._usable:
            self._usable[crystals] = [
                strike
                for strike in self._allowed
                if strike.crystals <= crystals and not strike.does_nothing
            ]
        return self._usable[crystals]

    def find_strike_like(self, id: str, reach: str) -> Strike | None:
        """Returns that strike with this profile's numbers, or else what has taken its place."""
        return min(
            self._allowed,
            key=lambda strike: (strike.id != id, strike.reach != reach),
            default=None,
        )

    def need(self, strike: Strike, target: "CombatProfile") -> int | None:
        """Returns the least roll that hits; None if no roll does."""
        return self.rates(strike).needs[target]

    def rates(self, strike: Strike) -> "StrikeRates":
        """Returns what one of this fighter's strikes is worth against each target."""
        rates = self._rates.get(id(strike))
        if rates is None:
            rates = self._rates[id(strike)] = StrikeRates(strike, self.rules)
        return rates


def _estimate_fitness(rule: ConditionRule) -> float:
    """Returns the share of their worth in a fight that a condition leaves its bearer."""
    if rule.stops:
        return 0
    odds = 1 + (rule.attack + rule.armor[0]) / (_USUAL_CHANCE * EL_TOP)
    damage = 1 + (rule.damage + rule.stats.get("strength", 0)) / _USUAL_DAMAGE
    return max(odds, 0) * max(damage, 0) * rule.time_percent / 100


class StrikeNeeds(dict[CombatProfile, int | None]):
    """The roll that a strike needs against each target, worked out when first asked for."""

    def __init__(self, strike: Strike, rules: Rulebook) -> None:
        self.strike = strike
        self.rule = rules.combat.to_hit

    def __missing__(self, target: CombatProfile) -> int | None:
        armor_class = target.armor_class[self.strike.reach]
        self[target] = need_to_hit(armor_class, self.strike.attack.total, self.rule)
        return self[target]


class StrikeRates(dict[CombatProfile, float]):
    """The damage that a strike can be expected to deal to each target in a unit of time.

    Conditions count as the damage that they are worth. For a friend, they are all that counts.
    """

    def __init__(self, strike: Strike, rules: Rulebook) -> None:
        self.strike = strike
        self.needs = StrikeNeeds(strike, rules)

    def __missing__(self, target: CombatProfile) -> float:
        strike = self.strike
        traits = strike.traits
        borne = [condition.name for condition in target.card.conditions]
        harm = -sum(target.estimate_harm(name, None) for name in borne if name in traits.cures)
        if traits.inflicts and traits.inflicts not in borne:
            harm += target.estimate_harm(traits.inflicts, traits.rounds)
        if strike.for_friends:
            self[target] = -harm * strike.time.total
        else:
            chance = float(chance_to_hit(self.needs[target]))
            self[target] = chance * (strike.mean_damage + harm) * strike.time.total
        return self[target]
