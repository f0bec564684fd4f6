"""Finding wares, spells and techniques by a word."""

from collections.abc import Iterable

from kubik.core.names import fold, stem
from kubik.el5.items.trade import shelf_of
from kubik.el5.progression.skills import feats
from kubik.el5.rulebook import Rulebook, Spell, Technique, Ware
from kubik.storage.toml.synonyms import WORDS

_SHELVES = {
    "weapons": ("оружие",),
    "potions": ("зелья", "снадобья"),
    "books": ("книги",),
    "gems": ("самоцветы", "камни", "драгоценности"),
}
_LESSONS = ("spells", "techniques", "заклинания", "приемы")


def _fits(wanted: str, keywords: Iterable[str]) -> bool:
    # Without its last letter a plural finds the singular, in both languages.
    singular = fold(wanted)[:-1] if len(wanted) > 3 else fold(wanted)
    return any(
        fold(wanted) in fold(word)
        or singular in fold(word).split()
        or stem(wanted) in stem(word).split()
        for word in keywords
    )


def _keywords(id: str, entry: Ware | Spell | Technique, rules: Rulebook) -> list[str]:
    words = [id, *entry.name.spellings]
    if isinstance(entry, Ware):
        shelf = shelf_of(entry)
        words += [entry.kind, *WORDS.get(entry.kind, ()), shelf, *_SHELVES.get(shelf, ())]
    return words + list(rules.skills[entry.skill].name.spellings if entry.skill else ())


def wares_like(wanted: str, rules: Rulebook) -> dict[str, Ware]:
    return {id: w for id, w in rules.shop.items() if _fits(wanted, _keywords(id, w, rules))}


def feats_like(wanted: str, rules: Rulebook) -> dict[str, Spell | Technique]:
    """All of one skill if the word is its name, so that "fire" does not bring hellfire too."""
    skill = rules.vocabularies["skill"].get(wanted)
    return {id: f for id, f in feats(rules).items() if f.skill == skill} or {
        id: f for id, f in feats(rules).items() if _fits(wanted, _keywords(id, f, rules))
    }


def lesson_word(words: list[str]) -> str | None:
    """If the words ask for spells or techniques, what else they say."""
    others = [word for word in words if fold(word) not in _LESSONS]
    return " ".join(others) if len(others) < len(words) else None
