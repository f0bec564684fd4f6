"""The files as an action sees them: it reads and changes them here, and nothing is saved yet."""

import os
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kubik.core.errors import KubikError
from kubik.core.events import Event
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.core.names import as_word, fold
from kubik.dice.source import Dice
from kubik.storage.files.cards import Loaded, read_card
from kubik.storage.identity import path_to_store, real
from kubik.storage.locating import (
    BATTLE_FILE,
    CARD_FOLDERS,
    PARTY_FILE,
    Source,
    card_path,
    catch_up,
    find_file,
    locate,
    refuse_reserved,
)
from kubik.storage.tables.library import Library
from kubik.storage.text import Text, check_name, contents, file_error, shown
from kubik.workspace.events import Saved

if TYPE_CHECKING:
    from kubik.el5.character.card import Creature, Hero
    from kubik.storage.files.card_patching import Carried
    from kubik.storage.files.party import Party
    from kubik.storage.history.command_log import Logged


class Draft:
    """A card being changed: `before` as `file` has it, and `card` as it will be.

    With nothing `loaded` it is a battle's copy. `renewed` conditions begin again, changed or not.
    What was `carried` here from another card brings its comments along.
    """

    def __init__(self, file: str, before: BaseCard, loaded: Loaded | None = None) -> None:
        self.file = file
        self.before = self.card = before
        self.loaded = loaded
        self.renewed: list[str] = []
        self.carried: list[Carried] = []
        self.fighter_name = ""

    @property
    def name(self) -> str:
        """A fighter goes by the name that they have in the battle."""
        return self.fighter_name or self.card.name

    @property
    def shown(self) -> str:
        """The name in the user's language."""
        return self.card.shown_as(self.name)

    @property
    def is_own(self) -> bool:
        """Whether it can be changed: all but a ready-made card can."""
        return not self.loaded or self.loaded.source.path is not None

    @cached_property
    def reference(self) -> str:
        """The card as the party or the battle names it: relative to the folder, if it is in it."""
        if self.loaded and self.loaded.source.path:
            return shown(path_to_store(self.loaded.source.path, Path()).as_posix())
        return self.file

    def require_own(self) -> None:
        if not self.is_own:
            name = as_word(self.file, self.card.name_ru)
            raise KubikError(
                _("“{name}” is a ready-made card, and those never change.", name=name),
                fix=_("Make your own: kubik hero copy {name} NAME", name=name),
            )

    def own_path(self) -> Path:
        """The file that a change to the card is written to."""
        self.require_own()
        return (self.loaded and self.loaded.source.path) or BATTLE_FILE

    def as_loaded(self, library: Library) -> Loaded:
        """As if read from a file, even if it is a battle's copy."""
        if self.loaded:
            return self.loaded
        from kubik.storage.toml.writer import toml_text

        number = self.name.removeprefix(self.card.name)
        card = replace(
            self.card, name=self.name, name_ru=self.card.name_ru and self.card.name_ru + number
        )
        return read_card(Source(self.file, None, Text(toml_text(card).encode(), "")), library)

    def is_dead(self, library: Library, before: bool = False) -> bool:
        card = self.before if before else self.card
        if card.game != "el5":
            return library.booklets.with_rules(card)[0].dead
        from kubik.el5.character import pools
        from kubik.el5.character.card import as_creature

        return pools.is_dead(as_creature(card), library.el5)

    @property
    def creature(self) -> "Creature":
        """The card, which has to be one of Enchanted Land."""
        from kubik.el5.character.card import as_creature

        return as_creature(self.card)

    @property
    def hero(self) -> "Hero":
        """The card, which has to be a hero of Enchanted Land."""
        from kubik.el5.character.card import as_hero

        return as_hero(self.card)


