"""The files under a root as an action sees them: read and changed here, with nothing saved yet."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from kubik.core.advice import FORCE, advise
from kubik.core.errors import KubikError
from kubik.core.events import Event
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.dice.source import Dice
from kubik.storage import locating
from kubik.storage.files import PARTY, StoredFile, cards
from kubik.storage.identity import real_path
from kubik.storage.paths import (
    TOP_FOLDER,
    ForeignFile,
    check_name,
    file_error,
    is_folder,
    path_text,
    read_if_present,
)
from kubik.storage.tables.library import Library
from kubik.storage.text import Text
from kubik.workspace.draft import Draft
from kubik.workspace.sources import require_source

if TYPE_CHECKING:
    from kubik.storage.files.journal import JournalEntry
    from kubik.storage.files.party import Party
    from kubik.storage.history.command_log import History, LoggedCommand

T = TypeVar("T")


class Files:
    """The files of one folder, the `root`. Every relative path here is relative to it.

    `seen` has each file that was read, and `written` each that is to be replaced whole. In both,
    None stands for no file. `events` are paired with the card that they concern. If
    `are_dice_named`, the command was given faces or a seed, and a battle throws no dice of its own.
    """

    def __init__(
        self,
        root: Path,
        library: Library,
        dice: Dice,
        warn: Callable[[KubikError], None],
        seed: int | None = None,
        are_dice_named: bool = False,
    ) -> None:
        self.library = library
        self.dice = dice
        self.warn = warn
        self.seed = seed
        self.are_dice_named = are_dice_named
        self.root = root
        self.drafts: dict[Path, Draft] = {}
        self.events: list[tuple[Draft | None, Event]] = []
        self.seen: dict[Path, bytes | None] = {}
        self.written: dict[Path, bytes | None] = {}
        # Where the present contents of a file are to be kept for good when it is replaced.
        self.asides: dict[Path, Path] = {}
        # An undo or a redo sets this.
        self.reversed_command: LoggedCommand | None = None
        self._copies: dict[str, Draft] = {}
        self._identities: dict[str, Path | str] = {}

    @cached_property
    def generator(self) -> random.Random:
        """The source of choices that no die makes, such as whom a monster turns on."""
        return random.Random(None if self.seed is None else f"choices {self.seed}")

    def emit(self, draft: Draft | None, *events: Event) -> None:
        """Adds events to the result, about this card or about none."""
        self.events += [(draft, event) for event in events]

    # The folder

    def real_path(self, path: Path) -> Path:
        """Returns the one absolute path of the file, past any symbolic link."""
        return real_path(self.root / path)

    def is_folder(self, path: Path) -> bool:
        return is_folder(self.root / path)

    def find_file(self, typed: str) -> Path | None:
        """Returns the user's file with this path, whose `.toml` and case are optional."""
        return locating.find_file(typed, self.root)

    def list_cards(self, folder: Path = TOP_FOLDER) -> Iterator[Path]:
        """Yields the files that are cards, or are too broken to tell."""
        return cards.list_cards(folder, self.root)

    def read_history(self, folder: Path = TOP_FOLDER) -> "History":
        """Returns the commands that changed files here, or in another `folder`."""
        return read_history(folder, self.root)

    def read_journal(self) -> list["JournalEntry"]:
        from kubik.storage.files.journal import read_journal

        return read_journal(self.warn, self.root)

    # Any file, as bytes

    def contents(self, path: Path) -> bytes | None:
        """Returns the file as it was when first read, whatever is to be written over it."""
        path = self.real_path(path)
        if path not in self.seen:
            locating.catch_up(path.parent, self.root)
            self.seen[path] = read_if_present(path)
        return self.seen[path]

    def check_free(self, path: Path, force: bool) -> None:
        """Refuses a place where no new file can go."""
        check_name(path)
        locating.refuse_reserved(path, self.root)
        if self.contents(path) is not None and not force:
            raise KubikError(
                _("This file exists already."),
                fix=advise(_("Choose another name, or overwrite it with {flag}."), flag=FORCE),
                file=path_text(path),
            )
        try:
            self.real_path(path).parent.stat()
        except OSError as error:
            raise file_error(error, path.parent) from None

    def write(self, path: Path, content: bytes | None) -> None:
        """Notes the file for the transaction; None removes it."""
        self.contents(path)
        self.written[path] = content

    def set_aside(self, path: Path) -> None:
        """Keeps what the file holds now for good, when it is replaced, and tells where."""
        from kubik.storage.history.command_log import find_free_aside, label_path
        from kubik.workspace.events import SetAside

        file = self.real_path(path)
        aside = find_free_aside(file)
        self.asides[path] = aside
        self.emit(None, SetAside(label_path(file, self.root), label_path(aside, self.root)))

    # Stored files, as values

    def has_file(self, stored: StoredFile[T]) -> bool:
        """Whether a file of this name is there, or is being written."""
        locating.catch_up(TOP_FOLDER, self.root)
        return bool(self.written.get(stored.path)) or os.path.lexists(self.root / stored.path)

    def load(self, stored: StoredFile[T]) -> T:
        """Returns the file's value as the action has left it so far; its defaults with no file."""
        return stored.codec.decode(self._latest_contents(stored.path), stored.path, self.library)

    def save(self, stored: StoredFile[T], value: T) -> None:
        """Notes the file's new value for the transaction. What a person wrote in it stays."""
        old = self._latest_contents(stored.path)
        self.write(stored.path, stored.codec.encode(value, old, stored.path, self.library))

    def is_foreign(self, stored: StoredFile[T]) -> bool:
        """Whether some other kind of file has its name. A damaged one is not foreign."""
        try:
            self.load(stored)
        except KubikError as error:
            return isinstance(error, ForeignFile)
        return False

    def _latest_contents(self, path: Path) -> bytes | None:
        return self.written[path] if path in self.written else self.contents(path)

    # Cards

    def load_card(self, typed: str, folder: Path | None = TOP_FOLDER) -> Draft:
        """Returns the draft of the user's file in `folder`, or of a ready-made card.

        A file has one draft, by whatever name it comes.
        """
        if typed in self._copies:
            return self._copies[typed]
        source = self.find_card_source(typed, folder)
        if source.path is None:
            return self._copies.get(source.label) or self._start_draft(source)
        path = self.real_path(source.path)
        if path not in self.drafts:
            self.drafts[path] = self._start_draft(source)
            self.seen.setdefault(path, source.text.raw)
        return self.drafts[path]

    def find_card_source(self, typed: str, folder: Path | None) -> locating.Source:
        """Reads the text of the card that `load_card` is to return, or raises."""
        return require_source(typed, locating.CARD_FOLDERS, self.root, folder)

    def _start_draft(self, source: locating.Source) -> Draft:
        loaded = cards.read_card(source, self.library)
        for warning in loaded.parsed.warnings:
            self.warn(warning)
        return Draft(source.label, loaded.card, loaded, self.root)

    def add_card(self, path: Path, raw: bytes) -> Draft:
        """Notes a new card's file for the transaction, and returns the draft that it will have."""
        file = path_text(path)
        loaded = cards.read_card(locating.Source(file, path, Text(raw, file)), self.library)
        self.write(path, raw)
        draft = Draft(file, loaded.card, loaded, self.root)
        self.drafts[self.real_path(path)] = draft
        self._copies[file] = draft
        return draft

    def make_own_copy(self, draft: Draft) -> Draft:
        """Returns the user's card in place of a ready-made one, made now unless it is there."""
        from kubik.workspace.events import Saved

        if draft.is_own or not draft.loaded:
            return draft
        path = locating.card_path(draft.card.shown_name, TOP_FOLDER, self.root)
        file = path_text(path)
        if self.contents(path) is None:
            text = draft.loaded.source.text
            loaded = cards.read_card(locating.Source(file, path, text), self.library)
            self.write(path, text.raw)
            self.emit(None, Saved(file, draft.card.shown_name))
            copy = Draft(file, loaded.card, loaded, self.root)
        else:
            copy = self.load_card(file)
        self._copies[draft.file] = copy
        self._copies[copy.file] = copy
        return copy

    # The party

    def has_party(self) -> bool:
        return self.has_file(PARTY)

    def party(self, strict: bool = False) -> "Party":
        """Returns the party as it is so far. Unless `strict`, one that cannot be read is empty."""
        try:
            return self.load(PARTY)
        except KubikError:
            if strict:
                raise
            return PARTY.codec.decode(None, PARTY.path, self.library)

    def member(self, party: "Party", card: str) -> str | None:
        """Returns the entry of the party that is this card."""
        return self._find_among(card, party.members)

    def row_in(self, party: "Party", card: str) -> Literal["front", "back"] | None:
        """Returns the card's row, or None if it is not in the party."""
        if self._find_among(card, party.back):
            return "back"
        if self.member(party, card):
            return "front"
        return None

    def _find_among(self, card: str, listed: Sequence[str]) -> str | None:
        """Returns the card's entry in a list, which a person may have spelt another way."""
        if card in listed:
            return card
        for each in listed:
            if self._identify_card(each) == self._identify_card(card):
                return each
        return None

    def _identify_card(self, typed: str) -> Path | str:
        """Returns what all spellings of a card share: its file, or else its folded name."""
        if typed not in self._identities:
            path = self.find_file(typed)
            self._identities[typed] = self.real_path(path) if path else fold_name(typed)
        return self._identities[typed]


def read_history(folder: Path, root: Path) -> "History":
    """Returns the folder's commands, once any that was stopped halfway is dealt with."""
    from kubik.storage.history.command_log import replay_log

    locating.catch_up(folder, root)
    return replay_log(real_path(root / folder), root)
