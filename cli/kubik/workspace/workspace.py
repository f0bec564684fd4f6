"""What an action works in: one folder's files, and its cards by any words that name them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from functools import cached_property

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.storage.files import PARTY
from kubik.storage.files.cards import LoadedCard
from kubik.storage.games import game_of
from kubik.storage.identity import fold_case, spell_as_on_disk
from kubik.storage.locating import HERO_FOLDERS, list_ready_made
from kubik.storage.paths import os_path, path_text
from kubik.workspace.draft import Draft
from kubik.workspace.finding import CardFinder
from kubik.workspace.refusals import describe_left_out, join_refusals

PARTY_WORDS = ("party", "отряд", "отряда", "отряду")
VERSUS_WORDS = ("vs", "против")
_HEROES_OFFERED = 6
_COUNT = re.compile(r"[0-9]{1,9}")
_DIE = re.compile(r"[dкд][0-9]", re.IGNORECASE)
# `g1-g4`, once it is folded.
_TAG_RANGE = re.compile(r"(?P<letters>[^\W\d]+)(?P<first>[0-9]{1,3}) \1(?P<last>[0-9]{1,3})")
# `6 goblins` or `6*goblin`, and `goblin*6`.
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9})(?:\s*[*×]\s*|\s+)(?P<name>\S.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*\S)\s*[*×]\s*(?P<count>[0-9]{1,9})")


def join_name_pairs(words: Sequence[str], is_one: Callable[[str, str], bool]) -> list[str]:
    """Joins a word and the next where `is_one` says so, given the first and both together."""
    names: list[str] = []
    for word in words:
        if names and is_one(names[-1], f"{names[-1]} {word}"):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def _repeat_names(names: list[str], times: int) -> list[str]:
    if not 0 < times * len(names) <= limits.FIGHTERS:
        raise UsageError(_("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS))
    return names * times


class Workspace(CardFinder):
    """One folder, for one action or query. It expands words into names, and hands out cards.

    `Files` has what it does with files, and `CardFinder` how it finds a card by one name. In one
    that `is_rehearsal` nobody sees the results, so nothing is worked out only to be shown.
    """

    is_rehearsal = False

    @cached_property
    def named(self) -> list[Draft]:
        """The cards that the action was asked to change, which its result reports on."""
        return []

    def read(self, typed: str) -> LoadedCard:
        """Returns one card that is not to be changed."""
        return self.find(self.expand_one_name(typed)).as_loaded(self.library)

    def read_all(self, words: Sequence[str], living: bool = False) -> list[LoadedCard]:
        """Does as `read`, for every card that the words stand for."""
        names = self.expand_names(words, living)
        return [self.find(name).as_loaded(self.library) for name in names]

    def open(self, typed: str, own: bool = True) -> Draft:
        """Returns a card to change. Unless it has to be the user's `own`, it may be ready-made."""
        return self._open_by_name(self.expand_one_name(typed), own)

    def open_all(self, words: Sequence[str], own: bool = True, living: bool = False) -> list[Draft]:
        """Does as `open`, for every card that the words stand for."""
        return [self._open_by_name(name, own) for name in self._name_all(words, living)]

    def open_fit(
        self,
        words: Sequence[str],
        attempt: Callable[[Draft], object],
        own: bool = True,
        living: bool = False,
    ) -> list[Draft]:
        """Does as `open_all` and then as `keep_fit`. With `own`, a ready-made card is unfit."""
        drafts = [self._add_named(self.find(name, own)) for name in self._name_all(words, living)]

        def attempt_on_own(draft: Draft) -> None:
            if own:
                draft.require_own()
            attempt(draft)

        return self.keep_fit(drafts, attempt_on_own)

    def keep_fit(self, drafts: Sequence[Draft], attempt: Callable[[Draft], object]) -> list[Draft]:
        """Makes the `attempt` on each card, and returns those for which the rules allow it.

        The attempt may only check the card, or change it too. One that is refused is taken back,
        and its card is left out with a warning. If all are refused, that is an error, and a
        `UsageError` always is.
        """
        refusals = {}
        for draft in drafts:
            refusal = self._try_attempt(attempt, draft)
            if refusal:
                refusals[draft] = refusal
        if refusals and len(refusals) == len(drafts):
            raise join_refusals(refusals)
        for draft, refusal in refusals.items():
            self.warn(describe_left_out(draft, refusal))
            if draft in self.named and draft.card is draft.before:
                self.named.remove(draft)
        return [draft for draft in drafts if draft not in refusals]

    def _try_attempt(self, attempt: Callable[[Draft], object], draft: Draft) -> KubikError | None:
        """Returns the refusal, if there is one, with the cards and events as they were before."""
        cards = {each: each.card for each in (draft, *self.named)}
        event_count = len(self.events)
        carried, renewed = list(draft.carried), list(draft.renewed)
        try:
            attempt(draft)
        except UsageError:
            raise
        except KubikError as refusal:
            if refusal.file:
                raise  # A file that does not open is no fault of one card.
            for each in self.named:
                each.card = cards.get(each, each.before)
            draft.card = cards[draft]
            draft.carried, draft.renewed = carried, renewed
            del self.events[event_count:]
            return refusal
        return None

    def _name_all(self, words: Sequence[str], living: bool) -> list[str]:
        return self.expand_names(self.join_split_names(words), living)

    def _open_by_name(self, name: str, own: bool) -> Draft:
        draft = self.find(name, own)
        if own:
            draft.require_own()
        return self._add_named(draft)

    def _add_named(self, draft: Draft) -> Draft:
        if draft in self.named:
            raise UsageError(_("The same card is named twice."), fix=_("Name each card once."))
        self.named.append(draft)
        return draft

    def find_newcomers(self, words: Sequence[str]) -> list[Draft]:
        """Returns the cards that are to enter a fight, whoever in the battle has the same names.

        Two words such as `young dragon` are one name, and the party's dead are left out. Dice that
        stand for a count are thrown.
        """
        if any(_DIE.search(word) for word in words):
            from kubik.workspace.rolled_counts import roll_card_counts

            words = roll_card_counts(words, self)
        names = self.expand_names(join_name_pairs(words, self._is_one_name), living=True)
        return [self.find_newcomer(name) for name in names]

    def _is_one_name(self, first: str, both: str) -> bool:
        if first.isdigit():
            return False
        if self.is_card_name(first, loosely=False):
            # An adventure's `goblin king` is one card, though `goblin` is a card too.
            return not self.find_file(first) and bool(self.find_in_adventure(both, loosely=False))
        return self.is_card_name(both, loosely=True)

    def join_split_names(self, words: Sequence[str]) -> list[str]:
        """Joins the two words of a name, as `find_newcomers` does, if they find no cards apart.

        If they do, they stay two cards, as in every release, and there is a warning.
        """

        def is_split_name(first: str, both: str) -> bool:
            second = both.removeprefix(f"{first} ")
            has_versus = fold_name(first) in VERSUS_WORDS or fold_name(second) in VERSUS_WORDS
            if has_versus or second.isdigit() or self._is_fighter(first):
                return False
            if not self._is_one_name(first, both):
                return False
            if not self._has_cards(first) or not self._has_cards(second):
                return True
            cause = _("“{first}” and “{second}” are two cards here.", first=first, second=second)
            self.warn(KubikError(cause, fix=_("For one, write {name}.", name=f"{first}-{second}")))
            return False

        return join_name_pairs(words, is_split_name)

    def _is_fighter(self, word: str) -> bool:
        battle = self._battle_for_name(word)
        return battle is not None and battle.find(word) is not None

    def _has_cards(self, word: str) -> bool:
        try:
            for name in self.expand_names([word]):
                self.find(name)
        except KubikError:
            return False
        return True

    def is_at_table(self, typed: str) -> bool:
        """Whether the word is the party, a fighter or the user's own card, or a list of those."""
        try:
            return all(self.is_own_card(name) for name in self.expand_names([typed]))
        except KubikError:
            return False

    def expand_one_name(self, typed: str) -> str:
        """Returns the name of the card that the word stands for. Raises if there are several."""
        names = self.expand_names([typed])
        if len(names) > 1:
            raise UsageError(
                _("“{text}” stands for several cards, and one is needed here.", text=typed)
            )
        return names[0]

    def expand_names(self, words: Sequence[str], living: bool = False) -> list[str]:
        """Returns one name for each card that the words stand for.

        `party`, `a,b`, `goblin*6`, `6 goblins`, `g1-g4` and `*.toml` stand for several, unless a
        file has that very name. With `living`, the party's dead are left out.
        """
        names: list[str] = []
        times = None
        for at, word in enumerate(words):
            is_last = at == len(words) - 1
            if _COUNT.fullmatch(word) and not is_last and not self.find_file(word):
                if times is not None:
                    raise UsageError(_("{name} is missing.", name=_("CARD")), key=f"{times} {word}")
                times = int(word)
            elif times is None:
                names += self._expand_word(word, living)
            else:
                names += _repeat_names(self._expand_word(word, living), times)
                times = None
        return names

    def tags_in(self, word: str) -> list[str]:
        """Returns the battle's tags in a range such as `g1-g4`; none for another word."""
        span = _TAG_RANGE.fullmatch(fold_name(word))
        if not span or self.find_file(word):
            return []
        battle = self.battle()
        if not battle:
            return []
        numbers = range(int(span["first"]), int(span["last"]) + 1)
        tags = [f"{span['letters']}{number}" for number in numbers]
        return [tag for tag in tags if battle.find(tag) is not None]

    def _expand_word(self, word: str, living: bool) -> list[str]:
        tags = self.tags_in(word)
        if tags:
            return tags
        counted = _COUNT_FIRST.fullmatch(word.strip()) or _COUNT_LAST.fullmatch(word.strip())
        if not counted and "," not in word:
            matching = self._match_wildcard(word)
            if matching:
                return matching
        is_party = fold_name(word) in PARTY_WORDS
        is_list = "," in word.strip(", ") or word.endswith(",")
        if not (counted or is_party or is_list) or self._is_own_path(word):
            return [word]
        if is_party:
            return self._list_members(living)
        if counted and "," not in word:
            names = self.expand_names([counted["name"]], living)
            return _repeat_names(names, int(counted["count"]))
        parts = [part.strip() for part in word.split(",") if part.strip()]
        return self.expand_names(parts, living) or [word]

    def _match_wildcard(self, word: str) -> list[str]:
        """Returns the cards that fit a wildcard, which shells on Windows leave to the program."""
        pattern = os_path(word)
        has_wildcard = "*" in pattern.name or "?" in pattern.name
        if not has_wildcard or self.find_file(word):
            return []
        wanted = fold_case(pattern.name).replace("[", "[[]")
        cards = self.list_cards(spell_as_on_disk(pattern.parent, self.root))
        return [path_text(path) for path in cards if fnmatch(fold_case(path.name), wanted)]

    def _is_own_path(self, word: str) -> bool:
        """Whether a word that looks like several cards is a file or a folder, not the party's."""
        path = self.find_file(word)
        if not path:
            return "," in word and self.is_folder(os_path(word))
        return self.real_path(path) != self.real_path(PARTY.path) or self.is_foreign(PARTY)

    def _list_members(self, living: bool) -> list[str]:
        """Returns the party's cards. With `living` its dead are left out, but never the last."""
        everybody = self.party(strict=True).members
        if not everybody:
            raise self.no_party_error()
        for member in everybody:
            self._warn_if_in_another_folder(member)
        members = list(everybody)
        if not living:
            return members
        for member in everybody:
            draft = self._load_member(member)
            if len(members) > 1 and draft.is_dead(self.library):
                cause = _("{name} is dead, and is left out.", name=draft.card.shown_name)
                self.warn(KubikError(cause))
                members.remove(member)
        return members

    def _load_member(self, member: str) -> Draft:
        try:
            return self.load_card(member)
        except KubikError as error:
            if not self.find_file(member):
                removal = suggest_command("party", "--remove", member)
                error.fix = advise(_("Put it back, or run: {command}"), command=removal)
            raise

    def _warn_if_in_another_folder(self, member: str) -> None:
        """Warns of an absolute path in a copied folder, which leads to the original's card."""
        path = os_path(member)
        here = self.find_file(path.name) if path.is_absolute() else None
        if here and self.real_path(here) != self.real_path(path):
            cause = _(
                "The party names {path}, and not the {file} in this folder.",
                path=member,
                file=path_text(here),
            )
            fix = _("If this folder is a copy, write only the file's name there.")
            self.warn(KubikError(cause, fix=fix, file=str(PARTY.path)))

    def no_party_error(self) -> KubikError:
        """Returns an error that offers the heroes in this folder, or else the ready-made ones."""
        heroes = []
        for path in self.list_cards():
            with suppress(KubikError):
                card = self.load_card(path_text(path)).card
                if game_of(card).is_hero(card):
                    heroes.append(path_text(path.stem))
        if not heroes:
            heroes = [id for id, _file in list_ready_made(HERO_FOLDERS)]
        words = [f'"{hero}"' if " " in hero else hero for hero in heroes[:_HEROES_OFFERED]]
        fix = advise(_("Name it: {command}"), command=suggest_command("party", *words))
        return KubikError(_("There is no party here."), fix=fix)
