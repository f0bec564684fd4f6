"""What an action works in: the folder's files, its party and its battle, and cards by any name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import begins, either, fold, stem
from kubik.storage.files.cards import Loaded, cards_in
from kubik.storage.identity import caseless, real, spell_as_on_disk
from kubik.storage.locating import (
    BATTLE_FILE,
    CARD_FOLDERS,
    HERO_FOLDERS,
    PARTY_FILE,
    find_file,
    find_ready_made,
    ready_made,
)
from kubik.storage.text import is_folder, os_path, shown
from kubik.workspace.drafts import Draft, Files

if TYPE_CHECKING:
    from kubik.workspace.open_battle import OpenBattle

PARTY_WORDS = ("party", "отряд", "отряда", "отряду")
_OFFERED = 6
# `g1-g4`, once it is folded.
_TAGS = re.compile(r"([^\W\d]+)([0-9]{1,3}) \1([0-9]{1,3})")
_COUNTED = re.compile(r"([0-9]{1,9})(?:\s*[*×]\s*|\s+)(\S.*)|(.*\S)\s*[*×]\s*([0-9]{1,9})")


def _matching(word: str) -> list[str]:
    """The cards that a wildcard stands for: the shells of Windows leave that to the program."""
    pattern = os_path(word)
    if not {"*", "?"} & {*pattern.name} or find_file(word):
        return []
    wanted = caseless(pattern.name).replace("[", "[[]")
    cards = cards_in(spell_as_on_disk(pattern.parent))
    return [shown(path) for path in cards if fnmatch(caseless(path.name), wanted)]


class Workspace(Files):
    """`named` are the cards that the action was asked to change, which its result reports on.

    The battle goes on, and is saved, if one of them changes or the action `concerns_battle`.
    """

    concerns_battle = False

    @cached_property
    def named(self) -> list[Draft]:
        return []

    @cached_property
    def _battle(self) -> "OpenBattle | KubikError | None":
        try:
            if (raw := self.contents(BATTLE_FILE)) is None:
                return None
            from kubik.workspace.open_battle import OpenBattle

            return OpenBattle.load(raw, self)
        except KubikError as error:
            return error

    def battle(self, strict: bool = False) -> "OpenBattle | None":
        """The open battle. Unless `strict`, one that cannot be read is a warning, and no battle."""
        if not isinstance(self._battle, KubikError):
            return self._battle
        if strict:
            raise self._battle
        self.warn(self._battle)
        return None

    def begin(self, battle: "OpenBattle") -> None:
        """Makes this the folder's open battle."""
        self._battle, self.concerns_battle = battle, True

    def find(self, typed: str, own: bool = False, fighters: bool = True) -> Draft:
        """First a fighter's name or tag, then a file, a name at the table, and a ready-made card.

        The start of a name at the table comes last, unless the card has to be the user's `own`.
        """
        battle = self.battle() if fighters and not typed.lower().endswith(".toml") else None
        if battle and (place := battle.find(typed)) is not None:
            return battle.draft(place)
        if (battle or self.has_party()) and not find_file(typed):
            present = [battle.seats[me].draft for me in battle.present()] if battle else []
            table = [*dict.fromkeys((*present, *self._party_cards()))]
            fitting = [draft for draft in table if stem(draft.shown) == stem(typed)]
            if not fitting and (own or not find_ready_made(typed, CARD_FOLDERS, loosely=False)):
                if battle and (place := battle.find_by_start(typed)) is not None:
                    return battle.draft(place)
                fitting = [draft for draft in table if begins(draft.shown, typed)]
            if len(fitting) > 1:
                readings = either([draft.shown for draft in fitting])
                raise UsageError(_("“{text}” can mean {readings}.", text=typed, readings=readings))
            if fitting:
                place = battle.place_of(fitting[0]) if battle else None
                return battle.draft(place) if battle and place is not None else fitting[0]
        return self.card_file(typed)

    def _party_cards(self) -> Iterator[Draft]:
        """The user's own: a ready-made member is found as any ready-made card is."""
        for member in self.party().members if self.has_party() else ():
            with suppress(KubikError):
                if (draft := self.card_file(member)).is_own:
                    yield draft

    def is_at_table(self, typed: str) -> bool:
        """Whether the word is the party, a fighter or the user's own card, or a list of those."""
        with suppress(KubikError):
            return all(self.find(each, own=True).is_own for each in self.spread([typed]))
        return False

    def spread(self, words: Sequence[str], living: bool = False) -> list[str]:
        """One word a card: `party`, `a,b`, `goblin*6`, `6 goblins` and `g1-g4` stand for several.

        A file of that very name comes first. With `living`, the party's dead are left out.
        """
        cards: list[str] = []
        times = None
        for at, word in enumerate(words):
            if (
                word.isascii()
                and word.isdigit()
                and len(word) < 10
                and words[at + 1 :]
                and not find_file(word)
            ):
                if times is not None:
                    raise UsageError(_("{name} is missing.", name=_("CARD")), key=f"{times} {word}")
                times = int(word)
                continue
            some = self._several(word, living)
            cards += some if times is None else self._repeated(some, times)
            times = None
        return cards

    def tags_in(self, word: str) -> list[str]:
        """The tags that a range such as `g1-g4` stands for in the battle; none for another word."""
        span = _TAGS.fullmatch(fold(word))
        if not span or find_file(word) or not (battle := self.battle()):
            return []
        tags = (f"{span[1]}{n}" for n in range(int(span[2]), int(span[3]) + 1))
        return [tag for tag in tags if battle.find(tag) is not None]

    def _several(self, word: str, living: bool) -> list[str]:
        if tags := self.tags_in(word):
            return tags
        counted, is_party = _COUNTED.fullmatch(word.strip()), fold(word) in PARTY_WORDS
        if not counted and "," not in word and (matching := _matching(word)):
            return matching
        if not (
            counted or is_party or "," in word.strip(", ") or word.endswith(",")
        ) or self._is_card_file(word):
            return [word]
        if is_party:
            return self._members(living)
        if "," in word or not counted:
            return self.spread(
                [part.strip() for part in word.split(",") if part.strip()], living
            ) or [word]
        return self._repeated(
            self.spread([counted[2] or counted[3]], living), int(counted[1] or counted[4])
        )

    def _is_card_file(self, word: str) -> bool:
        if not (path := find_file(word)):
            return "," in word and is_folder(os_path(word))
        from kubik.storage.files.party import ForeignFile

        if real(path) != real(PARTY_FILE):
            return True
        try:
            self.party(strict=True)
        except KubikError as error:
            return isinstance(error, ForeignFile)
        return False

    def _repeated(self, cards: list[str], times: int) -> list[str]:
        if not 0 < times * len(cards) <= limits.FIGHTERS:
            raise UsageError(_("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS))
        return cards * times

    def _members(self, living: bool) -> list[str]:
        members = list(self.party(strict=True).members)
        if not members:
            raise self.no_party()
        for member in members:
            self._warn_if_in_another_folder(member)
        for member in tuple(members) if living else ():
            try:
                draft = self.card_file(member)
            except KubikError as error:
                if not find_file(member):
                    error.fix = _("Put it back, or run: kubik party --remove {card}", card=member)
                raise
            if len(members) > 1 and draft.is_dead(self.library):
                self.warn(
                    KubikError(_("{name} is dead, and is left out.", name=draft.card.shown_name))
                )
                members.remove(member)
        return members

    def _warn_if_in_another_folder(self, member: str) -> None:
        """An absolute path in a copied folder still leads to the card in the original one."""
        path = os_path(member)
        here = find_file(path.name) if path.is_absolute() else None
        if here and real(here) != real(path):
            cause = _(
                "The party names {path}, and not the {file} in this folder.",
                path=member,
                file=shown(here),
            )
            fix = _("If this folder is a copy, write only the file's name there.")
            self.warn(KubikError(cause, fix=fix, file=str(PARTY_FILE)))

    def no_party(self) -> KubikError:
        """It offers the heroes in this folder, or else the ready-made ones."""
        heroes = []
        for path in cards_in(Path()):
            with suppress(KubikError):
                heroes += [shown(path.stem)] * hasattr(self.card_file(shown(path)).card, "role")
        heroes = heroes or [stem for stem, _file in ready_made(HERO_FOLDERS)]
        cards = " ".join(f'"{hero}"' if " " in hero else hero for hero in heroes[:_OFFERED])
        return KubikError(
            _("There is no party here."), fix=_("Name it: kubik party {cards}", cards=cards)
        )

    def one(self, typed: str) -> str:
        """The card that the word stands for; raises if it stands for several."""
        first, *others = self.spread([typed])
        if others:
            raise UsageError(
                _("“{text}” stands for several cards, and one is needed here.", text=typed)
            )
        return first

    def read(self, typed: str) -> Loaded:
        """One card that is not to be changed."""
        return self.find(self.one(typed)).as_loaded(self.library)

    def read_all(self, words: Sequence[str], living: bool = False) -> list[Loaded]:
        return [self.find(each).as_loaded(self.library) for each in self.spread(words, living)]

    def open(self, typed: str, own: bool = True) -> Draft:
        """A card to change. Unless it has to be the user's `own`, it may be a ready-made one."""
        return self._name(self.find(self.one(typed), own), own)

    def open_all(self, words: Sequence[str], own: bool = True, living: bool = False) -> list[Draft]:
        """As `open`, for every card that the words stand for."""
        return [self._name(self.find(each, own), own) for each in self.spread(words, living)]

    def _name(self, draft: Draft, own: bool) -> Draft:
        if own:
            draft.require_own()
        if draft in self.named:
            raise UsageError(_("The same card is named twice."), fix=_("Name each card once."))
        self.named.append(draft)
        return draft
