"""`kubik odds`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument
from kubik.commands.roll import NOTATION, Need
from kubik.dice import notation
from kubik.dice import odds as exact
from kubik.dice.expression import Expression
from kubik.i18n import N_, _
from kubik.views import odds as view
from kubik.views.progress import progress


def work_out(expression: Expression, as_fractions: bool = False) -> exact.Odds:
    with progress(_("Counting"), exact.expected_seconds(expression, as_fractions)) as report:
        return exact.odds(expression, report)


@command(
    N_("Show the exact odds of a roll."),
    "kubik odds 4d6kh3",
    "kubik odds el --need 14",
    details=NOTATION,
    signed_arguments=True,
)
def odds(
    words: Annotated[list[str], argument(N_("EXPR"), N_("The roll."))],
    need: Need = None,
    as_json: Json = False,
) -> None:
    expression = notation.parse(" ".join(words))
    show = view.stream_json if as_json else view.show_odds
    show(expression, work_out(expression, as_json), need)
