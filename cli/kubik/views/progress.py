"""A progress bar that appears only on a terminal, and only once the work has taken a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext

Report = Callable[[float], None]

_QUIET_SECONDS, _SAMPLE_SECONDS = 1.0, 3.0


@contextmanager
def progress(label: str, expected_seconds: float = 0, foretells: bool = False) -> Iterator[Report]:
    """Yields a function that takes the share of the work done, from 0 to 1.

    Work that is expected to take long gets its bar at once. One that `foretells` goes at an even
    pace, so after a while it can say, on any stream, that the rest will take over a minute.
    """
    began = monotonic()
    due = began + (0 if expected_seconds > 3 * _QUIET_SECONDS else _QUIET_SECONDS)
    watched = sys.stderr.isatty()
    update: Report | None = None

    with ExitStack() as stack:

        def report(share: float) -> None:
            nonlocal update, foretells
            if foretells and share and (spent := monotonic() - began) > _SAMPLE_SECONDS:
                foretells = False
                _warn_if_long(spent / share)
            if update:
                update(share)
            elif watched and monotonic() >= due:
                update = _start_bar(stack, label, share)

        yield report


def _warn_if_long(seconds: float) -> None:
    if seconds > limits.SECONDS:
        from kubik.views.errors import warn

        minutes = round(seconds / 60)
        cause = ngettext(
            "This will take about {n} minute.", "This will take about {n} minutes.", minutes
        )
        warn(KubikError(cause, fix=_("Ctrl-C stops it. A lower --times is quicker.")))


def _start_bar(stack: ExitStack, label: str, share: float) -> Report:
    from rich.progress import Progress

    from kubik.views.terminal import console

    bar = Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)
    bar.update(task, completed=share)
    stack.enter_context(bar)
    return lambda done: bar.update(task, completed=done)
