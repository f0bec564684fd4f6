"""Paths between text and the disk, reading a file's bytes, and the errors of both.

Throughout `storage`, a path that a user typed stays as it was typed, so that messages can name
it. It is found on the disk as `root / path`, where `root` is the workspace's folder.
"""

import os
import re
import stat
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _

T = TypeVar("T")

# The root itself, as a path relative to the root.
TOP_FOLDER = Path(os.curdir)
# kubik's own folder beside the files that it writes, and the sign of a transaction under way.
HIDDEN = ".kubik"
MARKER = f"{HIDDEN}/pending"
WINDOWS = os.name == "nt"
BUSY_RETRIES = 100 if WINDOWS else 0
_BUSY_PAUSE_SECONDS = 0.02
_MEGABYTE = 1024 * 1024


class ForeignFile(KubikError):
    """A file has a name that kubik wants, and is something else."""

    def __init__(self, file: Path) -> None:
        cause = _("kubik needs a file of this name, but this is something else, and is left alone.")
        super().__init__(cause, fix=_("Rename or remove it."), file=str(file))


def os_path(text: str) -> Path:
    """Returns a path that the system accepts, even where the locale cannot spell it."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        text = os.fsdecode(text.encode("utf-8", "surrogateescape"))
    return Path(os.path.expanduser(text.replace("\0", "")))  # noqa: PTH111 (Path's may raise)


def path_text(path: Path | str) -> str:
    """Returns the path as text that can be printed or stored: the way back from `os_path`."""
    return str(path).encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def is_device(name: str) -> bool:
    """Whether Windows takes a file of this name, with any ending, for a device."""
    return bool(re.fullmatch(r"(?is)(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\..*)?", name))


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path's own raises on a name that is too long)


def check_name(path: Path) -> None:
    """Refuses what cannot be a file's name on this system."""
    if WINDOWS and (is_device(path.name) or re.search(r'[<>:"|?*\0-\x1f]|[. ]$', path.name)):
        raise KubikError(
            _("Windows does not allow this name for a file."),
            fix=_("Choose another, without the signs {signs}", signs='< > : " | ? *'),
            file=path_text(path),
        )


def check_size(raw: bytes, path: Path) -> None:
    """Refuses contents that are too long for the file at `path`."""
    if len(raw) > limits.FILE_BYTES:
        cause = _("A file is limited to {n} MB.", n=limits.FILE_BYTES // _MEGABYTE)
        raise KubikError(cause, file=path_text(path))


def check_writable(path: Path, root: Path) -> None:
    """Refuses a path where nothing can be written.

    Permissions do not tell the whole story, so a file is really made in the path's folder.
    """
    import tempfile

    on_disk = root / path
    try:
        tempfile.TemporaryFile(dir=Path(os.path.realpath(on_disk)).parent).close()
        if on_disk.exists():
            on_disk.open("ab").close()
    except OSError as error:
        raise file_error(error, path) from None


def file_error(error: OSError, path: Path | str) -> KubikError:
    """Words an error of the system about this file."""
    causes = {
        FileNotFoundError: _("There is no such file or folder."),
        PermissionError: _("Permission is denied."),
        IsADirectoryError: _("This is a folder, not a file."),
    }
    cause = causes.get(type(error))
    if cause is None:
        cause = _("Input or output failed: {reason}.", reason=error.strerror or error)
    return KubikError(cause, file=path_text(path))


def retry_while_busy(action: Callable[[], T]) -> T:
    """Does the action, and tries again for a while if the file is busy.

    Windows refuses to open a file that is being replaced, or to replace one that is open.
    """
    for _attempt in range(BUSY_RETRIES):
        try:
            return action()
        except PermissionError:
            time.sleep(_BUSY_PAUSE_SECONDS)
    return action()


def read_bytes(path: Path, named_as: Path | None = None) -> bytes:
    """Reads an ordinary file within the size limit. An error calls it `named_as`, if given."""
    blamed = named_as or path
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise KubikError(_("This is not an ordinary file."), file=path_text(blamed))
        with retry_while_busy(lambda: path.open("rb")) as stream:
            raw = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise file_error(error, blamed) from None
    check_size(raw, blamed)
    return raw


def read_if_present(path: Path) -> bytes | None:
    """Reads the file, or returns None if there is none."""
    if not os.path.exists(path):  # noqa: PTH110 (Path's may raise)
        return None
    return read_bytes(path)
