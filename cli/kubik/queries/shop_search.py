"""Finding wares, spells and techniques by a word."""

from collections.abc import Iterable

from kubik.core.names import fold_name, stem_name
from kubik.el5.items.trade import shelf_of
from kubik.el5.progression.skills import feats
from kubik.el5.rulebook import Rulebook, Spell, Technique, Ware
from kubik.storage.toml.synonyms import WORDS

_SHELVES = {
    "weapons": ("оружие",),
    "potions": ("зелья", "снадобья"),
    "books": ("книги",),
    "gems": ("valuables", "ценности", "самоцветы", "камни", "драгоценности"),
}
_LESSONS = ("spells", "techniques", "заклинания", "приемы")
_SHORTEST_PLURAL = 4


def _is_match(wanted: str, keywords: Iterable[str]) -> bool:
    # Without its last letter a plural finds the singular, in both languages.
    singular = fold_name(wanted)[:-1] if len(wanted) >= _SHORTEST_PLURAL else fold_name(wanted)
    return any(
        fold_name(wanted) in fold_name(word)
        or singular in fold_name(word).split()
        or stem_name(wanted) in stem_name(word).split()
        for word in keywords
    )


def _list_keywords(id: str, entry: Ware | Spell | Technique, rules: Rulebook) -> list[str]:
    words = [id, *entry.name.spellings]
    if isinstance(entry, Ware):
        shelf = shelf_of(entry)
        words += [entry.kind, *WORDS.get(entry.kind, ()), shelf, *_SHELVES.get(shelf, ())]
    if entry.skill:
        words += rules.skills[entry.skill].name.spellings
    return words


def search_wares(wanted: str, rules: Rulebook) -> dict[str, Ware]:
    """Returns the wares whose name, kind, shelf or skill fits the word."""
    return {
        id: ware
        for id, ware in rules.shop.items()
        if _is_match(wanted, _list_keywords(id, ware, rules))
    }


def search_feats(wanted: str, rules: Rulebook) -> dict[str, Spell | Technique]:
    """Returns the spells and techniques that fit the word.

    If it is a skill's name, they are that skill's alone, so that "fire" does not bring hellfire.
    """
    skill = rules.vocabularies["skill"].get(wanted)
    of_skill = {id: feat for id, feat in feats(rules).items() if feat.skill == skill}
    if of_skill:
        return of_skill
    return {
        id: feat
        for id, feat in feats(rules).items()
        if _is_match(wanted, _list_keywords(id, feat, rules))
    }


def parse_lesson_search(words: list[str]) -> str | None:
    """Returns what else the words say if they ask for spells or techniques, and None if not."""
    others = [word for word in words if fold_name(word) not in _LESSONS]
    return " ".join(others) if len(others) < len(words) else None
