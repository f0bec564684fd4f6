"""Counting the odds of a roll, for the commands that show them."""

from kubik.core.i18n import _
from kubik.dice.expression import Expression
from kubik.dice.odds import Odds, compute_odds, estimate_seconds
from kubik.views.progress import track_progress


def count_odds_with_progress(expression: Expression, as_fractions: bool = False) -> Odds:
    """Returns the exact odds, and shows a bar while they are counted if that takes long."""
    with track_progress(_("Counting"), estimate_seconds(expression, as_fractions)) as report:
        return compute_odds(expression, report)
