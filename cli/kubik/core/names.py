"""Names as people type them: in either language, in any letter case, with `ё` or `е`."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kubik.core.declension import list_word_forms
from kubik.core.errors import UsageError
from kubik.core.i18n import _, language

# What phones and word processors type in place of a keyboard's signs, and what they add unseen.
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚‛‹›ʼʻʹʽˈ′‵´`＇՚ꞌ", "'")
    | dict.fromkeys("“”„‟«»″‶ʺ〝〞〟＂", '"')
    | dict.fromkeys("‐‑‒–—―−⁃⸺⸻﹘﹣－", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
)
_STRESS_MARK = "\u0301"
# An apostrophe counts only inside a word: anywhere else it is a quote.
_SEPARATORS = re.compile(r"""(?:[\s\-_:&"]|(?<!\w)'|'(?!\w))+""")
# The ending of an English plural or a Russian case, after at least three letters.
_ENDING = (
    r"(?<=\w{3})(?:e?s|e|ами|ями|ого|ему|ому|[оеыи][вймх]"
    r"|[ая][мхя]|[уоыие][юе]|[аяыиуюеоьй])$"
)
# What differs inside «мешок» and «мешка», «паёк» and «пайка», «Лев» and «Льва».
_FLEETING = r"(?<=\w)[оейь](?=[клцв]$)"
# An error lists all the choices if there are no more than these.
_MOST_LISTED = 16
# For suggestions: how much of a text is compared, and how alike a name must be, from 0 to 1.
_COMPARED_LENGTH = 100
_LEAST_LIKENESS = 0.7
# Failing that, a text of this length or more is looked for inside the names.
_SHORTEST_PART = 3
_MOST_SUGGESTED = 3


def simplify_signs(text: str) -> str:
    """Returns the text with a keyboard's apostrophes, quotes, dashes and spaces."""
    return unicodedata.normalize("NFKC", text.translate(_PLAIN_SIGNS)).replace(_STRESS_MARK, "")


@lru_cache(4096)
def fold_name(text: str) -> str:
    """Returns the form in which two spellings of one name are equal."""
    text = simplify_signs(text).casefold().replace("ё", "е")
    return _SEPARATORS.sub(" ", text).strip()


@lru_cache(4096)
def stem_name(text: str) -> str:
    """Returns the form in which a name's singular, plural and Russian cases are mostly equal."""
    return " ".join(_stem_word(word) for word in fold_name(text).split())


def _stem_word(word: str) -> str:
    word = re.sub("men$", "man", word)
    word = re.sub("ies?$", "y", word)
    word = re.sub("ves$", "f", word)
    word = re.sub(_ENDING, "", word)
    return re.sub(_FLEETING, "", word)


def is_case_of(text: str, name: str, with_plural: bool = False) -> bool:
    """Tells whether `text` is the whole name in some Russian case, the nominative included.

    Unlike stems, this tells Иванов from Иван, and knows that Андрея is Андрей.
    """
    typed = fold_name(text).split()
    return bool(typed) and _are_cases_of(typed, fold_name(name).split(), with_plural)


def is_case_of_part(text: str, name: str) -> bool:
    """Tells whether `text` is some neighbouring words of the name, in any Russian case."""
    words = fold_name(name).split()
    typed = fold_name(text).split()
    if not typed or typed[0].isdigit():
        return False
    starts = range(len(words) - len(typed) + 1)
    return any(_are_cases_of(typed, words[at : at + len(typed)], False) for at in starts)


def _are_cases_of(typed: list[str], words: list[str], with_plural: bool) -> bool:
    if len(typed) != len(words):
        return False
    pairs = zip(typed, words, strict=True)
    return all(form in list_word_forms(word, with_plural) for form, word in pairs)


def has_name_prefix(name: str, text: str) -> bool:
    """Tells whether `text` is the start of the name or of its later words, or another case of them.

    A number counts only whole, and only with a word before it.
    """
    words = fold_name(name).split()
    typed = fold_name(text).split()
    if not typed or typed[0].isdigit():
        return False
    for first in range(len(words) - len(typed) + 1):
        run = words[first : first + len(typed)]
        if all(map(_has_word_prefix, run, typed)):
            return True
    return False


def _has_word_prefix(word: str, typed: str) -> bool:
    if typed.isdigit():
        return word == typed
    return word.startswith(typed) or stem_name(word) == stem_name(typed)


@dataclass(frozen=True)
class Name:
    """A text in both languages; `also` holds other spellings that may be typed."""

    en: str
    ru: str = ""
    also: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.ru if self.ru and language() == "ru" else self.en

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(text for text in (self.en, self.ru, *self.also) if text)


def as_word(id: str, russian: str) -> str:
    """Returns one word that can be typed for a thing in the user's language, with no quotes."""
    return str(Name(id, russian.lower().replace(" ", "-")))


def join_alternatives(words: list[str], joint: str = "") -> str:
    """Returns "A, B or C", or the same with `joint` in place of " or "."""
    all_but_last = ", ".join(words[:-1])
    parts = [part for part in (all_but_last, words[-1]) if part]
    return (joint or _(" or ")).join(parts)


def suggest_name(text: str, names: Iterable[str | Name]) -> str:
    """Returns a sentence that offers the nearest name, or an empty text if none is near.

    A `Name` is found by any of its spellings, and offered in the user's language.
    """
    import difflib

    offers: dict[str, str] = {}
    # Reversed, so that the first of two names that are spelt alike wins.
    for name in reversed(list(names)):
        spellings = name.spellings if isinstance(name, Name) else (name,)
        for spelling in spellings:
            offers[fold_name(spelling)] = str(name)
    wanted = fold_name(text[:_COMPARED_LENGTH])
    near = difflib.get_close_matches(wanted, offers, n=1, cutoff=_LEAST_LIKENESS)
    if not near and len(wanted) >= _SHORTEST_PART:
        containing = [spelling for spelling in offers if wanted in spelling]
        near = sorted(containing, key=len)[:_MOST_SUGGESTED]
    if not near:
        return ""
    return did_you_mean(offers[spelling] for spelling in near)


def did_you_mean(names: Iterable[str | Name]) -> str:
    """Returns the question that offers these names, each once."""
    quoted = dict.fromkeys(_("“{text}”", text=name) for name in names)
    return _("Did you mean {name}?", name=join_alternatives(list(quoted)))


def shorten_text(text: str, length: int = 60) -> str:
    """Returns the text, cut to `length` with an ellipsis if it is longer."""
    return text if len(text) <= length else text[: length - 1] + "…"


class Vocabulary:
    """The ids of one kind of thing, found by id or by any of their names.

    `unknown` is the untranslated message for a miss, with the placeholder `{name}`. `later` are
    the ids that were added later: a word that found one thing before them still finds that one.
    """

    def __init__(
        self, unknown: str, names: Mapping[str, Name], later: Collection[str] = ()
    ) -> None:
        self.later = later
        self.unknown = unknown
        self.names = names

    @cached_property
    def _ids(self) -> dict[str, str]:
        """The id for each folded spelling. An id comes before another thing's name."""
        ids: dict[str, str] = {}
        for id, name in self.names.items():
            for spelling in name.spellings:
                ids[fold_name(spelling)] = id
        for id in self.names:
            ids[fold_name(id)] = id
        return ids

    @cached_property
    def _stems(self) -> list[tuple[str, str]]:
        """The stem of each spelling, with its id. Several things may share a stem."""
        return [(stem_name(spelling), id) for spelling, id in self._ids.items()]

    def get(self, text: str) -> str | None:
        """Returns the id of the thing with this id or whole name, or else None."""
        if text in self.names:
            return text
        return self._ids.get(fold_name(text))

    def find_with_words(self, text: str) -> list[str]:
        """Returns the ids with all these words in a name: `long sword` for a long bronze sword."""
        return _find_ids_with_words(fold_name(text), self._ids.items())

    def get_inflected(self, text: str) -> str | None:
        """Returns the id of the one thing with this whole name, in any number and case."""
        return self.get(text) or self._get_by_stem(text) or self._get_by_case(text)

    def _get_by_stem(self, text: str) -> str | None:
        wanted = stem_name(text)
        fitting = {id for stem, id in self._stems if stem == wanted}
        return fitting.pop() if len(fitting) == 1 else None

    def _get_by_case(self, text: str) -> str | None:
        """Finds what stems miss or confuse, such as `копий` for `копьё`."""
        initial = fold_name(text)[:1]
        if initial.isascii():
            return None
        near = [spelling for spelling in self._ids if spelling.startswith(initial)]
        fitting = {self._ids[each] for each in near if is_case_of(text, each, with_plural=True)}
        return fitting.pop() if len(fitting) == 1 else None

    def get_loosely(self, text: str) -> str | None:
        """Returns the id of the one thing that the text fits, or else None.

        It tries a whole name, then some words of a name, then both in any number and case.
        """
        found = self.get(text)
        if found:
            return found
        fitting = self.find_with_words(text)
        if fitting:
            return self._pick_only_id(fitting)
        stem = stem_name(text)
        if not stem.split():
            return None
        return (
            self._get_by_stem(text)
            or self._pick_only_id(_find_ids_with_words(stem, self._stems))
            or self._get_by_case(text)
        )

    def _pick_only_id(self, ids: list[str]) -> str | None:
        """Returns the id if there is just one. Those added `later` count only if no others do."""
        earlier = [id for id in ids if id not in self.later]
        candidates = earlier or ids
        return candidates[0] if len(candidates) == 1 else None

    def find_inflected(self, text: str) -> str:
        """Does as `find`, for a name in any number and case."""
        return self.get_inflected(text) or self.find(text)

    def find(self, text: str) -> str:
        """Returns the id of the thing with this id or whole name, or raises with a suggestion."""
        found = self.get(text)
        if found is not None:
            return found
        fix = suggest_name(text, self.names.values())
        if not fix and 0 < len(self.names) <= _MOST_LISTED:
            fix = _("Choose from: {choices}.", choices=", ".join(map(str, self.names.values())))
        raise UsageError(_(self.unknown, name=shorten_text(text)), fix=fix)


def _find_ids_with_words(text: str, spellings: Iterable[tuple[str, str]]) -> list[str]:
    """Returns the ids, each once, of the (spelling, id) pairs that have every word of the text."""
    words = set(text.split())
    if not words:
        return []
    ids = [id for spelling, id in spellings if words <= set(spelling.split())]
    return list(dict.fromkeys(ids))
