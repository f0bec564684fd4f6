"""Long output at the prompt: what fits the screen is shown, and the rest waits to be asked for."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TextIO

_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LEAST_PAGE = 3


def count_rows(line: str) -> int:
    """Returns how many rows of the screen a line takes."""
    from rich.cells import cell_len

    columns = shutil.get_terminal_size().columns
    if len(line) * 2 <= columns:
        return 1
    width = cell_len(_ESCAPE_CODE.sub("", line).rstrip("\r\n"))
    return max(1, -(-width // columns))


class _HeldLine(NamedTuple):
    text: str
    stream: TextIO


class Pager:
    """Lets the start of a command's output through as it comes, and holds the rest for pages."""

    def __init__(self) -> None:
        self._held: list[_HeldLine] = []
        self._rows_shown = 0
        self._is_paused = False

    @property
    def lines_left(self) -> int:
        return len(self._held)

    @contextmanager
    def hold_output(self) -> Iterator[None]:
        """Pages all that is printed meanwhile, in place of whatever was left from before."""
        self._held = []
        self._rows_shown = 0
        stdout, stderr = sys.stdout, sys.stderr
        sys.stdout = _PagedStream(stdout, self)
        if stderr.isatty():
            sys.stderr = _PagedStream(stderr, self)
        try:
            yield
        finally:
            sys.stdout, sys.stderr = stdout, stderr

    @contextmanager
    def pause(self) -> Iterator[None]:
        """Shows all that is held, holds nothing meanwhile, and then begins a new screen."""
        self.show_all()
        self._is_paused = True
        try:
            yield
        finally:
            self._is_paused = False

    def write(self, text: str, stream: TextIO) -> None:
        if self._is_paused:
            stream.write(text)
            return
        # How much more fits is known only at the end, when the prompt's own height is.
        rows_let_through = shutil.get_terminal_size().lines // 3
        for line in re.findall("[^\n]*\n|[^\n]+", text):
            if self._held and not self._held[-1].text.endswith("\n"):
                self._held[-1] = self._held[-1]._replace(text=self._held[-1].text + line)
            elif self._held or self._rows_shown >= rows_let_through:
                self._held.append(_HeldLine(line, stream))
            else:
                stream.write(line)
                if line.endswith("\n"):
                    self._rows_shown += count_rows(line)

    def fits(self, reserved_rows: int) -> bool:
        """Whether all that is held fits the screen together with so many rows of the prompt."""
        return self._count_fitting(self._held, self._find_room(reserved_rows)) == len(self._held)

    def show_page(self, reserved_rows: int) -> None:
        """Shows what fits above so many rows of the prompt. No warning is left for later."""
        warnings = [line for line in self._held if line.stream is not sys.stdout]
        output = [line for line in self._held if line.stream is sys.stdout]
        room = self._find_room(reserved_rows) - sum(count_rows(line.text) for line in warnings)
        length = max(1, self._count_fitting(output, room))
        self._held = [*output[:length], *warnings]
        self.show_all()
        self._held = output[length:]

    def show_all(self) -> None:
        held, self._held = self._held, []
        self._rows_shown = 0
        for line in held:
            line.stream.write(line.text)
            line.stream.flush()

    def discard(self) -> None:
        self._held = []

    def _find_room(self, reserved_rows: int) -> int:
        page = max(_LEAST_PAGE, shutil.get_terminal_size().lines - reserved_rows)
        return page - self._rows_shown

    def _count_fitting(self, lines: list[_HeldLine], room: int) -> int:
        for count, line in enumerate(lines):
            room -= count_rows(line.text)
            if room < 0:
                return count
        return len(lines)


class _PagedStream:
    """Stands in for a standard stream, and hands what is written to a pager."""

    def __init__(self, stream: TextIO, pager: Pager) -> None:
        self._stream = stream
        self.pager = pager

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self.pager.write(text, self._stream)
        return len(text)


@contextmanager
def pause_paging() -> Iterator[None]:
    """Holds nothing back, so that a question is seen with all that leads up to it."""
    if isinstance(sys.stdout, _PagedStream):
        with sys.stdout.pager.pause():
            yield
    else:
        yield
