"""Telling a failure to print, or to read the terminal, from a failure of any other file."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any


class InputLost(OSError):
    """The terminal could not be read, as when its window has closed."""


class OutputLost(OSError):
    """A standard stream could not be written. `reason` is the system's own error.

    It has no `errno`, since Typer ends the process by itself on that of a closed pipe.
    """

    def __init__(self, stream: IO[Any], reason: OSError) -> None:
        super().__init__(str(reason))
        self.stream = stream
        self.reason = reason

    @property
    def is_closed_pipe(self) -> bool:
        # Windows has no error of its own for a pipe that nobody reads any more.
        if sys.platform == "win32" and self.reason.errno == errno.EINVAL:
            return True
        return isinstance(self.reason, BrokenPipeError)

    def discard_stream(self) -> None:
        """Sends the rest nowhere, or Python's last flush on exit would fail with a traceback."""
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())


class _WatchedStream:
    """Stands in for a stream, and raises `OutputLost` when it cannot be written."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream
        # This is asked for every line, and `__getattr__` is slow.
        self.isatty = stream.isatty

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> "_WatchedStream":
        return _WatchedStream(self.__getattr__("buffer"))

    def write(self, text: str | bytes) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            raise OutputLost(self._stream, error) from error

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise OutputLost(self._stream, error) from error


@contextmanager
def watch_output() -> Iterator[None]:
    """Makes any failure to write to stdout or stderr an `OutputLost`, whoever does the writing."""
    stdout, stderr = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = _WatchedStream(stdout), _WatchedStream(stderr)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = stdout, stderr
