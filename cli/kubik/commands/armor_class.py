"""`kubik ac`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, OptionalCard, integer, option, parse_numbers, refuse_both
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.el5.character import derived
from kubik.el5.character.card import as_creature
from kubik.el5.terms import DEFENCE_STATS
from kubik.views.el5 import arithmetic

# A characteristic that changes nothing.
_ORDINARY = 10


def parse_armor(text: str) -> derived.Three:
    numbers = parse_numbers(text, "--armor", "4,4,4")
    if len(numbers) != len(DEFENCE_STATS):
        raise UsageError(
            _("Armour has three numbers: melee, ranged and magic."),
            key="--armor",
            fix=_("Write it like this: {example}", example="--armor 4,4,4"),
        )
    melee, ranged, magic = numbers
    return melee, ranged, magic


@command(
    N_("Work out the three armour classes."),
    "kubik ac ragna",
    "kubik ac --dexterity 15 --speed 11 --logic 8 --armor 4,4,4 --armor 1,1,0",
    details=N_("Lower is better. A characteristic that is left out counts as 10."),
)
def armor_class(
    session: Session,
    card: OptionalCard = None,
    dexterity: Annotated[
        int | None, integer("--dexterity", N_("Improves the melee class."), 1)
    ] = None,
    speed: Annotated[int | None, integer("--speed", N_("Improves the ranged class."), 1)] = None,
    logic: Annotated[int | None, integer("--logic", N_("Improves the magic class."), 1)] = None,
    armor: Annotated[
        list[str] | None,
        option(
            "--armor",
            "N,N,N",
            N_("A thing worn: its numbers, or its name in the shop. May be repeated."),
        ),
    ] = None,
    race: Annotated[
        str | None, option("--race", N_("RACE"), N_("The race; human by default."))
    ] = None,
    as_json: Json = False,
) -> None:
    refuse_both(card, dexterity, speed, logic, armor, race)
    library = session.library
    rules = library.el5
    results: list[tuple[BaseCard | None, derived.ArmorClass]]
    if card is not None:
        cards = session.workspace().read_all([card])
        results = [
            (each.card, derived.armor_class(as_creature(each.card), rules)) for each in cards
        ]
    else:
        stats = dict(zip(DEFENCE_STATS, (dexterity, speed, logic), strict=True))
        wares = [
            (text, rules.shop[rules.find("ware", text)] if text[:1].isalpha() else None)
            for text in armor or []
        ]
        result = derived.armor_class_from(
            rules.races[rules.find("race", race or "human")].armor_class,
            {stat: value or _ORDINARY for stat, value in stats.items()},
            [
                (str(ware.name), ware.armor) if ware else (_("armour"), parse_armor(text))
                for text, ware in wares
            ],
            rules,
        )
        results = [(None, result)]
    arithmetic.tell_each(results, arithmetic.armor_document, arithmetic.show_armor_class, as_json)
