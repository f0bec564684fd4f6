"""Work that goes on while a person thinks."""

import sys
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from time import monotonic
from typing import Generic, TypeVar

from kubik.views.progress import Report

T = TypeVar("T")

_GLANCE_SECONDS = 0.05
# The person's thread waits this long after each read or write, for the busy one to give way.
_SWITCHING_SECONDS = 0.0002
# Once the work has gone on for so long, its pace says more than any estimate made beforehand.
_SECONDS_THAT_SHOW_PACE = 1.0


class Background(Generic[T]):
    """Work that runs in a thread of its own.

    The `work` prints nothing, and reports the share done often, since only then can it stop.
    """

    def __init__(self, work: Callable[[Report], T], expected_seconds: float) -> None:
        self._work = work
        self._expected_seconds = expected_seconds
        self._share = 0.0
        self._began = monotonic()
        self._is_wanted = True
        self._future: Future[T] | None = None
        self._usual_switching = sys.getswitchinterval()

    def begin(self) -> Future[T]:
        """Starts the work, unless it has started.

        Call it once all is loaded: beside a busy thread, every file takes far longer to read.
        """
        if self._future is None:
            self._began = monotonic()
            sys.setswitchinterval(_SWITCHING_SECONDS)
            thread = ThreadPoolExecutor(1)
            self._future = thread.submit(copy_context().run, self._work, self._note_progress)
            thread.shutdown(wait=False)
        return self._future

    def _note_progress(self, share: float) -> None:
        if not self._is_wanted:
            raise CancelledError
        self._share = share

    def wait_for_result(self, report: Report) -> T:
        """Waits for the work, and raises its error if it had one. Ctrl-C ends only the wait."""
        while wait([self.begin()], _GLANCE_SECONDS).not_done:
            report(self._share)
        return self.begin().result()

    def estimate_seconds_left(self) -> float:
        whole = self._expected_seconds
        spent = monotonic() - self._began
        if self._share and spent >= _SECONDS_THAT_SHOW_PACE:
            whole = spent / self._share
        return whole * (1 - self._share)

    def is_done_within(self, seconds: float) -> bool:
        return not wait([self.begin()], seconds).not_done

    def cancel(self) -> None:
        self._is_wanted = False
        sys.setswitchinterval(self._usual_switching)
