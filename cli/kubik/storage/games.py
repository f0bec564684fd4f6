"""The registry of the two games: what the layers above need to know about a card of either.

The rules themselves are in the games' packages, which load only when a card of theirs is met.
"""

from collections.abc import Iterable
from typing import Any, Protocol

from kubik.core.errors import KubikError
from kubik.core.fields import BaseCard
from kubik.core.games import ByGame
from kubik.core.i18n import _
from kubik.core.names import Vocabulary, fold_name
from kubik.storage.tables.library import Library
from kubik.storage.toml.schema import Place, Reader
from kubik.storage.toml.syntax import find_entry

_BOOKLET_KEYS = ("body", "body points", "attacks", "helm")


class CardGame(Protocol):
    """One game, as its cards are read and kept."""

    # Whether the computer's `veteran` draws random numbers to choose its moves.
    is_veteran_random: bool

    def build_card(
        self, data: Any, library: Library, file: str, place: Place
    ) -> tuple[BaseCard, Reader]:
        """Builds a card from a file's data. The reader holds its warnings and its spellings."""

    def find_doubts(self, card: BaseCard, library: Library) -> Iterable[KubikError]:
        """Returns what the card holds that the rules would not have given it."""

    def find_cautions(self, card: BaseCard, library: Library) -> Iterable[KubikError]:
        """Returns what a player should know of the card, though the rules allow it."""

    def settle_card(
        self, card: BaseCard, before: BaseCard, library: Library
    ) -> tuple[BaseCard, list[KubikError]]:
        """Returns a changed card with all that follows from the change, and cautions about it."""

    def is_dead(self, card: BaseCard, library: Library) -> bool: ...

    def is_hero(self, card: BaseCard) -> bool:
        """Whether this is a hero, such as a party is made of."""

    def is_monster(self, card: BaseCard) -> bool: ...

    def heir_name(self, card: BaseCard, library: Library) -> str:
        """Returns who has inherited from this card, if anybody has."""

    def ancestor_name(self, card: BaseCard, library: Library) -> str:
        """Returns whom this card has inherited from, if anybody."""


class _EnchantedLandCards:
    is_veteran_random = False

    def build_card(
        self, data: Any, library: Library, file: str, place: Place
    ) -> tuple[BaseCard, Reader]:
        from kubik.el5.character.card import Creature, Hero, Monster, complete_card

        rules = library.el5
        reader = Reader(file, rules.vocabularies.__getitem__, strict=False)
        kind: type[Creature] = Hero if find_entry(data, "monster") is None else Monster
        return complete_card(reader.build(kind, data, place), rules), reader

    def find_doubts(self, card: BaseCard, library: Library) -> Iterable[KubikError]:
        from kubik.el5.character import card_audit
        from kubik.el5.character.card import as_creature

        return card_audit.audit_card(as_creature(card), library.el5)

    def find_cautions(self, card: BaseCard, library: Library) -> Iterable[KubikError]:
        from kubik.el5.character.card import Hero
        from kubik.el5.character.cautions import find_overload

        return find_overload(card, library.el5) if isinstance(card, Hero) else ()

    def settle_card(
        self, card: BaseCard, before: BaseCard, library: Library
    ) -> tuple[BaseCard, list[KubikError]]:
        from kubik.el5.character import pools
        from kubik.el5.character.card import Hero, as_creature, as_hero
        from kubik.el5.character.cautions import find_cautions

        creature = pools.clamp_pools(as_creature(card), library.el5, as_creature(before))
        if isinstance(before, Hero):
            return creature, list(find_cautions(before, as_hero(creature), library.el5))
        return creature, []

    def is_dead(self, card: BaseCard, library: Library) -> bool:
        from kubik.el5.character import pools
        from kubik.el5.character.card import as_creature

        return pools.is_dead(as_creature(card), library.el5)

    def is_hero(self, card: BaseCard) -> bool:
        from kubik.el5.character.card import Hero

        return isinstance(card, Hero)

    def is_monster(self, card: BaseCard) -> bool:
        from kubik.el5.character.card import Monster

        return isinstance(card, Monster)

    def heir_name(self, card: BaseCard, library: Library) -> str:
        return ""

    def ancestor_name(self, card: BaseCard, library: Library) -> str:
        return ""


class _AnyWord(Vocabulary):
    """A vocabulary that knows every word."""

    def get(self, text: str) -> str:
        return text


class _LostWorldsCards:
    is_veteran_random = True

    def build_card(
        self, data: Any, library: Library, file: str, place: Place
    ) -> tuple[BaseCard, Reader]:
        from kubik.lostworlds.card import Card

        booklets = library.booklets
        booklet = booklets.vocabulary.get(str(find_entry(data, "booklet")))
        # Rows mean nothing without the booklet, and the rest of the card can still be checked.
        rows = booklets.rows(booklet) if booklet else _AnyWord("", {})
        vocabularies = {"booklet": booklets.vocabulary, "row": rows}
        reader = Reader(file, vocabularies.__getitem__, strict=False)
        card = reader.build(Card, data, place)
        for key in data:
            if fold_name(key) in _BOOKLET_KEYS:
                cause = _("This comes from the booklet and the raises, so a card cannot set it.")
                warning = KubikError(cause, fix=_("House rules can."), file=file, key=key)
                reader.warnings.append(warning)
        return card, reader

    def find_doubts(self, card: BaseCard, library: Library) -> Iterable[KubikError]:
        from kubik.lostworlds.advancement import find_doubtful_raises

        fighter, booklet, _rules = library.booklets.with_rules(card)
        return find_doubtful_raises(fighter, booklet)

    def find_cautions(self, card: BaseCard, library: Library) -> Iterable[KubikError]:
        return ()

    def settle_card(
        self, card: BaseCard, before: BaseCard, library: Library
    ) -> tuple[BaseCard, list[KubikError]]:
        return card, []

    def is_dead(self, card: BaseCard, library: Library) -> bool:
        fighter, _booklet, _rules = library.booklets.with_rules(card)
        return fighter.dead

    def is_hero(self, card: BaseCard) -> bool:
        return False

    def is_monster(self, card: BaseCard) -> bool:
        return False

    def heir_name(self, card: BaseCard, library: Library) -> str:
        fighter, _booklet, _rules = library.booklets.with_rules(card)
        return fighter.heir

    def ancestor_name(self, card: BaseCard, library: Library) -> str:
        fighter, _booklet, _rules = library.booklets.with_rules(card)
        return fighter.heir_of


CARD_GAMES = ByGame[CardGame](el5=_EnchantedLandCards(), lost_worlds=_LostWorldsCards())


def game_of(card: BaseCard) -> CardGame:
    return CARD_GAMES[card.game]
