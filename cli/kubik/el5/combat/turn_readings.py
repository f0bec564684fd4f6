"""What the words of a turn name: strikes, fighters, deeds and numbers. The longest name wins."""

import re
from collections.abc import Sequence

from kubik.core.errors import AmbiguousMove, MalformedMove
from kubik.core.i18n import _
from kubik.core.names import fold_name, has_name_prefix, shorten_text, suggest_name
from kubik.core.resolver import (
    ACTIVE_FORM,
    LAST_TURN_RANKS,
    TRANSLATED_NAME,
    TURN_ORDER,
    WHOLE_SPELLING,
    Candidate,
    Rank,
    ambiguous_name_error,
    match_candidates,
)
from kubik.el5.character.card import Hero, item_name
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.called_numbers import FACES, WHOLE_NUMBER, is_called_number
from kubik.el5.combat.tags import PREPOSITIONS

WORDS = {
    "pass": ("pass", "пас", "wait", "ждать", "пропуск"),
    "flee": ("flee", "бежать", "бегство"),
    "use": ("use", "применить", "drink", "выпить"),
    "attack": ("attack", "атака", "удар"),
    "defend": ("defend", "защита", "defence", "defense", "оборона", "защищаться"),
    "guard": ("guard", "прикрыть", "cover", "protect", "прикрывает", "защитить"),
    "surrender": ("surrender", "сдается", "surrenders", "сдаются", "сдаться"),
}
MOST_WORDS_IN_NAME = 8
_WHOLE_NAME = (WHOLE_SPELLING, TRANSLATED_NAME)
# Commas part words, but for the one between two faces.
_WORD = re.compile(rf"{FACES.pattern}(?![^\s,+−-])|[^\s,]+")
# A roll with its bonus right after it, as in `8+2`.
_ROLL_AND_BONUS = re.compile(r"([0-9]+)([-+−][0-9]+)")

# What some words can mean: a strike, a fighter's place, or one of the `WORDS`.
Reading = Candidate[Strike | int | str]


class TurnReader:
    """Reads the words of one fighter's turn. The `fighters` are those who can be named."""

    def __init__(self, battle: Battle, me: int, fighters: Sequence[Candidate[int]]) -> None:
        self.battle = battle
        self.me = me
        self.fighters = fighters
        self.options = _list_readings(battle, me, fighters)
        self.prepositions = set(PREPOSITIONS) - {fighter.tag for fighter in fighters}
        # A stance's word gives way to any strike or fighter that it could mean.
        self.stances: list[Reading] = [
            Candidate("defend", _("defend"), aliases=WORDS["defend"]),
            Candidate("guard", _("guard"), aliases=WORDS["guard"]),
        ]

    def read(self, text: str) -> tuple[list[Reading], list[str]]:
        """Returns what the text names, each thing once, and the numbers in it."""
        words = self.split_words(text)
        readings: list[Reading] = []
        numbers = []
        while words:
            length = 1
            if is_called_number(words[0]):
                numbers.append(words[0])
            elif not self._begins_with_preposition(words):
                reading, length = self._read_name(words)
                if reading not in readings:
                    readings.append(reading)
            words = words[length:]
        return readings, numbers

    def split_words(self, text: str) -> list[str]:
        words: list[str] = []
        for match in _WORD.finditer(text):
            word = match[0]
            glued = _ROLL_AND_BONUS.fullmatch(word)
            if glued:
                words += glued.groups()
            elif " " in word and words and self._is_whole_name(f"{words[-1]} {word[0]}"):
                # In `goblin 2, 5` the comma only ends the name.
                words += word.split(", ")
            else:
                words.append(word)
        return words

    def take_out_word(self, deed: str, words: Sequence[str]) -> list[str] | None:
        """Returns the words without the one for this deed, or None if they have no such word.

        A word inside a longer name does not count. `surrender` gives way to any name.
        """
        if not any(fold_name(word) in WORDS[deed] for word in words):
            return None
        at = 0
        while at < len(words):
            length = self._measure_name(words[at:])
            if length < 2 and fold_name(words[at]) in WORDS[deed]:
                if deed == "surrender" and self.is_name(words[at]):
                    return None
                return [*words[:at], *words[at + 1 :]]
            at += max(length, 1)
        return None

    def is_name(self, word: str) -> bool:
        """Whether the word, whole or as a start, could mean a strike or a fighter."""
        return bool(match_candidates(word, self.options, (*TURN_ORDER, *LAST_TURN_RANKS)))

    def _measure_name(self, words: Sequence[str]) -> int:
        """Returns how many words the longest whole name at their start takes, if there is one."""
        for length in range(min(len(words), MOST_WORDS_IN_NAME), 0, -1):
            if self._is_whole_name(" ".join(words[:length])):
                return length
        return 0

    def _is_whole_name(self, text: str) -> bool:
        return bool(match_candidates(text, self.options, _WHOLE_NAME))

    def _begins_with_preposition(self, words: list[str]) -> bool:
        """A preposition counts as one before a name, unless it is a tag or begins a whole name."""
        is_before_name = len(words) > 1 and words[1][0].isalpha()
        is_preposition = is_before_name and fold_name(words[0]) in self.prepositions
        return is_preposition and self._measure_name(words) < 2

    def _read_name(self, words: list[str]) -> tuple[Reading, int]:
        """Returns what the longest name at the start of the words means, and how many it takes."""
        for length in range(min(len(words), MOST_WORDS_IN_NAME), 0, -1):
            text = " ".join(words[:length])
            ends_with_preposition = length > 1 and fold_name(words[length - 1]) in PREPOSITIONS
            if ends_with_preposition and not self._is_whole_name(text):
                continue
            found = self._match(words[:length], TURN_ORDER)
            found = found or self._match(words[:length], LAST_TURN_RANKS)
            if length == 1 and (not found or self._is_order_to_guard(words, found)):
                found = match_candidates(text, self.stances, (WHOLE_SPELLING,))
            if len(found) > 1 and fold_name(text) in PREPOSITIONS:
                # It would have been a fighter's tag, and is no way to begin a strike's name.
                found = [each for each in found if isinstance(each.meaning, int)] or found
            if len(found) > 1:
                raise ambiguous_name_error(text, found, AmbiguousMove)
            if found:
                return found[0], length
        raise _refuse_word(self.battle, self.me, words[0], self.fighters)

    def _match(self, words: list[str], order: Sequence[Rank]) -> list[Reading]:
        found = match_candidates(" ".join(words), self.options, order)
        if found and len(words) == 2 and WHOLE_NUMBER.fullmatch(words[1]):
            # With a Goblin and a Goblin 2, `goblin 2` may as well be a roll of 2 at the first.
            # Any other case of the first word fits both, and so leaves no such doubt.
            other_ranks = [rank for rank in order if rank is not ACTIVE_FORM]
            alone = match_candidates(words[0], self.options, other_ranks)
            if len(alone) == 1 and alone[0] not in found:
                found += alone
        return found

    def _is_order_to_guard(self, words: list[str], found: Sequence[Reading]) -> bool:
        """Whether the words are `guard` and a friend, although some enemy is called Guard too."""
        enemies = self.battle.enemies(self.me)
        if fold_name(words[0]) not in WORDS["guard"] or len(words) == 1:
            return False
        if any(each.meaning not in enemies for each in found):
            return False
        named = match_candidates(" ".join(words[1:]), self.options, TURN_ORDER)
        return len(named) == 1 and named[0].meaning in self.battle.friends(self.me)


