"""Names as people type them: in either language, in any letter case, with `ё` or `е`."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kubik.core.errors import MalformedMove, UsageError
from kubik.core.i18n import _, language

_SEPARATORS = re.compile(r"[\s\-_:&–—]+")
_ENDING = (
    r"(?<=\w{3})(?:e?s|e|ами|ями|ого|ему|ому|[оеыи][вймх]"
    r"|[ая][мхя]|[уоыие][юе]|[аяыиуюеоьй])$"
)
# What differs inside «мешок» and «мешка», «паёк» and «пайка», «Лев» and «Льва».
_FLEETING = r"(?<=\w)[оейь](?=[клцв]$)"
_LISTED = 16


@lru_cache(4096)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
    return _SEPARATORS.sub(" ", text).strip()


def stem(text: str) -> str:
    """The form in which the singular, the plural and Russian's cases of a name are mostly equal."""
    words = (
        re.sub("ves$", "f", re.sub("ies$", "y", re.sub("men$", "man", w)))
        for w in fold(text).split()
    )
    return " ".join(re.sub(_FLEETING, "", re.sub(_ENDING, "", word)) for word in words)


def begins(name: str, text: str) -> bool:
    """Whether `text` is the start of the name or of its later words, or another case of them.

    A number counts only whole, and only with a word before it.
    """
    words, typed = fold(name).split(), fold(text).split()

    def fits(word: str, start: str) -> bool:
        return (
            word == start
            if start.isdigit()
            else word.startswith(start) or stem(word) == stem(start)
        )

    runs = (words[at : at + len(typed)] for at in range(len(words) - len(typed) + 1))
    return (
        bool(typed) and not typed[0].isdigit() and any(all(map(fits, run, typed)) for run in runs)
    )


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
    """One word that can be typed for a thing in the user's language, and needs no quotes."""
    return str(Name(id, russian.lower().replace(" ", "-")))


def either(words: list[str], joint: str = "") -> str:
    """A, B or C."""
    return (joint or _(" or ")).join(filter(None, (", ".join(words[:-1]), words[-1])))


def suggestion(text: str, names: Iterable[str | Name]) -> str:
    """A sentence that offers the nearest name, or nothing if none is near.

    A `Name` is found by any of its spellings, and offered in the user's language.
    """
    import difflib

    folded = {
        fold(spelling): str(name)
        for name in reversed([*names])
        for spelling in (name.spellings if isinstance(name, Name) else [name])
    }
    wanted = fold(text[:100])
    near = difflib.get_close_matches(wanted, folded, n=1, cutoff=0.7)
    near = near or sorted((key for key in folded if len(wanted) > 2 and wanted in key), key=len)[:3]
    return did_you_mean(folded[key] for key in near) if near else ""


def did_you_mean(names: Iterable[str | Name]) -> str:
    offers = dict.fromkeys(_("“{text}”", text=name) for name in names)
    return _("Did you mean {name}?", name=either([*offers]))


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


class Vocabulary:
    """The ids of one kind of thing, found by id or by any of their names.

    `unknown` is the untranslated message for a miss, with the placeholder `{name}`. `later` are
    the ids that the first release lacked: a word that found one thing then still finds that one.
    """

    def __init__(
        self, unknown: str, names: Mapping[str, Name], later: Collection[str] = ()
    ) -> None:
        self.later = later
        self.unknown = unknown
        self.names = names

    @cached_property
    def _ids(self) -> dict[str, str]:
        by_name = {fold(text): id for id, name in self.names.items() for text in name.spellings}
        return by_name | {fold(id): id for id in self.names}

    @cached_property
    def _stems(self) -> list[tuple[str, str]]:
        return [(stem(name), id) for name, id in self._ids.items()]

    def get(self, text: str) -> str | None:
        return text if text in self.names else self._ids.get(fold(text))

    def with_words(self, text: str) -> list[str]:
        """The things with all these words in a name: `long sword` for the long bronze sword."""
        words = set(fold(text).split())
        return list(
            {id: None for name, id in self._ids.items() if words and words <= {*name.split()}}
        )

    def get_inflected(self, text: str) -> str | None:
        """By a whole name, in any number and case."""
        if found := self.get(text):
            return found
        fitting = {id for name, id in self._stems if name == stem(text)}
        return fitting.pop() if len(fitting) == 1 else None

    def get_loosely(self, text: str) -> str | None:
        """The same, or by words that fit one thing alone."""
        if found := self.get(text):
            return found
        if not (fitting := self.with_words(text)) and (words := set(stem(text).split())):
            fitting = list({id for name, id in self._stems if words <= {*name.split()}})
            return self.get_inflected(text) or self._only(fitting)
        return self._only(fitting)

    def _only(self, ids: list[str]) -> str | None:
        ids = [id for id in ids if id not in self.later] or ids
        return ids[0] if len(ids) == 1 else None

    def find(self, text: str) -> str:
        found = self.get(text)
        if found is not None:
            return found
        fix = suggestion(text, self.names.values())
        if not fix and 0 < len(self.names) <= _LISTED:
            fix = _("Choose from: {choices}.", choices=", ".join(map(str, self.names.values())))
        raise UsageError(_(self.unknown, name=shortened(text)), fix=fix)


def find_fighter(text: str, names: Sequence[Sequence[str]]) -> int:
    """The place of the fighter with this among their `names`, or with this number from 1.

    Each fighter's own name comes first, and the one to show comes last.
    """
    places = range(len(names))
    found = [at for at in places if text.strip() == names[at][0]]
    found = found or [at for at in places if fold(text) in map(fold, names[at])]
    found = found or [at for at in places if text.strip() == str(at + 1)]
    if not found:
        everyone = [spellings[-1] for spellings in names]
        raise MalformedMove(
            _("Nobody in this fight is called “{name}”.", name=shortened(text.strip())),
            fix=suggestion(text, everyone)
            or _("Choose from: {choices}.", choices=", ".join(everyone)),
        )
    return found[0]
