"""A new hero's shopping: of the wares on offer, what suits this hero and this purse."""

import heapq
from collections.abc import Iterable
from dataclasses import replace
from math import inf, log, pow

from kubik.core.errors import KubikError
from kubik.el5.character.card import Hero
from kubik.el5.character.strikes import strikes
from kubik.el5.encounters.prowess import NOTICEABLE_RATIO, estimate_prowess
from kubik.el5.items import equipment, trade
from kubik.el5.preparing_table import value_at_level
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import SUNDRY_KINDS, WEAPON_KINDS

_MOST_PERCENT_FOR_SUNDRIES = 10
# Outfits are compared by the ratio of their worth, so none may be worth exactly nothing.
_LEAST_WORTH = 1e-9
# Worth falls by this power of a pace that is too slow, which is more than any armour makes up for.
_SLOWNESS_POWER = 3
# A monster that falls to two blows may never strike back, so pace is worth this much more.
_FIRST_BLOW_POWER = 0.6


def buy_kit(hero: Hero, rules: Rulebook, wares: Iterable[str] | None = None) -> Hero:
    """Buys arms and armour from these `wares`, or else the role's, then the rest of its list."""
    kit = rules.roles[hero.role].kit
    sundries = [id for id in kit if rules.shop[id].kind in SUNDRY_KINDS]
    arms_and_armor = [id for id in wares or kit if rules.shop[id].kind not in SUNDRY_KINDS]
    reserve = 0
    if wares:
        # With the whole shop to choose from, arms and armour would take every coin.
        price = sum(rules.shop[id].price for id in sundries)
        reserve = min(price, hero.coins * _MOST_PERCENT_FOR_SUNDRIES // 100)
    hero = trade.pay_coins(hero, reserve, rules)
    # Against stronger monsters no one piece of armour shows a gain, though a suit of them would.
    own_level = hero.level
    for level in sorted({own_level // 2, own_level}):
        hero = _buy_outfit(replace(hero, level=level), arms_and_armor, rules)
    for kind in WEAPON_KINDS:
        if not hero.equipped_items(kind):
            hero = _buy_spare_weapon(hero, kind, rules)
    hero = trade.receive_coins(hero, reserve)
    for id in sundries:
        if rules.shop[id].price <= hero.coins:
            hero, _index = trade.buy_ware(hero, id, rules)
    return hero


def _buy_outfit(hero: Hero, wares: list[str], rules: Rulebook) -> Hero:
    """Buys what helps and takes back what hinders, until neither improves the outfit."""
    usable = [id for id in wares if _has_skill_for(hero, id, rules)]
    while True:
        improved = _refund_hindrances(_buy_improvements(hero, usable, rules), rules)
        if improved is hero:
            return hero
        hero = improved


def _has_skill_for(hero: Hero, id: str, rules: Rulebook) -> bool:
    skill = rules.shop[id].skill
    return not skill or hero.mastery(skill).units > 0


def _buy_improvements(hero: Hero, wares: list[str], rules: Rulebook) -> Hero:
    """Buys the wares that make the hero noticeably better, the best for its price first.

    A ware may take the place of an earlier choice. Its gain is worked out afresh only when it comes
    to the top of the queue.
    """
    worth = _estimate_worth(hero, rules)
    # The heap gives its smallest entry first, so it holds each gain with a minus.
    queue = [(-inf, id) for id in sorted(wares)]
    while queue:
        _stale_gain, id = heapq.heappop(queue)
        dressed = _buy_and_wear(hero, id, rules)
        if dressed is None:
            continue
        new_worth = _estimate_worth(dressed, rules)
        if new_worth <= worth * NOTICEABLE_RATIO:
            continue
        gain_per_coin = log(new_worth / worth) / max(hero.coins - dressed.coins, 1)
        best_other_gain = -queue[0][0] if queue else -inf
        if gain_per_coin < best_other_gain:
            heapq.heappush(queue, (-gain_per_coin, id))
        else:
            hero = dressed
            worth = new_worth
    return hero


def _refund_hindrances(hero: Hero, rules: Rulebook) -> Hero:
    """Takes back each purchase without which the hero is better off."""
    worth = _estimate_worth(hero, rules)
    for at in reversed(range(len(hero.items))):
        lighter = _refund_unequipped(equipment.unequip(hero, at))
        new_worth = _estimate_worth(lighter, rules)
        if new_worth > worth:
            hero = lighter
            worth = new_worth
    return hero


def _buy_spare_weapon(hero: Hero, kind: str, rules: Rulebook) -> Hero:
    """Buys one of the role's weapons for when the best one will not do, if it does no harm."""
    candidates = []
    for id in rules.roles[hero.role].kit:
        if rules.shop[id].kind == kind:
            armed = _buy_and_wear(hero, id, rules)
            if armed and len(armed.items) > len(hero.items):
                candidates.append(armed)
    # The hero as they are comes last, so that a tie goes to the weapon.
    candidates.append(hero)
    return max(candidates, key=lambda candidate: _estimate_worth(candidate, rules))


def _buy_and_wear(hero: Hero, id: str, rules: Rulebook) -> Hero | None:
    """Returns the hero with a ware on, or None if it is too dear or beyond their skills.

    The price is lent at first, so that the refund for what the ware replaces can go towards it.
    """
    price = rules.shop[id].price
    try:
        hero, at = trade.buy_ware(trade.receive_coins(hero, price), id, rules)
        hero = _refund_unequipped(equipment.equip(hero, at, rules))
        return trade.pay_coins(hero, price, rules)
    except KubikError:
        return None


def _refund_unequipped(hero: Hero) -> Hero:
    """Returns the hero as if what is not equipped had never been bought."""
    refund = sum(item.price for item in hero.items if not item.equipped)
    return replace(hero, items=tuple(hero.equipped_items()), coins=hero.coins + refund)


def _estimate_worth(hero: Hero, rules: Rulebook) -> float:
    """Returns the worth in a fight: next to nothing if the outfit is too heavy for any strike."""
    options = strikes(hero, rules)
    if any(strike.time.total <= 0 for strike in options):
        return _LEAST_WORTH
    prowess = estimate_prowess(hero, rules, options)
    return max(prowess.worth * _rate_pace(prowess.pace, hero.level, rules), _LEAST_WORTH)


def _rate_pace(pace: float, level: int, rules: Rulebook) -> float:
    """Returns the factor of an outfit's worth, if its wearer strikes at this pace.

    Speed past the level's fastest counts for nothing, and a lack of it costs dearly.
    """
    slowest = value_at_level(rules.preparing.hero.slowest, level)
    fastest = value_at_level(rules.preparing.hero.fastest, level)
    if pace < slowest:
        return (pace / slowest) ** _SLOWNESS_POWER
    useful_pace = min(pace, fastest)
    return useful_pace / pace * pow(useful_pace / slowest, _FIRST_BLOW_POWER)
