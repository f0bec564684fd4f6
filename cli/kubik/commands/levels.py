"""`kubik levels`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument, flag, integer
from kubik.commands.session import Session
from kubik.core import limits
from kubik.core.i18n import N_
from kubik.el5.progression.ladder import build_ladder
from kubik.el5.progression.levels import Curve, parse_curve
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.levels import show_ladder
from kubik.views.plain import print_json, say


def _find_curves(typed: str, rules: Rulebook) -> list[Curve]:
    """Returns the curve that is typed or that a role has, or every printed one if none is typed."""
    if not typed:
        return [parse_curve(text) for text in rules.levels.printed]
    if typed[0].isdigit():
        return [parse_curve(typed)]
    role = rules.roles[rules.find("role", typed)]
    return [parse_curve(role.curve)]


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
        build_ladder(curve, xp, formula, up_to, rules) for curve in _find_curves(typed, rules)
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
