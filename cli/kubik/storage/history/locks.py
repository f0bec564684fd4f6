"""kubik's hidden folder, and the lock in it that lets one writer at a time into a folder."""

import errno
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.history.command_log import hidden_folder_error
from kubik.storage.paths import HIDDEN, file_error, path_text

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LOCK_SECONDS = 60
# What network and FUSE disks answer when they have no flock.
_NO_LOCKS_HERE = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


def make_hidden_folder(folder: Path) -> None:
    """Makes kubik's own folder in this one, hidden from git and from people, if it is missing."""
    with suppress(FileExistsError):
        (folder / HIDDEN).mkdir()
        (folder / HIDDEN / ".gitignore").write_text("*\n", "utf-8")
        if sys.platform == "win32":  # There a dot hides nothing.
            import ctypes

            ctypes.windll.kernel32.SetFileAttributesW(
                str(folder / HIDDEN), stat.FILE_ATTRIBUTE_HIDDEN
            )


@contextmanager
def lock_folders(folders: Iterable[Path], root: Path) -> Iterator[None]:
    """Holds every folder's lock. The system frees a lock when its holder dies."""
    with ExitStack() as stack:
        # All writers take their locks in one order, so that none waits for another in a circle.
        for folder in sorted(folders):
            stack.enter_context(_lock_folder(folder, root))
        yield


@contextmanager
def _lock_folder(folder: Path, root: Path) -> Iterator[None]:
    from filelock import Timeout

    try:
        make_hidden_folder(folder)
    except OSError as error:
        raise file_error(error, folder) from None
    try:
        lock = _acquire_lock(folder / HIDDEN)
    except Timeout:
        raise KubikError(
            _("Another kubik has been writing in this folder for a minute."),
            fix=_("Let it finish or stop it, and try again."),
            file=path_text(folder),
        ) from None
    except OSError as error:
        raise hidden_folder_error(error, folder, root) from None
    try:
        yield
    finally:
        # Whatever was written stands, and the lock goes with the process at the latest.
        with suppress(OSError):
            lock.release()


def _acquire_lock(hidden_folder: Path) -> "BaseFileLock":
    """Takes the system's lock or, on a disk that has none, a file that names its holder."""
    from filelock import FileLock

    lock: BaseFileLock = FileLock(hidden_folder / "lock", fallback_to_soft=False)
    try:
        lock.acquire(_LOCK_SECONDS)
    except OSError as error:
        if error.errno not in _NO_LOCKS_HERE:
            raise
        from filelock import SoftFileLock

        # filelock's own fallback would take a `lock` copied from another disk for a held one.
        lock = SoftFileLock(hidden_folder / "soft.lock")
        lock.acquire(_LOCK_SECONDS)
    return lock
