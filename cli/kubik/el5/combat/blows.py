"""One blow against an armour class: `attack`, `duel` and `battle` all resolve it here."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from kubik.core.errors import KubikError, enforce
from kubik.core.events import Event
from kubik.core.fields import BaseCard, quickly
from kubik.core.i18n import _
from kubik.dice import el
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature
from kubik.el5.character.conditions import helplessness
from kubik.el5.character.strikes import Strike, find_strike, lacks_crystals, no_such_strike, strikes
from kubik.el5.rulebook import Rulebook, ToHit


def need_to_hit(armor_class: int, attack: int, rule: ToHit) -> int | None:
    """Table 5. None if a house rule makes the target unhittable."""
    if rule.unhittable and armor_class + attack < rule.unhittable_below:
        return None
    return max(min(rule.base - (armor_class + attack), rule.most), rule.least)


def chance_to_hit(need: int | None) -> Fraction:
    return Fraction(0) if need is None else el.el_chance(need)


class Impact(NamedTuple):
    """Healing has no `roll`. `rolled` is the strike's own part of the `amount`."""

    need: int | None
    faces: tuple[int, ...]
    roll: int | None
    hit: bool
    rolled: int = 0
    amount: int = 0


def resolve(
    strike: Strike | None,
    need: int | None,
    dice: Dice,
    roll: int | None = None,
    amount: int | None = None,
) -> Impact:
    """The roll to hit, then the damage, unless they were called from real dice.

    Damage is one die with a side for each value in the strike's range.
    """
    faces: tuple[int, ...] = ()
    if strike and strike.for_friends:
        need, roll, hit = None, None, True
    else:
        if roll is None:
            first, second = faces = el.throw_el(dice)
            roll = el.el_total(first, second)
        hit = need is not None and roll >= need
    if not (strike and hit):
        return quickly(Impact, (need, faces, roll, hit, 0, 0))
    if amount is not None:
        return Impact(need, faces, roll, hit, amount - strike.bonus.total, amount)
    rolled = throw_within(strike.damage, dice)
    return quickly(Impact, (need, faces, roll, hit, rolled, strike.amount(rolled)))


def resolve_all(
    strike: Strike | None,
    needs: Sequence[int | None],
    dice: Dice,
    roll: int | None = None,
    amount: int | None = None,
) -> list[Impact]:
    """One roll to hit and one of damage serve for all the targets of a strike."""
    impacts = [resolve(strike, needs[0], dice, roll, amount)]
    for need in needs[1:]:
        impacts.append(resolve_further(impacts, strike, need, dice, amount))
    return impacts


def resolve_further(
    earlier: Sequence[Impact],
    strike: Strike | None,
    need: int | None,
    dice: Dice,
    amount: int | None,
) -> Impact:
    """For a target after the first, with the rolls that have been made."""
    amount = next((impact.amount for impact in earlier if impact.hit), amount)
    return resolve(strike, need, dice, earlier[0].roll, amount)._replace(faces=earlier[0].faces)


def drained(strike: Strike, impact: Impact, life: int) -> int:
    """What the striker gains from a target who had this much `life`."""
    return 0 if strike.for_friends else min(impact.amount, life) * strike.traits.drains // 100


def throw_within(span: tuple[int, int], dice: Dice) -> int:
    """Any number of the span, all equally likely; a span of one throws no die."""
    low, high = span
    return low + dice.throw(high - low + 1) - 1 if high > low else low


def life_change(strike: Strike, impact: Impact) -> int:
    """What the blow does to its target's life: damage is negative."""
    return impact.amount if strike.for_friends else -impact.amount


def chosen_strike(
    attacker: Creature, named: str | None, rules: Rulebook, force: bool, magic: bool = False
) -> Strike:
    """The strike of this name, or else the first, if the attacker can make it."""
    options = [s for s in strikes(attacker, rules) if s.reach == "magic" or not magic]
    strike = next(iter(options), None) if named is None else find_strike(options, named)
    if magic and not options:
        cause = _("{name} knows no spells.", name=attacker.shown_name)
        raise KubikError(cause, fix=_("See what there is: kubik shop spells"))
    if strike is None:
        raise no_such_strike(options, named or _("weapon"))
    pools.require_alive(attacker, rules, force)
    crystals = pools.gauge(attacker, "crystals", rules).current
    enforce(
        [*helplessness(attacker, rules), *strike.objections, *lacks_crystals(strike, crystals)],
        force,
    )
    return strike


@dataclass
class Attacked(Event):
    """The event of a blow outside a fight. Flags may stand for the cards and the `strike`.

    One that is `further` shares its rolls with the one before.
    """

    kind = "attacked"
    game = "el5"
    attacker: BaseCard | None
    target: BaseCard | None
    strike: Strike | None
    armor_class: int
    attack: int
    impact: Impact
    further: bool = False
