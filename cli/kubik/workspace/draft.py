"""A card while an action changes it."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.core.names import as_word
from kubik.storage.files import BATTLE
from kubik.storage.files.cards import LoadedCard, read_card
from kubik.storage.games import game_of
from kubik.storage.identity import path_to_store
from kubik.storage.locating import Source
from kubik.storage.paths import path_text
from kubik.storage.tables.library import Library
from kubik.storage.text import Text

if TYPE_CHECKING:
    from kubik.el5.character.card import Creature, Hero
    from kubik.el5.items.holders import Holder
    from kubik.storage.files.item_remarks import CarriedItem, ItemList


def advise_copying(card: str) -> Advice:
    """Returns the advice to make one's own copy of the card that goes by this word."""
    command = suggest_command("hero", "copy", card, _("NAME"))
    return advise(_("Make your own: {command}"), command=command)


class Draft:
    """A card being changed: `before` as `file` has it, and `card` as it will be.

    It was `loaded` from a file under `root`; with nothing loaded it is a battle's copy. `renewed`
    conditions begin again, changed or not. What was `carried` here from another card brings its
    comments along.
    """

    is_stash = False

    def __init__(
        self,
        file: str,
        before: BaseCard,
        loaded: LoadedCard | None = None,
        root: Path | None = None,
    ) -> None:
        self.file = file
        self.before = before
        self.card = before
        self.loaded = loaded
        self.renewed: list[str] = []
        self.carried: list[CarriedItem] = []
        self.fighter_name = ""
        self._root = root

    @property
    def name(self) -> str:
        """The card's name or, for a fighter, the one that they have in the battle."""
        return self.fighter_name or self.card.name

    @property
    def shown(self) -> str:
        """The name in the user's language."""
        return self.card.shown_as(self.name)

    @property
    def path(self) -> Path | None:
        """The user's file that the card was read from, if it was."""
        return self.loaded.source.path if self.loaded else None

    @property
    def is_own(self) -> bool:
        """Whether it can be changed: all but a ready-made card can."""
        return self.loaded is None or self.path is not None

    @cached_property
    def reference(self) -> str:
        """The card as the party or the battle names it: relative to the root, if it is under it."""
        if self.path and self._root:
            return path_text(path_to_store(self.path, self._root).as_posix())
        return self.file

    def require_own(self) -> None:
        """Raises if this is a ready-made card."""
        if not self.is_own:
            name = as_word(self.file, self.card.name_ru)
            raise KubikError(
                _("“{name}” is a ready-made card, and those never change.", name=name),
                fix=advise_copying(name),
            )

    def own_path(self) -> Path:
        """Returns the file that a change to the card is written to."""
        self.require_own()
        return self.path or BATTLE.path

    def as_loaded(self, library: Library) -> LoadedCard:
        """Returns the card as if read from a file, even if it is a battle's copy."""
        if self.loaded:
            return self.loaded
        from kubik.storage.toml.writer import format_toml

        card = replace(self.card, name=self.name)
        if card.name_ru:
            number = self.name.removeprefix(self.card.name)
            card = replace(card, name_ru=card.name_ru + number)
        return read_card(Source(self.file, None, Text(format_toml(card).encode(), "")), library)

    def find_items_in_file(self) -> "ItemList | None":
        """Returns the card's items as its file has them, if it has a file."""
        from kubik.storage.files.card_patching import find_card_items

        return find_card_items(self.loaded) if self.loaded else None

    def settle(self, library: Library) -> list[KubikError]:
        """Draws what follows from the change to the card, and returns the cautions about it."""
        self.card, cautions = game_of(self.card).settle_card(self.card, self.before, library)
        return cautions

    def is_dead(self, library: Library) -> bool:
        return game_of(self.card).is_dead(self.card, library)

    def was_dead(self, library: Library) -> bool:
        return game_of(self.before).is_dead(self.before, library)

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

    @property
    def holder(self) -> "Holder":
        """The card, which has to be a hero of Enchanted Land or the stash."""
        from kubik.el5.items.holders import as_holder

        return as_holder(self.card)
