"""`kubik time-factor`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, OptionalCard, integer, option, parse_numbers, refuse_both
from kubik.commands.session import Session
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.el5.character.card import as_creature
from kubik.el5.character.time_factors import TimeFactors, time_factors_of, time_factors_without_card
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line
from kubik.el5.terms import Reach
from kubik.views.el5 import arithmetic


def _parse_burdens(texts: list[str], flag: str, label: str, rules: Rulebook) -> list[Line]:
    """Returns a line for each thing that a flag gives, by its name in the shop or by its number."""
    lines = []
    for text in texts:
        if text[:1].isalpha():
            ware = rules.shop[rules.find("ware", text)]
            lines.append(Line(str(ware.name), ware.time_factor))
        else:
            for value in parse_numbers(text, flag, "600"):
                lines.append(Line(f"{label} {value}", value))
    return lines


@command(
    N_("Work out the time factor (also: tf)."),
    "kubik time-factor ragna",
    "kubik tf --speed 17 --armor 600 --armor 80 --melee 550 --ranged 800",
    details=N_(
        "The higher it is, the more often a fighter strikes; at 0 or below, never. A thing is "
        "given by its time factor, or by its name in the shop."
    ),
)
def time_factor(
    session: Session,
    card: OptionalCard = None,
    speed: Annotated[int | None, integer("--speed", N_("The speed."), 1)] = None,
    armor: Annotated[
        list[str] | None, option("--armor", "N", N_("A thing worn. May be repeated."))
    ] = None,
    melee: Annotated[
        list[str] | None, option("--melee", "N", N_("A melee weapon; twice for two."))
    ] = None,
    ranged: Annotated[list[str] | None, option("--ranged", "N", N_("The ranged weapon."))] = None,
    as_json: Json = False,
) -> None:
    refuse_both(card, speed, armor, melee, ranged)
    rules = session.library.el5
    results: list[tuple[BaseCard | None, TimeFactors]] = []
    if card is not None:
        for found in session.workspace().read_all([card]):
            creature = as_creature(found.card)
            results.append((creature, time_factors_of(creature, rules)))
    elif speed is not None:
        worn = _parse_burdens(armor or [], "--armor", _("armour"), rules)
        held: dict[Reach, list[Line]] = {
            "melee": _parse_burdens(melee or [], "--melee", _("weapon"), rules),
            "ranged": _parse_burdens(ranged or [], "--ranged", _("weapon"), rules),
        }
        results.append((None, time_factors_without_card(speed, worn, held, rules)))
    else:
        fix = advise(_("See: {command} --help"), command=suggest_command("tf"))
        raise UsageError(_("Give a card, or --speed."), fix=fix)
    arithmetic.show_calculations(
        results, arithmetic.time_factors_json, arithmetic.show_time_factors, as_json
    )
