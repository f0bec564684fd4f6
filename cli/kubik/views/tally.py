"""The outcome of many fights."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from kubik.core.endings import Contender, side_names
from kubik.core.i18n import _, ngettext
from kubik.core.tally import Tally
from kubik.views.number_text import format_decimal, format_percent
from kubik.views.plain import print_json


def show_tally(tally: Tally, fighters: Sequence[Contender], as_json: bool) -> None:
    if as_json:
        print_json(tally_json(tally, fighters))
        return
    from kubik.views.terminal import make_table, make_text, show_blocks

    rows = []
    for label, count in _list_outcomes(tally, fighters):
        rate = format_percent(Fraction(count, tally.fights))
        interval = "–".join(format_decimal(100 * end) for end in tally.interval(count))
        rows.append((label, str(count), rate, f"{interval}%"))
    mean_rounds = format_decimal(tally.rounds / tally.fights)
    heading = ngettext("{n} fight", "{n} fights", tally.fights) + "; "
    heading += _("mean length in rounds: {rounds}", rounds=mean_rounds)
    headers = (_("outcome"), _("fights"), _("rate"), _("95% interval"))
    show_blocks(make_text((heading, "bold")), make_table(headers, rows, "<>>>"))


def _list_outcomes(tally: Tally, fighters: Sequence[Contender]) -> list[tuple[str, int]]:
    """Returns each outcome's label, and the number of fights that had it."""
    outcomes = []
    for side, wins in enumerate(tally.wins):
        outcomes.append((_("win: {names}", names=", ".join(side_names(fighters, side))), wins))
    outcomes.append((_("draw"), tally.draws))
    if tally.timeouts:
        outcomes.append((_("  at the round limit"), tally.timeouts))
    for fighter, deaths in zip(fighters, tally.deaths, strict=True):
        outcomes.append((_("death: {name}", name=fighter.shown), deaths))
    return outcomes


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
