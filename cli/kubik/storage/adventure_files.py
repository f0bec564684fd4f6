"""Where adventures are: the user's own files, and those that come with kubik."""

from pathlib import Path
from typing import NamedTuple

from kubik.core.i18n import LANGUAGES
from kubik.storage.documents import read_document
from kubik.storage.locating import data_folder
from kubik.storage.paths import os_path

_SHIPPED_PREFIX = "kubik:"


class AdventureDocument(NamedTuple):
    """An adventure's Markdown. `label` is its path, or a name such as `kubik:en/bell`."""

    label: str
    text: str


def list_shipped(language: str) -> dict[str, Path]:
    """Returns the files of kubik's own adventures in one language, by their labels."""
    files = sorted((data_folder("tables") / "adventures" / language).glob("*.md"))
    return {f"{_SHIPPED_PREFIX}{language}/{file.stem}": file for file in files}


def is_shipped(label: str) -> bool:
    return label.startswith(_SHIPPED_PREFIX)


def locate_adventure(label: str, root: Path) -> Path:
    path = root / os_path(label)
    if is_shipped(label):
        for language in LANGUAGES:
            path = list_shipped(language).get(label, path)
    return path


def read_adventure(label: str, root: Path) -> AdventureDocument:
    return AdventureDocument(label, read_document(locate_adventure(label, root), label))
