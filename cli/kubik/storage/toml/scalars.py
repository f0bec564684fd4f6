"""Single values as people write them: a number in quotes, "yes" for true, 1,25 for 1.25."""

import re
from fractions import Fraction

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.fields import Between
from kubik.core.i18n import _, grouped
from kubik.core.names import fold, shortened

_ANY = Between(-limits.NUMBER, limits.NUMBER)
_TRUTHS = dict.fromkeys(("true", "yes", "да", "1"), True) | dict.fromkeys(
    ("false", "no", "нет", "0"), False
)


def mismatch(wanted: str, value: object) -> KubikError:
    if isinstance(value, dict | list):
        found = _("a table") if isinstance(value, dict) else _("a list")
    elif isinstance(value, int) and abs(value) > 10**50:
        found = _("a huge number")
    else:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        found = _("“{text}”", text=shortened(text))
    return KubikError(_("Expected {wanted}, found {found}.", wanted=wanted, found=found))


def as_whole(value: object) -> int | None:
    if isinstance(value, str):
        digits = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", value.strip()).replace("−", "-")
        match = re.fullmatch(r"([-+]?[0-9]{1,30})(?:[.,]00?)?", digits)
        return int(match[1]) if match else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def read_whole(value: object, bounds: Between | None) -> int:
    number, (low, high) = as_whole(value), bounds or _ANY
    if number is None:
        raise mismatch(_("a whole number"), value)
    if not low <= number <= high:
        raise mismatch(
            _("a number from {low} to {high}", low=grouped(low), high=grouped(high)), value
        )
    return number


def read_fraction(value: object, bounds: Between | None) -> Fraction:
    """Exact: 1.3 is 13/10."""
    text = str(value).strip().replace(",", ".") if isinstance(value, str | float) else ""
    exact = re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]{1,12}|/[1-9][0-9]{0,11})?", text)
    number, (low, high) = Fraction(text) if exact else as_whole(value), bounds or _ANY
    if number is None or not low <= number <= high:
        raise mismatch(
            _("a number from {low} to {high}", low=grouped(low), high=grouped(high)), value
        )
    return Fraction(number)


def read_truth(value: object) -> bool:
    if isinstance(value, bool):
        return value
    word = (
        fold(value) if isinstance(value, str) else {0: "0", 1: "1", None: ""}.get(as_whole(value))
    )
    if word not in _TRUTHS:
        raise mismatch(_("true or false"), value)
    return _TRUTHS[word]


def read_text(value: object, length: Between | None) -> str:
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**30:
        value = str(value)
    if not isinstance(value, str):
        raise mismatch(_("text in quotes"), value)
    if length and not length.low <= len(value.strip()) <= length.high:
        wanted = _("text of {low} to {high} characters", low=length.low, high=length.high)
        raise mismatch(wanted, value)
    return value.strip()
