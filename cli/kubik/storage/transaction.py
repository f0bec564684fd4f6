"""Writing files so that nothing is lost: one writer at a time, whole files, all or none.

Every call here works on Windows, macOS and Linux.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kubik.i18n import _
from kubik.storage import history
from kubik.storage.recovery import (
    Addition,
    Intent,
    Swap,
    locked,
    make_hidden_folder,
    recover,
    write_durably,
)
from kubik.storage.text import HIDDEN, MARKER, contents, file_error, real


class Write(NamedTuple):
    """`before` is what the file held when the change was worked out. None stands for no file.

    With `aside`, what the file held is also kept there for good.
    """

    path: Path
    before: bytes | None
    after: bytes | None
    aside: Path | None = None


class Transaction(NamedTuple):
    """`seen` holds every file that the changes were worked out from, and `appended` only grow."""

    command: history.Logged
    writes: Sequence[Write]
    seen: Mapping[Path, bytes | None]
    appended: Mapping[Path, bytes]

    def commit(self) -> bool:
        """False, with nothing written, if another writer got in first."""
        paths = [*(write.path for write in self.writes), *self.appended]
        folders = {real(path).parent for path in paths}
        with suppress(OSError):  # The folder where the command was typed may be read-only.
            make_hidden_folder(self.command.folder)
            if os.access(self.command.folder / HIDDEN, os.W_OK):
                folders.add(self.command.folder)
        try:
            for folder in folders:
                folder.mkdir(parents=True, exist_ok=True)
            with locked(folders):
                stopped = [folder for folder in folders if (folder / MARKER).exists()]
                if not stopped and all(contents(path) == raw for path, raw in self.seen.items()):
                    self._carry_out(sorted(folders))
                    return True
        except OSError as error:
            named = (path for path in paths if str(real(path)) in (error.filename, error.filename2))
            failure = file_error(error, next(named, paths[0]))
            failure.fix = _("Nothing was changed.")
            raise failure from None
        for folder in stopped:
            recover(folder)
        return False

    def _carry_out(self, folders: list[Path]) -> None:
        id = os.urandom(8).hex()
        swaps = [_staged(write, at, id) for at, write in enumerate(self.writes)]
        versions = tuple(
            history.Version(s.path, s.after, s.backup.name, bool(s.before)) for s in swaps
        )
        command = self.command._replace(id=self.command.id or id, versions=versions)
        added = {real(path): text for path, text in self.appended.items()}
        added |= dict(history.log_line(command, folder) for folder in folders if swaps)
        additions = [
            Addition(path, path.stat().st_size if path.exists() else None, text.decode("latin-1"))
            for path, text in added.items()
        ]
        intent = Intent(id, folders, swaps, additions)
        try:
            intent.announce()
            intent.finish()
            intent.retire()
        except BaseException as error:
            # Once the first marker is gone the change stands, whatever happens to the others.
            stands = all(swap.is_done() for swap in swaps) and not (folders[0] / MARKER).exists()
            with suppress(OSError):  # The next kubik to come here will try again.
                intent.settle()
            if not (swaps and stands and isinstance(error, OSError)):
                raise
        for folder in folders:
            with suppress(OSError):
                _compact(folder)


def _staged(write: Write, number: int, id: str) -> Swap:
    """Both contents lie whole in the hidden folder, with the file's own permissions."""
    path = real(write.path)
    if write.before is not None and not os.access(path, os.W_OK):
        raise PermissionError(None, None, str(path))
    staged, backup = path.parent / HIDDEN / f"{number}.tmp", history.folder_of(path) / f"{id}.bak"
    backup.parent.mkdir(exist_ok=True)
    # A file that is removed becomes its own backup.
    replaced = None if write.after is None else write.before
    for copy, content in ((staged, write.after), (backup, replaced), (write.aside, write.before)):
        if copy and content is not None:
            copy.unlink(missing_ok=True)
            copy.touch()
            with suppress(FileNotFoundError, PermissionError):  # Not every disk has permissions.
                shutil.copymode(path, copy)
            write_durably(copy, content)
    return Swap(path, staged, backup, *map(history.fingerprint, (write.before, write.after)))


def _compact(folder: Path) -> None:
    """Stopped at any point, this leaves a log that reads the same."""
    settled, recent = history.log_files(folder)
    if recent.stat().st_size > history.RECENT_BYTES:
        lines, unused = history.History.of(folder).compacted()
        for backup in unused:
            backup.unlink()
        write_durably(staged := folder / HIDDEN / "log.tmp", lines)
        staged.replace(settled)
        recent.unlink()
