"""What is on the disk: the user's files under a workspace's root, and the ready-made ones.

Paths come back as the user would type them: relative to `root`, unless they were typed absolute.
"""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import Name, Vocabulary, fold_name, is_case_of, simplify_signs
from kubik.storage.files import STORED_FILES
from kubik.storage.identity import fold_case, real_path, spell_as_on_disk
from kubik.storage.paths import (
    MARKER,
    TOP_FOLDER,
    WINDOWS,
    is_device,
    os_path,
    path_text,
    read_bytes,
)
from kubik.storage.text import Text

_STEM_LENGTH = 50
# The folders of ready-made files.
CARD_FOLDERS = ("heroes", "monsters", "")
HERO_FOLDERS = ("heroes",)
# The ready-made heroes who play where nobody has named a party.
READY_MADE_PARTY = ("ragna", "elwin", "pip", "tarn")
FIGHT_FOLDERS = ("fights",)
# The usual name of a game played by post. Unlike a stored file, it can be given another.
POST_FILE = Path("post.toml")


class Source(NamedTuple):
    """A file that was read. A ready-made one has no `path`, and its name for a `label`."""

    label: str
    path: Path | None
    text: Text


def make_file_name(name: str) -> str:
    """Makes a file name for a hero that is safe on every system, and is none of kubik's own."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower())
    base = "-".join(words)[:_STEM_LENGTH].rstrip("-") or "hero"
    file = f"{base}.toml"
    if is_device(base) or _is_reserved(file) or file == POST_FILE.name:
        return f"{base}-card.toml"
    return file


def card_path(name: str, folder: Path, root: Path) -> Path:
    """Returns the path for the card of a hero with this name.

    A file whose name differs only in letter case is that path, as it would be on another disk.
    """
    path = folder / os_path(make_file_name(name))
    files = list_toml_files(folder, root)
    twins = [each for each in files if fold_case(each.name) == fold_case(path.name)]
    if twins and path not in twins:
        return twins[0]
    return path


def _is_reserved(name: str) -> bool:
    return any(fold_case(name) == fold_case(stored.path.name) for stored in STORED_FILES)


def refuse_reserved(path: Path, root: Path) -> None:
    """Raises if a new file here would take the place of a stored file, such as the party's."""
    target = real_path(root / path)
    if target.parent == real_path(root) and _is_reserved(target.name):
        raise KubikError(
            _("kubik needs this name for a file of its own."),
            fix=_("Choose another name."),
            file=path_text(path),
        )


def add_toml_ending(typed: str) -> Path:
    """Returns the path of a TOML file to write, whose ending may have been left out."""
    path = os_path(typed)
    if path.suffix or not path.name:
        return path
    return path.with_name(f"{path.name}.toml")


def catch_up(folder: Path, root: Path) -> None:
    """Waits for a transaction under way in the folder, or settles one that was stopped.

    Whoever reads in a folder calls this first, and so finds all of a command or none.
    """
    if os.path.exists(root / folder / MARKER):  # noqa: PTH110 (Path's may raise)
        from kubik.storage.history.recovery import recover

        recover(real_path(root / folder), root)


def read_file(path: Path, root: Path) -> Source:
    catch_up(real_path(root / path).parent, root)
    label = path_text(path)
    return Source(label, path, Text(read_bytes(root / path, named_as=path), label))


def list_toml_files(folder: Path, root: Path) -> list[Path]:
    """Returns the folder's TOML files in order, but for hidden ones; none if it does not open."""
    catch_up(folder, root)
    found = []
    try:
        for path in (root / folder).iterdir():
            if path.suffix.lower() == ".toml" and path.is_file() and not path.name.startswith("."):
                found.append(folder / path.name)
    except OSError:
        return []
    return sorted(found)


def find_file(
    typed: str,
    root: Path,
    folder: Path = TOP_FOLDER,
) -> Path | None:
    """Returns the file with this path from `folder`. Its `.toml` and its case are optional."""
    if not typed.strip():
        return None
    exact = spell_as_on_disk(folder / os_path(typed), root)
    catch_up(exact.parent, root)
    path = _find_with_ending(typed, root, folder)
    if path:
        return path
    wanted = fold_name(path_text(exact.name)).removesuffix(".toml")
    for path in list_toml_files(exact.parent, root):
        if fold_name(path_text(path.stem)) == wanted:
            return path
    if "\\" in typed:
        return find_file(typed.replace("\\", "/"), root, folder)
    return _find_by_hero_name(typed, root, folder)


def find_declined_file(typed: str, root: Path, with_plural: bool = False) -> Path | None:
    """Returns the one file of whose name this is a Russian case, even one that a stem misses."""
    files = list_toml_files(TOP_FOLDER, root)
    fitting = [path for path in files if is_case_of(typed, path_text(path.stem), with_plural)]
    return fitting[0] if len(fitting) == 1 else None


def _find_with_ending(typed: str, root: Path, folder: Path) -> Path | None:
    # Notepad adds .txt unasked.
    endings = ("", ".txt") if typed.endswith(".toml") else ("", ".toml", ".toml.txt")
    with suppress(OSError):
        for ending in endings:
            path = spell_as_on_disk(folder / os_path(typed + ending), root)
            if WINDOWS and is_device(path.name):
                continue
            if (root / path).exists() and not (root / path).is_dir():
                return path
    return None


def _find_by_hero_name(name: str, root: Path, folder: Path) -> Path | None:
    """Returns the file that `hero new` made for a hero of this name."""
    if name.lower().endswith(".toml") or not any(sign.isalnum() for sign in name):
        return None
    files = list_toml_files(folder, root)
    for spelling in dict.fromkeys((name, simplify_signs(name))):
        path = card_path(spelling, folder, root)
        if path in files:
            return path
    return None


def data_folder(package: str) -> Path:
    """Returns a folder that comes with kubik.

    importlib.resources finds the same, but loads zipfile to do it.
    """
    return Path(import_module(f"kubik.{package}").__path__[0])


def list_ready_made(folders: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    """Yields the id and the file of everything ready-made in these folders."""
    for folder in folders:
        files = (data_folder("characters") / folder).iterdir()
        for file in sorted(files, key=lambda file: file.name):
            if file.name.endswith(".toml"):
                yield file.name.removesuffix(".toml"), file


def read_ready_made(id: str, file: Path) -> Source:
    return Source(id, None, Text(file.read_bytes(), id))


@cache
def ready_made_names(folders: tuple[str, ...]) -> Vocabulary:
    """Returns the names of the ready-made files, for which only their first lines are parsed."""
    names = {}
    for id, file in list_ready_made(folders):
        head, _bracket, _sections = file.read_text("utf-8").partition("\n[")
        data = tomllib.loads(head)
        names[id] = Name(id, data.get("name_ru", ""), (data.get("name", id),))
    return Vocabulary("", names)
