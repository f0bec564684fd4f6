"""What a hit does. A strike's traits take effect here, in a battle and on a lone card alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple, Protocol

from kubik.core.fields import Count, Positive, Signed
from kubik.el5.character import pools
from kubik.el5.character.card import AnyCreature, Condition
from kubik.el5.character.conditions import STUNNED, add_condition, is_longer_lasting
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.blows import Impact
from kubik.el5.combat.combatant import Combatant, Timer
from kubik.el5.rulebook import Rulebook, Traits


class Hit(NamedTuple):
    """What is about to happen to a `target`: a `change` of life, and a strike's other traits.

    `striker` and `target` are places in `Battle.fighters`. A battle's file stores these fields, so
    a new one needs a default.
    """

    striker: Count
    target: Count
    change: Signed
    stuns: bool = False
    inflicts: str | None = None
    rounds: Positive | None = None
    cures: tuple[str, ...] = ()

    @property
    def has_effects(self) -> bool:
        """Whether `apply_effects` has anything to do."""
        return bool(self.inflicts or self.cures)


def make_hit(striker: int, target: int, change: int, traits: Traits) -> Hit:
    """Returns the hit of a blow that has not missed, or of a thing that is used."""
    return Hit(
        striker,
        target,
        change,
        stuns=traits.stuns,
        inflicts=traits.inflicts,
        rounds=traits.rounds,
        cures=traits.cures,
    )


def life_change(strike: Strike, impact: Impact) -> int:
    """Returns what a hit does to its target's life. Damage is negative."""
    return impact.amount if strike.for_friends else -impact.amount


def life_drained(strike: Strike, impact: Impact, target_life: int) -> int:
    """Returns what the striker gains from a hit on a target who had this much life."""
    if strike.for_friends:
        return 0
    return min(impact.amount, target_life) * strike.traits.drains // 100


class HitTarget(Protocol):
    """Whoever a hit's effects fall on: a fighter in a battle, or a card outside one."""

    def list_conditions(self) -> Sequence[Condition | Timer]: ...

    def end_conditions(self, names: Sequence[str]) -> None: ...

    def begin_condition(self, name: str, rounds: int | None) -> None:
        """Puts it on, in place of one of the same name."""


def apply_effects(hit: Hit, target: HitTarget, rules: Rulebook) -> None:
    """Applies a hit's effects. The caller sees to the change of life and the stun.

    A condition that the target bears already begins again, unless it would last longer as it is.
    """
    if hit.cures:
        target.end_conditions(hit.cures)
    if hit.inflicts:
        rule = rules.conditions.get(hit.inflicts)
        rounds = hit.rounds or (rule.rounds if rule else None)
        borne = [old for old in target.list_conditions() if old.name == hit.inflicts]
        if not any(is_longer_lasting(old.rounds, rounds) for old in borne):
            target.begin_condition(hit.inflicts, rounds)


class FighterTarget:
    """A fighter in a battle. A condition's first round ends at the tick `round_end`."""

    def __init__(self, fighter: Combatant, round_end: int) -> None:
        self.fighter = fighter
        self.round_end = round_end

    def list_conditions(self) -> Sequence[Timer]:
        return self.fighter.timers

    def end_conditions(self, names: Sequence[str]) -> None:
        self.fighter.timers = tuple(old for old in self.fighter.timers if old.name not in names)

    def begin_condition(self, name: str, rounds: int | None) -> None:
        self.end_conditions([name])
        self.fighter.timers += (Timer(name, self.round_end, rounds),)


class CardTarget(Generic[AnyCreature]):
    """A card outside the turns of a battle. `begun` are the conditions that have begun on it."""

    def __init__(self, card: AnyCreature, rules: Rulebook) -> None:
        self.card: AnyCreature = card
        self.rules = rules
        self.begun: list[str] = []

    def list_conditions(self) -> Sequence[Condition]:
        return self.card.conditions

    def end_conditions(self, names: Sequence[str]) -> None:
        kept = tuple(old for old in self.card.conditions if old.name not in names)
        self.card = replace(self.card, conditions=kept)

    def begin_condition(self, name: str, rounds: int | None) -> None:
        self.card = add_condition(self.card, name, rounds, self.rules)
        self.begun.append(name)

    def apply_traits(self, traits: Traits) -> None:
        """Does all that a blow or a potion with these traits does, but for its change of life."""
        # `striker` and `target` are not used outside a battle.
        hit = make_hit(striker=0, target=0, change=0, traits=traits)
        if hit.stuns:
            self.begin_condition(STUNNED, None)
        apply_effects(hit, self, self.rules)

    def change_pool(self, pool: str, change: int) -> None:
        self.card = pools.change_pool(self.card, pool, change, self.rules)


def land_on_cards(
    striker: CardTarget[Any], strike: Strike, blows: Sequence[tuple[CardTarget[Any], Impact]]
) -> None:
    """Pays for a strike that is made outside a battle's turns, and lands its hits at once."""
    striker.change_pool("crystals", -strike.crystals)
    drained = 0
    for target, impact in blows:
        if not impact.hit:
            continue
        life = pools.gauge(target.card, "life", target.rules).current
        drained += life_drained(strike, impact, life)
        target.change_pool("life", life_change(strike, impact))
        target.apply_traits(strike.traits)
    striker.change_pool("life", drained)
