"""A transaction's list of steps, and how one that was stopped halfway is settled.

A transaction stages all that needs disk space, and then leaves a marker that lists its steps in
each of its folders. Only then does it touch a user's file, and it counts as done once a marker is
gone. So whoever finds all the markers, with nobody holding the locks, has found a stopped one.
"""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.history import command_log
from kubik.storage.history.locks import lock_folders
from kubik.storage.history.steps import Addition, EditedMeanwhileError, Swap, write_durably
from kubik.storage.paths import MARKER, file_error, retry_while_busy

# A backup lies deepest of all files: in its own folder, in the hidden one, in the user's.
_BACKUP_DEPTH = 3


class Settlement(NamedTuple):
    """What became of a stopped transaction: it was finished, or else none of it is left.

    `asides` keep the hand edits that had to give way.
    """

    is_finished: bool
    asides: list[Path]


class Intent(NamedTuple):
    """What a transaction is about to do. Each marker holds this, as JSON."""

    id: str
    folders: list[Path]
    swaps: list[Swap]
    additions: list[Addition]

    def write_markers(self) -> None:
        for folder in self.folders:
            text = json.dumps(self, default=partial(command_log.make_relative, folder=folder))
            write_durably(folder / MARKER, text.encode())

    def finish_steps(self) -> None:
        for swap in self.swaps:
            if not swap.is_done():
                swap.finish()
        for addition in self.additions:
            addition.finish()

    def remove_first_marker(self) -> None:
        """Makes the change stand: from now on, nobody will take it back."""
        retry_while_busy((self.folders[0] / MARKER).unlink)

    def remove_markers(self) -> None:
        for folder in self._marked_folders():
            retry_while_busy((folder / MARKER).unlink)

    def settle(self) -> Settlement:
        """Leaves none of the steps done, or all if that spares a hand edit. The markers stay."""
        if self._marked_folders() != self.folders:
            # It has either not begun or it stands already.
            return Settlement(False, [])
        is_edited = any(swap.is_done() and swap.is_edited() for swap in self.swaps)
        if is_edited and all(swap.can_finish() for swap in self.swaps):
            with suppress(EditedMeanwhileError):
                self.finish_steps()
                return Settlement(True, [])
        asides = []
        for swap in self.swaps:
            if swap.is_done():
                asides += swap.take_back()
        for addition in self.additions:
            addition.take_back()
        return Settlement(False, asides)

    def _marked_folders(self) -> list[Path]:
        marked = []
        for folder in self.folders:
            intent = _read_marker(folder)
            if intent and intent.id == self.id:
                marked.append(folder)
        return marked


def _read_marker(folder: Path) -> Intent | None:
    """Reads a folder's marker. One that was cut short, or reaches outside its folders, is none."""
    absolute = partial(command_log.make_absolute, folder=folder)
    try:
        id, names, swaps, additions = json.loads(retry_while_busy((folder / MARKER).read_bytes))
        intent = Intent(
            id,
            [absolute(name) for name in names],
            [
                Swap(absolute(path), absolute(staged), absolute(backup), before, after)
                for path, staged, backup, before, after in swaps
            ],
            [Addition(absolute(path), size, text) for path, size, text in additions],
        )
    except (FileNotFoundError, ValueError, TypeError):
        return None
    paths = [addition.path for addition in intent.additions]
    for swap in intent.swaps:
        paths += [swap.path, swap.staged, swap.backup]
    stays_inside = all(_is_inside(path, intent.folders) for path in paths)
    return intent if folder in intent.folders and stays_inside else None


def _is_inside(path: Path, folders: list[Path]) -> bool:
    return any(parent in folders for parent in path.parents[:_BACKUP_DEPTH])


def recover(folder: Path, root: Path) -> None:
    """Waits for a transaction that is under way in this folder, or settles a stopped one."""
    asides: list[Path] = []
    try:
        while (folder / MARKER).exists():
            asides += _settle_marker(folder, root)
    except OSError as error:
        raise stopped_halfway_error(error, folder, root) from None
    if asides:
        raise edits_set_aside_error(asides, root)


def _settle_marker(folder: Path, root: Path) -> list[Path]:
    """Settles the marker's transaction, and returns the hand edits that were set aside.

    Does nothing if the marker changes during the wait for the locks.
    """
    intent = _read_marker(folder)
    folders = {folder}
    if intent:
        folders.update(other for other in intent.folders if (other / MARKER).exists())
    with lock_folders(folders, root):
        found = _read_marker(folder)
        if found is None:
            (folder / MARKER).unlink(missing_ok=True)
        elif found == intent:
            settlement = found.settle()
            found.remove_markers()
            return settlement.asides
    return []


def stopped_halfway_error(error: OSError | KubikError, folder: Path, root: Path) -> KubikError:
    """Words a failure that keeps a stopped transaction from being taken back."""
    if isinstance(error, OSError):
        blamed = error.filename2 or error.filename or folder
        error = file_error(error, command_log.label_path(Path(blamed), root))
    error.fix = _("A command was stopped halfway here. Mend this, and kubik will take it back.")
    return error


def edits_set_aside_error(asides: list[Path], root: Path) -> KubikError:
    return KubikError(
        _("A command was stopped halfway, and its files were then edited by hand."),
        fix=_(
            "It is taken back, and the edits are kept as {file}. Run this command again.",
            file=", ".join(command_log.label_path(aside, root) for aside in asides),
        ),
    )
