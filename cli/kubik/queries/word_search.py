"""Finding words in running text, in any number and Russian case."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from kubik.core.declension import list_related_forms, list_word_forms
from kubik.core.names import fold_name, stem_name

MOST_WORDS = 20
_WORD = re.compile(r"[^\W_]+")
# A shorter word has to stand whole: "on" does not find "only".
_SHORTEST_START = 3

# Tells whether a word of a text, the second, counts as the word that is looked for.
WordTest = Callable[[str, str], bool]


def split_words(text: str) -> list[str]:
    """Returns the words of a text, each once, as they are compared."""
    return list(dict.fromkeys(_WORD.findall(fold_name(text))))


@lru_cache(MOST_WORDS)
def _list_related_forms(word: str) -> frozenset[str]:
    return list_related_forms(word)


def is_like_word(wanted: str, word: str) -> bool:
    """Whether the word begins with the wanted one, or differs from it in number or case."""
    if wanted.isdigit():
        return word == wanted
    if len(wanted) >= _SHORTEST_START and word.startswith(wanted):
        return True
    return word in _list_related_forms(wanted) or stem_name(word) == stem_name(wanted)


def is_case_of_name(name: str, word: str) -> bool:
    return word in list_word_forms(name)


def find_texts(query: str, texts: Sequence[str], fits: WordTest = is_like_word) -> list[int]:
    """Returns the places of the texts that have every word of the query, in any order."""
    folded = [_fold_text(text) for text in texts]
    words = split_words(query)
    places = list(range(len(texts))) if words else []
    for wanted in words:
        alike = _list_words_in(wanted[0], " ".join(folded[place] for place in places))
        forms = [word for word in alike if fits(wanted, word)]
        if not forms:
            return []
        pattern = re.compile(rf"{_match_first_letter(wanted[0])}{_match_endings(forms)}")
        places = [place for place in places if pattern.search(folded[place])]
    return places


def _fold_text(text: str) -> str:
    """Does what matters of `fold_name` for words, several times faster."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


def _list_words_in(letter: str, text: str) -> set[str]:
    """Returns the text's words that begin with the letter. No case changes a word's first."""
    return set(re.findall(rf"{_match_first_letter(letter)}[^\W_]*", text))


def _match_first_letter(letter: str) -> str:
    """Returns a pattern that begins with the letter itself, so that a search can skip to it."""
    return rf"{letter}(?<![^\W_]{letter})"


def _match_endings(words: Sequence[str]) -> str:
    return rf"(?:{'|'.join(word[1:] for word in words)})(?![^\W_])"


def locate_word(query: str, text: str) -> int:
    """Returns where in the text the first of the query's words stands, or 0 if none does."""
    wanted = split_words(query)
    for word in _WORD.finditer(text):
        if any(is_like_word(each, _fold_text(word[0])) for each in wanted):
            return word.start()
    return 0