def _list_readings(battle: Battle, me: int, fighters: Sequence[Candidate[int]]) -> list[Reading]:
    """Returns all that a word of this fighter's turn can mean."""
    profile = battle.fighters[me].profile
    strikes: dict[str, Strike] = {}
    for strike in profile.strikes:
        strikes.setdefault(strike.id, strike)
    readings: list[Reading] = []
    for strike in strikes.values():
        name = strike.name
        readings.append(
            Candidate(strike, str(name), name.en, name.ru, aliases=(strike.id, *name.also))
        )
    raisable = battle.fallen_friends(me) if profile.can_revive else []
    for fighter in fighters:
        readings.append(fighter._replace(active=fighter.active or fighter.meaning in raisable))
    for word, shown in (("pass", _("pass")), ("flee", _("flee")), ("attack", _("attack"))):
        # These are not active, so that only the whole word will do.
        readings.append(Candidate(word, shown, aliases=WORDS[word], active=False))
    return readings


def _refuse_word(
    battle: Battle, me: int, word: str, fighters: Sequence[Candidate[int]]
) -> MalformedMove:
    """Returns the error for a word that means nothing, with what may have been meant."""
    fighter = battle.fighters[me]
    strikes = [str(strike.name) for strike in battle.usable(me)]
    card = fighter.profile.card
    packed = [item for item in card.items if not item.equipped] if isinstance(card, Hero) else []
    if any(has_name_prefix(item_name(item, battle.rules), word) for item in packed):
        guess = _("To use a thing: use {thing}.", thing=word)
    else:
        names = [each.shown for each in battle.fighters]
        guess = suggest_name(
            word, [*strikes, *names, _("pass"), _("flee"), _("defend"), _("guard")]
        )
    tags = {each.meaning: each.tag for each in fighters}
    choices = _(
        "Strikes: {strikes}. Enemies: {tags}.",
        strikes=", ".join(strikes) or "—",
        tags=", ".join(tags[enemy] for enemy in battle.enemies(me)),
    )
    return MalformedMove(
        _(
            "“{text}” is neither a fighter nor a strike of {name}.",
            text=shorten_text(word),
            name=fighter.shown,
        ),
        fix=f"{guess} {choices}".strip(),
        text=word,
    )
