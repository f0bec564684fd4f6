"""The numbers beside a row: `7`, `01–05`, `96-00`, `10+`, `2 or less`."""

import re
from functools import lru_cache
from typing import NamedTuple

from kubik.core import limits
from kubik.core.names import simplify_signs

# The ends of a range that is open, such as `10+`.
NO_LOW = -limits.NUMBER
NO_HIGH = limits.NUMBER

_LONGEST = 40
# Emphasis, a spreadsheet's ways to keep `1-2` from becoming a date, and closing punctuation.
_DECORATION = re.compile(r"""[*_`"'\\%\[\]()#]|^=|</?\w+>|[.,]0$|(?<=\d)[.:]$""")
_NUMBER = r"(-?[0-9]{1,6})"
_SPAN = re.compile(rf"(?:от )?{_NUMBER}(?: ?(?:-{{1,2}}|\.{{2,3}}|~|to|до) ?{_NUMBER})?")
_NEIGHBOURS = re.compile(r"[0-9]{1,6}(?:(?:, ?| ?/ ?| or | или )[0-9]{1,6})+")
_AND_MORE = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and|или|и) (?:more|higher|above|over|up|greater|больше|более|выше))"
    rf"|(?:>=|≥|от) ?{_NUMBER}"
)
_AND_LESS = re.compile(
    rf"{_NUMBER} ?(?:-|(?:or|and|или|и) (?:less|lower|below|under|fewer|меньше|менее|ниже))"
    rf"|(?:<=|≤|up to|до) ?{_NUMBER}"
)
_BEYOND = re.compile(rf"([<>]) ?{_NUMBER}")


class RollRange(NamedTuple):
    """The totals from `low` to `high`."""

    low: int
    high: int

    def __str__(self) -> str:
        if self.high == NO_HIGH:
            return f"{self.low}+"
        if self.low == NO_LOW:
            return f"≤{self.high}"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@lru_cache(1024)
def parse_range(text: str) -> RollRange | None:
    """Returns the totals that the whole text names, or None if it is something else.

    `00` is 100, unless a range begins with it.
    """
    if len(text) > _LONGEST:
        return None
    text = " ".join(_DECORATION.sub("", simplify_signs(text).lower().strip()).split())
    span = _SPAN.fullmatch(text)
    if span:
        return _read_span(span[1], span[2])
    if _NEIGHBOURS.fullmatch(text):
        return _read_neighbours([int(number) for number in re.findall("[0-9]+", text)])
    return _read_open_range(text)


def _read_span(first: str, last: str | None) -> RollRange | None:
    if last is None:
        return RollRange(_read_top(first), _read_top(first))
    low, high = int(first), _read_top(last)
    if last == "0" and 0 < low < 10:
        high = 10
    return RollRange(low, high) if low <= high else None


def _read_top(digits: str) -> int:
    """Reads a number, where `00` is 100 and `000` is 1000."""
    if len(digits) > 1 and not digits.strip("0"):
        return int("1" + digits)
    return int(digits)


def _read_neighbours(numbers: list[int]) -> RollRange | None:
    """Reads `1, 2, 3` as `1–3`."""
    if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return RollRange(numbers[0], numbers[-1])
    return None


def _read_open_range(text: str) -> RollRange | None:
    more = _AND_MORE.fullmatch(text)
    if more:
        return RollRange(int(more[1] or more[2]), NO_HIGH)
    less = _AND_LESS.fullmatch(text)
    if less:
        return RollRange(NO_LOW, int(less[1] or less[2]))
    beyond = _BEYOND.fullmatch(text)
    if not beyond:
        return None
    if beyond[1] == ">":
        return RollRange(int(beyond[2]) + 1, NO_HIGH)
    return RollRange(NO_LOW, int(beyond[2]) - 1)
