"""A folder's log of commands, and the earlier versions of its files, for `undo` and `redo`.

A command is logged in the folder of each of its files, and in the root of its workspace. The log
only grows, a line of JSON at a time, so that writing it costs the same however long it is.
Paths here are absolute. A `root` serves only to name them in messages.
"""

import errno
import hashlib
import json
import os
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.identity import real_path, spell_absolute_path
from kubik.storage.paths import HIDDEN, file_error, path_text, read_if_present

COMMANDS_KEPT = 200
# However many commands follow on other files, each file keeps this many versions.
VERSIONS_KEPT = 20
# The recent lines are folded into the settled ones when they grow past this.
RECENT_BYTES = 32_000
_FINGERPRINT_DIGITS = 16
_NANOSECONDS = 10**9
_UNLOGGED_BACKUP = re.compile(r"(?P<number>[0-9]+)-(?P<next_fingerprint>\w+)\.bak")


def fingerprint(raw: bytes | None) -> str | None:
    """Returns a short hash of a file's contents, or None for no file."""
    return None if raw is None else hashlib.sha256(raw).hexdigest()[:_FINGERPRINT_DIGITS]


def make_relative(path: Path, folder: Path) -> str:
    """Returns the path from `folder`, as it is stored so that a folder can be moved or copied."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On Windows there is no way from one drive to another.
        return str(path)


def make_absolute(name: str, folder: Path) -> Path:
    """Returns the file that a stored path names, which may since be spelt another way on disk."""
    return spell_absolute_path(Path(os.path.normpath(folder / name)))


def label_path(path: Path, root: Path) -> str:
    """Returns the path as the user would type it in the folder `root`."""
    real_root = real_path(root)
    return path_text(make_relative(real_root / path, real_root))


def hidden_folder_error(error: OSError, folder: Path, root: Path) -> KubikError:
    """Words a failure in the hidden folder of `folder`, which a user may never have heard of."""
    failure = file_error(error, label_path(Path(error.filename or folder / HIDDEN), root))
    if error.errno == errno.ENOSPC:
        return failure
    failure.fix = _(
        "kubik keeps its lock and the history for undo in {folder}. Mend that folder, or delete "
        "it at the cost of the history.",
        folder=label_path(folder / HIDDEN, root),
    )
    return failure


def backup_folder(file: Path) -> Path:
    return spell_absolute_path(file.parent / HIDDEN / f"{file.name}.undo")


def find_free_aside(file: Path) -> Path:
    """Returns where to keep a hand edit that has to give way. kubik never removes these."""
    folder = backup_folder(file)
    aside = folder / "undone.bak"
    number = 1
    while aside.exists():
        number += 1
        aside = folder / f"undone.{number}.bak"
    return aside


class Version(NamedTuple):
    """A file as a command left it: its fingerprint, and the backup of what it was, if it was."""

    path: Path
    left: str | None
    backup_name: str
    existed: bool

    @property
    def backup(self) -> Path:
        return backup_folder(self.path) / Path(self.backup_name).name


class LoggedCommand(NamedTuple):
    """A command. Undoing and redoing log it again, with the versions that lead back."""

    line: str
    time: int
    folder: Path
    state: Literal["new", "undone", "redone"] = "new"
    id: str = ""
    versions: tuple[Version, ...] = ()

    @property
    def is_unlogged(self) -> bool:
        """Whether it is known only from a backup, which kubik made before it kept a log."""
        return "/" in self.id

    def touches(self, path: Path) -> bool:
        return any(version.path == path for version in self.versions)


def settled_log(folder: Path) -> Path:
    return folder / HIDDEN / "settled.log"


def recent_log(folder: Path) -> Path:
    return folder / HIDDEN / "recent.log"


def encode_command(command: LoggedCommand, folder: Path) -> bytes:
    """Returns the log's line. It begins with its line feed, so a damaged one spoils no other."""
    text = json.dumps(command, default=partial(make_relative, folder=folder))
    return b"\n" + text.encode()


def _decode_command(text: bytes, find_path: Callable[[str], Path]) -> LoggedCommand:
    line, moment, folder, state, id, files = json.loads(text)
    versions = tuple(
        Version(find_path(name), left, backup_name, existed)
        for name, left, backup_name, existed in files
    )
    return LoggedCommand(str(line), int(moment), find_path(folder), state, id, versions)


