"""Reads single values as people write them: a number in quotes, "yes" for true, 1,25 for 1.25."""

import re
from fractions import Fraction

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.fields import Between
from kubik.core.i18n import _, format_thousands
from kubik.core.names import fold_name, shorten_text

_ANY_NUMBER = Between(-limits.NUMBER, limits.NUMBER)
_TRUE_WORDS = ("true", "yes", "да", "1")
_FALSE_WORDS = ("false", "no", "нет", "0")
# Python refuses to spell a very long number.
_LARGEST_SHOWN = 10**50
_TOO_LARGE_FOR_TEXT = 10**30

# These stay uncompiled, since most runs meet no number in quotes.
_SPACE_BETWEEN_THOUSANDS = r"(?<=[0-9])\s(?=[0-9]{3}\b)"
_ZERO_DECIMALS = r"[.,]00?"
_WHOLE_NUMBER = rf"(?P<whole>[-+]?[0-9]{{1,30}})(?:{_ZERO_DECIMALS})?"
_DECIMALS = r"\.[0-9]{1,12}"
_DENOMINATOR = r"/[1-9][0-9]{0,11}"
_FRACTION = rf"-?[0-9]{{1,12}}(?:{_DECIMALS}|{_DENOMINATOR})?"


def make_mismatch_error(wanted: str, value: object) -> KubikError:
    """Returns the error for a value that is not what was `wanted`."""
    found = _describe_value(value)
    return KubikError(_("Expected {wanted}, found {found}.", wanted=wanted, found=found))


def _describe_value(value: object) -> str:
    if isinstance(value, dict):
        return _("a table")
    if isinstance(value, list):
        return _("a list")
    if isinstance(value, int) and abs(value) > _LARGEST_SHOWN:
        return _("a huge number")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return _("“{text}”", text=shorten_text(text))


def _make_range_error(bounds: Between, value: object) -> KubikError:
    wanted = _(
        "a number from {low} to {high}",
        low=format_thousands(bounds.low),
        high=format_thousands(bounds.high),
    )
    return make_mismatch_error(wanted, value)


def convert_to_whole(value: object) -> int | None:
    """Returns the whole number that a value stands for, such as 1200 for "1 200", or else None."""
    if isinstance(value, int):
        return None if isinstance(value, bool) else value
    if isinstance(value, str):
        digits = re.sub(_SPACE_BETWEEN_THOUSANDS, "", value.strip()).replace("−", "-")
        match = re.fullmatch(_WHOLE_NUMBER, digits)
        return int(match["whole"]) if match else None
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None


def read_whole(value: object, bounds: Between | None) -> int:
    number = convert_to_whole(value)
    if number is None:
        raise make_mismatch_error(_("a whole number"), value)
    bounds = bounds or _ANY_NUMBER
    if not bounds.low <= number <= bounds.high:
        raise _make_range_error(bounds, value)
    return number


def read_fraction(value: object, bounds: Between | None) -> Fraction:
    """Reads a number exactly as it is written: 1.3 is 13/10."""
    text = str(value).strip().replace(",", ".") if isinstance(value, str | float) else ""
    number = Fraction(text) if re.fullmatch(_FRACTION, text) else convert_to_whole(value)
    bounds = bounds or _ANY_NUMBER
    if number is None or not bounds.low <= number <= bounds.high:
        raise _make_range_error(bounds, value)
    return Fraction(number)


def read_truth(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        if fold_name(value) in _TRUE_WORDS:
            return True
        if fold_name(value) in _FALSE_WORDS:
            return False
    elif convert_to_whole(value) in (0, 1):
        return value == 1
    raise make_mismatch_error(_("true or false"), value)


def read_text(value: object, length: Between | None) -> str:
    """Reads a text, or a whole number as one, and drops the spaces around it."""
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < _TOO_LARGE_FOR_TEXT:
        value = str(value)
    if not isinstance(value, str):
        raise make_mismatch_error(_("text in quotes"), value)
    text = value.strip()
    if length and not length.low <= len(text) <= length.high:
        wanted = _("text of {low} to {high} characters", low=length.low, high=length.high)
        raise make_mismatch_error(wanted, value)
    return text
