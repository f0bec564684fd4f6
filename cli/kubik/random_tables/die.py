"""A table's die: as a title states it, or as the numbers of the rows imply it."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from kubik.dice.counts import has_dice
from kubik.dice.source import Dice
from kubik.random_tables.ranges import NO_HIGH, NO_LOW, RollRange

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)

_POOL = r"([1-9][0-9]?)?[dкд]([1-9][0-9]{0,5}|%|00)"
STATED_DIE = re.compile(
    rf"(?<![^\W_]){_POOL}(?: ?\+ ?{_POOL})?(?: ?([+−-]) ?([0-9]{{1,3}}))?(?![^\W_])", re.I
)
# d66 and its kin: each die gives one digit.
_DIGIT_DICE = {"44": 4, "66": 6, "88": 8, "444": 4, "666": 6, "888": 8}
_MOST_IMPLIED_DICE = 6


class TableDie(NamedTuple):
    """Dice with these `sides`, added up with a `bonus`, or else read as digits, as in d66."""

    sides: tuple[int, ...]
    bonus: int = 0
    is_digits: bool = False

    def __str__(self) -> str:
        if self.is_digits:
            return "d" + "".join(map(str, self.sides))
        pools = []
        for sides in dict.fromkeys(self.sides):
            count = self.sides.count(sides)
            pools.append(f"{count}d{sides}" if count > 1 else f"d{sides}")
        return "+".join(pools) + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def low(self) -> int:
        return self._add_up([1] * len(self.sides))

    @property
    def high(self) -> int:
        return self._add_up(self.sides)

    def list_totals(self) -> Sequence[int]:
        """Returns every total that can come up, in order."""
        if not self.is_digits:
            return range(self.low, self.high + 1)
        throws = product(*(range(1, sides + 1) for sides in self.sides))
        return [self._add_up(faces) for faces in throws]

    def throw(self, dice: Dice) -> int:
        return self._add_up([dice.throw(sides) for sides in self.sides])

    def fits(self, ranges: Sequence[RollRange]) -> bool:
        """Whether the ranges begin and end where this die does."""
        first, last = min(ranges), max(ranges)
        begins = first.low == self.low or (first.low == NO_LOW and first.high >= self.low)
        ends = last.high == self.high or (last.high == NO_HIGH and last.low <= self.high)
        return begins and ends

    def _add_up(self, faces: Sequence[int]) -> int:
        if self.is_digits:
            return int("".join(map(str, faces)))
        return sum(faces) + self.bonus


def find_stated_dice(text: str) -> list[TableDie]:
    """Returns the dice that a text names, such as `d6`, `1к100`, `d%`, `D66` or `d8 + d12`."""
    if not has_dice(text):
        return []  # Most prose has none, and this test is far quicker than the pattern below.
    return [_read_die(match) for match in STATED_DIE.finditer(text)]


def _read_die(match: re.Match[str]) -> TableDie:
    count, sides, second_count, second_sides, sign, bonus = match.groups()
    if sides in _DIGIT_DICE and count in (None, "1") and not second_sides and not bonus:
        return TableDie((_DIGIT_DICE[sides],) * len(sides), is_digits=True)
    all_sides = _list_sides(count, sides)
    if second_sides:
        all_sides += _list_sides(second_count, second_sides)
    amount = int(bonus or 0)
    return TableDie(all_sides, amount if sign == "+" else -amount)


def _list_sides(count: str | None, sides: str) -> tuple[int, ...]:
    return (100 if sides in ("%", "00") else int(sides),) * int(count or 1)


def imply_die(ranges: Sequence[RollRange]) -> TableDie:
    """Returns the die that these ranges suggest, for a table that states none."""
    first, last = min(ranges), max(ranges)
    if first.low == NO_LOW or last.high == NO_HIGH:
        return _imply_open_die(first, last)
    for digits, sides in _DIGIT_DICE.items():
        die = TableDie((sides,) * len(digits), is_digits=True)
        if die.fits(ranges):
            return die
    low, high = first.low, max(each.high for each in ranges)
    if 1 < low <= _MOST_IMPLIED_DICE and high / low in USUAL_SIDES:
        return TableDie((high // low,) * low)
    return TableDie((high - low + 1,), bonus=low - 1)


def _imply_open_die(first: RollRange, last: RollRange) -> TableDie:
    """Returns the smallest usual die that reaches the last row: 2d6 for `2–6, 7–9, 10+`."""
    top = last.low if last.high == NO_HIGH else last.high
    count = 1
    if first.low == NO_LOW and first.high > 1 and 6 < top <= 12:
        count = 2
    elif 1 < first.low <= _MOST_IMPLIED_DICE:
        count = first.low
    sides = next((sides for sides in USUAL_SIDES if count * sides >= top), top)
    return TableDie((sides,) * count)
