"""The files as an action sees them: it reads and changes them here, and nothing is saved yet."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.dice.source import Dice
from kubik.errors import KubikError, UsageError
from kubik.fields import BaseCard
from kubik.i18n import _
from kubik.storage.cards import Loaded, load_card
from kubik.storage.library import Library
from kubik.storage.locating import catch_up
from kubik.storage.text import contents, file_error, real, shown

if TYPE_CHECKING:
    from kubik.el5.card import Creature, Hero
    from kubik.storage.history import Logged


class Draft:
    """A card being changed: `before` as `file` has it, and `card` as it will be."""

    def __init__(self, file: str, before: BaseCard, loaded: Loaded | None = None) -> None:
        self.file = file
        self.before = self.card = before
        self.loaded = loaded

    def own_path(self) -> Path:
        """The card's file; a ready-made card has none that may be changed."""
        if not (self.loaded and self.loaded.source.path):
            raise KubikError(
                _("“{name}” is a ready-made card, and those never change.", name=self.file),
                fix=_("Make your own: kubik hero copy {name} NAME", name=self.file),
            )
        return self.loaded.source.path

    @property
    def creature(self) -> "Creature":
        from kubik.el5.card import as_creature

        return as_creature(self.card)

    @property
    def hero(self) -> "Hero":
        from kubik.el5.card import as_hero

        return as_hero(self.card)


class Workspace:
    """`seen` has each file that was read, and `written` each that is to be replaced whole.

    In both, None stands for no file. `events` are paired with the card that they concern.
    """

    def __init__(self, library: Library, dice: Dice, warn: Callable[[KubikError], None]) -> None:
        self.library = library
        self.dice = dice
        self.warn = warn
        self.drafts: list[Draft] = []
        self.events: list[tuple[Draft | None, object]] = []
        self.seen: dict[Path, bytes | None] = {}
        self.written: dict[Path, bytes | None] = {}
        # An undo sets these: the command that it reverses, and where hand edits are to be kept.
        self.reversed: Logged | None = None
        self.asides: dict[Path, Path] = {}

    def read(self, typed: str, base: Path | None = Path()) -> Loaded:
        loaded = load_card(typed, self.library, base)
        for warning in loaded.parsed.warnings:
            self.warn(warning)
        if loaded.source.path:
            self.seen.setdefault(real(loaded.source.path), loaded.source.text.raw)
        return loaded

    def open(self, typed: str, own: bool = True) -> Draft:
        """A card to change. Unless it has to be the user's `own`, it may be a ready-made one."""
        loaded = self.read(typed)
        draft = Draft(loaded.source.label, loaded.card, loaded)
        if own or loaded.source.path:
            path, opened = real(draft.own_path()), (d.loaded for d in self.drafts if d.loaded)
            if any(each.source.path and real(each.source.path) == path for each in opened):
                raise UsageError(_("The same card is named twice."), fix=_("Name each card once."))
        self.drafts.append(draft)
        return draft

    def open_all(self, typed: Sequence[str], own: bool = True) -> list[Draft]:
        return [self.open(each, own) for each in typed]

    def tell(self, draft: Draft | None, *events: object) -> None:
        self.events += [(draft, event) for event in events]

    def contents(self, path: Path) -> bytes | None:
        if (path := real(path)) not in self.seen:
            catch_up(path.parent)
            self.seen[path] = contents(path)
        return self.seen[path]

    def check_free(self, path: Path, force: bool) -> None:
        """Refuses a place where no new file can go."""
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
        self.contents(path)
        self.written[path] = content
