"""`kubik day`."""

from typing import Annotated

from kubik.actions.days import SetDay, day_range_error
from kubik.commands.framework import command
from kubik.commands.options import argument
from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.core.names import shorten_text
from kubik.core.numerals import parse_whole

# After a number they make it a stretch of time: `3 days` is never the third day.
_DAYS_WORDS = ("day", "days", "день", "дня", "дней", "сутки", "суток")


@command(
    N_("Show the campaign's day, or let days pass."),
    "kubik day",
    "kubik day +3",
    "kubik day 12",
    details=N_(
        "As days pass, timed conditions do their harm and run out, and henchmen are paid. Nobody "
        "eats or heals: that takes a night's rest, which moves the day on too.\n"
        "An earlier day only corrects the count."
    ),
    signed_arguments=True,
    acts=True,
)
def day(
    words: Annotated[
        list[str] | None, argument("N|+N", N_("The day to go to, or how many days pass."))
    ] = None,
) -> SetDay:
    if not words:
        return SetDay(0, is_step=True)
    counts_days = len(words) > 1 and words[-1].lower() in _DAYS_WORDS
    text = " ".join(words[:-1] if counts_days else words).strip()
    is_step = counts_days or text.startswith("+")
    number = parse_whole(text.removeprefix("+").strip())
    if number is None:
        error = UsageError(_("“{text}” is not a whole number.", text=shorten_text(text)))
    elif 1 <= number <= limits.LAST_DAY or (is_step and number == 0):
        return SetDay(number, is_step)
    else:
        error = day_range_error()
    error.fix = advise(
        _("Go to a day with {go}, or let days pass with {step}."),
        go=suggest_command("day", "12"),
        step=suggest_command("day", "+3"),
    )
    raise error
