"""Setting values on a card directly, by the keys of its file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kubik.core.errors import KubikError, UsageError, enforce
from kubik.core.fields import BaseCard
from kubik.core.i18n import N_, _
from kubik.core.names import Vocabulary, fold
from kubik.core.numerals import parse_whole
from kubik.dice.notation import parse_several
from kubik.el5.character import pools
from kubik.el5.character.card import Hero, Monster
from kubik.el5.character.card_audit import unearned_level
from kubik.el5.character.strikes import objections_to
from kubik.el5.items import money
from kubik.el5.progression import advancement
from kubik.el5.terms import POOLS
from kubik.storage.files.cards import card_as_typed, doubts_about
from kubik.storage.tables.library import Library
from kubik.storage.toml.schema import dump
from kubik.storage.toml.synonyms import key_name
from kubik.workspace.drafts import Draft
from kubik.workspace.workspace import Workspace

_FIXED = ("format", "game", "items", "attacks", "conditions", "loot")
_LISTS = ("titles", "spells", "techniques", "fights")
# The sections whose keys are ids, and the kind of id.
_SECTIONS = {"stats": "stat", "effects": "stat", "skills": "skill"}


class SetValues(NamedTuple):
    """A change that the rules would not have allowed needs `force`, unless it only slows a hero."""

    card: str
    words: Sequence[str]
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        pairs = _pairs(self.words)
        for draft in work.open_all([self.card]):
            self._set(draft, pairs, work)

    def _set(self, draft: Draft, pairs: list[tuple[str, str]], work: Workspace) -> None:
        old = new = draft.card
        library = work.library
        for key, text in pairs:
            new = _with_value(new, key.strip(), text.strip(), library)
        if isinstance(old, Hero) and isinstance(new, Hero):
            new = advancement.after_editing(old, new, library.el5, self.force)
        harmless = []
        if isinstance(new, Hero | Monster):
            new, harmless = pools.settled(new, library.el5), objections_to(new, library.el5)
        if isinstance(old, Hero) and isinstance(new, Hero):
            harmless += (unearned := unearned_level(new, library.el5))
            for text in unearned * ((old.level, old.xp) != (new.level, new.xp)):
                work.warn(KubikError(text))
        known = {(doubt.key, doubt.message) for doubt in doubts_about(old, library)}
        fresh = (d for d in doubts_about(new, library) if (d.key, d.message) not in known)
        enforce((doubt.message for doubt in fresh if doubt.message not in harmless), self.force)
        draft.card = new


def _pairs(words: Sequence[str]) -> list[tuple[str, str]]:
    if len(words) == 2 and "=" not in words[0]:
        return [(words[0], words[1])]
    if not all("=" in word for word in words):
        raise UsageError(
            _("Each change is a key, = and a value."),
            fix=_("Write it like this: {example}", example=_("coins=500")),
        )
    return [word.partition("=")[::2] for word in words]


def _key_among(text: str, keys: list[str]) -> str:
    names = {key: key_name(key) for key in keys if key not in _FIXED}
    return Vocabulary(N_("The card has no key “{name}” to set."), names).find(text)


def _place(key: str, card: BaseCard, data: dict[str, Any], library: Library) -> list[str]:
    """The steps to a value. `strength`, `sword` and `life` are short for their usual places."""
    first, *rest = key.split(".")
    if isinstance(card, Hero | Monster):
        kinds = library.el5.vocabularies
        first = kinds["pool"].get(first) or first
        for section in ("stats", "skills") if isinstance(card, Hero) else ():
            if kinds[_SECTIONS[section]].get(first):
                first, rest = section, [first, *rest]
    steps = [_key_among(first, list(data))]
    if steps[0] in _SECTIONS and rest:
        steps.append(library.el5.find(_SECTIONS[steps[0]], rest.pop(0)))
    if steps[0] == "skills" and len(steps) == 2:
        steps.append(_key_among(rest.pop(0) if rest else "units", ["units", "knowledge", "status"]))
    elif steps[0] in (*POOLS, "monster"):
        steps.append(_key_among(rest.pop(0) if rest else "current", list(data[steps[0]])))
    elif steps[0] == "rolls" and rest:
        name, rest = ".".join(rest).strip(), []
        steps.append(next((old for old in card.rolls if fold(old) == fold(name)), name))
    elif steps[0] == "raised" and rest:
        steps.append(rest.pop(0))
    if rest or isinstance(data[steps[0]], dict) != (len(steps) > 1):
        raise UsageError(_("The card has no key “{name}” to set.", name=key))
    return steps


def _with_value(card: BaseCard, key: str, text: str, library: Library) -> BaseCard:
    data = dump(card, whole=True)
    *path, last = steps = _place(key, card, data, library)
    table = data
    for step in path:
        table = table.setdefault(step, {})
    old = table.get(last)
    if path == ["rolls"]:
        return _with_roll(data, last, text, library)
    if last == "current" and isinstance(card, Hero | Monster):
        old = pools.gauge(card, path[0], library.el5).current
    elif last == "base" and isinstance(card, Hero):
        old = pools.base_of(card, path[0], library.el5)
    if last == "coins" and any(map(str.isalpha, text)):
        sign = text[0] if text[0] in "+-−" else ""
        text = sign + str(money.coins_in(text.removeprefix(sign), library.el5))
    step_by = parse_whole(text) if text[:1] in ("+", "-", "−") else None
    if last in _LISTS:
        table[last] = [word for word in text.split(",") if word.strip()]
    else:
        table[last] = text if step_by is None or isinstance(old, str) else (old or 0) + step_by
    if last == "name":
        data["name_ru"] = ""
    return card_as_typed(_without_none(data), library, ".".join(steps))


def _with_roll(data: dict[str, Any], name: str, text: str, library: Library) -> BaseCard:
    """With no text, the roll is removed."""
    if text:
        parse_several(text)
    data["rolls"][name] = text or None
    return card_as_typed(_without_none(data), library, f"rolls.{name}")


def _without_none(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_none(value) for key, value in data.items() if value is not None}
    return [_without_none(value) for value in data] if isinstance(data, list) else data
