"""The dice of one blow against an armour class, for `attack`, `duel` and `battle` alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, enforce_rules
from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.dice import el
from kubik.dice.source import Dice
from kubik.el5.character import pools
from kubik.el5.character.card import Creature
from kubik.el5.character.conditions import acting_objections
from kubik.el5.character.strikes import (
    Strike,
    crystal_objections,
    find_strike,
    strikes,
    unknown_strike_error,
)
from kubik.el5.rulebook import Rulebook, ToHit


def need_to_hit(armor_class: int, attack: int, rule: ToHit) -> int | None:
    """Returns the roll of table 5, or None if a house rule makes the target unhittable."""
    if rule.unhittable and armor_class + attack < rule.unhittable_below:
        return None
    return max(min(rule.base - (armor_class + attack), rule.most), rule.least)


def chance_to_hit(need: int | None) -> Fraction:
    return Fraction(0) if need is None else el.el_chance(need)


@dataclass(slots=True)
class Impact:
    """How the dice fell for one target. Healing has no `roll`.

    `rolled` is the strike's own part of the `amount`. `bonus` is the game master's, to the roll.
    """

    need: int | None
    faces: tuple[int, ...]
    roll: int | None
    hit: bool
    rolled: int = 0
    amount: int = 0
    bonus: int = 0


def roll_impacts(
    strike: Strike | None,
    needs: Sequence[int | None],
    dice: Dice,
    roll: int | None = None,
    amount: int | None = None,
    faces: tuple[int, ...] = (),
    bonus: int = 0,
) -> list[Impact]:
    """Rolls to hit and then the damage, unless they were called from real dice.

    `needs` has an entry for each target, and one roll of each kind serves for all of them. Damage
    is one die with a side for each value in the strike's range. `faces` are those of a called roll.
    """
    is_help = strike is not None and strike.for_friends
    if roll is None and not is_help:
        faces = el.throw_el(dice)
        roll = el.el_total(*faces)
    impacts = []
    for need in needs:
        if roll is None or is_help:
            impact = Impact(need=None, faces=(), roll=None, hit=True)
        else:
            impact = Impact(need, faces, roll, need is not None and roll + bonus >= need)
            impact.bonus = bonus
        if strike and impact.hit:
            if amount is None:
                impact.rolled = throw_within(strike.damage, dice)
                amount = strike.amount(impact.rolled)
            else:
                impact.rolled = amount - strike.bonus.total
            impact.amount = amount
        impacts.append(impact)
    return impacts


def throw_within(span: tuple[int, int], dice: Dice) -> int:
    """Returns any number of the span, all equally likely. A span of one throws no die."""
    low, high = span
    if high <= low:
        return low
    return low + dice.throw(high - low + 1) - 1


def choose_strike(
    attacker: Creature, named: str | None, rules: Rulebook, force: bool, magic: bool = False
) -> Strike:
    """Returns the strike of this name, or else the first. Raises unless it can be made.

    With `magic`, only spells count.
    """
    options = strikes(attacker, rules)
    if magic:
        options = [strike for strike in options if strike.reach == "magic"]
        if not options:
            shop = suggest_command("shop", _("spells"))
            raise KubikError(
                _("{name} knows no spells.", name=attacker.shown_name),
                fix=advise(_("See what there is: {command}"), command=shop),
            )
    strike = next(iter(options), None) if named is None else find_strike(options, named)
    if strike is None:
        raise unknown_strike_error(options, named or _("weapon"))
    pools.require_alive(attacker, rules, force)
    crystals = pools.gauge(attacker, "crystals", rules).current
    enforce_rules(
        [
            *acting_objections(attacker, rules),
            *strike.objections,
            *crystal_objections(strike, crystals),
        ],
        force,
    )
    return strike


@dataclass(eq=False, repr=False)
class Attacked(Event):
    """A blow was struck outside a fight. Flags may stand for the cards and the `strike`.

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
