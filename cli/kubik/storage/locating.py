"""From what a user types to a file: theirs, or a ready-made one."""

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
from kubik.core.names import Name, Vocabulary, fold, stem, suggestion
from kubik.storage.identity import caseless, real, spell_as_on_disk
from kubik.storage.text import MARKER, WINDOWS, Text, is_device, os_path, read_bytes, shown

_STEM_LENGTH = 50
CARD_FOLDERS = ("heroes", "monsters", "")
HERO_FOLDERS = ("heroes",)
FIGHT_FOLDERS = ("fights",)
BATTLE_FILE = Path("current-battle.toml")
PARTY_FILE = Path("party.toml")
JOURNAL_FILE = Path("journal.md")
# The usual name of a game played by post. Unlike the three above, it can be given another.
POST_FILE = Path("post.toml")
RESERVED_FILES = (BATTLE_FILE, PARTY_FILE, JOURNAL_FILE)


class Source(NamedTuple):
    """A file that was read. A ready-made one has no `path`, and its name for a `label`."""

    label: str
    path: Path | None
    text: Text


def file_name(name: str) -> str:
    """Makes a file name for a hero that is safe on every system, and is none of kubik's own."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower())
    base = "-".join(words)[:_STEM_LENGTH].rstrip("-") or "hero"
    if is_device(base) or Path(f"{base}.toml") in (*RESERVED_FILES, POST_FILE):
        return f"{base}-card.toml"
    return f"{base}.toml"


def card_path(name: str, folder: Path) -> Path:
    """Returns the path for the card of a hero with this name.

    A file whose name differs only in letter case is that path, as it would be on another disk.
    """
    path = folder / os_path(file_name(name))
    twins = [each for each in toml_files(folder) if caseless(each.name) == caseless(path.name)]
    if twins and path not in twins:
        return twins[0]
    return path


def refuse_reserved(path: Path) -> None:
    """Raises if a new file here would take the place of the party, the battle or the journal."""
    target = real(path)
    reserved = [caseless(file.name) for file in RESERVED_FILES]
    if target.parent == real(Path()) and caseless(target.name) in reserved:
        raise KubikError(
            _("kubik needs this name for a file of its own."),
            fix=_("Choose another name."),
            file=shown(path),
        )


def with_ending(typed: str) -> Path:
    """The path of a TOML file to write, whose ending may have been left out."""
    path = os_path(typed)
    return path if path.suffix or not path.name else path.with_name(f"{path.name}.toml")


def catch_up(folder: Path) -> None:
    """Whoever reads in a folder calls this first, and so finds all of a command or none."""
    if os.path.exists(folder / MARKER):  # noqa: PTH110 (Path's may raise)
        from kubik.storage.history.recovery import recover

        recover(real(folder))


def read_file(path: Path) -> Source:
    catch_up(real(path).parent)
    return Source(shown(path), path, Text(read_bytes(path), shown(path)))


def toml_files(folder: Path) -> list[Path]:
    catch_up(folder)
    with suppress(OSError):
        found = (path for path in folder.iterdir() if path.suffix.lower() == ".toml")
        return sorted(path for path in found if path.is_file() and not path.name.startswith("."))
    return []


def shipped(package: str) -> Path:
    """A data folder of kubik's. importlib.resources finds the same, but loads zipfile to do it."""
    return Path(import_module(f"kubik.{package}").__path__[0])


def ready_made(folders: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        root = shipped("characters") / folder
        for file in sorted(root.iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml"):
                yield file.name.removesuffix(".toml"), file


def read_ready_made(id: str, file: Path) -> Source:
    return Source(id, None, Text(file.read_bytes(), id))


def find_file(typed: str, base: Path = Path()) -> Path | None:
    """The file with this path: `.toml` is optional, and so is the case of its name."""
    if not typed.strip():
        return None
    exact = spell_as_on_disk(base / os_path(typed))
    catch_up(exact.parent)
    # Notepad adds .txt unasked.
    endings = ("", ".txt") if typed.endswith(".toml") else ("", ".toml", ".toml.txt")
    with suppress(OSError):
        for ending in endings:
            path = spell_as_on_disk(base / os_path(typed + ending))
            if not (WINDOWS and is_device(path.name)) and path.exists() and not path.is_dir():
                return path
    wanted = fold(shown(exact.name)).removesuffix(".toml")
    for path in toml_files(exact.parent):
        if fold(shown(path.stem)) == wanted:
            return path
    if "\\" in typed:
        return find_file(typed.replace("\\", "/"), base)
    # A hero's name leads to the file that `hero new` made for it.
    by_name = card_path(typed, base)
    is_name = any(map(str.isalnum, typed)) and not typed.lower().endswith(".toml")
    return by_name if is_name and by_name in toml_files(base) else None


def find_inflected(typed: str, base: Path = Path()) -> Path | None:
    """The one file whose name this is, in the plural or another case."""
    fitting = [path for path in toml_files(base) if stem(shown(path.stem)) == stem(typed)]
    return fitting[0] if len(fitting) == 1 else None


def find_ready_made(typed: str, folders: tuple[str, ...], loosely: bool = True) -> Source | None:
    """By its name in either language and any number or, `loosely`, by a word of it."""
    stock = dict(ready_made(folders))
    found = next((id for id in stock if fold(typed) == fold(id)), None)
    if not found:
        known = ready_made_names(folders)
        found = known.get_loosely(typed) if loosely else known.get_inflected(typed)
    return read_ready_made(found, stock[found]) if found else None


@cache
def ready_made_names(folders: tuple[str, ...]) -> Vocabulary:
    names = {}
    for id, file in ready_made(folders):
        data = tomllib.loads(file.read_text("utf-8").partition("\n[")[0])
        names[id] = Name(id, data.get("name_ru", ""), (data.get("name", id),))
    return Vocabulary("", names)


def locate(typed: str, folders: tuple[str, ...], base: Path | None = Path()) -> Source:
    """The user's file under `base`, or else the ready-made one of this name in either language."""
    if base and (path := find_file(typed, base)):
        return read_file(path)
    if source := find_ready_made(typed, folders):
        return source
    if base and not typed.isascii() and (path := find_inflected(typed, base)):
        return read_file(path)
    names = ready_made_names(folders).names
    nearby = toml_files(((base or Path()) / os_path(typed)).parent)
    known: list[str | Name] = [*(shown(path.stem) for path in nearby), *names.values()]
    if folders == CARD_FOLDERS:
        cause, fix = _("There is no such card."), _("See the cards: kubik hero list --ready-made")
    else:
        cause = _("There is no such file or folder.")
        fix = _("The ready-made fights are: {names}.", names=", ".join(names))
    near = suggestion(Path(typed).name.removesuffix(".toml"), known)
    raise KubikError(cause, fix=near or fix, file=typed)
