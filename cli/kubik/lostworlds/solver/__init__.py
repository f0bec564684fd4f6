"""A one-on-one fight solved as a zero-sum game. Its modules need numpy; this one does not.

The game: a win scores 1, a draw ½ and a loss 0. Nobody escapes, there is no round limit, and
before each round the fight is called off as a draw with the chance `CALLED_OFF`.
"""

from math import prod

from kubik import limits
from kubik.errors import KubikError
from kubik.i18n import _
from kubik.lostworlds.fight import Fight

CALLED_OFF = 0.005

# For one pair of body points between two samurai, whose sheets and pictures give `_SAMURAI_SIZE`.
_SECONDS_PER_PAIR = 0.03
_SAMURAI_SIZE = (25 * 32) ** 2


def depths(opening: Fight) -> tuple[int, int]:
    """How much damage fells each fighter."""
    first, second = (f.body_points - f.rules.unconscious_at for f in opening.fighters)
    return first, second


def expected_seconds(opening: Fight) -> float:
    """Refuses what cannot be solved, or not within the limits."""
    if len(opening.fighters) != 2:
        raise KubikError(
            _("Only a fight of one against one can be solved."),
            fix=_("In a group fight, use --player veteran, and --times for the odds."),
        )
    size = prod(len(f.booklet.sheet) * len(f.booklet.pictures) for f in opening.fighters)
    seconds = prod(depths(opening)) * _SECONDS_PER_PAIR * max(size / _SAMURAI_SIZE, 0.2)
    # Memory grows with the same product, and stays far below its limit within this one.
    if seconds > limits.SECONDS:
        raise KubikError(
            _(
                "Solving this fight would take more than the limit of {n} seconds.",
                n=limits.SECONDS,
            ),
            fix=_("With so many body points, use --player veteran, and --times for the odds."),
        )
    return seconds
