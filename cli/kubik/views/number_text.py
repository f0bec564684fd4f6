"""Numbers as text, with a true minus sign and the decimal sign of the language."""

from fractions import Fraction

from kubik.core.i18n import language


def format_number(value: int | Fraction) -> str:
    return str(value).replace("-", "−")


def format_signed(number: int) -> str:
    """Returns the number with its sign, such as +2. Zero has none."""
    if not number:
        return "0"
    return f"{number:+}".replace("-", "−")


def format_decimal(value: float | Fraction, places: int = 1) -> str:
    """Returns a number of any size, rounded to so many places."""
    scaled = round(Fraction(value) * 10**places)
    units, rest = divmod(abs(scaled), 10**places)
    sign = "−" if scaled < 0 else ""
    if not places:
        return f"{sign}{units}"
    point = "," if language() == "ru" else "."
    return f"{sign}{units}{point}{rest:0{places}}"


def format_percent(chance: float | Fraction, places: int = 1) -> str:
    """Returns a chance as a percentage. Only what is certain shows as 0% or 100%."""
    step = Fraction(1, 10**places)
    if 0 < chance * 100 < step:
        return f"<{format_decimal(step, places)}%"
    if 100 - step < chance * 100 < 100:
        return f">{format_decimal(100 - step, places)}%"
    return format_decimal(chance * 100, places) + "%"


def add_count(name: str, count: int) -> str:
    """Returns a name such as `torch ×3`. A single thing gets no count."""
    return f"{name} ×{count}" if count > 1 else name
