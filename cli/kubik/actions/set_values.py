"""Setting values on a card directly, by the keys of its file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kubik.core.errors import KubikError, UsageError, enforce_rules
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.core.names import Vocabulary, fold_name
from kubik.core.numerals import parse_whole
from kubik.dice.notation import parse_expressions
from kubik.el5.character import pools
from kubik.el5.character.card import Hero, Monster
from kubik.el5.character.card_audit import unearned_level_warnings
from kubik.el5.character.strikes import strike_objections
from kubik.el5.items import money
from kubik.el5.progression import advancement
from kubik.el5.terms import POOLS
from kubik.storage.files.cards import find_card_doubts, parse_typed_card
from kubik.storage.tables.library import Library
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.synonyms import key_name
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace

_FIXED_KEYS = ("format", "game", "items", "attacks", "conditions", "loot")
_LIST_KEYS = ("titles", "spells", "techniques", "fights")
# The sections whose keys are ids, and the kind of id.
_SECTIONS = {"stats": "stat", "effects": "stat", "skills": "skill"}
_SIGNS = ("+", "-", "−")


class SetValues(NamedTuple):
    """Sets values, from `words` such as `coins=500` or `strength=+1`.

    A change that the rules would not have allowed needs `force`, unless it only slows a hero.
    """

    card: str
    words: Sequence[str]
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        assignments = _parse_assignments(self.words)
        work.open_fit([self.card], lambda draft: self._change_card(draft, assignments, work))

    def _change_card(
        self, draft: Draft, assignments: list[tuple[str, str]], work: Workspace
    ) -> None:
        library = work.library
        old = new = draft.card
        for key, text in assignments:
            new = _set_value(new, key.strip(), text.strip(), library)
        if isinstance(old, Hero) and isinstance(new, Hero):
            new = advancement.apply_rules_to_edit(old, new, library.el5, self.force)
        allowed: list[str] = []
        if isinstance(new, Hero | Monster):
            new = pools.clamp_pools(new, library.el5)
            allowed += strike_objections(new, library.el5)
        if isinstance(old, Hero) and isinstance(new, Hero):
            unearned = unearned_level_warnings(new, library.el5)
            allowed += unearned
            if (old.level, old.xp) != (new.level, new.xp):
                for text in unearned:
                    work.warn(KubikError(text))
        doubts = _list_new_doubts(old, new, library)
        enforce_rules([doubt for doubt in doubts if doubt not in allowed], self.force)
        draft.card = new


def _list_new_doubts(old: BaseCard, new: BaseCard, library: Library) -> list[str]:
    known = {(doubt.key, doubt.message) for doubt in find_card_doubts(old, library)}
    doubts = find_card_doubts(new, library)
    return [doubt.message for doubt in doubts if (doubt.key, doubt.message) not in known]


def _parse_assignments(words: Sequence[str]) -> list[tuple[str, str]]:
    """Reads words of the form `key=value`, or just two words, a key and its value."""
    if len(words) == 2 and "=" not in words[0]:
        return [(words[0], words[1])]
    assignments = []
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise UsageError(
                _("Each change is a key, = and a value."),
                fix=_("Write it like this: {example}", example=_("coins=500")),
            )
        assignments.append((key, value))
    return assignments


def _find_key(text: str, keys: list[str]) -> str:
    names = {key: key_name(key) for key in keys if key not in _FIXED_KEYS}
    return Vocabulary(N_("The card has no key “{name}” to set."), names).find(text)


def _expand_short_key(key: str, card: BaseCard, library: Library) -> list[str]:
    """Splits a dotted key, and spells out `strength`, `sword` and a pool's other names."""
    first, *rest = key.split(".")
    if not isinstance(card, Hero | Monster):
        return [first, *rest]
    vocabularies = library.el5.vocabularies
    first = vocabularies["pool"].get(first) or first
    if isinstance(card, Hero):
        for section in ("stats", "skills"):
            if vocabularies[_SECTIONS[section]].get(first):
                return [section, first, *rest]
    return [first, *rest]


def _find_path(key: str, card: BaseCard, data: dict[str, Any], library: Library) -> list[str]:
    """Returns the keys that lead to a value in the card's `data`."""
    first, *rest = _expand_short_key(key, card, library)
    section = _find_key(first, list(data))
    path = [section]
    if section in _SECTIONS and rest:
        path.append(library.el5.find(_SECTIONS[section], rest.pop(0)))
        if section == "skills":
            part = rest.pop(0) if rest else "units"
            path.append(_find_key(part, ["units", "knowledge", "status"]))
    elif section in (*POOLS, "monster"):
        part = rest.pop(0) if rest else "current"
        path.append(_find_key(part, list(data[section])))
    elif section == "rolls" and rest:
        name = ".".join(rest).strip()
        rest = []
        same_name = [old for old in card.rolls if fold_name(old) == fold_name(name)]
        path.append(same_name[0] if same_name else name)
    elif section == "raised" and rest:
        path.append(rest.pop(0))
    is_table = isinstance(data[section], dict)
    goes_inside = len(path) > 1
    if rest or is_table != goes_inside:
        raise UsageError(_("The card has no key “{name}” to set.", name=key))
    return path


def _set_value(card: BaseCard, key: str, text: str, library: Library) -> BaseCard:
    """Returns the card with one value set, read and checked as a file's would be."""
    data = dump(card, whole=True)
    path = _find_path(key, card, data, library)
    *sections, last = path
    table = data
    for section in sections:
        table = table.setdefault(section, {})
    if sections == ["rolls"]:
        if text:
            parse_expressions(text)  # It raises if this is no roll.
        table[last] = text or None  # With no text, the roll is removed.
    elif last in _LIST_KEYS:
        table[last] = [word for word in text.split(",") if word.strip()]
    else:
        if last == "coins":
            text = _count_coins(text, library)
        table[last] = _apply_sign(text, _present_value(card, path, table.get(last), library))
        if last == "name":
            data["name_ru"] = ""
    return parse_typed_card(_drop_none(data), library, ".".join(path))


def _present_value(card: BaseCard, path: list[str], stored: Any, library: Library) -> Any:
    """Returns the `stored` value, or for a pool what the rules make of one that is left out."""
    if path[-1] == "current" and isinstance(card, Hero | Monster):
        return pools.gauge(card, path[0], library.el5).current
    if path[-1] == "base" and isinstance(card, Hero):
        return pools.base_of(card, path[0], library.el5)
    return stored


def _count_coins(text: str, library: Library) -> str:
    """Turns a sum in words, such as `+3 ecu`, into a number with the same sign."""
    if not any(sign.isalpha() for sign in text):
        return text
    sign = text[0] if text.startswith(_SIGNS) else ""
    return sign + str(money.parse_coins(text.removeprefix(sign), library.el5))


def _apply_sign(text: str, present: Any) -> Any:
    """Adds a signed number to the present one. Any other text is the new value itself."""
    change = parse_whole(text) if text.startswith(_SIGNS) else None
    if change is None or isinstance(present, str):
        return text
    return (present or 0) + change


def _drop_none(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _drop_none(value) for key, value in data.items() if value is not None}
    if isinstance(data, list):
        return [_drop_none(value) for value in data]
    return data
