"""Level curves, printed and by formula."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.el5.character.pools import round_half_up
from kubik.el5.rulebook import Levels

_CURVE = re.compile(
    r"\s*(?P<first>[0-9]{1,9})\s*[xXхХ×*]\s*(?P<factor>[1-9](?:[.,][0-9]{1,4})?)\s*"
)


class Curve(NamedTuple):
    """A level curve: the experience for the `first` level, and the `factor` of each next step."""

    first: int
    factor: Fraction

    def __str__(self) -> str:
        return f"{self.first}x{float(self.factor):g}"


def parse_curve(text: str) -> Curve:
    """Reads a curve such as `500x1.25`."""
    match = _CURVE.fullmatch(text)
    if not match or int(match["first"]) == 0:
        raise UsageError(
            _("“{text}” is not a level curve.", text=shorten_text(text)),
            fix=_("Write the first level's experience and a factor from 1 to under 10: 500x1.25"),
        )
    return Curve(int(match["first"]), Fraction(match["factor"].replace(",", ".")))


def printed_table(curve: Curve, levels: Levels) -> tuple[int, ...]:
    """Returns the rulebook's thresholds for this curve, or none if it prints none."""
    for text, table in levels.printed.items():
        if parse_curve(text) == curve:
            return table
    return ()


def _steps_of(table: tuple[int, ...]) -> list[int]:
    """Returns the experience that each level of a table takes over the level before it."""
    return [after - before for before, after in pairwise((0, *table))]


def thresholds(curve: Curve, levels: Levels, formula: bool = False) -> Iterator[int]:
    """Yields the experience for level 1, 2 and so on.

    A printed table comes first, unless the `formula` is asked for. Past it, its last step grows on.
    """
    printed = () if formula or levels.formula else printed_table(curve, levels)
    yield from printed[: limits.LEVEL]
    if printed:
        total = Fraction(printed[-1])
        step = _steps_of(printed)[-1] * curve.factor
    else:
        total = Fraction(0)
        step = Fraction(curve.first)
    for _level in range(limits.LEVEL - len(printed)):
        total += step
        step *= curve.factor
        yield round_half_up(total)


def threshold(curve: Curve, level: int, levels: Levels, formula: bool = False) -> int | None:
    """Returns the experience for a level, or None past the highest level that kubik counts."""
    if level == 0:
        return 0
    from_this_level = islice(thresholds(curve, levels, formula), level - 1, None)
    return next(from_this_level, None)


def level_for(curve: Curve, xp: int, levels: Levels, formula: bool = False) -> int:
    """Returns the level that this much experience gives."""
    level = 0
    for needed in thresholds(curve, levels, formula):
        if needed > xp:
            break
        level += 1
    return level


def find_slips(curve: Curve, levels: Levels) -> list[int]:
    """Returns the levels at which a printed table leaves its own progression."""
    steps = _steps_of(printed_table(curve, levels))
    slips = []
    for level, (previous_step, step) in enumerate(pairwise(steps), start=2):
        expected = previous_step * curve.factor
        if abs(step / expected - 1) * 100 > levels.slip_percent:
            slips.append(level)
    return slips
