"""Dealing the words of a line out to the slots of a short form."""

import re
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import shorten_text, suggest_name
from kubik.core.numerals import parse_whole
from kubik.prompt.short_forms import ShortForm
from kubik.prompt.splitting import is_dice
from kubik.workspace.workspace import Workspace

SlotValues = dict[str, list[str]]

_MOST_WORDS_IN_NAME = 3
_MOST_WORDS_IN_SUM = 12
# These take any words. Every other slot is typed: it takes only the words that fit it.
_OPEN_SLOTS = ("giver", "cards", "word", "rest", "words", "name", "text")
# A word that is near no name gets a list of all that these would take.
_LISTED_SLOTS = ("race", "role")
_THING_VOCABULARIES = ("ware", "lesson", "condition", "deed")


class _SlotMatch(NamedTuple):
    """The `value` that a `slot` makes of the next `length` words."""

    slot: str
    length: int
    value: str


class SlotMatcher:
    """Deals the words of one line out to a form's slots."""

    def __init__(self, form: ShortForm, work: Workspace) -> None:
        self.form = form
        self.work = work
        self.values: SlotValues = {slot: [] for slot in form.slots}
        self.typed_slots = [slot for slot in form.slots if slot not in _OPEN_SLOTS]
        self.leftover_slot = next((slot for slot in ("words", "name") if slot in self.values), None)

    def match_words(self, words: list[str]) -> SlotValues:
        """Returns each slot's values. A word that no slot takes is an error."""
        if "giver" in self.values:
            self.values["giver"] = words[:1]
            words = words[1:]
        if "cards" in self.values:
            words = self._take_cards(words)
        if "word" in self.values:
            self.values["word"] = words[:1]
            words = words[1:]
        if "rest" in self.values:
            self.values["rest"] = words
            return self.values
        while words:
            match = self._match_typed_slot(words) or self._match_leftover(words[0])
            self.values[match.slot].append(match.value)
            words = words[match.length :]
        if self.form.proper_name:
            self._check_proper_name(self.values["name"])
        return self.values

    def _check_proper_name(self, words: list[str]) -> None:
        """Refuses `Sam kobold`, whose second word is more likely a race than a surname."""
        if len(words) > 1 and words[-1].islower():
            raise self._stray_word_error(words[-1], _("Put a name of several words in quotes."))

    def _parse_value(self, slot: str, text: str) -> str | None:
        """Returns what a typed slot makes of the text, if that fits it."""
        if slot == "amount" and _is_whole_roll(text):
            return text
        if slot == "count" and _is_whole_roll(text):
            return None if self.work.find_file(text) else text
        if slot == "dice":
            return text if _is_whole_roll(text) else None
        if slot == "money":
            return text.rstrip(",") if self._is_sum(text) else None
        if slot in ("number", "numbers", "amount", "count"):
            return text if parse_whole(text) is not None else None
        if slot == "other":
            return text if self.work.is_at_table(text) else None
        return self.work.library.el5.vocabularies[slot].get_inflected(text)

    def _is_sum(self, text: str) -> bool:
        """Whether the text is numbers, each with a coin after it."""
        coins = self.work.library.el5.vocabularies["coin"]
        before, *named = re.split(r"[0-9]+", text)
        return bool(named) and not before and all(coins.get_inflected(n.strip(", ")) for n in named)

    def _match_typed_slot(self, words: list[str]) -> _SlotMatch | None:
        """Finds the longest start of the words that fits a slot which is still free."""
        free = [slot for slot in self.typed_slots if slot == "numbers" or not self.values[slot]]
        if self.leftover_slot and not self.values[self.leftover_slot]:
            # The thing or the name comes before all that the form has after it, but a number.
            earlier = self.form.slots[: self.form.slots.index(self.leftover_slot)]
            free = [slot for slot in free if slot in (*earlier, "number", "count", "money")]
        longest = _MOST_WORDS_IN_SUM if "money" in free else _MOST_WORDS_IN_NAME
        for length in range(min(longest, len(words)), 0, -1):
            for slot in free:
                value = self._parse_value(slot, " ".join(words[:length]))
                if value:
                    return _SlotMatch(slot, length, value)
        return None

    def _match_leftover(self, word: str) -> _SlotMatch:
        if self.leftover_slot is None:
            raise self._stray_word_error(word)
        return _SlotMatch(self.leftover_slot, 1, word)

    def _take_cards(self, words: list[str]) -> list[str]:
        """Fills `cards` from the start of the words, and returns the words after them."""
        cards = self.values["cards"]
        battle = self.work.battle()
        while words and not self._is_typed_value(words[0]):
            # `goblin 2` is one name, unless the number is needed after it.
            if battle and len(words) > 2 and battle.find(" ".join(words[:2])) is not None:
                length = 2
            elif self._is_numbered_card(words):
                words = ["-".join(words[:2]), *words[2:]]
                length = 1
            elif not cards or self._is_another_card(words):
                length = 1
            else:
                break
            cards.append(" ".join(words[:length]).rstrip(","))
            words = words[length:]
        return words

    def _is_numbered_card(self, words: list[str]) -> bool:
        """Whether the words begin with a name such as `porter 2`, and then an amount."""
        if len(words) < 3 or "numbers" in self.values:
            return False
        has_two_numbers = words[1].isdigit() and is_amount(words[2])
        return has_two_numbers and self.work.find_file("-".join(words[:2])) is not None

    def _is_typed_value(self, word: str) -> bool:
        return any(self._parse_value(slot, word) for slot in self.typed_slots if slot != "other")

    def _is_another_card(self, words: list[str]) -> bool:
        """Whether the first word names one more card, and is not what a later slot waits for."""
        if "rest" in self.values or "other" in self.values:
            return False
        if self.leftover_slot == "words" and len(words) == 1:
            return False
        if self.leftover_slot and self._is_word_of_thing(words[0]):
            return False
        return self.work.is_at_table(words[0])

    def _is_word_of_thing(self, word: str) -> bool:
        vocabularies = self.work.library.el5.vocabularies
        return any(vocabularies[kind].find_with_words(word) for kind in _THING_VOCABULARIES)

    def _stray_word_error(self, word: str, last_sentence: str = "") -> UsageError:
        vocabularies = self.work.library.el5.vocabularies
        names: list[str] = []
        choices: list[str] = []
        for slot in self.typed_slots:
            if slot in vocabularies:
                slot_names = [str(name) for name in vocabularies[slot].names.values()]
                names += slot_names
                if slot in _LISTED_SLOTS and not self.values[slot]:
                    choices.append(", ".join(slot_names))
        guess = suggest_name(word, names)
        if choices and not guess:
            guess = _("Choose from: {choices}.", choices="; ".join(choices))
        fix = f"{guess} {self.form.usage}".strip()
        if last_sentence:
            fix = f"{fix}. {last_sentence}"
        return UsageError(
            _("“{text}” fits nothing in this line.", text=shorten_text(word)), fix=fix
        )


def is_amount(word: str) -> bool:
    """Whether the word is a whole number or dice."""
    return parse_whole(word) is not None or _is_whole_roll(word)


def _is_whole_roll(text: str) -> bool:
    """Whether the text is dice, with no word after them and no operator left hanging."""
    return is_dice(text) and not re.search(r"\w \w", text) and text[-1] not in "+-−*×/"
