"""Rows that are lines of text with a number or a range in front: `01 - 05 text`, `3. text`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kubik.random_tables.model import TableRow
from kubik.random_tables.ranges import RollRange, parse_range

_DASH = "[-‐‑‒–—―−]"
_NUMBERS = (
    rf"[0-9]{{1,6}}(?: ?(?:{_DASH}{{1,2}}|\.\.|to) ?[0-9]{{1,6}}|\+|{_DASH}(?=:)| or \w{{4,6}}\b)?"
)
_ONE_NUMBER = "[0-9]{1,6}"


def _compile_line(numbers: str) -> re.Pattern[str]:
    """Returns the pattern of a line that begins with these numbers, which may be bold."""
    return re.compile(
        rf"(?P<bold>\*\*|__)?[(\[]?(?P<numbers>{numbers})%?(?P<sign>[.:)\]]{{0,2}})(?P<end>\*\*|__)?"
        rf"(?P<gap>[.:]?\s+(?:(?:{_DASH}|[:|=])\s+)?|(?<=[.:)])(?=[^\W\d]))(?P<text>\S.*)"
    )


_RANGE_LINE = _compile_line(_NUMBERS)
_NUMBER_LINE = _compile_line(_ONE_NUMBER)
# Foundry's importer of plain text parts a row's name from its description so.
_DESCRIPTION_SIGN = " ### "


class NumberedLine(NamedTuple):
    """A line that begins with `totals`. It `is_punctuated` if more than a space follows them.

    `1 - 2 wolves` may also be row 1, and then its text is the `text_after_first` number.
    """

    totals: RollRange
    text: str
    line: int
    is_punctuated: bool = True
    text_after_first: str = ""


def parse_numbered_line(text: str, line: int) -> NumberedLine | None:
    """Returns the numbers and the text of a line, or None if it does not begin with numbers."""
    as_range = _RANGE_LINE.fullmatch(text)
    if not as_range:
        return None
    as_number = _NUMBER_LINE.fullmatch(text)
    after_first = _read_text(as_number) if as_number else ""
    for match in (as_range, as_number):
        totals = parse_range(match["numbers"]) if match else None
        if match and totals:
            is_punctuated = bool(match["sign"] or match["end"] or match["gap"].strip(" "))
            return NumberedLine(totals, _read_text(match), line, is_punctuated, after_first)
    return None


def _read_text(match: re.Match[str]) -> str:
    """Returns the text after the numbers, and keeps bold that began before them."""
    still_bold = match["bold"] if match["bold"] and not match["end"] else ""
    return still_bold + match["text"].replace(_DESCRIPTION_SIGN, " — ")


def follows(earlier: RollRange, later: RollRange) -> bool:
    """Whether the later range begins right after the earlier, on a d66 too."""
    is_next_ten = earlier.high % 10 in (6, 8) and later.low == earlier.high // 10 * 10 + 11
    return later.low == earlier.high + 1 or (is_next_ten and earlier.high > 10)


def make_rows(lines: Sequence[NumberedLine]) -> list[TableRow]:
    """Returns the lines as rows. Where only first numbers count evenly, the rest is text."""
    counts_evenly = all(b.totals.low == a.totals.low + 1 for a, b in pairwise(lines))
    overlaps = any(b.totals.low <= a.totals.high for a, b in pairwise(lines))
    rows = []
    for each in lines:
        if counts_evenly and overlaps and each.text_after_first:
            first = RollRange(each.totals.low, each.totals.low)
            rows.append(TableRow(first, (each.text_after_first,), each.line))
        else:
            rows.append(TableRow(each.totals, (each.text,), each.line))
    return rows
