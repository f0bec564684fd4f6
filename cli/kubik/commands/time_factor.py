"""`kubik time-factor`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, OptionalCard, integer, option, parse_numbers, refuse_both
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.el5.character import derived
from kubik.el5.character.card import as_creature
from kubik.el5.character.strikes import main_strikes
from kubik.el5.rulebook import Rulebook
from kubik.el5.sums import Line
from kubik.el5.terms import WEAPON_KINDS
from kubik.views.el5 import arithmetic


def _burdens(texts: list[str] | None, flag: str, label: str, rules: Rulebook) -> list[Line]:
    lines = []
    for text in texts or []:
        if text[:1].isalpha():
            ware = rules.shop[rules.find("ware", text)]
            lines.append(Line(str(ware.name), ware.time_factor))
        else:
            lines += [Line(f"{label} {value}", value) for value in parse_numbers(text, flag, "600")]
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
    library = session.library
    rules = library.el5
    results: list[tuple[BaseCard | None, arithmetic.Times]] = []
    if card is not None:
        for each in session.workspace().read_all([card]):
            main = main_strikes(creature := as_creature(each.card), rules)
            sums = {reach: main[reach].time for reach in WEAPON_KINDS if reach in main}
            results.append((creature, (sums, derived.unarmed_time_factor(creature, rules))))
    elif speed is None:
        raise UsageError(
            _("Give a card, or --speed."), fix=_("See: {command} --help", command="kubik tf")
        )
    else:
        worn = _burdens(armor, "--armor", _("armour"), rules)
        unarmed = derived.time_factor_from(speed, worn, rules)
        sums = {
            reach: derived.time_factor_from(
                speed, worn + _burdens(held, f"--{reach}", _("weapon"), rules), rules
            )
            for reach, held in zip(WEAPON_KINDS, (melee, ranged), strict=True)
        }
        results.append((None, (sums, unarmed)))
    arithmetic.tell_each(results, arithmetic.times_document, arithmetic.show_times, as_json)
