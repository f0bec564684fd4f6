"""`kubik ac`."""

from collections.abc import Mapping
from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, OptionalCard, integer, option, parse_numbers, refuse_both
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.el5.character import derived
from kubik.el5.character.card import as_creature
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import DEFENCE_STATS
from kubik.views.el5 import arithmetic


def parse_armor(text: str) -> derived.PerReach:
    """Returns the three numbers of an `--armor`: melee, ranged and magic."""
    numbers = parse_numbers(text, "--armor", "4,4,4")
    if len(numbers) != len(DEFENCE_STATS):
        raise UsageError(
            _("Armour has three numbers: melee, ranged and magic."),
            key="--armor",
            fix=_("Write it like this: {example}", example="--armor 4,4,4"),
        )
    melee, ranged, magic = numbers
    return melee, ranged, magic


def _calculate_from_flags(
    stats: Mapping[str, int | None], armor: list[str], race: str, rules: Rulebook
) -> derived.ArmorClass:
    """Reads the flags that describe somebody who has no card, and returns their armour classes."""
    wares = {text: rules.shop[rules.find("ware", text)] for text in armor if text[:1].isalpha()}
    race = rules.find("race", race)
    worn = []
    for text in armor:
        if text in wares:
            worn.append((str(wares[text].name), wares[text].armor))
        else:
            worn.append((_("armour"), parse_armor(text)))
    return derived.armor_class_without_card(race, stats, worn, rules)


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
    rules = session.library.el5
    results: list[tuple[BaseCard | None, derived.ArmorClass]] = []
    if card is not None:
        for found in session.workspace().read_all([card]):
            results.append((found.card, derived.armor_class(as_creature(found.card), rules)))
    else:
        stats = {"dexterity": dexterity, "speed": speed, "logic": logic}
        results.append((None, _calculate_from_flags(stats, armor or [], race or "human", rules)))
    arithmetic.show_calculations(
        results, arithmetic.armor_arithmetic_json, arithmetic.show_armor_class, as_json
    )
