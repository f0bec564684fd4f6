"""`kubik levels`."""

from itertools import islice
from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument, flag, integer
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.i18n import N_
from kubik.el5.progression import levels as curves
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.levels import Ladder, show_ladder
from kubik.views.plain import print_json, say

_USUAL_LEVELS = 15


def _build_ladder(
    curve: curves.Curve, xp: int | None, formula: bool, up_to: int | None, rules: Rulebook
) -> Ladder:
    """Returns the levels of a curve, and where `xp` stands among them if it is given."""
    level = None
    missing = None
    count = _USUAL_LEVELS
    if xp is not None:
        level = curves.level_for(curve, xp, rules.levels, formula)
        next_threshold = curves.threshold(curve, level + 1, rules.levels, formula)
        if next_threshold is not None:
            missing = next_threshold - xp
        count = max(count, level + 1)
    if up_to is not None:
        count = up_to
    return Ladder(
        curve=str(curve),
        roles=[id for id, role in rules.roles.items() if curves.parse_curve(role.curve) == curve],
        thresholds=list(islice(curves.thresholds(curve, rules.levels, formula), count)),
        formula=list(islice(curves.thresholds(curve, rules.levels, formula=True), count)),
        printed=curves.printed_table(curve, rules.levels)[:count],
        slips=[slip for slip in curves.find_slips(curve, rules.levels) if slip <= count],
        xp=xp,
        level=level,
        missing=missing,
    )


def _find_curves(typed: str, rules: Rulebook) -> list[curves.Curve]:
    """Returns the curve that is typed or that a role has, or every printed one if none is typed."""
    if not typed:
        return [curves.parse_curve(text) for text in rules.levels.printed]
    if typed[0].isdigit():
        return [curves.parse_curve(typed)]
    role = rules.roles[rules.find("role", typed)]
    return [curves.parse_curve(role.curve)]


@command(
    N_("Show the experience that each level needs."),
    "kubik levels warrior --xp 700",
    "kubik levels 200x1.5 --up-to 5",
    details=N_(
        "The curve 500x1.25 asks 500 for level 1, and each further step is 1.25 times longer."
    ),
)
def levels(
    session: Session,
    which: Annotated[
        list[str] | None,
        argument(N_("CURVE|ROLE"), N_("A curve or a role; by default, every printed curve.")),
    ] = None,
    xp: Annotated[
        int | None, integer("--xp", N_("Show the level that this experience gives."), 0)
    ] = None,
    formula: Annotated[
        bool, flag("--formula", N_("Go by the formula, not the printed table."))
    ] = False,
    up_to: Annotated[
        int | None, integer("--up-to", N_("The last level to show."), 1, limits.LEVEL)
    ] = None,
    as_json: Json = False,
) -> None:
    rules = session.library.el5
    typed = " ".join(which or [])
    ladders = [
        _build_ladder(curve, xp, formula, up_to, rules) for curve in _find_curves(typed, rules)
    ]
    if as_json:
        document = ladders[0]._asdict()
        if not typed:
            document["curves"] = [ladder._asdict() for ladder in ladders]
        print_json(document)
        return
    for index, ladder in enumerate(ladders):
        if index > 0:
            say()
        show_ladder(ladder, rules.join_names("role", ladder.roles))
