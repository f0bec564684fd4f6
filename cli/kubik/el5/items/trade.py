"""Money and things changing hands: with the shop, and between heroes."""

from dataclasses import replace

from kubik.core.errors import KubikError, enforce
from kubik.core.i18n import _
from kubik.el5.character.card import Hero, Item, item_from, item_name
from kubik.el5.character.derived import passive_lines
from kubik.el5.events import Sold
from kubik.el5.items import equipment
from kubik.el5.items.consumables import is_remedy
from kubik.el5.items.money import in_coins
from kubik.el5.rulebook import Rulebook, Ware
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import WEAPON_KINDS


def pay(hero: Hero, coins: int, rules: Rulebook, force: bool = False) -> Hero:
    if coins > hero.coins:
        objection = _(
            "That costs {price}, and {name} has {coins}: {missing} short.",
            price=in_coins(coins, rules),
            name=hero.shown_name,
            coins=hero.coins,
            missing=coins - hero.coins,
        )
        enforce([objection], force)
    return replace(hero, coins=max(hero.coins - coins, 0))


def buy(
    hero: Hero,
    id: str,
    rules: Rulebook,
    count: int = 1,
    price: int | None = None,
    force: bool = False,
) -> tuple[Hero, int]:
    """The hero with the shop's ware, at its own price unless one is given, and its place."""
    ware = rules.shop[id]
    hero = pay(hero, count * (ware.price if price is None else price), rules, force)
    return equipment.add(hero, replace(item_from(ware, id), count=count), rules)


def sale_percent(hero: Hero, item: Item, rules: Rulebook) -> Sum:
    """A shop never pays more than it asks."""
    ware, usual = rules.shop.get(item.id), Line(_("used"), rules.money.sale_percent)
    start = Line(_("valuables"), ware.resale) if ware and ware.resale is not None else usual
    percent = Sum.of(start, *passive_lines(hero, "sale", rules))
    return percent.plus(Line(_("down to the full price"), min(100 - percent.total, 0)))


def receive(hero: Hero, coins: int) -> Hero:
    return replace(hero, coins=hero.coins + coins)


def shares(coins: int, takers: int) -> list[int]:
    """Equal parts, with the odd coins to the first."""
    each, odd = divmod(coins, takers)
    return [each + odd, *[each] * (takers - 1)]


def sell(hero: Hero, at: int, count: int, price: int | None, rules: Rulebook) -> tuple[Hero, Sold]:
    """At the shop's share of the item's own price, unless one is given."""
    item = hero.items[at]
    if price is not None:
        sale = Sold(item, count, price, None, count * price)
    elif item.price:
        percent = sale_percent(hero, item, rules)
        coins = max(count * item.price * percent.total // 100, 0)
        sale = Sold(item, count, item.price, percent, coins)
    else:
        name = item_name(item, rules)
        raise KubikError(_("{name} has no price.", name=name), fix=_("Name one with --price."))
    return receive(equipment.remove(hero, at, count, rules), sale.coins), sale


def hand_over(hero: Hero, at: int, count: int, rules: Rulebook) -> tuple[Hero, Item]:
    """The hero without the things, and the things as their next owner gets them."""
    given = replace(hero.items[at], count=count, equipped=False)
    return equipment.remove(hero, at, count, rules), given


def shelf_of(ware: Ware) -> str:
    """`weapons`, `armor`, `potions`, `books`, `gems`, `gear` or `food`."""
    if ware.kind in WEAPON_KINDS:
        return "weapons"
    if is_remedy(ware, ware.kind):
        return "potions"
    return "books" if ware.teaches else "gems" if ware.resale is not None else ware.kind
