"""A new hero's shopping: from the role's list, what suits this hero and this purse."""

from collections.abc import Sequence

from kubik.el5 import derived, equipment
from kubik.el5.card import Hero, item_from
from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import chance_to_hit, need_to_hit, strikes
from kubik.el5.terms import REACHES, WEAPON_KINDS
from kubik.errors import KubikError


def buy_kit(hero: Hero, rules: Rulebook) -> Hero:
    """The main weapon, then armour while it does more good than harm, then all the rest."""
    kit = rules.roles[hero.role].kit
    kinds = list(dict.fromkeys(k for id in kit if (k := rules.shop[id].kind) in WEAPON_KINDS))
    for kind in (*kinds[:1], "armor", *kinds[1:]):
        wares = [id for id in kit if rules.shop[id].kind == kind]
        while better := _best_buy(hero, wares, rules):
            hero = better
    for id in kit:
        if rules.shop[id].kind in ("gear", "food") and rules.shop[id].price <= hero.coins:
            hero, _place = _bought(hero, id, rules)
    return hero


def _bought(hero: Hero, id: str, rules: Rulebook) -> tuple[Hero, int]:
    ware = rules.shop[id]
    return equipment.add(equipment.pay(hero, ware.price, rules), item_from(ware, id), rules)


def _best_buy(hero: Hero, wares: Sequence[str], rules: Rulebook) -> Hero | None:
    outfits = []
    for id in wares:
        try:
            outfit = equipment.equip(*_bought(hero, id, rules), rules)
        except KubikError:
            continue  # Too dear, or beyond the hero's skills.
        nothing_replaced = len(outfit.equipped()) > len(hero.equipped())
        if nothing_replaced and not any(strike.objections for strike in strikes(outfit, rules)):
            outfits.append(outfit)
    best = max(outfits, key=lambda outfit: _prowess(outfit, rules), default=None)
    if best and (
        best.items[-1].kind in WEAPON_KINDS or _prowess(best, rules) > _prowess(hero, rules)
    ):
        return best
    return None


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
    return sum(rates.values()) / max(float(3 * melee + ranged), 0.01)
