"""Best play: the odds of a fight, a hint, and the review of a finished one."""

from collections.abc import Sequence
from typing import Any

from kubik.core.i18n import _
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.solver import CALLED_OFF
from kubik.lostworlds.solver.advice import BestPlay, Choice
from kubik.views.plain import decimal, paragraph, percent, say
from kubik.views.terminal import show, table

_NOTICEABLE = 0.0005
_WORST_SHOWN = 5


def _score(value: float) -> str:
    return decimal(value, 3)


def show_advice(fight: Fight, me: int, advice: BestPlay) -> None:
    fighter = fight.fighters[me]
    paragraph(
        _(
            "{name}: expected score {score} under best play",
            name=fighter.shown,
            score=_score(advice.score),
        ),
        "bold",
    )
    order = sorted(advice.worth, key=lambda page: (-advice.mix.get(page, 0), -advice.worth[page]))
    rows = [
        (
            f"{page} {fighter.booklet.title(page)}",
            percent(advice.mix[page]) if page in advice.mix else "",
            _score(advice.worth[page]),
        )
        for page in order
    ]
    show(table((_("maneuver"), _("play it"), _("worth")), rows, "<>>"))


def show_odds(opening: Fight, advice: Sequence[BestPlay]) -> None:
    for me, each in enumerate(advice):
        show_advice(opening, me, each)
        say()
    note = _(
        "A win scores 1 and a draw ½. Worth is a maneuver's score against best play. Nobody "
        "escapes, and each round the fight is called off as a draw with the chance {chance}.",
        chance=percent(CALLED_OFF),
    )
    paragraph(note, "dim")


def odds_json(opening: Fight, advice: Sequence[BestPlay]) -> dict[str, Any]:
    pairs = zip(opening.fighters, advice, strict=True)
    return {
        "scores": [each.score for each in advice],
        "fighters": [{"name": fighter.name, **each._asdict()} for fighter, each in pairs],
        "called_off": CALLED_OFF,
    }


def show_review(opening: Fight, choices: Sequence[Choice]) -> None:
    say()
    worst = sorted((c for c in choices if c.cost >= _NOTICEABLE), key=lambda choice: -choice.cost)
    if not worst:
        paragraph(_("Every choice was one that best play also makes."), "bold")
        return
    paragraph(_("The choices that cost most, in expected score:"), "bold")
    rows = []
    for choice in worst[:_WORST_SHOWN]:
        fighter, mix = opening.fighters[choice.fighter], choice.advice.mix
        best = sorted(mix, key=mix.__getitem__, reverse=True)[:3]
        better = ", ".join(f"{page}\N{NO-BREAK SPACE}({percent(mix[page], 0)})" for page in best)
        played = f"{choice.maneuver} {fighter.booklet.sheet[choice.maneuver].name}"
        rows.append((str(choice.round), fighter.shown, played, _score(choice.cost), better))
    show(table((_("round"), _("fighter"), _("played"), _("loss"), _("best play")), rows, "><<><"))
    for me, fighter in enumerate(opening.fighters):
        lost = sum(choice.cost for choice in choices if choice.fighter == me)
        paragraph(_("{name} gave away {score} in all.", name=fighter.shown, score=_score(lost)))


def review_json(opening: Fight, choices: Sequence[Choice]) -> list[dict[str, Any]]:
    """The costliest first."""
    return [
        {
            "round": choice.round,
            "fighter": opening.fighters[choice.fighter].name,
            "maneuver": choice.maneuver,
            "cost": choice.cost,
            **choice.advice._asdict(),
        }
        for choice in sorted(choices, key=lambda choice: -choice.cost)
    ]
