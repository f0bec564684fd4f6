"""A distribution as a bar chart, or as JSON."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.dice.expression import Expression, pools_in
from kubik.dice.odds import Odds, expected_seconds
from kubik.dice.odds import odds as exact_odds
from kubik.dice.pools import EXPLOSION_DEPTH
from kubik.views.plain import decimal, json_text, number, paragraph, percent, say, width
from kubik.views.progress import progress

_ROWS = 20
_TAIL = 2_000
_LONGEST_NUMBER = 14
_SHORT_FRACTION = 10**12


class Row(NamedTuple):
    low: int
    high: int
    weight: int


def chart_rows(odds: Odds, need: int | None) -> list[Row]:
    """One row a total if they fit; else equal ranges, with each thin tail in a row of its own.

    A range starts at `need`, so that the "at least" column shows its chance.
    """
    totals = list(odds.weights)
    if len(totals) <= _ROWS:
        return [Row(total, total, weight) for total, weight in odds.weights.items()]
    first, last = _end_of_tail(odds, totals), _end_of_tail(odds, totals[::-1])
    step = (last - first) // (_ROWS - 3) + 1
    origin = first if need is None else need
    lowest, highest = (first - origin) // step - 1, (last - origin) // step + 1
    rows: dict[int, Row] = {}
    for total, weight in odds.weights.items():
        place = min(max((total - origin) // step, lowest), highest)
        row = rows.get(place) or Row(total, total, 0)
        rows[place] = Row(row.low, total, row.weight + weight)
    return list(rows.values())


def _end_of_tail(odds: Odds, totals: list[int]) -> int:
    left = odds.denominator // _TAIL
    for total in totals:
        left -= odds.weights[total]
        if left < 0:
            break
    return total


def _short(value: int | Fraction, places: int = 0) -> str:
    digits = len(str(abs(int(value))))
    if digits <= _LONGEST_NUMBER:
        return decimal(value, places)
    return f"{decimal(Fraction(value, 10 ** (digits - 1)), 3)}e{digits - 1}"


def _range(low: int, high: int) -> str:
    return _short(low) if low == high else f"{_short(low)}…{_short(high)}"


def work_out(expression: Expression, as_fractions: bool = False) -> Odds:
    with progress(_("Counting"), expected_seconds(expression, as_fractions)) as report:
        return exact_odds(expression, report)


def chance_text(chance: Fraction) -> str:
    exact = f" ({chance})" if 1 < chance.denominator < _SHORT_FRACTION else ""
    return percent(chance) + exact


def explodes(expression: Expression) -> bool:
    return any(pool.exploding_faces for pool in pools_in(expression.root))


def show_odds(expression: Expression, odds: Odds, need: int | None) -> None:
    rows = chart_rows(odds, need)
    summary = _(
        "{totals}, mean {mean}, spread {spread}",
        totals=_range(rows[0].low, rows[-1].high),
        mean=_short(odds.mean(), 2),
        spread=_short(odds.spread(), 2),
    )
    paragraph(f"{expression.text} {expression.label}".strip() + f": {summary}", "bold")
    if need is not None:
        chance = chance_text(odds.at_least(need))
        say(_("Chance of {need} or more: {chance}", need=number(need), chance=chance))
    if explodes(expression):
        say((_("Explosions are followed {depth} deep.", depth=EXPLOSION_DEPTH), "dim"))
    _show_chart(rows, odds.denominator, need)


def _show_chart(rows: list[Row], denominator: int, need: int | None) -> None:
    cells, left = [(_("total"), _("chance"), _("at least"))], denominator
    for row in rows:
        chances = (percent(Fraction(weight, denominator), 2) for weight in (row.weight, left))
        cells.append((_range(row.low, row.high), next(chances), next(chances)))
        left -= row.weight
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.rjust, line, widths)) for line in cells]
    room, tallest = min(width(), 100) - len(lines[0]) - 3, max(row.weight for row in rows)
    say((lines[0], "dim"))
    for line, row in zip(lines[1:], rows, strict=True):
        bar = "█" * ((2 * row.weight * room + tallest) // (2 * tallest))
        reached = need is not None and row.low >= need
        say(line, (f"  {bar}".rstrip(), "green" if reached else "cyan"))


@contextmanager
def _any_number_of_digits() -> Iterator[None]:
    """An exact chance may have more digits than Python prints by default."""
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(usual)


@_any_number_of_digits()
def stream_json(expression: Expression, odds: Odds, need: int | None) -> None:
    head = {
        "expression": expression.text,
        "mean": odds.mean(),
        "variance": odds.variance(),
        "min": min(odds.weights),
        "max": max(odds.weights),
        "need": need,
        "chance": None if need is None else odds.at_least(need),
        "explosion_depth": EXPLOSION_DEPTH if explodes(expression) else None,
    }
    sys.stdout.write(json_text(head)[:-1] + ', "outcomes": {')
    for count, (total, weight) in enumerate(odds.weights.items()):
        sys.stdout.write(f'{", " * bool(count)}"{total}": "{Fraction(weight, odds.denominator)}"')
    sys.stdout.write("}}\n")
