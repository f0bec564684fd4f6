"""Whether a list is for rolling on, or is contents, steps, prices or prose with bullets."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from kubik.random_tables import keywords
from kubik.random_tables.die import USUAL_SIDES, imply_die
from kubik.random_tables.model import FoundTable
from kubik.random_tables.numbered_lines import follows
from kubik.random_tables.numbering import find_mentioned_die, list_title_dice

_TASK = re.compile(r"\[.\] ")
_REFERENCE = re.compile(r"\[[^\[\]]*\]\((?:#|https?:)[^()]*\)$|<?https?://|\[\[#[^\[\]]*\]\]$")
# `**Speed:** 30 ft.`, `**Speed** 30 ft.` or `Speed: 30 ft.`
_PROPERTY = re.compile(r"\*\*[^*]{1,40}(?::\*\*|\*\*:|\*\* \d)|[\w ]{1,25}::? ")
_LONGEST_USUAL_ENTRY = 90
_SAMPLED_ROWS = 30
_SAMPLED_LENGTH = 300
_HIGHEST_START = 11


def is_for_rolling(table: FoundTable, is_numbered: bool) -> bool:
    """Judges a list by its die, or without one by its title and the look of its entries."""
    if _has_die_in_title(table) or _has_ranges(table):
        return True
    around = table.surroundings
    ranges = [row.totals for row in table.rows]
    texts = [row.cells[0][:_SAMPLED_LENGTH] for row in table.rows[:_SAMPLED_ROWS]]
    if keywords.OTHER_TITLE.search(around.title) or _holds_for_most(_TASK.match, texts):
        return False
    is_announced = bool(keywords.TABLE_TITLE.search(around.title))
    if len(texts) == 1:
        is_alone = not around.has_introduction and ranges[0].low == 1
        return is_alone and (is_announced or "[[" in texts[0]) and not _is_instruction(texts[0])
    if is_numbered and not all(follows(left, right) for left, right in pairwise(ranges)):
        return is_announced and ranges[0].low == 1
    if (is_numbered or around.has_introduction) and find_mentioned_die(around, ranges):
        return True
    if ranges[0].low != 1 and imply_die(ranges).bonus:
        return False
    if _holds_for_most(_is_instruction, texts):
        return False
    if is_announced:
        return True
    if any(_holds_for_most(test, texts) for test in (_REFERENCE.match, keywords.PRICE.search)):
        return False
    return _looks_like_entries(table, texts, is_numbered)


def _looks_like_entries(table: FoundTable, texts: Sequence[str], is_numbered: bool) -> bool:
    around = table.surroundings
    has_title = bool(around.caption or around.headings)
    is_short = _holds_for_most(lambda text: len(text) <= _LONGEST_USUAL_ENTRY, texts)
    if not is_numbered:
        is_titled = has_title and not around.has_introduction
        return is_titled and is_short and not _holds_for_most(_PROPERTY.match, texts)
    if not around.has_introduction:
        return has_title or len(table.rows) in USUAL_SIDES
    return is_short and len(table.rows) in USUAL_SIDES


def _has_die_in_title(table: FoundTable) -> bool:
    """Whether a title above has a die of the list's size, or its own title any single die."""
    ranges = [row.totals for row in table.rows]
    for die in list_title_dice(table.surroundings):
        if die.fits(ranges) or len(die.list_totals()) == len(ranges):
            return True
    if len(ranges) < 2 or table.surroundings.has_introduction:
        return False
    nearest = list_title_dice(table.surroundings, nearest_only=True)
    return any(die.low == ranges[0].low for die in nearest)


def _has_ranges(table: FoundTable) -> bool:
    """Whether the rows have ranges that mostly follow one another, from a die's first total."""
    ranges = [row.totals for row in table.rows]
    if len(ranges) < 2 or ranges[0].low > _HIGHEST_START:
        return False
    if all(each.low == each.high for each in ranges):
        return False
    near = [left for left, right in pairwise(ranges) if abs(right.low - left.high - 1) <= 1]
    is_even = 2 * len(near) >= len(ranges) - 1
    return is_even and (ranges[0].low <= 1 or not imply_die(ranges).bonus)


def _is_instruction(text: str) -> bool:
    return bool(keywords.INSTRUCTION.search(text.lstrip("*_")))


def _holds_for_most(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    """Whether the test holds for at least half of the texts."""
    return 2 * len(list(filter(test, texts))) >= len(texts)
