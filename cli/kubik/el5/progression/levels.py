"""Level curves, printed and by formula."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import shortened
from kubik.el5.character.pools import round_half_up
from kubik.el5.rulebook import Levels

_CURVE = re.compile(r"\s*([0-9]{1,9})\s*[xXхХ×*]\s*([1-9](?:[.,][0-9]{1,4})?)\s*")


class Curve(NamedTuple):
    first: int
    factor: Fraction

    def __str__(self) -> str:
        return f"{self.first}x{float(self.factor):g}"


def parse_curve(text: str) -> Curve:
    match = _CURVE.fullmatch(text)
    if not match or not int(match[1]):
        raise UsageError(
            _("“{text}” is not a level curve.", text=shortened(text)),
            fix=_("Write the first level's experience and a factor from 1 to under 10: 500x1.25"),
        )
    return Curve(int(match[1]), Fraction(match[2].replace(",", ".")))


def printed_table(curve: Curve, levels: Levels) -> tuple[int, ...]:
    """The rulebook's thresholds for this curve; none if it prints none."""
    return next((row for text, row in levels.printed.items() if parse_curve(text) == curve), ())


def thresholds(curve: Curve, levels: Levels, formula: bool = False) -> Iterator[int]:
    """The experience for level 1, 2 and so on. Past a printed table, its last step grows on."""
    printed = () if formula or levels.formula else printed_table(curve, levels)
    yield from printed[: limits.LEVEL]
    total, step = Fraction(0), Fraction(curve.first)
    if printed:
        total, step = Fraction(printed[-1]), (printed[-1] - (0, *printed)[-2]) * curve.factor
    for _level in range(limits.LEVEL - len(printed)):
        total += step
        step *= curve.factor
        yield round_half_up(total)


def threshold(curve: Curve, level: int, levels: Levels, formula: bool = False) -> int | None:
    """The experience for a level; None past the highest that kubik counts."""
    return next(islice(thresholds(curve, levels, formula), level - 1, None), None) if level else 0


def level_for(curve: Curve, xp: int, levels: Levels, formula: bool = False) -> int:
    return len(list(takewhile(lambda needed: needed <= xp, thresholds(curve, levels, formula))))


def slips(curve: Curve, levels: Levels) -> list[int]:
    """The levels at which a printed table leaves its own progression."""
    steps = [after - before for before, after in pairwise((0, *printed_table(curve, levels)))]
    return [
        level
        for level, (before, step) in enumerate(pairwise(steps), 2)
        if abs(step / (before * curve.factor) - 1) * 100 > levels.slip_percent
    ]
