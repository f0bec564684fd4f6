"""Writing files so that nothing is lost: one writer at a time, whole files, all or none.

Every call here works on Windows, macOS and Linux.
"""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from kubik.core.advice import join_advice
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.history import command_log
from kubik.storage.history.locks import lock_folders, make_hidden_folder
from kubik.storage.history.recovery import (
    Intent,
    edits_set_aside_error,
    recover,
    stopped_halfway_error,
)
from kubik.storage.history.steps import Addition, EditedMeanwhileError, Swap, write_durably
from kubik.storage.identity import real_path
from kubik.storage.paths import HIDDEN, MARKER, file_error, read_if_present, retry_while_busy

_ID_BYTES = 8


def make_id() -> str:
    """Returns a new id for a command or a transaction."""
    return os.urandom(_ID_BYTES).hex()


class Write(NamedTuple):
    """One file's change. `before` is what it held when that was worked out; None is no file.

    With `aside`, what the file held is also kept there for good.
    """

    path: Path
    before: bytes | None
    after: bytes | None
    aside: Path | None = None


class Transaction(NamedTuple):
    """All that one command writes.

    `seen` holds every file that the changes were worked out from, and `appended` the text to add
    to files that only grow. A relative path is found under `root`.
    """

    command: command_log.LoggedCommand
    writes: Sequence[Write]
    seen: Mapping[Path, bytes | None]
    appended: Mapping[Path, bytes]
    root: Path

    def commit(self) -> bool:
        """Writes everything. Returns False, with nothing written, if somebody got in first."""
        folders = self._find_folders()
        with ExitStack() as locks:
            with self._report_no_change():
                for folder in folders:
                    folder.mkdir(parents=True, exist_ok=True)
                locks.enter_context(lock_folders(folders, self.root))
                stopped = [folder for folder in folders if (folder / MARKER).exists()]
            if not stopped:
                return self._commit_under_lock(folders)
        for folder in stopped:
            recover(folder, self.root)
        return False

    def _user_files(self) -> list[Path]:
        return [*(write.path for write in self.writes), *self.appended]

    def _find_folders(self) -> list[Path]:
        """Returns the folder of each file, and the one where the command was typed."""
        folders = {real_path(self.root / path).parent for path in self._user_files()}
        with suppress(OSError):  # The folder where the command was typed may be read-only.
            make_hidden_folder(self.command.folder)
            if os.access(self.command.folder / HIDDEN, os.W_OK):
                folders.add(self.command.folder)
        return sorted(folders)

    def _commit_under_lock(self, folders: list[Path]) -> bool:
        with self._report_no_change():
            if any(read_if_present(path) != raw for path, raw in self.seen.items()):
                return False
            intent = self._stage_steps(folders)
        try:
            intent.write_markers()
            intent.finish_steps()
            intent.remove_first_marker()
        except EditedMeanwhileError:
            return _settle_at_once(intent, self.root)
        except (OSError, KubikError):
            if _settle_at_once(intent, self.root):
                return True
            with self._report_no_change():
                raise
        except KeyboardInterrupt:
            _settle_at_once(intent, self.root)
            raise
        # The change stands. What is left undone here, the next kubik will do.
        with suppress(OSError, KubikError):
            intent.remove_markers()
            for folder in folders:
                _compact_history(folder, self.root)
        return True

    def _stage_steps(self, folders: list[Path]) -> Intent:
        """Prepares every step, and touches no file of the user's."""
        id = make_id()
        swaps = [
            _stage_swap(write, self.root, number, id) for number, write in enumerate(self.writes)
        ]
        additions = [
            _stage_addition(real_path(self.root / path), text)
            for path, text in self.appended.items()
        ]
        if swaps:
            versions = tuple(
                command_log.Version(swap.path, swap.after, swap.backup.name, bool(swap.before))
                for swap in swaps
            )
            command = self.command._replace(id=self.command.id or id, versions=versions)
            for folder in folders:
                line = command_log.encode_command(command, folder)
                additions.append(_stage_addition(command_log.recent_log(folder), line))
        return Intent(id, folders, swaps, additions)

    @contextmanager
    def _report_no_change(self) -> Iterator[None]:
        """Adds to an error that nothing was changed. It may wrap only code where that is so."""
        try:
            yield
        except (OSError, KubikError) as error:
            failure = self._blame_file(error) if isinstance(error, OSError) else error
            failure.fix = join_advice(_("Nothing was changed."), failure.fix)
            raise failure from None

    def _blame_file(self, error: OSError) -> KubikError:
        """Names the file at fault, which may be one of kubik's own rather than a card."""
        for path in self._user_files():
            if str(real_path(self.root / path)) in (error.filename, error.filename2):
                return file_error(error, path)
        at_fault = Path(error.filename or self.command.folder)
        for folder in at_fault.parents:
            if folder.name == HIDDEN:
                return command_log.hidden_folder_error(error, folder.parent, self.root)
        return file_error(error, command_log.label_path(at_fault, self.root))


def _settle_at_once(intent: Intent, root: Path) -> bool:
    """Settles a transaction that has just failed. Returns whether it was finished after all."""
    try:
        settlement = intent.settle()
    except (OSError, KubikError) as error:
        raise stopped_halfway_error(error, intent.folders[0], root) from None
    with suppress(OSError):  # The next kubik to come here will remove them.
        intent.remove_markers()
    if settlement.asides:
        raise edits_set_aside_error(settlement.asides, root)
    return settlement.is_finished


def _stage_swap(write: Write, root: Path, number: int, id: str) -> Swap:
    """Puts the new and the old content, whole, in the hidden folder."""
    path = real_path(root / write.path)
    if write.before is not None and not os.access(path, os.W_OK):
        raise PermissionError(None, None, str(path))
    staged = path.parent / HIDDEN / f"{number}.tmp"
    backup = command_log.backup_folder(path) / f"{id}.bak"
    backup.parent.mkdir(exist_ok=True)
    if write.after is not None:
        _write_copy(staged, write.after, path)
    # A file that is removed becomes its own backup.
    if write.before is not None and write.after is not None:
        _write_copy(backup, write.before, path)
    if write.before is not None and write.aside:
        _write_copy(write.aside, write.before, path)
    before = command_log.fingerprint(write.before)
    after = command_log.fingerprint(write.after)
    return Swap(path, staged, backup, before, after)


def _write_copy(copy: Path, content: bytes, original: Path) -> None:
    """Writes a version of a file, with that file's own permissions."""
    copy.unlink(missing_ok=True)
    copy.touch()
    with suppress(FileNotFoundError, PermissionError):  # Not every disk has permissions.
        shutil.copymode(original, copy)
    write_durably(copy, content)


def _stage_addition(path: Path, text: bytes) -> Addition:
    """Opens the file once, so that one which cannot be added to fails before any card changes."""
    if not path.exists():
        return Addition(path, None, text.decode("latin-1"))
    with retry_while_busy(lambda: path.open("ab")) as stream:
        return Addition(path, stream.tell(), text.decode("latin-1"))


def _compact_history(folder: Path, root: Path) -> None:
    """Folds a long log and removes unused backups. Stopped at any point, it loses nothing."""
    recent = command_log.recent_log(folder)
    if not recent.exists() or recent.stat().st_size <= command_log.RECENT_BYTES:
        return
    lines, unused = command_log.replay_log(folder, root).compact_log()
    for backup in unused:
        backup.unlink()
    staged = folder / HIDDEN / "log.tmp"
    write_durably(staged, lines)
    staged.replace(command_log.settled_log(folder))
    recent.unlink()
