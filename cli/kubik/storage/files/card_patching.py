"""Changing a card's text in the places where its values changed, and nowhere else."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import reduce
from typing import Any, NamedTuple

from kubik.core.errors import KubikError, flatten
from kubik.core.fields import BaseCard
from kubik.core.i18n import _
from kubik.storage.files.cards import Loaded, parse_card, read_card
from kubik.storage.tables.library import Library
from kubik.storage.text import Text
from kubik.storage.toml.editing import TomlText
from kubik.storage.toml.list_changes import list_changes
from kubik.storage.toml.schema import Place, dotted, dump, key_of


class Carried(NamedTuple):
    """An `item` that has come from another card, where it stood at the place `at`."""

    item: Any
    source: Loaded
    at: int


def edited(
    loaded: Loaded, card: BaseCard, library: Library, carried: Sequence[Carried] = ()
) -> bytes:
    """The card's file with the new values. It is read back and compared before it is trusted."""
    source = loaded.source
    if card == loaded.card:
        return source.text.raw
    try:
        # Whatever a command has computed must be a valid card, within all limits.
        expected = parse_card(dump(card), library, source.label).card
    except KubikError as error:
        flatten(error)[-1].fix = _("The card was not changed.")
        raise
    for place in loaded.parsed.ignored:
        if "items" not in place and _at(loaded.card, place) != _at(card, place):
            raise KubikError(
                _("kubik would write here, but the card holds something else under this key."),
                fix=_("Rename or remove it."),
                file=source.label,
                key=dotted(place),
            )
    with suppress(KubikError, LookupError, ValueError):
        patcher = _Patcher(source.text.content, loaded.parsed.spellings)
        patcher.table(loaded.card, card, (), ())
        for each in carried:
            patcher.bring(each, loaded.card, card)
        raw = source.text.rewritten(patcher.text.content)
        if read_card(source._replace(text=Text(raw, source.label)), library).card == expected:
            return raw
    raise KubikError(
        _("This change cannot be written into the card's layout, so nothing was changed."),
        fix=_("Give each table of the card one [section], or make the change by hand."),
        file=source.label,
    )


def _at(card: BaseCard, place: Place) -> Any:
    return reduce(getattr, map(str, place), card)


def _entries(value: Any) -> dict[str, Any] | None:
    if is_dataclass(value):
        return {key_of(field.name): getattr(value, field.name) for field in fields(value)}
    return dict(value) if isinstance(value, Mapping) else None


class _Patcher:
    """A `place` has the rules' own keys, and a `path` those that the file spells."""

    def __init__(self, content: str, spellings: Mapping[Place, str]) -> None:
        self.text, self.spellings = TomlText(content), spellings

    def table(self, old: Any, new: Any, place: Place, path: Place) -> None:
        before, after = _entries(old) or {}, _entries(new) or {}
        for key in before | after:
            if before.get(key) != after.get(key):
                inner = (*place, key)
                written = (*path, self.spellings.get(inner, key))
                self._entry(before.get(key), after.get(key), inner, written)

    def _entry(self, old: Any, new: Any, place: Place, path: Place) -> None:
        part = self.text.at(path)
        if new is None:
            self.text.remove(path)
        elif part and isinstance(part.children, dict) and _entries(new) is not None:
            self.table(old, new, place, path)
        elif isinstance(new, tuple) and (
            isinstance(part.children, list) if part else len(path) == 1 and is_dataclass(new[0])
        ):
            self._list(old, new, place, path)
        else:
            self.text.put(path, dump(new))

    def _list(self, old: tuple[Any, ...], new: tuple[Any, ...], place: Place, path: Place) -> None:
        """Each record that stays keeps its own comments and unknown keys."""
        for start, stop, fresh in list_changes(old, new):
            if fresh is not None and stop > start:
                self._entry(old[start], fresh, (*place, start), (*path, start))
            elif fresh is not None:
                self.text.insert(path, start, dump(fresh))
            else:
                self.text.remove((*path, start))

    def bring(self, carried: Carried, old: Any, new: Any) -> None:
        """Gives the item that has come, or the stack that it joined, its former owner's words."""
        giver = _Patcher(carried.source.source.text.content, carried.source.parsed.spellings)
        known = giver._keys_of(carried.at)
        for place in carried.source.parsed.ignored:
            if place[:2] == ("items", carried.at):
                known.pop(str(place[2]), None)
        path = (giver.spellings["items",], carried.at)
        remarks = giver.text.remarks(path, {written: key for key, written in known.items()})
        changed = {id(item) for item in new.items} - {id(item) for item in old.items}
        places = [at for at, item in enumerate(new.items) if id(item) in changed]
        at = next((at for at in places if new.items[at].name == carried.item.name), places[0])
        path = (self.spellings.get(("items",), "items"), at)
        if any(remarks) and (record := self.text.at(path)):
            if remarks.keys and record.children is None:  # It was written as a bare name.
                self.text.put(path, dump(new.items[at]))
            keys = {key: key for key in dump(new.items[at], whole=True)}
            self.text.annotate(path, remarks, keys)

    def _keys_of(self, at: int) -> dict[str, str]:
        found = self.spellings.items()
        return {
            str(p[2]): written for p, written in found if len(p) == 3 and p[:2] == ("items", at)
        }
