"""The steps of a transaction, and how one that was stopped halfway is taken back.

A transaction stages all that needs disk space, and then leaves a marker that lists its steps in
each of its folders. Only then does it touch a user's file, and it counts as done once a marker is
gone. So whoever finds all the markers, with nobody holding the locks, has found a stopped one.
"""

import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.storage import history
from kubik.storage.text import HIDDEN, MARKER, contents, file_error, patiently, shown

_LOCK_SECONDS = 60


def write_durably(path: Path, content: bytes, mode: str = "wb") -> None:
    with patiently(lambda: path.open(mode)) as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _move(source: Path, target: Path) -> None:
    patiently(lambda: source.replace(target))


class Swap(NamedTuple):
    """A file replaced, made or removed by one rename. `before` and `after` are fingerprints.

    Which of `staged` and `backup` exist tells whether it has happened, whatever the file holds.
    """

    path: Path
    staged: Path
    backup: Path
    before: str | None
    after: str | None

    def is_done(self) -> bool:
        return not (self.after and self.staged.exists()) and (
            not self.before or self.backup.exists()
        )

    def is_edited(self) -> bool:
        expected = self.after if self.is_done() else self.before
        return history.fingerprint(contents(self.path)) != expected

    def can_finish(self) -> bool:
        return self.is_done() or (not self.is_edited() and (not self.after or self.staged.exists()))

    def finish(self) -> None:
        _move(*((self.staged, self.path) if self.after else (self.path, self.backup)))

    def take_back(self) -> None:
        if self.before:
            _move(self.backup, self.path)
        elif self.path.exists():
            _move(self.path, self.staged)


class Addition(NamedTuple):
    """Bytes, kept as Latin-1 text, added to a file that was `size` long or did not exist."""

    path: Path
    size: int | None
    text: str

    def _tail(self) -> str:
        with suppress(FileNotFoundError), self.path.open("rb") as stream:
            stream.seek(self.size or 0)
            return stream.read(len(self.text) + 1).decode("latin-1")
        return ""

    def finish(self) -> None:
        if not (tail := self._tail()).startswith(self.text):
            rest = self.text.removeprefix(tail)
            write_durably(self.path, rest.encode("latin-1"), "ab")

    def take_back(self) -> None:
        """Cuts off only what this addition wrote, and only if nobody has written after it."""
        if (tail := self._tail()) and self.text.startswith(tail):
            os.truncate(self.path, self.size or 0)
        if self.size is None and self.path.exists() and not self.path.stat().st_size:
            self.path.unlink()


class Intent(NamedTuple):
    id: str
    folders: list[Path]
    swaps: list[Swap]
    additions: list[Addition]

    def announce(self) -> None:
        for folder in self.folders:
            text = json.dumps(self, default=lambda path: history.relative(path, folder))  # noqa: B023
            write_durably(folder / MARKER, text.encode())

    def finish(self) -> None:
        for swap in self.swaps:
            if not swap.is_done():
                swap.finish()
        for addition in self.additions:
            addition.finish()

    def retire(self) -> None:
        for folder in self._marked():
            patiently((folder / MARKER).unlink)

    def _marked(self) -> list[Path]:
        return [f for f in self.folders if (found := _intent_in(f)) and found.id == self.id]

    def settle(self) -> list[Path]:
        """Leaves none of it done, or all if that spares a hand edit. Returns edits set aside."""
        asides = []
        if self._marked() == self.folders:
            done = [swap for swap in self.swaps if swap.is_done()]
            edited = [swap for swap in done if swap.is_edited()]
            if edited and all(swap.can_finish() for swap in self.swaps):
                self.finish()
            else:
                for swap in edited:
                    if (edit := contents(swap.path)) is not None:
                        asides.append(history.free_aside(swap.path))
                        write_durably(asides[-1], edit)
                for addition in self.additions:
                    addition.take_back()
                for swap in done:
                    swap.take_back()
        self.retire()
        return asides


def _intent_in(folder: Path) -> Intent | None:
    """None for a marker that was cut short, and for one that reaches outside its folders."""
    with suppress(FileNotFoundError, ValueError, TypeError):
        id, names, swaps, additions = json.loads(patiently((folder / MARKER).read_bytes))
        folders = [history.absolute(name, folder) for name in names]
        swaps = [Swap._make((*(history.absolute(p, folder) for p in s[:3]), *s[3:])) for s in swaps]
        additions = [Addition(history.absolute(path, folder), *rest) for path, *rest in additions]
        paths = [*(path for swap in swaps for path in swap[:3]), *(a.path for a in additions)]
        if folder in folders and all(set(path.parents[:3]) & set(folders) for path in paths):
            return Intent(id, folders, swaps, additions)
    return None


def recover(folder: Path) -> None:
    """Waits for a transaction that is under way in this folder, or settles a stopped one."""
    asides: list[Path] = []
    try:
        while (folder / MARKER).exists():
            intent = _intent_in(folder)
            others = [f for f in intent.folders if (f / MARKER).exists()] if intent else []
            with locked({folder, *others}):
                if intent and _intent_in(folder) == intent:
                    asides += intent.settle()
                elif not _intent_in(folder):
                    (folder / MARKER).unlink(missing_ok=True)
    except OSError as error:
        failure = file_error(error, error.filename or folder)
        failure.fix = _(
            "A command was stopped halfway here. Mend this, and kubik will take it back."
        )
        raise failure from None
    if asides:
        raise KubikError(
            _("A command was stopped halfway, and its files were then edited by hand."),
            fix=_(
                "It is taken back, and the edits are kept as {file}. Run this command again.",
                file=", ".join(map(shown, asides)),
            ),
        )


def make_hidden_folder(folder: Path) -> None:
    with suppress(FileExistsError):
        (folder / HIDDEN).mkdir()
        (folder / HIDDEN / ".gitignore").write_text("*\n", "utf-8")
        if sys.platform == "win32":  # There a dot hides nothing.
            import ctypes

            ctypes.windll.kernel32.SetFileAttributesW(
                str(folder / HIDDEN), stat.FILE_ATTRIBUTE_HIDDEN
            )


@contextmanager
def locked(folders: Iterable[Path]) -> Iterator[None]:
    """Always in the same order. The system frees a lock when its holder dies."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        for folder in sorted(folders):
            make_hidden_folder(folder)
            try:
                stack.enter_context(FileLock(folder / HIDDEN / "lock", timeout=_LOCK_SECONDS))
            except Timeout:
                raise KubikError(
                    _("Another kubik has been writing in this folder for a minute."),
                    fix=_("Let it finish or stop it, and try again."),
                    file=shown(folder),
                ) from None
        yield
