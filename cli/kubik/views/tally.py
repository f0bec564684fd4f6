"""The outcome of many fights."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from kubik.core.endings import Contender, side_names
from kubik.core.i18n import _, ngettext
from kubik.core.tally import Tally
from kubik.views.plain import decimal, percent, print_json


def tell(tally: Tally, fighters: Sequence[Contender], as_json: bool) -> None:
    if as_json:
        print_json(tally_json(tally, fighters))
    else:
        show_tally(tally, fighters)


def show_tally(tally: Tally, fighters: Sequence[Contender]) -> None:
    from kubik.views.terminal import show, table, text

    counts = [
        (_("win: {names}", names=", ".join(side_names(fighters, side))), wins)
        for side, wins in enumerate(tally.wins)
    ]
    counts.append((_("draw"), tally.draws))
    counts += [(_("  at the round limit"), tally.timeouts)] * bool(tally.timeouts)
    counts += [
        (_("death: {name}", name=fighter.shown), deaths)
        for fighter, deaths in zip(fighters, tally.deaths, strict=True)
    ]
    rows = [
        (
            label,
            str(count),
            percent(Fraction(count, tally.fights)),
            "–".join(decimal(100 * end) for end in tally.interval(count)) + "%",
        )
        for label, count in counts
    ]
    heading = ngettext("{n} fight", "{n} fights", tally.fights) + "; "
    heading += _("mean length in rounds: {rounds}", rounds=decimal(tally.rounds / tally.fights))
    headers = (_("outcome"), _("fights"), _("rate"), _("95% interval"))
    show(text((heading, "bold")), table(headers, rows, "<>>>"))


def tally_json(tally: Tally, fighters: Sequence[Contender]) -> dict[str, Any]:
    return {
        "fights": tally.fights,
        "sides": [side_names(fighters, side, shown=False) for side in (0, 1)],
        "fighters": [fighter.name for fighter in fighters],
        "wins": tally.wins,
        "draws": tally.draws,
        "timeouts": tally.timeouts,
        "deaths": tally.deaths,
        "mean_rounds": tally.rounds / tally.fights,
        "intervals": {
            "wins": [tally.interval(count) for count in tally.wins],
            "draws": tally.interval(tally.draws),
            "deaths": [tally.interval(count) for count in tally.deaths],
        },
    }
