"""`kubik odds`."""

from typing import Annotated

from kubik.commands.counting import count_odds_with_progress
from kubik.commands.framework import command
from kubik.commands.options import NOTATION, Json, Need, argument
from kubik.core.i18n import N_
from kubik.dice import notation
from kubik.dice.misreadings import find_misreadings
from kubik.views import odds as view
from kubik.views.errors import warn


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
    expression = notation.parse_expression(" ".join(words))
    for warning in find_misreadings(expression):
        warn(warning)
    distribution = count_odds_with_progress(expression, as_json)
    if as_json:
        view.print_odds_json(expression, distribution, need)
    else:
        view.show_odds(expression, distribution, need)
