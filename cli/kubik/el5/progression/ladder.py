"""A level curve laid out level by level, as it is printed and by its formula."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from kubik.el5.progression import levels
from kubik.el5.rulebook import Rulebook

_USUAL_LEVELS = 15


class Ladder(NamedTuple):
    """The experience that each level of a curve needs.

    `level` and `missing` say where `xp` stands, if it was given.
    """

    curve: str
    roles: list[str]
    thresholds: list[int]
    formula: list[int]
    printed: Sequence[int]
    slips: list[int]
    xp: int | None
    level: int | None
    missing: int | None


def build_ladder(
    curve: levels.Curve, xp: int | None, formula: bool, up_to: int | None, rules: Rulebook
) -> Ladder:
    """Returns the levels of a curve, and where `xp` stands among them if it is given."""
    level = None
    missing = None
    count = _USUAL_LEVELS
    if xp is not None:
        level = levels.level_for(curve, xp, rules.levels, formula)
        next_threshold = levels.threshold(curve, level + 1, rules.levels, formula)
        if next_threshold is not None:
            missing = next_threshold - xp
        count = max(count, level + 1)
    if up_to is not None:
        count = up_to
    return Ladder(
        curve=str(curve),
        roles=[id for id, role in rules.roles.items() if levels.parse_curve(role.curve) == curve],
        thresholds=list(islice(levels.thresholds(curve, rules.levels, formula), count)),
        formula=list(islice(levels.thresholds(curve, rules.levels, formula=True), count)),
        printed=levels.printed_table(curve, rules.levels)[:count],
        slips=[slip for slip in levels.find_slips(curve, rules.levels) if slip <= count],
        xp=xp,
        level=level,
        missing=missing,
    )
