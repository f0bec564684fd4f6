"""A one-on-one fight solved as a zero-sum game. `size`, `counting` and `best_play` need no numpy.

The game: a win scores 1, a draw ½ and a loss 0. Nobody escapes, there is no round limit, and
before each round the fight is called off as a draw with the chance `CALLED_OFF`.
"""

from kubik.lostworlds.fight import Fight

CALLED_OFF = 0.005


def depths(opening: Fight) -> tuple[int, int]:
    """Returns each fighter's depth: how much damage fells them."""
    first, second = (each.body_points - each.rules.unconscious_at for each in opening.fighters)
    return first, second
