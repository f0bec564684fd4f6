"""A new hero's shopping: of the wares on offer, what suits this hero and this purse."""

import heapq
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import log

from kubik.core.errors import KubikError
from kubik.el5.character.card import Hero
from kubik.el5.character.strikes import strikes
from kubik.el5.encounters.prowess import NOTICEABLE, prowess
from kubik.el5.items import equipment, trade
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import WEAPON_KINDS


def buy_kit(hero: Hero, rules: Rulebook, wares: Iterable[str] | None = None) -> Hero:
    """Arms and armour from these `wares`, or else the role's, and then the rest of its list."""
    kit, shop = rules.roles[hero.role].kit, rules.shop
    sundries = [id for id in kit if shop[id].kind in ("gear", "food")]
    worn = [id for id in wares or kit if shop[id].kind not in ("gear", "food")]
    # With the whole shop to choose from, arms and armour would take every coin.
    kept = min(sum(shop[id].price for id in sundries), hero.coins // 10) if wares else 0
    hero = trade.pay(hero, kept, rules)
    # Against stronger monsters no one piece of armour shows a gain, though a suit of them would.
    for level in sorted({hero.level // 2, hero.level}):
        hero = replace(_outfitted(replace(hero, level=level), worn, rules), level=hero.level)
    for kind in (kind for kind in WEAPON_KINDS if not hero.equipped(kind)):
        # A weapon for when the best one will not do is bought if it does no harm.
        outfits = (_wearing(hero, id, rules) for id in kit if shop[id].kind == kind)
        sound = [each for each in outfits if each and len(each.items) > len(hero.items)]
        hero = max((*sound, hero), key=lambda outfit: _worth(outfit, rules))
    hero = trade.receive(hero, kept)
    for id in sundries:
        if shop[id].price <= hero.coins:
            hero, _place = trade.buy(hero, id, rules)
    return hero


def _outfitted(hero: Hero, wares: list[str], rules: Rulebook) -> Hero:
    """Whatever gains most for its price comes next, and may take the place of an earlier choice.

    A gain is worked out afresh only when its ware comes to the top of the queue.
    """
    wares = [id for id in wares if not (s := rules.shop[id].skill) or hero.mastery(s).units]
    worth, start = _worth(hero, rules), None
    while hero is not start:
        start, queue = hero, [(-float("inf"), id) for id in sorted(wares)]
        while queue:
            _stale, id = heapq.heappop(queue)
            if not (outfit := _wearing(hero, id, rules)):
                continue
            if (better := _worth(outfit, rules)) > worth * NOTICEABLE:
                gain = log(better / worth) / max(hero.coins - outfit.coins, 1)
                if queue and -gain > queue[0][0]:
                    heapq.heappush(queue, (-gain, id))
                else:
                    hero, worth = outfit, better
        for at in reversed(range(len(hero.items))):
            lighter = _refunded(equipment.unequip(hero, at))
            if (better := _worth(lighter, rules)) > worth:
                hero, worth = lighter, better
    return hero


def _wearing(hero: Hero, id: str, rules: Rulebook) -> Hero | None:
    """None if it is too dear, or beyond the hero's skills."""
    with suppress(KubikError):
        price = rules.shop[id].price
        bought, at = trade.buy(trade.receive(hero, price), id, rules)
        return trade.pay(_refunded(equipment.equip(bought, at, rules)), price, rules)
    return None


def _refunded(hero: Hero) -> Hero:
    """As if what is not equipped had never been bought."""
    coins = sum(item.price for item in hero.items if not item.equipped)
    return replace(hero, items=tuple(hero.equipped()), coins=hero.coins + coins)


def _worth(hero: Hero, rules: Rulebook) -> float:
    """Next to nothing if the outfit is too heavy for one of the hero's strikes."""
    options = strikes(hero, rules)
    too_heavy = any(strike.time.total <= 0 for strike in options)
    return max(0 if too_heavy else prowess(hero, rules, options).worth, 1e-9)
