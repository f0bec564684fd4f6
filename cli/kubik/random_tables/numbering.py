"""Settling a table's die and numbers, and warning where the two disagree."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from kubik.core.errors import KubikError
from kubik.core.i18n import _, pgettext
from kubik.random_tables.die import TableDie, find_stated_dice, imply_die
from kubik.random_tables.model import FoundTable, Surroundings, TableRow
from kubik.random_tables.ranges import NO_HIGH, NO_LOW, RollRange

_MOST_WARNINGS = 5


def settle_die(found: FoundTable) -> tuple[TableDie, list[TableRow]]:
    """Returns the table's die, and its rows numbered for that die."""
    in_header = find_stated_dice(found.roll_header)
    in_titles = list_title_dice(found.surroundings, found.columns)
    if not found.has_own_numbers:
        for die in in_header + in_titles:
            if len(die.list_totals()) == len(found.rows):
                return die, _renumber_rows(found.rows, die.list_totals())
    rows = _settle_zero(found.rows)
    ranges = [row.totals for row in rows]
    implied = imply_die(ranges)
    for die in in_header or in_titles:
        if die.fits(ranges):
            return die, rows
        if str(die) == str(implied._replace(bonus=0)):
            # A d66 whose rows run from 1 to 66, or a d100 whose rows run from 00 to 99.
            return implied, rows
    if in_header:
        return in_header[0], rows
    for die in list_title_dice(found.surroundings, nearest_only=True):
        if die.low == implied.low and die.high > implied.high:
            return die, rows
    return find_mentioned_die(found.surroundings, ranges) or implied, rows


def list_title_dice(
    around: Surroundings, columns: Sequence[str] = (), nearest_only: bool = False
) -> list[TableDie]:
    """Returns the dice that the titles above a table state, the nearest first."""
    titles = [around.caption, around.heading or around.file_title]
    if not nearest_only:
        titles += [*columns, *reversed(around.headings), around.file_title]
    return [die for title in titles for die in find_stated_dice(title)]


def find_mentioned_die(around: Surroundings, ranges: Sequence[RollRange]) -> TableDie | None:
    """Returns a die that fits the ranges, and that the text above them mentions."""
    for text in reversed(around.prose):
        for die in dict.fromkeys(find_stated_dice(text)):
            if die.fits(ranges):
                return die
    return None


def _renumber_rows(rows: Sequence[TableRow], totals: Sequence[int]) -> list[TableRow]:
    pairs = zip(rows, totals, strict=True)
    return [row._replace(totals=RollRange(total, total)) for row, total in pairs]


def _settle_zero(rows: list[TableRow]) -> list[TableRow]:
    """Reads a `0` that comes straight after 9 as 10, and one after 99 as 100."""
    if len(rows) > 1 and rows[-1].totals == (0, 0) and rows[-2].totals.high in (9, 99):
        top = rows[-2].totals.high + 1
        return [*rows[:-1], rows[-1]._replace(totals=RollRange(top, top))]
    return rows


def check_coverage(die: TableDie, rows: Sequence[TableRow], roll_header: str) -> list[KubikError]:
    """Returns a warning for each of the first few gaps and overlaps, and for a die that misfits."""
    totals = die.list_totals()
    ordered = sorted(rows, key=lambda row: (row.totals.low, row.line))
    warnings = []
    reached = NO_LOW - 1
    for row in ordered:
        if row.totals.low <= reached:
            shared = RollRange(row.totals.low, min(reached, row.totals.high))
            message = _("{totals} is in two rows, and the first one counts.", totals=shared)
            warnings.append(KubikError(message, line=row.line))
        elif row.totals.low > reached + 1:
            missing = _find_totals_between(totals, reached, row.totals.low)
            if missing:
                message = _("No row has {totals}, so that is rolled again.", totals=missing)
                warnings.append(KubikError(message, line=row.line))
        if len(warnings) == _MOST_WARNINGS:
            return warnings
        reached = max(reached, row.totals.high)
    last = ordered[-1]
    if reached < die.high:
        message = _(
            "The die is {die}, but the rows end at {last}, so anything higher is rolled again.",
            die=format_die(die),
            last=reached,
        )
        warnings.append(KubikError(message, line=last.line))
    elif last.totals.low > die.high and last.totals.high != NO_HIGH and "+" not in roll_header:
        message = _(
            "The die is {die}, so the rows above {last} never come up.",
            die=format_die(die),
            last=die.high,
        )
        warnings.append(KubikError(message, line=last.line))
    return warnings


def format_die(die: TableDie) -> str:
    """Returns the die as it is written in the user's language."""
    return str(die).replace("d", pgettext("letter of a die", "d"))


def _find_totals_between(totals: Sequence[int], after: int, before: int) -> RollRange | None:
    between = totals[bisect_right(totals, after) : bisect_left(totals, before)]
    return RollRange(between[0], between[-1]) if between else None
