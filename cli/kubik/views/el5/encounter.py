"""How a party would fare: a verdict, or a choice of groups."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from kubik.core.errors import KubikError
from kubik.core.i18n import _, language, ngettext
from kubik.el5.encounters.forecast import DIFFICULTIES, Forecast, Verdict
from kubik.queries.sizing import Encounter
from kubik.storage.locating import find_file
from kubik.views.errors import warn
from kubik.views.plain import decimal, flow, paragraph, percent, print_json, say, shell_word

_STYLES = {"easy": "bold green", "fair": "bold cyan", "hard": "bold yellow", "deadly": "bold red"}


def _verdict(verdict: Verdict) -> tuple[str, str]:
    return str(DIFFICULTIES.names[verdict]), _STYLES[verdict]


def _side(forecast: Forecast, side: int) -> str:
    counts = Counter(each.shown for each in forecast.fighters if each.side == side)
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in counts.items())


def _figures(forecast: Forecast) -> str:
    """A chance that would be rounded up to the next verdict's bound keeps a decimal."""
    bounds, death = forecast.fighters[0].rules.preparing.verdicts.values(), 100 * forecast.death
    is_close = any(bound - 0.5 <= death < bound for bound in bounds)
    return _(
        "a death {death}, victory {win}, heroes' turns {turns}",
        death=percent(forecast.death, int(is_close)),
        win=percent(forecast.win, 0),
        turns=round(forecast.mean_turns),
    )


def _reward(forecast: Forecast) -> int:
    return sum(each.reward for each in forecast.fighters if each.side)


def _command(encounter: Encounter, at_prompt: bool) -> str:
    """A ready-made monster is named in the user's language."""
    foes = (each for each in encounter.forecast.fighters if each.side)
    words = Counter(
        foe.shown.lower()
        if language() == "ru" and not find_file(card) and not find_file(foe.shown)
        else card
        for card, foe in zip(encounter.cards, foes, strict=True)
    )
    # `wolf*2` needs no plural, and no Russian case.
    counted = (word + f"*{count}" * (count > 1) for word, count in words.items())
    named = " ".join(
        word if at_prompt and " " not in word else shell_word(word) for word in counted
    )
    return f"{_('battle') if at_prompt else 'kubik battle start'} {named}"


def _json(encounter: Encounter) -> dict[str, Any]:
    forecast = encounter.forecast
    return {
        "monsters": encounter.cards,
        "verdict": forecast.verdict,
        "win": forecast.win,
        "death": forecast.death,
        "turns": forecast.mean_turns,
        "rounds": forecast.tally.rounds / forecast.tally.fights,
        "xp": _reward(forecast),
        "battles": forecast.tally.fights,
        "death_interval": forecast.tally.interval(forecast.mourned),
        "party": [
            {
                "name": forecast.fighters[me].name,
                "death": forecast.tally.deaths[me] / forecast.tally.fights,
            }
            for me in forecast.party
        ],
    }


def tell_verdict(encounter: Encounter, as_json: bool) -> None:
    forecast, tally = encounter.forecast, encounter.forecast.tally
    if as_json:
        print_json(_json(encounter))
        return
    paragraph(_("{party} against {foes}", party=_side(forecast, 0), foes=_side(forecast, 1)))
    flow(
        _verdict(forecast.verdict),
        f": {_figures(forecast)}, ",
        _("xp {xp}", xp=_reward(forecast)),
        hang="  ",
    )
    if risks := [
        f"{forecast.fighters[me].shown} {percent(tally.deaths[me] / tally.fights, 0)}"
        for me in sorted(forecast.party, key=lambda me: -tally.deaths[me])
        if tally.deaths[me]
    ]:
        paragraph(_("Who dies: {names}", names=", ".join(risks)), hang="  ")
    low, high = (decimal(100 * end, 0) for end in tally.interval(forecast.mourned))
    method = ngettext(
        "From {n} battle played with no potions; the chance of a death is within {span}.",
        "From {n} battles played with no potions; the chance of a death is within {span}.",
        tally.fights,
        span=f"{low}–{high}%",
    )
    paragraph(method, "dim")
    if tally.timeouts * 2 > tally.fights:
        warn(_("Most of these battles never end: neither side can finish the other."))


def tell_suggestions(
    found: Sequence[Encounter], wanted: Verdict, at_prompt: bool, as_json: bool
) -> None:
    fitting = sum(each.forecast.verdict == wanted for each in found)
    if fitting < len(found):
        cause = _(
            "No group was found that is {verdict} for this party.", verdict=_verdict(wanted)[0]
        )
        if fitting:
            cause = _(
                "Too few groups were found that are {verdict} for this party.",
                verdict=_verdict(wanted)[0],
            )
        warn(KubikError(cause, fix=_("The nearest are offered.")))
    if as_json:
        print_json({"difficulty": wanted, "suggestions": [*map(_json, found)]})
        return
    for at, each in enumerate(found):
        forecast = each.forecast
        if not at:
            paragraph(_("The party: {names}.", names=_side(forecast, 0)), "dim")
        say()
        flow((_side(forecast, 1), "bold"), " · ", _("xp {xp}", xp=_reward(forecast)), hang="  ")
        flow("  ", _verdict(forecast.verdict), f": {_figures(forecast)}")
        flow("  ", (_command(each, at_prompt), "dim"))
