"""What checking an adventure has found: each fight's verdict, and the chance of a death in all."""

from typing import Any

from kubik.actions.adventure_check import AdventureReport
from kubik.actions.playthrough import FightRecord
from kubik.core.i18n import _, ngettext
from kubik.el5.items.money import format_coins
from kubik.el5.rulebook import Rulebook
from kubik.views.adventure import format_scene_count
from kubik.views.el5.encounter import verdict_part
from kubik.views.errors import error_json
from kubik.views.number_text import format_decimal, format_percent
from kubik.views.plain import paragraph, print_json, show_wrapped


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
            "verdict": played.find_verdict(rules),
            "death": played.death,
            "death_interval": played.death_interval,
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
        **fight.find_odds(rules)._asdict(),
        "reached": fight.fought / runs,
    }


def show_report(report: AdventureReport, rules: Rulebook) -> None:
    """Prints the report, but for the problems themselves, which are shown as errors."""
    adventure = report.found.adventure
    scenes = format_scene_count(adventure)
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
    death = format_percent(played.death, 0)
    show_wrapped(
        (_("From start to end"), "bold"),
        " · ",
        verdict_part(played.find_verdict(rules)),
        _(": a death {death}", death=death),
    )
    _show_rewards(report, rules)
    low, high = (format_decimal(100 * end, 0) for end in played.death_interval)
    method = ngettext(
        "From {n} run through all scenes in order; the chance of a death is within {span}.",
        "From {n} runs through all scenes in order; the chance of a death is within {span}.",
        played.runs,
        span=f"{low}–{high}%",
    )
    paragraph(method, "dim")


def _show_fight(fight: FightRecord, rules: Rulebook) -> None:
    odds = fight.find_odds(rules)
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
