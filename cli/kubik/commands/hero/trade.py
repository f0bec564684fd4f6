"""`kubik hero buy` and `sell`."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from kubik.commands.cards import CardArgument
from kubik.commands.changing import change_hero
from kubik.commands.framework import command
from kubik.commands.hero.things import Count, Equip, Things, item_names
from kubik.commands.options import DryRun, Json, Overrule, option
from kubik.el5 import equipment, money
from kubik.el5.card import Hero, item_name
from kubik.el5.rulebook import Rulebook
from kubik.errors import KubikError, UsageError
from kubik.i18n import N_, _
from kubik.views.el5.arithmetic import inline

Price = Annotated[str | None, option("--price", N_("AMOUNT"), N_("The price of one, as haggled."))]


def _find_ware(rules: Rulebook, text: str) -> str:
    if text.isdigit():
        raise UsageError(
            _("The shop has no “{name}”.", name=text), fix=_("A number goes after --count.")
        )
    return rules.vocabularies["ware"].get_loosely(text) or rules.find("ware", text)


@command(
    N_("Buy things from the shop."),
    "kubik hero buy borin helmet --equip",
    "kubik hero buy borin rations --count 5",
)
def buy(
    card: CardArgument,
    things: Things,
    count: Count = 1,
    price: Price = None,
    equip: Equip = False,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    def change(hero: Hero, rules: Rulebook, notes: list[str]) -> Hero:
        find = partial(_find_ware, rules)
        for id in map(find, item_names(things, find)):
            ware = rules.shop[id]
            each = ware.price if price is None else money.coins_in(price, rules)
            notes.append(f"{ware.name}: {count} × {each} = {money.in_coins(count * each, rules)}")
            hero, place = equipment.buy(hero, id, rules, count, each, force)
            hero = equipment.equip(hero, place, rules, force=force) if equip else hero
        return hero

    change_hero(card, change, dry_run, as_json)


@command(
    N_("Sell things."),
    "kubik hero sell borin torch",
    'kubik hero sell borin helmet --price "1 ecu"',
    details=N_(
        "A shop pays half the price, and more to a hero with the trade skill (a house rule)."
    ),
)
def sell(
    card: CardArgument,
    things: Things,
    count: Count = 1,
    price: Price = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    def change(hero: Hero, rules: Rulebook, notes: list[str]) -> Hero:
        for name in item_names(things, partial(equipment.find_item, hero, rules=rules)):
            place = equipment.find_item(hero, name, rules)
            item, percent = hero.items[place], equipment.sale_percent(hero, rules)
            if price is None and not item.price:
                name = item_name(item, rules)
                raise KubikError(
                    _("{name} has no price.", name=name), fix=_("Name one with --price.")
                )
            if price is None:
                paid = max(count * item.price * percent.total // 100, 0)
                parts = f" [{inline(percent)}]" * (len(percent.lines) > 1)
                steps = f"{item.price} × {percent.total}%{parts}"
            else:
                paid = count * (each := money.coins_in(price, rules))
                steps = str(each)
            notes.append(
                f"{item_name(item, rules)}: {count} × {steps} = {money.in_coins(paid, rules)}"
            )
            hero = replace(equipment.remove(hero, place, count, rules), coins=hero.coins + paid)
        return hero

    change_hero(card, change, dry_run, as_json)
