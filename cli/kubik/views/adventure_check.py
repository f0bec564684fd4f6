"""What checking an adventure has found: each fight's verdict, and the chance of a death in all."""

from typing import Any, NamedTuple

from kubik.actions.adventure_check import AdventureReport
from kubik.actions.playthrough import FightRecord
from kubik.core.i18n import _, ngettext
from kubik.core.tally import Tally
from kubik.el5.encounters.forecast import Verdict, find_verdict
from kubik.el5.items.money import format_coins
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.encounter import verdict_part
from kubik.views.errors import error_json
from kubik.views.number_text import format_decimal, format_percent
from kubik.views.plain import paragraph, print_json, show_wrapped


class _FightOdds(NamedTuple):
    verdict: Verdict
    win: float
    death: float


def _find_odds(fight: FightRecord, rules: Rulebook) -> _FightOdds:
    """Returns a fight's chances for those who reach it. One that nobody reaches is lost."""
    if not fight.fought:
        return _FightOdds("deadly", win=0.0, death=1.0)
    verdict = find_verdict(fight.mourned, fight.fought, rules)
    return _FightOdds(verdict, fight.won / fight.fought, fight.mourned / fight.fought)


def _find_death_interval(report: AdventureReport) -> tuple[float, float]:
    tally = Tally.for_fighters(0)
    tally.fights = report.played.runs
    return tally.interval(report.played.mourned)


def print_report_json(report: AdventureReport, rules: Rulebook) -> None:
    played = report.played
    print_json(
        {
            "ok": not report.problems,
            "adventure": {"title": report.found.adventure.title, "file": report.found.label},
            "scenes": [scene.name for scene in report.found.adventure.scenes],
            "problems": [error_json(problem) for problem in report.problems],
            "party": report.party,
            "fights": [_fight_json(fight, played.runs, rules) for fight in played.fights],
            "verdict": find_verdict(played.mourned, played.runs, rules),
            "death": played.mourned / played.runs,
            "death_interval": _find_death_interval(report),
            "runs": played.runs,
            "xp": round(report.rewards.xp),
            "coins": round(report.rewards.coins),
        }
    )


def _fight_json(fight: FightRecord, runs: int, rules: Rulebook) -> dict[str, Any]:
    return {
        "scene": fight.step.scene.name,
        "step": fight.step.written.text,
        "line": fight.step.written.line,
        **_find_odds(fight, rules)._asdict(),
        "reached": fight.fought / runs,
    }


def show_report(report: AdventureReport, rules: Rulebook) -> None:
    """Prints the report, but for the problems themselves, which are shown as errors."""
    adventure = report.found.adventure
    scenes = ngettext("{n} scene", "{n} scenes", len(adventure.scenes))
    problems = ngettext("{n} problem", "{n} problems", len(report.problems))
    state = (problems, "red") if report.problems else (_("no problems"), "green")
    show_wrapped((adventure.title, "bold"), f" · {scenes} · ", state)
    played = report.played
    if not played.fights and not played.mourned:
        paragraph(_("It has no fights to play."))
        _show_rewards(report, rules)
        return
    names = ", ".join(report.party)
    if report.is_ready_made:
        paragraph(_("There is no party here, so ready-made heroes play: {names}.", names=names))
    else:
        paragraph(_("The party: {names}.", names=names), hang="  ")
    for fight in played.fights:
        _show_fight(fight, rules)
    death = format_percent(played.mourned / played.runs, 0)
    show_wrapped(
        (_("From start to end"), "bold"),
        " · ",
        verdict_part(find_verdict(played.mourned, played.runs, rules)),
        _(": a death {death}", death=death),
    )
    _show_rewards(report, rules)
    low, high = (format_decimal(100 * end, 0) for end in _find_death_interval(report))
    method = ngettext(
        "From {n} run through all scenes in order; the chance of a death is within {span}.",
        "From {n} runs through all scenes in order; the chance of a death is within {span}.",
        played.runs,
        span=f"{low}–{high}%",
    )
    paragraph(method, "dim")


def _show_fight(fight: FightRecord, rules: Rulebook) -> None:
    odds = _find_odds(fight, rules)
    show_wrapped("  ", fight.step.scene.name, (f" · {fight.step.written.text}", "dim"))
    if not fight.fought:
        show_wrapped("    ", (_("nobody lives to see it"), "red"))
        return
    figures = _(
        "a death {death}, victory {win}",
        death=format_percent(odds.death, 0),
        win=format_percent(odds.win, 0),
    )
    show_wrapped("    ", verdict_part(odds.verdict), f": {figures}")


def _show_rewards(report: AdventureReport, rules: Rulebook) -> None:
    xp, coins = round(report.rewards.xp), round(report.rewards.coins)
    if xp or coins:
        text = _(
            "In all, for the whole party: xp {xp}, and about {coins}.",
            xp=xp,
            coins=format_coins(max(coins, 0), rules),
        )
        paragraph(text)
