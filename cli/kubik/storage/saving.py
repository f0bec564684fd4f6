"""Writing files so that nothing is lost: one writer at a time, whole files, all or none.

Every call here works on Windows, macOS and Linux. The system frees a lock when its holder dies.
"""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.storage import history
from kubik.storage.text import check_size, file_error, patiently, read_bytes, shown

T = TypeVar("T")

_LOCK_SECONDS = 60


class Write(NamedTuple):
    """`before` is what the file held when the change was worked out; None if there was none.

    A write that `undoes` a version takes it out of the history and adds none.
    """

    path: Path
    before: bytes | None
    after: bytes
    undoes: history.Version | None = None


def contents(path: Path) -> bytes | None:
    return read_bytes(path) if os.path.exists(path) else None  # noqa: PTH110 (Path's may raise)


def real(path: Path) -> Path:
    """The file itself, so that a symbolic link stays a link."""
    return Path(os.path.realpath(path))


def new_file(path: Path, content: bytes, force: bool) -> Write:
    before = contents(path)
    if before is not None and not force:
        raise KubikError(
            _("This file exists already."),
            fix=_("Choose another name, or overwrite it with --force."),
            file=shown(path),
        )
    try:
        real(path).parent.stat()
    except OSError as error:
        raise file_error(error, path.parent) from None
    return Write(path, before, content)


def transact(plan: Callable[[], tuple[T, Sequence[Write]]], dry_run: bool = False) -> T:
    """Carries out the writes that `plan` returns, and returns its result.

    The plan is made without a lock, so a refusal leaves no trace. If another writer got in
    first, it is made again under the lock.
    """
    result, writes = plan()
    for write in writes:
        check_size(write.after, write.path)
    if dry_run or all(write.before == write.after for write in writes):
        return result
    with _locked([write.path for write in writes]):
        if any(contents(write.path) != write.before for write in writes):
            result, writes = plan()
        _commit([write for write in writes if write.before != write.after])
    return result


@contextmanager
def _locked(paths: Sequence[Path]) -> Iterator[None]:
    """Locks the folders of these files, always in the same order."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        for folder, path in sorted({real(p).parent / history.FOLDER: p for p in paths}.items()):
            try:
                _make_hidden_folder(folder)
                stack.enter_context(FileLock(folder / "lock", timeout=_LOCK_SECONDS))
            except Timeout:
                raise KubikError(
                    _("Another kubik has been writing in this folder for a minute."),
                    fix=_("Let it finish or stop it, and try again."),
                    file=shown(path),
                ) from None
            except OSError as error:
                raise _unwritten(error, path) from None
        yield


def _make_hidden_folder(folder: Path) -> None:
    with suppress(FileExistsError):
        folder.mkdir()
        (folder / ".gitignore").write_text("*\n", "utf-8")


def _unwritten(error: OSError, path: Path) -> KubikError:
    failure = file_error(error, path)
    failure.fix = _("Nothing was changed.")
    return failure


def _stage(content: bytes, target: Path, name: str) -> Path:
    """A whole copy on the disk, in the hidden folder, with the permissions of `target`."""
    staged = target.parent / history.FOLDER / name
    staged.unlink(missing_ok=True)
    with staged.open("wb") as stream:
        if target.exists():
            with suppress(PermissionError):  # Some file systems have no permissions to copy.
                shutil.copymode(target, staged)
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    return staged


def _commit(writes: Sequence[Write]) -> None:
    """All that needs disk space comes first; then only renames are left, and those are undone."""
    staged: list[tuple[Write, Path, Path | None]] = []
    replaced = 0
    write = writes[0] if writes else None
    try:
        for at, write in enumerate(writes):
            target = real(write.path)
            if write.before is not None and not os.access(target, os.W_OK):
                raise PermissionError
            staged.append(
                (write, _stage(write.after, target, f"{at}.tmp"), _back_up(write, target))
            )
        for write, ready, _backup in staged:
            patiently(partial(ready.replace, real(write.path)))
            replaced += 1
    except BaseException as error:
        _roll_back(staged, replaced)
        if isinstance(error, OSError) and write:
            raise _unwritten(error, write.path) from None
        raise
    for done in writes:
        history.forget(real(done.path), done.undoes.number if done.undoes else None)


def _back_up(write: Write, target: Path) -> Path | None:
    if write.before is None:
        return None
    history.folder_of(target).mkdir(exist_ok=True)
    backup = history.undone(target) if write.undoes else history.next_version(target, write.after)
    return _stage(write.before, target, "backup.tmp").replace(backup)


def _roll_back(staged: Sequence[tuple[Write, Path, Path | None]], replaced: int) -> None:
    for at, (write, ready, backup) in enumerate(staged):
        with suppress(OSError):
            if at >= replaced:
                ready.unlink(missing_ok=True)
            elif backup:
                backup.replace(real(write.path))
            else:
                real(write.path).unlink()
