"""The two kinds of step in a transaction: swapping a whole file, and adding to the end of one.

A step can be finished or taken back by any later process, since the disk shows how far it got.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kubik.storage.history import command_log
from kubik.storage.paths import read_if_present, retry_while_busy


class EditedMeanwhileError(Exception):
    """Somebody saved a file after the change to it had been worked out."""


def write_durably(path: Path, content: bytes, mode: str = "wb") -> None:
    """Writes through to the disk. An error always names the file."""
    try:
        with retry_while_busy(lambda: path.open(mode)) as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        error.filename = error.filename or str(path)
        raise


class Swap(NamedTuple):
    """A file replaced, made or removed by one rename.

    `before` and `after` are fingerprints, with None for no file. Which of `staged` and `backup`
    exist tells whether the rename has happened, whatever the file itself holds.
    """

    path: Path
    staged: Path
    backup: Path
    before: str | None
    after: str | None

    def is_done(self) -> bool:
        """Whether the rename has happened."""
        if self.after and self.staged.exists():
            return False
        return not self.before or self.backup.exists()

    def is_edited(self) -> bool:
        """Whether the file holds something that this step did not expect or write."""
        expected = self.after if self.is_done() else self.before
        return command_log.fingerprint(read_if_present(self.path)) != expected

    def can_finish(self) -> bool:
        if self.is_done():
            return True
        is_staged = not self.after or self.staged.exists()
        return is_staged and not self.is_edited()

    def finish(self) -> None:
        """Makes the rename. Raises, and leaves the file alone, if it is not what it was."""

        # An editor takes no lock, so the file is looked at again before every attempt.
        def look_and_rename() -> None:
            if command_log.fingerprint(read_if_present(self.path)) != self.before:
                raise EditedMeanwhileError(self.path)
            if self.after:
                self.staged.replace(self.path)
            else:
                self.path.replace(self.backup)

        retry_while_busy(look_and_rename)

    def take_back(self) -> list[Path]:
        """Reverses the rename. Returns where the hand edits made since then are kept, if any."""
        kept: dict[bytes, Path] = {}

        def look_and_rename() -> None:
            found = read_if_present(self.path)
            # Keeping a copy takes long enough for the file to be saved once more.
            while found and found not in kept and command_log.fingerprint(found) != self.after:
                kept[found] = command_log.find_free_aside(self.path)
                write_durably(kept[found], found)
                found = read_if_present(self.path)
            if self.before:
                self.backup.replace(self.path)
            elif found is not None:
                self.path.replace(self.staged)

        retry_while_busy(look_and_rename)
        return list(kept.values())


class Addition(NamedTuple):
    """Bytes, kept as Latin-1 text, added to a file that was `size` long or did not exist."""

    path: Path
    size: int | None
    text: str

    def finish(self) -> None:
        """Writes whatever part of the text is not there yet."""
        tail = self._read_tail()
        if not tail.startswith(self.text):
            rest = self.text.removeprefix(tail)
            write_durably(self.path, rest.encode("latin-1"), "ab")

    def take_back(self) -> None:
        """Cuts off only what this addition wrote, and only if nobody has written after it."""
        tail = self._read_tail()
        if tail and self.text.startswith(tail):
            os.truncate(self.path, self.size or 0)
        if self.size is None and self.path.exists() and not self.path.stat().st_size:
            self.path.unlink()

    def _read_tail(self) -> str:
        with suppress(FileNotFoundError), self.path.open("rb") as stream:
            stream.seek(self.size or 0)
            return stream.read(len(self.text) + 1).decode("latin-1")
        return ""
