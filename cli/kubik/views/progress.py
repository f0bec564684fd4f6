"""A progress bar that appears only on a terminal, and only once the work has taken a second."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 1.0


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share of the work done, from 0 to 1."""
    started = time.monotonic()
    watched = sys.stderr.isatty()
    update: Callable[[float], None] | None = None

    with ExitStack() as stack:

        def report(share: float) -> None:
            nonlocal update
            if update:
                update(share)
            elif watched and time.monotonic() - started >= _QUIET_SECONDS:
                update = _start_bar(stack, label, share)

        yield report


def _start_bar(stack: ExitStack, label: str, share: float) -> Callable[[float], None]:
    from rich.progress import Progress

    from kubik.views.terminal import console

    bar = Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1, completed=share)
    stack.enter_context(bar)
    return lambda done: bar.update(task, completed=done)
