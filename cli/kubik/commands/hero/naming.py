"""A new card's name, and the file that it goes to."""

from pathlib import Path
from typing import Annotated

from kubik import limits
from kubik.commands.options import option
from kubik.errors import UsageError
from kubik.i18n import N_, _
from kubik.storage.locating import file_name, with_ending
from kubik.storage.text import is_folder, os_path

Out = Annotated[
    str | None,
    option("--out", N_("FILE"), N_("The file to write; by default, the name in small letters.")),
]


def checked_name(name: str) -> str:
    name = name.encode("utf-8", "replace").decode().strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
    return name


def card_path(name: str, out: str | None) -> Path:
    """`out` may be a folder, and may leave out `.toml`."""
    path = os_path(out or "")
    if is_folder(path):
        return path / os_path(file_name(name))
    return with_ending(out or "")
