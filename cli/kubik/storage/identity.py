"""One path for each file, however its name was typed.

A disk may ignore letter case, and a name with `й` or `é` may be stored composed (NFC) or
decomposed (NFD). Paths are compared only after they are spelt as the disk spells them.
"""

import os
import unicodedata
from functools import lru_cache
from pathlib import Path

from kubik.storage.text import is_folder, shown


def composed(name: str) -> str:
    """Returns the form in which the NFC and the NFD spelling of a file's name are equal."""
    return unicodedata.normalize("NFC", shown(name))


def caseless(name: str) -> str:
    """Returns the form in which two names are equal if some disk takes them for one file."""
    return composed(name).casefold()


def real(path: Path) -> Path:
    """Returns the one absolute path of the file itself, past any symbolic link."""
    resolved = Path(os.path.realpath(path))
    if is_folder(resolved):
        return _spell_absolute_folder(resolved)
    return spell_as_on_disk(resolved)


def spell_as_on_disk(path: Path) -> Path:
    """Returns the path with each name as its folder lists it. Links are not followed."""
    if not path.name:
        return path
    if path.is_absolute():
        folder = _spell_absolute_folder(path.parent)
    else:
        folder = spell_as_on_disk(path.parent)
    return folder / _listed_name(folder, path.name)


@lru_cache(64)
def _spell_absolute_folder(folder: Path) -> Path:
    """Remembered, or every look at a card would list each folder above it."""
    return spell_as_on_disk(folder)


def _listed_name(folder: Path, name: str) -> str:
    """Returns the folder's entry that this name stands for, or the name itself if there is none."""
    opens = os.path.lexists(folder / name)
    if not opens and name.isascii():
        return name
    try:
        listed = os.listdir(folder)  # noqa: PTH208 (only the names are needed)
    except OSError:
        return name
    if name in listed:
        return name
    # A name that opens without being listed is on a disk that ignores case.
    comparable = caseless if opens else composed
    for entry in sorted(listed):
        if comparable(entry) == comparable(name):
            return entry
    return name


def path_to_store(path: Path, folder: Path) -> Path:
    """Returns the path relative to `folder` if it leads inside it, and else as it was given.

    A folder whose files name each other this way can be moved or copied.
    """
    root = real(folder)
    for spelling in (path, real(path)):
        for parent in spelling.parents:
            if real(parent) == root:
                return spelling.relative_to(parent)
    return path
