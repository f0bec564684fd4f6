"""Best play: the odds of a fight, a hint, and the review of a finished one."""

from collections.abc import Sequence
from typing import Any

from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.solver import CALLED_OFF
from kubik.lostworlds.solver.best_play import BestPlay, ReviewedChoice
from kubik.views.number_text import format_decimal, format_percent
from kubik.views.plain import paragraph, say
from kubik.views.terminal import make_table, show_blocks

# A smaller cost would be shown as 0.000.
_LEAST_NOTICEABLE_COST = 0.0005
_MOST_MISTAKES_SHOWN = 5
_MOST_BETTER_MANEUVERS_SHOWN = 3


def _format_score(value: float) -> str:
    return format_decimal(value, places=3)


def show_best_play(fight: Fight, me: int, best_play: BestPlay) -> None:
    """Prints how often best play chooses each maneuver, and what each is worth."""
    fighter = fight.fighters[me]
    heading = _(
        "{name}: expected score {score} under best play",
        name=fighter.shown,
        score=_format_score(best_play.score),
    )
    paragraph(heading, "bold")
    pages = sorted(
        best_play.worth, key=lambda page: (-best_play.mix.get(page, 0), -best_play.worth[page])
    )
    rows = []
    for page in pages:
        title = f"{page} {fighter.booklet.title(page)}"
        how_often = format_percent(best_play.mix[page]) if page in best_play.mix else ""
        rows.append((title, how_often, _format_score(best_play.worth[page])))
    show_blocks(make_table((_("maneuver"), _("play it"), _("worth")), rows, "<>>"))


def show_fight_odds(opening: Fight, best_plays: Sequence[BestPlay]) -> None:
    for me, best_play in enumerate(best_plays):
        show_best_play(opening, me, best_play)
        say()
    note = _(
        "A win scores 1 and a draw ½. Worth is a maneuver's score against best play. Nobody "
        "escapes, and each round the fight is called off as a draw with the chance {chance}.",
        chance=format_percent(CALLED_OFF),
    )
    paragraph(note, "dim")


def odds_json(opening: Fight, best_plays: Sequence[BestPlay]) -> dict[str, Any]:
    pairs = zip(opening.fighters, best_plays, strict=True)
    return {
        "scores": [best_play.score for best_play in best_plays],
        "fighters": [{"name": fighter.name, **best_play._asdict()} for fighter, best_play in pairs],
        "called_off": CALLED_OFF,
    }


def _sort_by_cost(choices: Sequence[ReviewedChoice]) -> list[ReviewedChoice]:
    return sorted(choices, key=lambda choice: -choice.cost)


def _mistake_row(opening: Fight, choice: ReviewedChoice) -> list[str]:
    fighter = opening.fighters[choice.fighter]
    played = f"{choice.maneuver} {fighter.booklet.sheet[choice.maneuver].name}"
    mix = choice.best_play.mix
    pages = sorted(mix, key=lambda page: mix[page], reverse=True)[:_MOST_BETTER_MANEUVERS_SHOWN]
    better = [f"{page}\N{NO-BREAK SPACE}({format_percent(mix[page], places=0)})" for page in pages]
    return [str(choice.round), fighter.shown, played, _format_score(choice.cost), ", ".join(better)]


def show_review(opening: Fight, choices: Sequence[ReviewedChoice]) -> None:
    """Prints the choices that cost most, and how much each fighter gave away in all."""
    say()
    mistakes = _sort_by_cost([each for each in choices if each.cost >= _LEAST_NOTICEABLE_COST])
    if not mistakes:
        paragraph(_("Every choice was one that best play also makes."), "bold")
        return
    paragraph(_("The choices that cost most, in expected score:"), "bold")
    headers = (_("round"), _("fighter"), _("played"), _("loss"), _("best play"))
    rows = [_mistake_row(opening, choice) for choice in mistakes[:_MOST_MISTAKES_SHOWN]]
    show_blocks(make_table(headers, rows, "><<><"))
    for me, fighter in enumerate(opening.fighters):
        lost = _format_score(sum(choice.cost for choice in choices if choice.fighter == me))
        paragraph(_("{name} gave away {score} in all.", name=fighter.shown, score=lost))


def review_json(opening: Fight, choices: Sequence[ReviewedChoice]) -> list[dict[str, Any]]:
    """Returns every choice, the costliest first."""
    return [
        {
            "round": choice.round,
            "fighter": opening.fighters[choice.fighter].name,
            "maneuver": choice.maneuver,
            "cost": choice.cost,
            **choice.best_play._asdict(),
        }
        for choice in _sort_by_cost(choices)
    ]
