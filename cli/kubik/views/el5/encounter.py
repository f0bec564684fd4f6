"""How a party would fare: a verdict, or a choice of groups."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from kubik.core.advice import Advice, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.el5.encounters.forecast import DIFFICULTIES, MONSTERS_SIDE, PARTY_SIDE, Forecast, Verdict
from kubik.queries.sizing import Encounter
from kubik.views.errors import warn
from kubik.views.hints import WordAdvice
from kubik.views.number_text import format_decimal, format_percent
from kubik.views.plain import Part, paragraph, print_json, say, shell_word, show_wrapped

_STYLES = {"easy": "bold green", "fair": "bold cyan", "hard": "bold yellow", "deadly": "bold red"}


def verdict_part(verdict: Verdict) -> tuple[str, str]:
    return str(DIFFICULTIES.names[verdict]), _STYLES[verdict]


def _side_text(forecast: Forecast, side: int) -> str:
    counts = Counter(each.shown for each in forecast.profiles if each.side == side)
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


def _figures_text(forecast: Forecast) -> str:
    """Returns the chances and turns. One that would round up to a verdict's bound has a decimal."""
    bounds = forecast.profiles[0].rules.preparing.verdicts.values()
    is_close = any(bound - 0.5 <= 100 * forecast.death < bound for bound in bounds)
    return _(
        "a death {death}, victory {win}, heroes' turns {turns}",
        death=format_percent(forecast.death, 1 if is_close else 0),
        win=format_percent(forecast.win, 0),
        turns=round(forecast.mean_turns),
    )


def format_forecast(forecast: Forecast) -> list[Part]:
    """Returns the verdict with its chances."""
    return [verdict_part(forecast.verdict), f": {_figures_text(forecast)}"]


def _suggest_battle(encounter: Encounter) -> Advice:
    """Returns the command that begins this battle."""
    words = []
    for name, count in Counter(encounter.words).items():
        # `wolf*2` needs no plural, and no Russian case.
        word = f"{name}*{count}" if count > 1 else name
        words.append(shell_word(word))
    return Advice(suggest_command("battle", "start", *words))


def _encounter_json(encounter: Encounter) -> dict[str, Any]:
    forecast = encounter.forecast
    return {
        "monsters": encounter.cards,
        "verdict": forecast.verdict,
        "win": forecast.win,
        "death": forecast.death,
        "turns": forecast.mean_turns,
        "rounds": forecast.tally.rounds / forecast.tally.fights,
        "xp": forecast.reward,
        "battles": forecast.tally.fights,
        "death_interval": forecast.tally.interval(forecast.mourned),
        "party": [
            {
                "name": forecast.profiles[me].name,
                "death": forecast.tally.deaths[me] / forecast.tally.fights,
            }
            for me in forecast.party
        ],
    }


def show_verdict(encounter: Encounter, as_json: bool) -> None:
    forecast = encounter.forecast
    tally = forecast.tally
    if as_json:
        print_json(_encounter_json(encounter))
        return
    party = _side_text(forecast, PARTY_SIDE)
    paragraph(_("{party} against {foes}", party=party, foes=_side_text(forecast, MONSTERS_SIDE)))
    show_wrapped(
        *format_forecast(forecast),
        ", ",
        _("xp {xp}", xp=forecast.reward),
        hang="  ",
    )
    risks = [
        f"{forecast.profiles[me].shown} {format_percent(tally.deaths[me] / tally.fights, 0)}"
        for me in sorted(forecast.party, key=lambda me: -tally.deaths[me])
        if tally.deaths[me]
    ]
    if risks:
        paragraph(_("Who dies: {names}", names=", ".join(risks)), hang="  ")
    low, high = (format_decimal(100 * end, 0) for end in tally.interval(forecast.mourned))
    method = ngettext(
        "From {n} battle played with no potions; the chance of a death is within {span}.",
        "From {n} battles played with no potions; the chance of a death is within {span}.",
        tally.fights,
        span=f"{low}–{high}%",
    )
    paragraph(method, "dim")
    if tally.timeouts * 2 > tally.fights:
        warn(_("Most of these battles never end: neither side can finish the other."))


def show_suggestions(
    found: Sequence[Encounter], wanted: Verdict, word_advice: WordAdvice, as_json: bool
) -> None:
    fitting = [each for each in found if each.forecast.verdict == wanted]
    if len(fitting) < len(found):
        name = str(DIFFICULTIES.names[wanted])
        if fitting:
            cause = _("Too few groups were found that are {verdict} for this party.", verdict=name)
        else:
            cause = _("No group was found that is {verdict} for this party.", verdict=name)
        warn(KubikError(cause, fix=_("The nearest are offered.")))
    if as_json:
        print_json({"difficulty": wanted, "suggestions": [_encounter_json(each) for each in found]})
        return
    if found:
        party = _side_text(found[0].forecast, PARTY_SIDE)
        paragraph(_("The party: {names}.", names=party), "dim")
    for each in found:
        forecast = each.forecast
        say()
        show_wrapped(
            (_side_text(forecast, MONSTERS_SIDE), "bold"),
            " · ",
            _("xp {xp}", xp=forecast.reward),
            hang="  ",
        )
        show_wrapped("  ", *format_forecast(forecast))
        show_wrapped("  ", (word_advice(_suggest_battle(each)), "dim"))
