"""One path for each file, however its name was typed.

A disk may ignore letter case, and a name with `й` or `é` may be stored composed (NFC) or
decomposed (NFD). Paths are compared only after they are spelt as the disk spells them.
"""

import os
import unicodedata
from functools import lru_cache
from pathlib import Path

from kubik.storage.paths import is_folder, path_text

_FOLDERS_REMEMBERED = 64


def compose_name(name: str) -> str:
    """Returns the form in which the NFC and the NFD spelling of a file's name are equal."""
    return unicodedata.normalize("NFC", path_text(name))


def fold_case(name: str) -> str:
    """Returns the form in which two names are equal if some disk takes them for one file."""
    return compose_name(name).casefold()


def real_path(path: Path) -> Path:
    """Returns the one absolute path of the file itself, past any symbolic link."""
    resolved = Path(os.path.realpath(path))
    if is_folder(resolved):
        return _spell_absolute_folder(resolved)
    return spell_absolute_path(resolved)


def spell_as_on_disk(path: Path, root: Path) -> Path:
    """Returns the path with each name as its folder lists it. A relative one stays relative.

    Links are not followed.
    """
    if path.is_absolute():
        return spell_absolute_path(path)
    if not path.name:
        return path
    folder = spell_as_on_disk(path.parent, root)
    return folder / _find_listed_name(root / folder, path.name)


def spell_absolute_path(path: Path) -> Path:
    """Returns an absolute path with each name as its folder lists it. Links are not followed."""
    if not path.name:
        return path
    folder = _spell_absolute_folder(path.parent)
    return folder / _find_listed_name(folder, path.name)


@lru_cache(_FOLDERS_REMEMBERED)
def _spell_absolute_folder(folder: Path) -> Path:
    """Remembers a folder's spelling, or every look at a card would list each folder above it."""
    return spell_absolute_path(folder)


def _find_listed_name(folder: Path, name: str) -> str:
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
    comparable = fold_case if opens else compose_name
    for entry in sorted(listed):
        if comparable(entry) == comparable(name):
            return entry
    return name


def path_to_store(path: Path, root: Path) -> Path:
    """Returns the path relative to `root` if it leads inside it, and else as it was given.

    A folder whose files name each other this way can be moved or copied.
    """
    real_root = real_path(root)
    for spelling in (path, real_path(root / path)):
        for parent in spelling.parents:
            if real_path(root / parent) == real_root:
                return spelling.relative_to(parent)
    return path
