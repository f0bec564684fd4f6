"""Earlier versions of a file, kept in a hidden folder beside it for `hero undo`."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FOLDER = ".kubik"
_KEPT = 20


def fingerprint(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()[:16]


class Version(NamedTuple):
    """The file at `path` holds an earlier text; `successor` marks the text that replaced it."""

    number: int
    successor: str
    path: Path


def folder_of(file: Path) -> Path:
    return file.parent / FOLDER / f"{file.name}.undo"


def undone(file: Path) -> Path:
    """Where the text that the last undo replaced is kept."""
    return folder_of(file) / "undone.bak"


def versions(file: Path) -> list[Version]:
    """Oldest first."""
    found = []
    for path in folder_of(file).glob("*-*.bak"):
        number, _dash, successor = path.stem.partition("-")
        if number.isascii() and number.isdigit():
            found.append(Version(int(number), successor, path))
    return sorted(found)


def next_version(file: Path, successor: bytes) -> Path:
    earlier = versions(file)
    number = earlier[-1].number + 1 if earlier else 1
    return folder_of(file) / f"{number:06}-{fingerprint(successor)}.bak"


def last_change(file: Path, current: bytes | None) -> Version | None:
    """A version equal to the file was left by a writer who was stopped, and is no change."""
    changes = (
        version for version in reversed(versions(file)) if version.path.read_bytes() != current
    )
    return next(changes, None)


def forget(file: Path, from_number: int | None = None) -> None:
    """Drops the oldest versions, and with `from_number` that one and all after it."""
    kept = versions(file)
    for at, version in enumerate(kept):
        if at < len(kept) - _KEPT or (from_number is not None and version.number >= from_number):
            with suppress(OSError):
                version.path.unlink()