class Files:
    """`seen` has each file that was read, and `written` each that is to be replaced whole.

    In both, None stands for no file. `events` are paired with the card that they concern.
    """

    def __init__(
        self,
        library: Library,
        dice: Dice,
        warn: Callable[[KubikError], None],
        seed: int | None = None,
    ) -> None:
        self.library = library
        self.dice = dice
        self.warn = warn
        self.seed = seed
        self.drafts: dict[Path, Draft] = {}
        self._copies: dict[str, Draft] = {}
        self.events: list[tuple[Draft | None, Event]] = []
        self.seen: dict[Path, bytes | None] = {}
        self.written: dict[Path, bytes | None] = {}
        # An undo sets these: the command that it reverses, and where hand edits are to be kept.
        self.reversed: Logged | None = None
        self.asides: dict[Path, Path] = {}

    @cached_property
    def generator(self) -> random.Random:
        """For choices that no die makes, such as whom a monster turns on."""
        return random.Random(None if self.seed is None else f"choices {self.seed}")

    def card_file(self, typed: str, base: Path | None = Path()) -> Draft:
        """The user's file or a ready-made card. A file has one draft, by whatever name it comes."""
        if typed in self._copies:
            return self._copies[typed]
        source = locate(typed, CARD_FOLDERS, base)
        if not source.path and source.label in self._copies:
            return self._copies[source.label]
        if source.path and (draft := self.drafts.get(real(source.path))):
            return draft
        loaded = read_card(source, self.library)
        for warning in loaded.parsed.warnings:
            self.warn(warning)
        draft = Draft(source.label, loaded.card, loaded)
        if source.path:
            self.drafts[real(source.path)] = draft
            self.seen.setdefault(real(source.path), source.text.raw)
        return draft

    def own_copy(self, draft: Draft) -> Draft:
        """The user's card in place of a ready-made one, made now unless the folder has it."""
        if draft.is_own or not draft.loaded:
            return draft
        path = card_path(draft.card.shown_name, Path())
        if self.contents(path) is None:
            loaded = read_card(Source(shown(path), path, draft.loaded.source.text), self.library)
            self.write(path, loaded.source.text.raw)
            self.tell(None, Saved(shown(path), draft.card.shown_name))
            copy = Draft(shown(path), loaded.card, loaded)
        else:
            copy = self.card_file(shown(path))
        self._copies[draft.file] = self._copies[copy.file] = copy
        return copy

    def has_party(self) -> bool:
        """Whether the party's file is there, or is being written."""
        catch_up(Path())
        return bool(self.written.get(PARTY_FILE)) or os.path.lexists(PARTY_FILE)

    def party(self, strict: bool = False) -> "Party":
        """As the action has left it so far. Unless `strict`, one that cannot be read is empty."""
        from kubik.storage.files.party import Party, read_party

        try:
            raw = self.written.get(PARTY_FILE) or self.contents(PARTY_FILE)
            return Party() if raw is None else read_party(raw)
        except KubikError:
            if strict:
                raise
            return Party()

    def member(self, party: "Party", card: str) -> str | None:
        """The entry of the party that is this card."""
        return self._among(card, party.members)

    def row_in(self, party: "Party", card: str) -> Literal["front", "back"] | None:
        """None for a card that is not in the party."""
        return (
            "back"
            if self._among(card, party.back)
            else "front"
            if self.member(party, card)
            else None
        )

    def _among(self, card: str, listed: Sequence[str]) -> str | None:
        """A list that was written by hand may spell the card another way."""
        if card in listed:
            return card
        return next((each for each in listed if self._identity(each) == self._identity(card)), None)

    @cached_property
    def _identity(self) -> Callable[[str], Path | str]:
        return cache(lambda typed: real(path) if (path := find_file(typed)) else fold(typed))

    def tell(self, draft: Draft | None, *events: Event) -> None:
        """Adds events to the result, about this card or about none."""
        self.events += [(draft, event) for event in events]

    def contents(self, path: Path) -> bytes | None:
        """The file as it was when first read, whatever is to be written over it."""
        if (path := real(path)) not in self.seen:
            catch_up(path.parent)
            self.seen[path] = contents(path)
        return self.seen[path]

    def check_free(self, path: Path, force: bool) -> None:
        """Refuses a place where no new file can go."""
        check_name(path)
        refuse_reserved(path)
        if self.contents(path) is not None and not force:
            raise KubikError(
                _("This file exists already."),
                fix=_("Choose another name, or overwrite it with --force."),
                file=shown(path),
            )
        try:
            real(path).parent.stat()
        except OSError as error:
            raise file_error(error, path.parent) from None

    def write(self, path: Path, content: bytes | None) -> None:
        """Notes the file for the transaction; None removes it."""
        self.contents(path)
        self.written[path] = content
