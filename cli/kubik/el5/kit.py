"""A new hero's shopping: from the role's list, what suits this hero and this purse."""

import math
from collections.abc import Sequence
from contextlib import suppress

from kubik.el5 import derived, equipment, trade
from kubik.el5.blows import chance_to_hit, need_to_hit
from kubik.el5.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import strikes
from kubik.el5.terms import REACHES, WEAPON_KINDS
from kubik.errors import KubikError

# A hero has one life and many blows, so safety counts for more than speed.
_CAUTION = 1.3


def buy_kit(hero: Hero, rules: Rulebook) -> Hero:
    """The main weapon and the armour that go best together, a second weapon, then the rest."""
    kit = rules.roles[hero.role].kit
    kinds = list(dict.fromkeys(k for id in kit if (k := rules.shop[id].kind) in WEAPON_KINDS))
    armed = _outfits(hero, kinds[:1], rules) or [hero]
    hero = _best([_armoured(each, rules) for each in armed], rules)
    hero = _best(_outfits(hero, kinds[1:], rules) or [hero], rules)
    for id in kit:
        if rules.shop[id].kind in ("gear", "food") and rules.shop[id].price <= hero.coins:
            hero, _place = trade.buy(hero, id, rules)
    return hero


def _armoured(hero: Hero, rules: Rulebook) -> Hero:
    """With one piece after another, while each does more good than harm."""
    best = _best([hero, *_outfits(hero, ["armor"], rules)], rules)
    return hero if best is hero else _armoured(best, rules)


def _outfits(hero: Hero, kinds: Sequence[str], rules: Rulebook) -> list[Hero]:
    """The hero with each thing of these kinds that replaces nothing and lets them strike."""
    outfits = []
    for id in rules.roles[hero.role].kit:
        if rules.shop[id].kind in kinds:
            with suppress(KubikError):  # Too dear, or beyond the hero's skills.
                outfits.append(equipment.equip(*trade.buy(hero, id, rules), rules))
    return [
        outfit
        for outfit in outfits
        if len(outfit.equipped()) > len(hero.equipped())
        and not any(strike.objections for strike in strikes(outfit, rules))
    ]


def _best(outfits: Sequence[Hero], rules: Rulebook) -> Hero:
    return max(outfits, key=lambda outfit: _prowess(outfit, rules))


def _prowess(hero: Hero, rules: Rulebook) -> float:
    """Damage dealt over the chance of being hit, in a fight with the hero's unarmoured double."""
    options = [
        strike for strike in strikes(hero, rules) if not strike.heals and not strike.objections
    ]
    bare, rule = rules.races[hero.race].armor_class[0], rules.combat.to_hit
    rates = dict.fromkeys(REACHES, 0.0)
    for strike in options:
        chance = chance_to_hit(need_to_hit(bare, strike.attack.total, rule))
        rates[strike.reach] = max(
            rates[strike.reach], chance * strike.mean_damage * strike.time.total
        )
    melee, ranged, _magic = (
        chance_to_hit(need_to_hit(armor_class, 0, rule))
        for armor_class in derived.armor_class(hero, rules).total
    )
    # Most blows come in melee.
    return sum(rates.values()) / math.pow(max(float(3 * melee + ranged), 0.01), _CAUTION)
