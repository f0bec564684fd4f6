"""Putting a card away, and bringing it back. Its file moves with every byte as it was."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from kubik.actions.party import SetParty
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.files import STORED_FILES
from kubik.storage.files.cards import read_card
from kubik.storage.identity import fold_case
from kubik.storage.locating import list_toml_files, read_file
from kubik.storage.paths import TOP_FOLDER, path_text
from kubik.workspace.draft import Draft
from kubik.workspace.retired import Retired, Unretired, find_retired
from kubik.workspace.sources import RETIRED_FOLDER
from kubik.workspace.workspace import Workspace, join_name_pairs


class Retire(NamedTuple):
    """Moves cards to the folder of the retired, and takes them out of the party."""

    cards: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        if work.battle(strict=True):
            raise KubikError(
                _("No card is put away in the middle of a battle."),
                fix=advise(_("Finish it: {command}"), command=suggest_command("battle", "end")),
            )
        names = work.expand_names(work.join_split_names(self.cards))
        drafts = list(dict.fromkeys(work.find(name, own=True) for name in names))
        party = work.party(strict=True)
        members = [draft.reference for draft in drafts if work.member(party, draft.reference)]
        for draft in drafts:
            path = _move_file(_require_movable(draft, work), RETIRED_FOLDER, work)
            work.emit(None, Retired(draft.card.name, draft.card.shown_name, path_text(path)))
        if members:
            SetParty(members, remove=True).apply_to(work)


class Unretire(NamedTuple):
    """Moves retired cards back among the others. They do not rejoin the party by themselves."""

    cards: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        def is_one_name(_first: str, both: str) -> bool:
            return find_retired(both, work) is not None

        words = [word.strip() for text in self.cards for word in text.split(",") if word.strip()]
        names = join_name_pairs(words, is_one_name)
        for retired in dict.fromkeys(_require_retired(name, work) for name in names):
            card = read_card(read_file(retired, work.root), work.library).card
            path = _move_file(retired, TOP_FOLDER, work)
            work.emit(None, Unretired(card.name, card.shown_name, path_text(path)))


def _require_movable(draft: Draft, work: Workspace) -> Path:
    """Returns the card's file. Raises if it is away already, or if others may rely on its place."""
    path = draft.own_path()
    real = work.real_path(path)
    if real.parent == work.real_path(RETIRED_FOLDER):
        raise KubikError(_("This card is put away already."), file=draft.file)
    if (work.root / path).is_symlink() or not real.is_relative_to(work.real_path(TOP_FOLDER)):
        raise KubikError(
            _("This card is kept in another place, so it is not moved."),
            fix=advise(
                _("To take it out of the party: {command}"),
                command=suggest_command("party", "--remove", draft.file),
            ),
            file=draft.file,
        )
    return path


def _require_retired(typed: str, work: Workspace) -> Path:
    path = find_retired(typed, work)
    if path is None:
        listing = suggest_command("hero", "list", "--retired")
        raise KubikError(
            _("“{name}” is not among the cards that were put away.", name=typed),
            fix=advise(_("See those that were: {command}"), command=listing),
        )
    return path


def _move_file(path: Path, folder: Path, work: Workspace) -> Path:
    """Moves a file into the folder, and returns its new path."""
    target = _find_free_path(path.name.removesuffix(".txt").removesuffix(".toml"), folder, work)
    work.write(target, work.contents(path))
    work.write(path, None)
    return target


def _find_free_path(stem: str, folder: Path, work: Workspace) -> Path:
    """Returns `borin.toml` in the folder, or else `borin-2.toml` and so on.

    Names that differ only in letter case count as one, as they do on some disks.
    """
    written = [path for path in work.written if path.parent == folder]
    reserved = [stored.path for stored in STORED_FILES]
    paths = (*list_toml_files(folder, work.root), *written, *reserved)
    taken = {fold_case(path.name) for path in paths}
    name = f"{stem}.toml"
    numbers = count(2)
    while fold_case(name) in taken:
        name = f"{stem}-{next(numbers)}.toml"
    return folder / name