def read_log(folder: Path) -> bytes:
    """Returns the lines of the folder's log, oldest first."""
    parts = []
    for log in (settled_log(folder), recent_log(folder)):
        with suppress(FileNotFoundError, NotADirectoryError):
            parts.append(log.read_bytes())
    return b"\n".join(parts)


def parse_log(log: bytes, folder: Path) -> Iterator[LoggedCommand]:
    """Yields the logged commands, and passes over damaged lines."""
    find_path = cache(partial(make_absolute, folder=folder))
    for text in log.split(b"\n"):
        with suppress(ValueError, TypeError):
            yield _decode_command(text, find_path)


def _read_unlogged_commands(folder: Path) -> list[LoggedCommand]:
    """Returns a command for each backup made before there was a log; oldest first."""
    found: list[tuple[int, LoggedCommand]] = []
    for backups in (folder / HIDDEN).glob("*.undo"):
        found += _read_unlogged_backups(backups, folder)
    return [command for _moment, command in sorted(found)]


def _read_unlogged_backups(backups: Path, folder: Path) -> Iterator[tuple[int, LoggedCommand]]:
    """Yields the commands that changed one file, newest first, each with its moment."""
    path = spell_absolute_path(folder / backups.name.removesuffix(".undo"))
    matches = map(_UNLOGGED_BACKUP.fullmatch, os.listdir(backups))  # noqa: PTH208
    names = [match for match in matches if match]
    if not names:
        return
    following = read_if_present(path)
    moment = time.time_ns()
    for name in sorted(names, key=lambda name: int(name["number"]), reverse=True):
        version = Version(path, name["next_fingerprint"], name.string, existed=True)
        moment = min(moment - 1, version.backup.stat().st_mtime_ns)
        earlier = read_if_present(version.backup)
        # One that equals what followed it was left by a writer who was stopped.
        if earlier != following:
            id = f"{path.name}/{name.string}"
            yield moment, LoggedCommand("", moment // _NANOSECONDS, folder, "new", id, (version,))
        following = earlier


class History(NamedTuple):
    """A folder's commands, oldest first.

    `older` commands are past the depth of `undo`, but not of `hero undo`.
    """

    folder: Path
    older: list[LoggedCommand]
    done: list[LoggedCommand]
    undone: list[LoggedCommand]

    def last_on(self, path: Path) -> LoggedCommand | None:
        """Returns the last command that changed this file, and is not undone."""
        for command in reversed(self.older + self.done):
            if command.touches(path):
                return command
        return None

    def compact_log(self) -> tuple[bytes, list[Path]]:
        """Returns the lines that still count, and the backups that none of them needs."""
        depth: Counter[Path] = Counter()
        kept: list[LoggedCommand] = []
        for command in reversed(self.older + self.done):
            paths = [version.path for version in command.versions if version.existed]
            if len(kept) < len(self.done) or any(depth[path] < VERSIONS_KEPT for path in paths):
                kept.append(command)
            depth.update(paths)
        kept = [*reversed(kept), *self.undone]
        # A backup's name is unique, and unlike its folder's it has only one spelling.
        needed = {version.backup_name for command in kept for version in command.versions}
        unused = []
        for backup in (self.folder / HIDDEN).glob("*.undo/*.bak"):
            if backup.name not in needed and not backup.name.startswith("undone"):
                unused.append(backup)
        return b"".join(encode_command(command, self.folder) for command in kept), unused


def replay_log(folder: Path, root: Path) -> History:
    """Returns the history that the folder's log comes to."""
    try:
        logged = [*_read_unlogged_commands(folder), *parse_log(read_log(folder), folder)]
    except OSError as error:
        raise hidden_folder_error(error, folder, root) from None
    return replay_commands(logged, folder)


def replay_commands(logged: Iterable[LoggedCommand], folder: Path) -> History:
    """Returns the history that these commands, with their undoing and redoing, come to."""
    older: dict[str, LoggedCommand] = {}
    done: dict[str, LoggedCommand] = {}
    undone: dict[str, LoggedCommand] = {}
    for command in logged:
        for commands in (older, done, undone):
            commands.pop(command.id, None)
        if command.state == "new":
            undone.clear()
        if command.state == "undone":
            undone[command.id] = command
        else:
            done[command.id] = command
        if len(done) > COMMANDS_KEPT:
            oldest = next(iter(done))
            older[oldest] = done.pop(oldest)
    return History(folder, list(older.values()), list(done.values()), list(undone.values()))
