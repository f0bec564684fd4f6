"""From one name to one card. The order of precedence for cards is written here.

`CardFinder.find` takes the first of these that fits. Somebody "at the table" is in the battle or
the party, and the ranks are those of `core/resolver.py`.

1. a fighter of the battle, by `WHOLE_RANKS`;
2. the user's file;
3. somebody at the table, by name in another number or case;
4. a ready-made card, by its whole name in any number and case, unless the card is to be changed;
5. somebody at the table, by the start of a name;
6. a ready-made card, by a word of its name;
7. the user's file, in another number or case;
8. somebody at the table, by `LAST_RANKS`;
9. the user's file, in a Russian case that its stem misses.

Such a case of somebody's name at the table comes before any ready-made card.

A card of the open adventure counts as a ready-made one, and comes before those of kubik.

The stash is no card. Where it may stand, its word means it only if none of these fits.

Those who enter a battle (`find_newcomer`) skip the battle's fighters, and for them 7 comes straight
after 2, unless the word is a ready-made card's id. A duel has `find_booklet_fighters` too.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.core.errors import KubikError, UsageError
from kubik.core.fields import BaseCard
from kubik.core.names import fold_name
from kubik.core.overriding import override
from kubik.core.resolver import (
    ACTIVE_CASE,
    CASE,
    CASE_RANKS,
    FORM,
    LAST_RANKS,
    PARTIAL_RANKS,
    START,
    Candidate,
    make_candidate,
    resolve_name,
)
from kubik.storage.files import BATTLE, CAMPAIGN
from kubik.storage.files.cards import read_card
from kubik.storage.locating import (
    CARD_FOLDERS,
    Source,
    find_declined_file,
    find_file,
    list_ready_made,
)
from kubik.storage.paths import TOP_FOLDER, path_text
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files
from kubik.workspace.henchmen import is_henchman
from kubik.workspace.sources import find_inflected_file, find_ready_made, find_source
from kubik.workspace.stash_draft import StashDraft, StashIsNoCard, is_stash_word

if TYPE_CHECKING:
    from kubik.workspace.adventure_cards import AdventureCards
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

    @cached_property
    def adventure_cards(self) -> "AdventureCards | None":
        """The cards of the open adventure. Only a name that is no file has it read."""
        if not self.has_file(CAMPAIGN):
            return None
        from kubik.workspace.adventures import read_open_cards

        return read_open_cards(self)

    def find_in_adventure(self, typed: str, loosely: bool) -> Source | None:
        return self.adventure_cards.find(typed, loosely) if self.adventure_cards else None

    @override
    def find_card_source(self, typed: str, folder: Path | None) -> Source:
        if folder == TOP_FOLDER and not self.find_file(typed):
            source = self.find_in_adventure(typed, loosely=False)
            if not source and self.adventure_cards and not self._has_source(typed):
                source = self.find_in_adventure(typed, loosely=True)
            if source:
                return source
        return super().find_card_source(typed, folder)

    def _has_source(self, typed: str) -> bool:
        """Whether the name is the user's file in another case, or all of a ready-made card's."""
        if find_inflected_file(typed, self.root):
            return True
        return find_ready_made(typed, CARD_FOLDERS, loosely=False) is not None

    def find(self, typed: str, own: bool = False, fighters: bool = True) -> Draft:
        """Returns the card that a name stands for, by the order at the top of this file.

        If it has to be the user's `own`, the start of a name comes before a ready-made card.
        Without `fighters`, the battle is not looked at.
        """
        battle = self._battle_for_name(typed) if fighters else None
        draft = self._find_at_table(typed, own, battle)
        if fighters and not draft:
            draft = self._find_declined_at_table(typed, own, battle)
        if draft:
            return draft
        try:
            return self.load_card(typed)
        except KubikError:
            if find_source(typed, CARD_FOLDERS, self.root) or self.find_in_adventure(typed, True):
                raise  # The file is there, and does not open.
            table = self._list_table(battle)
            draft = resolve_name(typed, table, LAST_RANKS, KubikError)
            draft = draft or self._find_declined_card(typed)
            if draft is None and is_stash_word(typed):
                raise StashIsNoCard from None
            if draft is None:
                raise
            return _require_readable(draft, battle)

    @cached_property
    def stash(self) -> Draft:
        """The party's stash. Only `holders.py` opens it for a change."""
        return StashDraft(self)

    def means_stash(self, typed: str) -> bool:
        """Whether this is a word for the stash, and no card goes by it."""
        if not is_stash_word(typed):
            return False
        try:
            self.find(typed, own=True)
        except KubikError as error:
            return isinstance(error, StashIsNoCard)
        return False

    def find_newcomer(self, typed: str) -> Draft:
        """Returns the card that is to enter a battle under this name.

        The user's file hides a ready-made card in the plural, as it does in the singular.
        """
        is_ready_made_id = fold_name(typed) in dict(list_ready_made(CARD_FOLDERS))
        if not is_ready_made_id and not self.find_file(typed):
            path = find_inflected_file(typed, self.root)
            if not path and not typed.isascii() and not self.is_card_name(typed, loosely=True):
                path = find_declined_file(typed, self.root, with_plural=True)
            if path:
                return self.load_card(path_text(path))
            if self.find_in_adventure(typed, loosely=False):
                return self.load_card(typed)
        draft = self.find(typed, fighters=False)
        # A henchman is a copy of a card, and the card's name still means an enemy.
        is_hired_copy = not self.find_file(typed) and is_henchman(draft, self)
        if is_hired_copy and find_ready_made(typed, CARD_FOLDERS, loosely=False):
            return self.load_card(typed)
        return draft

    def is_own_card(self, typed: str) -> bool:
        """Whether a word that may as well be a thing names a fighter, an own card or the stash.

        A file's English plural, or a name in the other language, is too weak a sign of that.
        """
        battle = self._battle_for_name(typed)
        if self.means_stash(typed) or self._find_at_table(typed, True, battle):
            return True
        if typed.isascii() and not self.find_file(typed):
            return False
        if self._find_declined_at_table(typed, True, battle):
            return True
        if not find_source(typed, CARD_FOLDERS, self.root):
            return self._find_declined_card(typed) is not None
        return self.load_card(typed).is_own

    def _battle_for_name(self, typed: str) -> "OpenBattle | None":
        """Returns the battle, unless the name has a file's ending and so means no fighter."""
        return None if typed.lower().endswith(".toml") else self.battle()

    def _find_at_table(self, typed: str, own: bool, battle: "OpenBattle | None") -> Draft | None:
        """Takes steps 1 to 5. Returns None where they find a file, a ready-made card or nothing."""
        if battle:
            place = battle.find(typed)
            if place is not None:
                return battle.draft(place)
        if not (battle or self.has_party()) or self.find_file(typed):
            return None
        table = self._list_table(battle)
        draft = resolve_name(typed, table, [FORM], UsageError)
        if draft:
            return _require_readable(draft, battle)
        if not own and find_ready_made(typed, CARD_FOLDERS, loosely=False):
            return None
        if battle:
            place = battle.find(typed, PARTIAL_RANKS)
            if place is not None:
                return battle.draft(place)
        draft = resolve_name(typed, table, [START], UsageError)
        return _require_readable(draft, battle) if draft else None

    def _find_declined_at_table(
        self, typed: str, own: bool, battle: "OpenBattle | None"
    ) -> Draft | None:
        """Finds somebody by a Russian case of their name or, for a change, of some words of it."""
        if typed.isascii() or self.find_file(typed):
            return None
        ranks = CASE_RANKS if own else (ACTIVE_CASE, CASE)
        draft = resolve_name(typed, self._list_table(battle), ranks, UsageError)
        return _require_readable(draft, battle) if draft else None

    def _find_declined_card(self, typed: str) -> Draft | None:
        path = find_declined_file(typed, self.root)
        return self.load_card(path_text(path)) if path else None

    def _list_table(self, battle: "OpenBattle | None") -> list[Candidate[Draft]]:
        """Returns the fighters who are present, and the user's own cards in the party.

        A ready-made member is found as any ready-made card is.
        """
        table: dict[Draft, Candidate[Draft]] = {}
        if battle:
            for me in battle.present():
                draft = battle.seats[me].draft
                stands = battle.state.fighters[me].stands
                table[draft] = make_candidate(draft, draft.name, draft.card, active=stands)
        if self.has_party():
            for member in self.party().members:
                with suppress(KubikError):
                    draft = self.load_card(member)
                    if draft.is_own and draft not in table:
                        table[draft] = make_candidate(draft, draft.name, draft.card)
        return list(table.values())

    def is_card_name(self, typed: str, loosely: bool) -> bool:
        """Whether this names a file or a ready-made card; `loosely`, a word of its name will do."""
        if self.find_file(typed) or find_ready_made(typed, CARD_FOLDERS, loosely):
            return True
        return self.find_in_adventure(typed, loosely) is not None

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


def _require_readable(draft: Draft, battle: "OpenBattle | None") -> Draft:
    """Returns the draft. Raises if it only stands in for a fighter's card that does not open."""
    place = battle.place_of(draft) if battle else None
    if battle and place is not None:
        return battle.draft(place)
    return draft
