"""A folder's log of commands, and the earlier versions of its files, for `undo` and `redo`.

A command is logged in the folder of each of its files, and in the one where it was typed. The log
only grows, a line of JSON at a time, so that writing it costs the same however long it is.
"""

import errno
import hashlib
import json
import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.identity import real, spell_as_on_disk
from kubik.storage.text import HIDDEN, contents, file_error, shown

COMMANDS_KEPT = 200
# However many commands follow on other files, each file keeps this many versions.
VERSIONS_KEPT = 20
# The recent lines are folded into the settled ones when they grow past this.
RECENT_BYTES = 32_000
_FIRST_RELEASE = re.compile(r"([0-9]+)-(\w+)\.bak")


def fingerprint(raw: bytes | None) -> str | None:
    return None if raw is None else hashlib.sha256(raw).hexdigest()[:16]


def relative(path: Path, folder: Path) -> str:
    """Paths are stored this way so that a folder can be moved or copied."""
    with suppress(ValueError):  # On Windows there is no way from one drive to another.
        return Path(os.path.relpath(path, folder)).as_posix()
    return str(path)


def label(path: Path) -> str:
    """A path as the user would type it here."""
    return shown(relative(path, real(Path())))


def hidden_folder_error(error: OSError, folder: Path) -> KubikError:
    """Words a failure in the hidden folder of `folder`, which a user may never have heard of."""
    failure = file_error(error, label(Path(error.filename or folder / HIDDEN)))
    if error.errno == errno.ENOSPC:
        return failure
    failure.fix = _(
        "kubik keeps its lock and the history for undo in {folder}. Mend that folder, or delete "
        "it at the cost of the history.",
        folder=label(folder / HIDDEN),
    )
    return failure


def absolute(name: str, folder: Path) -> Path:
    """Returns the file that a stored path names, which may since be spelt another way on disk."""
    return spell_as_on_disk(Path(os.path.normpath(folder / name)))


def folder_of(file: Path) -> Path:
    return spell_as_on_disk(file.parent / HIDDEN / f"{file.name}.undo")


def free_aside(file: Path) -> Path:
    """Where a hand edit is kept when it has to give way. kubik never removes these."""
    names = (f"undone{f'.{number}' * (number > 1)}.bak" for number in count(1))
    return next(path for name in names if not (path := folder_of(file) / name).exists())


class Version(NamedTuple):
    """A file as a command left it: its fingerprint, and the backup of what it was, if it was."""

    path: Path
    left: str | None
    backup_name: str
    existed: bool

    @property
    def backup(self) -> Path:
        return folder_of(self.path) / Path(self.backup_name).name


class Logged(NamedTuple):
    """A command. Undoing and redoing log it again, with the versions that lead back."""

    line: str
    time: int
    folder: Path
    state: Literal["new", "undone", "redone"] = "new"
    id: str = ""
    versions: tuple[Version, ...] = ()

    @property
    def is_of_first_release(self) -> bool:
        return "/" in self.id

    def touches(self, path: Path) -> bool:
        return any(version.path == path for version in self.versions)


def log_files(folder: Path) -> tuple[Path, Path]:
    return folder / HIDDEN / "settled.log", folder / HIDDEN / "recent.log"


def log_line(command: Logged, folder: Path) -> tuple[Path, bytes]:
    """The line begins with its line feed, so that a damaged one spoils no other."""
    text = json.dumps(command, default=lambda path: relative(path, folder))
    return log_files(folder)[1], b"\n" + text.encode()


def _logged(folder: Path) -> Iterator[Logged]:
    path_of = cache(partial(absolute, folder=folder))
    for log in log_files(folder):
        with suppress(FileNotFoundError, NotADirectoryError):
            for text in log.read_bytes().split(b"\n"):
                with suppress(ValueError, TypeError):
                    line, moment, home, state, id, files = json.loads(text)
                    versions = tuple(Version(path_of(f[0]), *f[1:]) for f in files)
                    yield Logged(str(line), int(moment), path_of(home), state, id, versions)


def _of_first_release(folder: Path) -> list[Logged]:
    """That release kept no log: each backup's name holds its number and the next fingerprint."""
    found = []
    for versions in (folder / HIDDEN).glob("*.undo"):
        path = spell_as_on_disk(folder / versions.name.removesuffix(".undo"))
        named = [m for name in os.listdir(versions) if (m := _FIRST_RELEASE.fullmatch(name))]  # noqa: PTH208
        following, moment = contents(path) if named else None, time.time_ns()
        for match in sorted(named, key=lambda match: -int(match[1])):
            version = Version(path, match[2], match[0], True)
            moment = min(moment - 1, version.backup.stat().st_mtime_ns)
            # One that equals what followed it was left by a writer who was stopped.
            if (earlier := contents(version.backup)) != following:
                id = f"{path.name}/{match[0]}"
                found.append((moment, Logged("", moment // 10**9, folder, "new", id, (version,))))
            following = earlier
    return [command for _moment, command in sorted(found)]


class History(NamedTuple):
    """Oldest first. `older` commands are past the depth of `undo`, but not of `hero undo`."""

    folder: Path
    older: list[Logged]
    done: list[Logged]
    undone: list[Logged]

    @classmethod
    def of(cls, folder: Path) -> "History":
        older: dict[str, Logged] = {}
        done: dict[str, Logged] = {}
        undone: dict[str, Logged] = {}
        try:
            logged = [*_of_first_release(folder), *_logged(folder)]
        except OSError as error:
            raise hidden_folder_error(error, folder) from None
        for command in logged:
            for commands in (older, done, undone):
                commands.pop(command.id, None)
            if command.state == "new":
                undone.clear()
            (undone if command.state == "undone" else done)[command.id] = command
            if len(done) > COMMANDS_KEPT:
                oldest = next(iter(done))
                older[oldest] = done.pop(oldest)
        return cls(folder, *(list(commands.values()) for commands in (older, done, undone)))

    def last_on(self, path: Path) -> Logged | None:
        return next((c for c in reversed(self.older + self.done) if c.touches(path)), None)

    def compacted(self) -> tuple[bytes, list[Path]]:
        """The lines that still count, and the backups that none of them needs."""
        depth: Counter[Path] = Counter()
        kept: list[Logged] = []
        for command in reversed(self.older + self.done):
            paths = [version.path for version in command.versions if version.existed]
            if len(kept) < len(self.done) or any(depth[path] < VERSIONS_KEPT for path in paths):
                kept.append(command)
            depth.update(paths)
        kept = kept[::-1] + self.undone
        # A backup's name is unique, and unlike its folder's it has only one spelling.
        needed = {version.backup_name for command in kept for version in command.versions}
        backups = (self.folder / HIDDEN).glob("*.undo/*.bak")
        unused = [b for b in backups if b.name not in needed and not b.name.startswith("undone")]
        return b"".join(log_line(command, self.folder)[1] for command in kept), unused
