"""A distribution as a bar chart, or as JSON."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.dice.expression import Expression, find_pools
from kubik.dice.odds import Odds
from kubik.dice.pools import EXPLOSION_DEPTH
from kubik.views.number_text import format_decimal, format_number, format_percent
from kubik.views.plain import json_text, paragraph, say, terminal_width

_MOST_ROWS = 20
# One row for each tail, and one because the ranges are shifted to start at the need.
_SPARE_ROWS = 3
# A tail holds at most one outcome in so many.
_TAIL_RARITY = 2_000
_MOST_DIGITS = 14
_LARGEST_DENOMINATOR = 10**12
_WIDEST_CHART = 100
# Two spaces before a bar, and one column after the longest.
_BAR_MARGINS = 3


class ChartRow(NamedTuple):
    """The totals from `low` to `high`, and their weight together."""

    low: int
    high: int
    weight: int


def chart_rows(odds: Odds, need: int | None) -> list[ChartRow]:
    """Returns a row for each total if they fit; else equal ranges, and a row for each thin tail.

    A range starts at `need`, so that the "at least" column shows its chance.
    """
    totals = list(odds.weights)
    if len(totals) <= _MOST_ROWS:
        return [ChartRow(total, total, weight) for total, weight in odds.weights.items()]
    first = _find_end_of_tail(odds, totals)
    last = _find_end_of_tail(odds, totals[::-1])
    step = (last - first) // (_MOST_ROWS - _SPARE_ROWS) + 1
    origin = first if need is None else need
    lowest_place = (first - origin) // step - 1
    highest_place = (last - origin) // step + 1
    rows: dict[int, ChartRow] = {}
    for total, weight in odds.weights.items():
        place = min(max((total - origin) // step, lowest_place), highest_place)
        row = rows.get(place) or ChartRow(total, total, 0)
        rows[place] = ChartRow(row.low, total, row.weight + weight)
    return list(rows.values())


def _find_end_of_tail(odds: Odds, totals: list[int]) -> int:
    """Returns the first of the totals that is past the thin tail with which they begin."""
    weight_left = odds.denominator // _TAIL_RARITY
    for total in totals:
        weight_left -= odds.weights[total]
        if weight_left < 0:
            break
    return total


def _format_briefly(value: int | Fraction, places: int = 0) -> str:
    """Returns a number as it is, or a very long one as in 1.234e20."""
    digits = len(str(abs(int(value))))
    if digits <= _MOST_DIGITS:
        return format_decimal(value, places)
    exponent = digits - 1
    return f"{format_decimal(Fraction(value, 10**exponent), places=3)}e{exponent}"


def _format_range(low: int, high: int) -> str:
    if low == high:
        return _format_briefly(low)
    return f"{_format_briefly(low)}…{_format_briefly(high)}"


def chance_text(chance: Fraction) -> str:
    """Returns a percentage, and after it the exact fraction if that is short."""
    if 1 < chance.denominator < _LARGEST_DENOMINATOR:
        return f"{format_percent(chance)} ({chance})"
    return format_percent(chance)


def _has_exploding_dice(expression: Expression) -> bool:
    return any(pool.exploding_faces for pool in find_pools(expression.root))


def show_odds(expression: Expression, odds: Odds, need: int | None) -> None:
    rows = chart_rows(odds, need)
    title = f"{expression.text} {expression.label}".strip()
    summary = _(
        "{totals}, mean {mean}, spread {spread}",
        totals=_format_range(rows[0].low, rows[-1].high),
        mean=_format_briefly(odds.mean(), places=2),
        spread=_format_briefly(odds.standard_deviation(), places=2),
    )
    paragraph(f"{title}: {summary}", "bold")
    if need is not None:
        chance = chance_text(odds.at_least(need))
        say(_("Chance of {need} or more: {chance}", need=format_number(need), chance=chance))
    if _has_exploding_dice(expression):
        say((_("Explosions are followed {depth} deep.", depth=EXPLOSION_DEPTH), "dim"))
    _show_chart(rows, odds.denominator, need)


def _format_chart_numbers(rows: list[ChartRow], denominator: int) -> list[str]:
    """Returns the header and each row's numbers, as lines of one length."""
    table = [(_("total"), _("chance"), _("at least"))]
    weight_left = denominator
    for row in rows:
        chance = format_percent(Fraction(row.weight, denominator), places=2)
        at_least = format_percent(Fraction(weight_left, denominator), places=2)
        table.append((_format_range(row.low, row.high), chance, at_least))
        weight_left -= row.weight
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.rjust, cells, widths)) for cells in table]


def _show_chart(rows: list[ChartRow], denominator: int, need: int | None) -> None:
    header, *lines = _format_chart_numbers(rows, denominator)
    longest_bar = min(terminal_width(), _WIDEST_CHART) - len(header) - _BAR_MARGINS
    most_weight = max(row.weight for row in rows)
    say((header, "dim"))
    for line, row in zip(lines, rows, strict=True):
        # This rounds half up, in whole numbers: weights can be too large for a float.
        length = (2 * row.weight * longest_bar + most_weight) // (2 * most_weight)
        bar = "█" * length
        meets_need = need is not None and row.low >= need
        say(line, (f"  {bar}".rstrip(), "green" if meets_need else "cyan"))


@contextmanager
def _allow_any_number_of_digits() -> Iterator[None]:
    """Lifts Python's limit on printed digits, which an exact chance may exceed."""
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(usual)


@_allow_any_number_of_digits()
def print_odds_json(expression: Expression, odds: Odds, need: int | None) -> None:
    """Prints the document outcome by outcome, so that it is never in memory as a whole."""
    head = {
        "expression": expression.text,
        "mean": odds.mean(),
        "variance": odds.variance(),
        "min": min(odds.weights),
        "max": max(odds.weights),
        "need": need,
        "chance": None if need is None else odds.at_least(need),
        "explosion_depth": EXPLOSION_DEPTH if _has_exploding_dice(expression) else None,
    }
    sys.stdout.write(json_text(head).removesuffix("}") + ', "outcomes": {')
    separator = ""
    for total, weight in odds.weights.items():
        sys.stdout.write(f'{separator}"{total}": "{Fraction(weight, odds.denominator)}"')
        separator = ", "
    sys.stdout.write("}}\n")
