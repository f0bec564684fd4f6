"""People's own documents, such as notes in Markdown. kubik reads them, and never writes."""

import os
from collections.abc import Collection
from pathlib import Path

from kubik.storage.files import JOURNAL
from kubik.storage.paths import path_text, read_bytes
from kubik.storage.text import Text

# Folders that programs fill, and that are not hidden by their names.
_SKIPPED_FOLDERS = {"node_modules", "__pycache__", "site-packages"}


def read_document(path: Path, label: str) -> str:
    """Returns a file's text, with plain line feeds. An error calls the file `label`."""
    return Text(read_bytes(path, Path(label)), label).content


def list_documents(root: Path, suffixes: Collection[str]) -> list[Path]:
    """Returns the files with these suffixes, such as `.md`, as paths from `root`.

    Those of a folder come before those of its subfolders. Hidden files and folders are left out,
    and so are kubik's journals and symbolic links that lead out of `root`.
    """
    found = []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not _is_skipped(name))
        for name in sorted(names):
            path = Path(folder, name)
            if path.suffix.lower() not in suffixes or _is_skipped(name):
                continue
            if not os.path.islink(path) or is_inside(path, root):  # noqa: PTH114 (Path's may raise)
                found.append(path.relative_to(root))
    return found


def is_inside(path: Path, folder: Path) -> bool:
    """Whether the path is in the folder or below it, once all symbolic links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def label_document(path: Path) -> str:
    """Returns the path as it is shown, with the same slashes on every system."""
    return path_text(path.as_posix())


def _is_skipped(name: str) -> bool:
    is_hidden = name.startswith((".", "~$"))
    return is_hidden or name in _SKIPPED_FOLDERS or name == JOURNAL.path.name
