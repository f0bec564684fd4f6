"""A progress bar that appears only on a terminal, and only once the work has taken a second."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 1.0


@contextmanager
def progress(label: str, expected_seconds: float = 0) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share of the work done, from 0 to 1.

    Work that is expected to take long gets its bar at once.
    """
    due = time.monotonic() + (0 if expected_seconds > 3 * _QUIET_SECONDS else _QUIET_SECONDS)
    watched = sys.stderr.isatty()
    update: Callable[[float], None] | None = None

    with ExitStack() as stack:

        def report(share: float) -> None:
            nonlocal update
            if update:
                update(share)
            elif watched and time.monotonic() >= due:
                update = _start_bar(stack, label, share)

        yield report


def _start_bar(stack: ExitStack, label: str, share: float) -> Callable[[float], None]:
    from rich.progress import Progress

    from kubik.views.terminal import console

    bar = Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)
    bar.update(task, completed=share)
    stack.enter_context(bar)
    return lambda done: bar.update(task, completed=done)
