"""The prompt in a Git Bash window with no console, where Python gets pipes for a terminal."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TextIO

from kubik.storage.text import Text
from kubik.views.plain import Part, show_wrapped, strip_controls

# MSYS2 and Cygwin give such names to a terminal's pipes, and others to those of a script's `|`.
_TERMINAL_PIPE = re.compile(r"\\(msys|cygwin)-[0-9a-f]+-pty[0-9]+-(from|to)-master")
_FILE_NAME_INFO = 2
_LONGEST_NAME = 260


def is_git_bash_window() -> bool:
    """Whether both input and output are the window's, as Git itself tells: by the pipes' names."""
    return all(_TERMINAL_PIPE.match(read_pipe_name(pipe)) for pipe in (sys.stdin, sys.stdout))


def read_pipe_name(stream: TextIO) -> str:
    """Returns the name that Windows has for a stream; an empty one if there is none."""
    name = ""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        class FileNameInfo(ctypes.Structure):
            _fields_ = (("size", ctypes.c_uint32), ("name", ctypes.c_wchar * _LONGEST_NAME))

        try:
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        except OSError:
            return ""
        info = FileNameInfo()
        ask_windows = ctypes.windll.kernel32.GetFileInformationByHandleEx
        if ask_windows(handle, _FILE_NAME_INFO, ctypes.byref(info), ctypes.sizeof(info)):
            name = info.name
    return name


class GitBashReader:
    """Reads lines as `LineEditor` does, but with no Tab and no recall, which need a console."""

    def __init__(self) -> None:
        # The window shows UTF-8, and Python gives a pipe the system's code page.
        streams: list[Any] = [sys.stdout, sys.stderr]
        for stream in streams:
            stream.reconfigure(encoding="utf-8", errors=stream.errors)

    def read(
        self,
        prompt: str,
        _offers: Callable[[list[str]], Iterable[str]],
        status: Sequence[Sequence[Part]],
        default: str,
    ) -> str:
        """Prints the `status` and the prompt, and reads a line. Raises `EOFError` at the end."""
        for line in status:
            show_wrapped(*line)
        sys.stdout.write(strip_controls(prompt) + " ")
        sys.stdout.flush()
        raw = sys.stdin.buffer.readline()
        if not raw:
            raise EOFError
        return Text(raw, "").content.strip() or default
