"""The two rolls of Enchanted Land that the notation calls `el` and `stat`."""

from collections.abc import Sequence
from fractions import Fraction

from kubik.dice.source import Dice

SIDES = 6
EL_DICE = 2
EL_TOP = 18
STAT_DICE = 4
FOUR_SIXES = 19


def el_total(first: int, second: int) -> int:
    """Returns 1–18, all equally likely: the first die gives 0, 6 or 12 and the second its face."""
    return (first - 1) // 2 * SIDES + second


def el_chance(need: int) -> Fraction:
    """Returns the chance that `el` comes to `need` or more."""
    good_totals = min(max(EL_TOP + 1 - need, 0), EL_TOP)
    return Fraction(good_totals, EL_TOP)


def stat_total(faces: Sequence[int]) -> int:
    """Returns the sum of the best three of four dice. Four sixes count 19."""
    lowest = min(faces)
    if lowest == SIDES:
        return FOUR_SIXES
    return sum(faces) - lowest


def throw_el(dice: Dice) -> tuple[int, int]:
    return dice.throw(SIDES), dice.throw(SIDES)


def throw_stat(dice: Dice) -> tuple[int, ...]:
    return tuple(dice.throw_many(STAT_DICE, SIDES))
