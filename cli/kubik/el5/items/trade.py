"""Money and things changing hands: with the shop, and between heroes."""

from dataclasses import replace

from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError, enforce_rules
from kubik.core.i18n import _
from kubik.el5.character.card import Hero, Item, item_name, make_item
from kubik.el5.character.derived import passive_skill_lines
from kubik.el5.events import Sold
from kubik.el5.items import equipment
from kubik.el5.items.consumables import is_remedy
from kubik.el5.items.holders import AnyHolder, Holder, StashCard
from kubik.el5.items.money import format_coins
from kubik.el5.rulebook import Rulebook, Ware
from kubik.el5.sums import Line, Sum
from kubik.el5.terms import WEAPON_KINDS


def pay_coins(holder: AnyHolder, coins: int, rules: Rulebook, force: bool = False) -> AnyHolder:
    """Returns the holder with fewer coins. A payment that is forced takes all that they have."""
    if coins > holder.coins:
        enforce_rules([_describe_shortfall(holder, coins, rules)], force)
    return replace(holder, coins=max(holder.coins - coins, 0))


def _describe_shortfall(holder: Holder, coins: int, rules: Rulebook) -> str:
    sums = {
        "price": format_coins(coins, rules),
        "coins": holder.coins,
        "missing": coins - holder.coins,
    }
    if isinstance(holder, StashCard):
        return _("That takes {price}, and the stash has {coins}: {missing} short.", **sums)
    return _(
        "That costs {price}, and {name} has {coins}: {missing} short.",
        name=holder.shown_name,
        **sums,
    )


def buy_ware(
    holder: AnyHolder,
    id: str,
    rules: Rulebook,
    count: int = 1,
    price: int | None = None,
    force: bool = False,
) -> tuple[AnyHolder, int]:
    """Returns the holder after buying a ware, and the index of the item on the card.

    It costs the shop's price, unless another `price` for each is given.
    """
    ware = rules.shop[id]
    if price is None:
        price = ware.price
    holder = pay_coins(holder, count * price, rules, force)
    return equipment.add_item(holder, replace(make_item(ware, id), count=count), rules)


def sale_percent(holder: Holder, item: Item, rules: Rulebook) -> Sum:
    """Returns the percentage of the price that a shop pays. It never pays more than it asks."""
    ware = rules.shop.get(item.id)
    if ware and ware.resale is not None:
        start = Line(_("valuables"), ware.resale)
    else:
        start = Line(_("used"), rules.money.sale_percent)
    skills = passive_skill_lines(holder, "sale", rules) if isinstance(holder, Hero) else ()
    percent = Sum.of(start, *skills)
    return percent.plus(Line(_("down to the full price"), min(100 - percent.total, 0)))


def receive_coins(holder: AnyHolder, coins: int) -> AnyHolder:
    return replace(holder, coins=holder.coins + coins)


def split_coins(coins: int, takers: int) -> list[int]:
    """Returns equal shares, with the odd coins to the first."""
    each, odd = divmod(coins, takers)
    shares = [each] * takers
    shares[0] += odd
    return shares


def sell_item(
    holder: AnyHolder, at: int, count: int, price: int | None, rules: Rulebook
) -> tuple[AnyHolder, Sold]:
    """Returns the holder after selling `count` of the item at this index, and the sale.

    Each brings the shop's share of the item's own price, unless a `price` is given.
    """
    item = holder.items[at]
    if price is not None:
        sale = Sold(item, count, price, percent=None, coins=count * price)
    elif item.price:
        percent = sale_percent(holder, item, rules)
        coins = max(count * item.price * percent.total // 100, 0)
        sale = Sold(item, count, item.price, percent, coins)
    else:
        raise KubikError(
            _("{name} has no price.", name=item_name(item, rules)),
            fix=advise(_("Name one with {flag}."), flag=SuggestedFlag("--price")),
        )
    holder = equipment.remove_item(holder, at, count, rules)
    return receive_coins(holder, sale.coins), sale


def hand_over_item(
    holder: AnyHolder, at: int, count: int, rules: Rulebook
) -> tuple[AnyHolder, Item]:
    """Returns the holder without the things, and the things as their next owner gets them."""
    given = replace(holder.items[at], count=count, equipped=False)
    return equipment.remove_item(holder, at, count, rules), given


def shelf_of(ware: Ware) -> str:
    """Returns one of `weapons`, `armor`, `potions`, `books`, `gems`, `gear` or `food`."""
    if ware.kind in WEAPON_KINDS:
        return "weapons"
    if is_remedy(ware, ware.kind):
        return "potions"
    if ware.teaches:
        return "books"
    if ware.resale is not None:
        return "gems"
    return ware.kind
