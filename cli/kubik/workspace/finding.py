"""From one name to one card. The order of precedence is written here.

`CardFinder.find` takes the first of these that fits:

1. a fighter of the battle, by tag or whole name;
2. the user's file;
3. somebody at the table (in the battle or the party), by name in any number and case;
4. a ready-made card, by its whole name, unless the card has to be the user's own;
5. somebody at the table, by the start of a name;
6. a ready-made card, by a word of its name;
7. the user's file, in another Russian case.

`storage.locating.locate` does the looking for 2, 4, 6 and 7. A list of new fighters differs in two
ways: see `prefer_own_file` and `find_booklet_fighters`.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.core.errors import KubikError, UsageError
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.core.names import fold_name, has_name_prefix, join_alternatives, stem_name
from kubik.storage.files import BATTLE
from kubik.storage.files.cards import read_card
from kubik.storage.locating import (
    CARD_FOLDERS,
    find_file,
    find_inflected,
    find_ready_made,
    list_ready_made,
)
from kubik.storage.paths import TOP_FOLDER, path_text
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files

if TYPE_CHECKING:
    from kubik.workspace.open_battle import OpenBattle


class CardFinder(Files):
    """A folder's files with its battle, and so everything that a name can stand for.

    The battle goes on, and is saved, if a named card changes or the action `concerns_battle`.
    """

    concerns_battle = False

    @cached_property
    def _battle(self) -> "OpenBattle | KubikError | None":
        try:
            raw = self.contents(BATTLE.path)
            if raw is None:
                return None
            from kubik.workspace.open_battle import OpenBattle

            return OpenBattle.load(raw, self)
        except KubikError as error:
            return error

    def battle(self, strict: bool = False) -> "OpenBattle | None":
        """Returns the open battle. Unless `strict`, one that cannot be read is only a warning."""
        if not isinstance(self._battle, KubikError):
            return self._battle
        if strict:
            raise self._battle
        self.warn(self._battle)
        return None

    def begin(self, battle: "OpenBattle") -> None:
        """Makes this the folder's open battle."""
        self._battle = battle
        self.concerns_battle = True

    def find(self, typed: str, own: bool = False, fighters: bool = True) -> Draft:
        """Returns the card that a name stands for, by the order at the top of this file.

        If it has to be the user's `own`, the start of a name comes before a ready-made card.
        Without `fighters`, the battle is not looked at.
        """
        battle = None
        if fighters and not typed.lower().endswith(".toml"):
            battle = self.battle()
        if battle:
            place = battle.find(typed)
            if place is not None:
                return battle.draft(place)
        if (battle or self.has_party()) and not self.find_file(typed):
            draft = self._find_at_table(typed, own, battle)
            if draft:
                return draft
        return self.load_card(typed)

    def _find_at_table(self, typed: str, own: bool, battle: "OpenBattle | None") -> Draft | None:
        table = self._list_table(battle)
        fitting = [draft for draft in table if stem_name(draft.shown) == stem_name(typed)]
        if not fitting:
            if not own and find_ready_made(typed, CARD_FOLDERS, loosely=False):
                return None
            place = battle.find_by_start(typed) if battle else None
            if battle and place is not None:
                return battle.draft(place)
            fitting = [draft for draft in table if has_name_prefix(draft.shown, typed)]
        if not fitting:
            return None
        if len(fitting) > 1:
            readings = join_alternatives([draft.shown for draft in fitting])
            raise UsageError(_("“{text}” can mean {readings}.", text=typed, readings=readings))
        place = battle.place_of(fitting[0]) if battle else None
        if battle and place is not None:
            return battle.draft(place)  # It raises if the fighter's card does not open.
        return fitting[0]

    def _list_table(self, battle: "OpenBattle | None") -> list[Draft]:
        """Returns the fighters who are present, and the user's own cards in the party.

        A ready-made member is found as any ready-made card is.
        """
        table = [battle.seats[me].draft for me in battle.present()] if battle else []
        if self.has_party():
            for member in self.party().members:
                with suppress(KubikError):
                    draft = self.load_card(member)
                    if draft.is_own:
                        table.append(draft)
        return list(dict.fromkeys(table))

    def is_card_name(self, typed: str, loosely: bool) -> bool:
        """Whether this names a file or a ready-made card; `loosely`, a word of its name will do."""
        return bool(self.find_file(typed) or find_ready_made(typed, CARD_FOLDERS, loosely))

    def prefer_own_file(self, typed: str) -> str:
        """Returns `slime.toml` for `slimes` if the user has that file, and else the word itself.

        So the file hides a ready-made card in the plural, as it does in the singular.
        """
        if self.find_file(typed) or fold_name(typed) in dict(list_ready_made(CARD_FOLDERS)):
            return typed
        path = find_inflected(typed, self.root)
        return path_text(path) if path else typed

    def find_booklet_fighters(
        self, words: Sequence[str], folder: Path | None = TOP_FOLDER, for_lost_worlds: bool = False
    ) -> dict[str, BaseCard]:
        """Returns a fresh character with the printed sheet for each word that means a booklet.

        A card of that name comes first. But a ready-made one of Enchanted Land gives way if the
        words are `for_lost_worlds`, or another of them is a fighter of that game.
        """
        if not any(name.startswith("lost-worlds/") for name in self.library.tables.house_files):
            return {}  # Every booklet that comes with kubik has its ready-made card.
        from kubik.lostworlds.card import Card

        clear: dict[str, BaseCard] = {}
        doubtful: dict[str, BaseCard] = {}
        others: list[BaseCard] = []
        for word in dict.fromkeys(words):
            is_file = folder is not None and find_file(word, self.root, folder) is not None
            booklet = None if is_file else self.library.booklets.vocabulary.get(word)
            if booklet:
                fresh = Card(name=booklet.replace("-", " ").capitalize(), booklet=booklet)
                namesake = find_ready_made(word, CARD_FOLDERS, loosely=False)
                if namesake is None:
                    clear[word] = fresh
                    continue
                if not isinstance(read_card(namesake, self.library).card, Card):
                    doubtful[word] = fresh
                    continue
            with suppress(KubikError):  # It is reported when the card is wanted in earnest.
                others.append(self.load_card(word, folder).card)
        has_lost_worlds_card = any(isinstance(card, Card) for card in others)
        if for_lost_worlds or has_lost_worlds_card or (clear and not others):
            return clear | doubtful
        return clear
