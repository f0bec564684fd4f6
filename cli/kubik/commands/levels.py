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


def _ladder(
    curve: curves.Curve, xp: int | None, formula: bool, up_to: int | None, rules: Rulebook
) -> Ladder:
    level = missing = None
    if xp is not None:
        level = curves.level_for(curve, xp, rules.levels, formula)
        following = curves.threshold(curve, level + 1, rules.levels, formula)
        missing = None if following is None else following - xp
    count = up_to or max(_USUAL_LEVELS, (level or 0) + 1)
    return Ladder(
        str(curve),
        [id for id, role in rules.roles.items() if curves.parse_curve(role.curve) == curve],
        list(islice(curves.thresholds(curve, rules.levels, formula), count)),
        list(islice(curves.thresholds(curve, rules.levels, formula=True), count)),
        curves.printed_table(curve, rules.levels)[:count],
        [slip for slip in curves.slips(curve, rules.levels) if slip <= count],
        xp,
        level,
        missing,
    )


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
    texts = list(rules.levels.printed)
    if typed := " ".join(which or []):
        texts = [typed if typed[0].isdigit() else rules.roles[rules.find("role", typed)].curve]
    ladders = [_ladder(curves.parse_curve(text), xp, formula, up_to, rules) for text in texts]
    if as_json:
        print_json(
            ladders[0]._asdict()
            | ({} if typed else {"curves": [each._asdict() for each in ladders]})
        )
        return
    for at, ladder in enumerate(ladders):
        if at:
            say()
        show_ladder(ladder, rules.listed("role", ladder.roles))
