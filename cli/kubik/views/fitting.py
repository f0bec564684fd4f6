"""Fitting text into so many rows of a common terminal."""

import unicodedata
from collections.abc import Sequence

from kubik.core.i18n import _
from kubik.views.plain import unstyled_text, wrap_parts

COLUMNS = 80
HANG = "  "


def count_rows(line: str) -> int:
    """Returns how many rows the line takes, with words that are too long and wide letters."""
    rows = [unstyled_text(row) for row in wrap_parts([line], COLUMNS, HANG)]
    return sum(1 + (_measure_width(row.rstrip()) - 1) // COLUMNS for row in rows if row.strip())


def _measure_width(text: str) -> int:
    wide = [sign for sign in text if unicodedata.east_asian_width(sign) in "WF"]
    return len(text) + len(wide)


def fits_rows(lines: Sequence[str], rows: int) -> bool:
    if len(lines) > rows or sum(map(len, lines)) > rows * COLUMNS:
        return False
    return sum(map(count_rows, lines)) <= rows


def cut_text(text: str, length: int) -> str:
    """Returns the text within `length`, cut after a word if that loses little."""
    if len(text) <= length:
        return text
    start = text[: length - 1]
    whole_words = text[:length].rpartition(" ")[0]
    if 2 * len(whole_words) > length:
        start = whole_words
    return start.rstrip(" ,;:.") + "…"


def fit_text(text: str, rows: int) -> str:
    """Returns as much of the text as fits."""
    length = rows * COLUMNS
    while not fits_rows([cut_text(text, length)], rows):
        length -= 1
    return cut_text(text, length)


def fit_list(label: str, items: Sequence[str], rows: int, joint: str = ", ", end: str = ".") -> str:
    """Returns the label and as many of the items as fit, and then how many more there are."""
    whole = f"{label}{joint.join(items)}{end}"
    if fits_rows([whole], rows):
        return whole
    fitting = ""
    for count in range(1, len(items)):
        listed = _("{things} and {n} more", things=joint.join(items[:count]), n=len(items) - count)
        if not fits_rows([label + listed + end], rows):
            break
        fitting = label + listed + end
    return fitting or fit_text(whole, rows)
