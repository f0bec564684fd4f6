"""`kubik hero equip` and `unequip`."""

from functools import partial
from typing import Annotated

from kubik.commands.cards import CardArgument
from kubik.commands.changing import change_hero
from kubik.commands.framework import command
from kubik.commands.hero.things import Things, item_names
from kubik.commands.options import DryRun, Json, Overrule, flag
from kubik.el5 import equipment
from kubik.el5.card import Hero
from kubik.el5.rulebook import Rulebook
from kubik.i18n import N_


@command(
    N_("Put on armour, or take up a weapon."),
    "kubik hero equip borin helmet",
    details=N_("Whatever was in that place goes into the pack. Only equipped things count."),
)
def equip(
    card: CardArgument,
    things: Things,
    second: Annotated[
        bool, flag("--second", N_("Hold this weapon beside the one in hand."))
    ] = False,
    force: Overrule = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    def change(hero: Hero, rules: Rulebook, notes: list[str]) -> Hero:
        for name in item_names(things, partial(equipment.find_item, hero, rules=rules)):
            place = equipment.find_item(hero, name, rules, equipped=not second)
            hero = equipment.equip(hero, place, rules, second, force)
        return hero

    change_hero(card, change, dry_run, as_json)


@command(N_("Take off armour, or put a weapon away."), "kubik hero unequip borin helmet")
def unequip(
    card: CardArgument, things: Things, dry_run: DryRun = False, as_json: Json = False
) -> None:
    def change(hero: Hero, rules: Rulebook, notes: list[str]) -> Hero:
        for name in item_names(things, partial(equipment.find_item, hero, rules=rules)):
            hero = equipment.unequip(hero, equipment.find_item(hero, name, rules, equipped=True))
        return hero

    change_hero(card, change, dry_run, as_json)
