"""A progress bar that appears only on a terminal, and only once the work has taken a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from kubik.core import limits
from kubik.core.advice import SuggestedFlag, advise
from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext

Report = Callable[[float], None]

_SECONDS_BEFORE_BAR = 1.0
_SECONDS_OF_LONG_WORK = 3.0
_SECONDS_BEFORE_FORECAST = 3.0


@contextmanager
def track_progress(
    label: str, expected_seconds: float = 0, foretells: bool = False
) -> Iterator[Report]:
    """Yields a function that takes the share of the work done, from 0 to 1.

    Work that is expected to take long gets its bar at once. One that `foretells` goes at an even
    pace, so after a while it can say, on any stream, that the rest will take over a minute.
    """
    began = monotonic()
    bar_is_due_at = began
    if expected_seconds <= _SECONDS_OF_LONG_WORK:
        bar_is_due_at += _SECONDS_BEFORE_BAR
    is_terminal = sys.stderr.isatty()
    owes_forecast = foretells
    update_bar: Report | None = None

    with ExitStack() as stack:

        def report(share: float) -> None:
            nonlocal update_bar, owes_forecast
            if owes_forecast and share:
                spent = monotonic() - began
                if spent > _SECONDS_BEFORE_FORECAST:
                    owes_forecast = False
                    _warn_if_long(spent / share)
            if update_bar:
                update_bar(share)
            elif is_terminal and monotonic() >= bar_is_due_at:
                update_bar = _start_bar(stack, label, share)

        yield report


def _warn_if_long(seconds: float) -> None:
    if seconds <= limits.SECONDS:
        return
    from kubik.views.errors import warn

    minutes = round(seconds / 60)
    cause = ngettext(
        "This will take about {n} minute.", "This will take about {n} minutes.", minutes
    )
    fix = advise(_("Ctrl-C stops it. A lower {flag} is quicker."), flag=SuggestedFlag("--times"))
    warn(KubikError(cause, fix=fix))


def _start_bar(stack: ExitStack, label: str, share: float) -> Report:
    """Shows a bar until the `stack` closes, and returns the function that moves it."""
    from rich.progress import Progress

    from kubik.views.terminal import make_console

    bar = Progress(console=make_console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)
    bar.update(task, completed=share)
    stack.enter_context(bar)
    return lambda done: bar.update(task, completed=done)
