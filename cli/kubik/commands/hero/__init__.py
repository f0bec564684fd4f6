"""`kubik hero`."""

from collections.abc import Mapping
from typing import ClassVar

from kubik.commands.framework import About, Group
from kubik.core.i18n import N_


class HeroGroup(Group):
    about = About(
        N_("Make, show and keep character cards."),
        (
            "kubik hero new Borin --race dwarf --role warrior",
            "kubik hero new Kenji --booklet samurai",
            "kubik hero show borin",
            "kubik hero damage borin 7",
        ),
    )
    members: ClassVar[Mapping[str, str]] = {
        "new": "hero.new:new",
        "show": "hero.show:show",
        "list": "hero.listing:show_list",
        "check": "hero.check:check",
        "copy": "hero.new:copy",
        "retire": "hero.retire:retire",
        "set": "hero.set_values:set_values",
        "undo": "undo:undo_card",
        "buy": "hero.belongings:buy",
        "sell": "hero.belongings:sell",
        "give": "hero.belongings:give",
        "drop": "hero.belongings:drop",
        "equip": "hero.belongings:equip",
        "unequip": "hero.belongings:unequip",
        "use": "hero.use:use",
        "cast": "attack:cast",
        "learn": "hero.learn:learn",
        "damage": "hero.health:damage",
        "heal": "hero.health:heal",
        "condition": "hero.health:condition",
        "rest": "hero.health:rest",
    }
    headings: ClassVar[Mapping[str, str]] = {
        "new": N_("Cards of both games:"),
        "buy": N_("Things and money, in Enchanted Land:"),
        "cast": N_("Skills and health, in Enchanted Land:"),
    }
