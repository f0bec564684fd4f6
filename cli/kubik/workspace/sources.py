"""From a name to the user's file or a ready-made one: the steps of `finding.py` that read files.

What a file names, such as a script's card or a member of the party, is found by these alone.
"""

from pathlib import Path

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import Name, fold_name, suggest_name
from kubik.core.resolver import FORM, Candidate, match_candidates
from kubik.storage.locating import (
    CARD_FOLDERS,
    Source,
    find_file,
    list_ready_made,
    list_toml_files,
    read_file,
    read_ready_made,
    ready_made_names,
)
from kubik.storage.paths import TOP_FOLDER, os_path, path_text

# Where the cards that were put away are kept.
RETIRED_FOLDER = Path("retired")


def find_source(
    typed: str, folders: tuple[str, ...], root: Path, folder: Path | None = TOP_FOLDER
) -> Source | None:
    """Reads the user's file in `folder`, or else the ready-made one of this name in `folders`.

    The user's file in another number or case comes last. With no `folder`, only a ready-made one
    will do.
    """
    if folder is None:
        return find_ready_made(typed, folders)
    path = find_file(typed, root, folder)
    if path:
        return read_file(path, root)
    source = find_ready_made(typed, folders)
    if source:
        return source
    path = find_inflected_file(typed, root, folder)
    return read_file(path, root) if path else None


def require_source(
    typed: str, folders: tuple[str, ...], root: Path, folder: Path | None = TOP_FOLDER
) -> Source:
    """Does as `find_source`, but raises with a suggestion if there is no such file."""
    source = find_source(typed, folders, root, folder)
    if source is None:
        raise _not_found_error(typed, folders, root, folder or TOP_FOLDER)
    return source


def find_inflected_file(typed: str, root: Path, folder: Path = TOP_FOLDER) -> Path | None:
    """Returns the one file whose name this is, in the plural or another case."""
    files = [Candidate(path, path_text(path.stem)) for path in list_toml_files(folder, root)]
    fitting = match_candidates(typed, files, [FORM])
    return fitting[0].meaning if len(fitting) == 1 else None


def find_ready_made(typed: str, folders: tuple[str, ...], loosely: bool = True) -> Source | None:
    """Finds a ready-made file by its name in either language and any number.

    If it may be found `loosely`, a word of its name will do.
    """
    files = dict(list_ready_made(folders))
    # An id is tried first, since the other names cost the reading of every file.
    found = next((id for id in files if fold_name(typed) == fold_name(id)), None)
    if not found:
        known = ready_made_names(folders)
        found = known.get_loosely(typed) if loosely else known.get_inflected(typed)
    return read_ready_made(found, files[found]) if found else None


def _not_found_error(typed: str, folders: tuple[str, ...], root: Path, folder: Path) -> KubikError:
    retired = find_inflected_file(typed, root, RETIRED_FOLDER)
    if retired and folders == CARD_FOLDERS:
        command = suggest_command("hero", "retire", "--return", path_text(retired.stem))
        fix = advise(_("Bring it back: {command}"), command=command)
        return KubikError(_("This card was put away."), fix=fix, file=typed)
    names = ready_made_names(folders).names
    nearby = list_toml_files((folder / os_path(typed)).parent, root)
    known: list[str | Name] = [*(path_text(path.stem) for path in nearby), *names.values()]
    near = suggest_name(Path(typed).name.removesuffix(".toml"), known)
    if folders == CARD_FOLDERS:
        listing = suggest_command("hero", "list", "--ready-made")
        advice = advise(_("See the cards: {command}"), command=listing)
        return KubikError(_("There is no such card."), fix=near or advice, file=typed)
    fights = _("The ready-made fights are: {names}.", names=", ".join(names))
    return KubikError(_("There is no such file or folder."), fix=near or fights, file=typed)
