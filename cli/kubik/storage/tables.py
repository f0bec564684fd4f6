"""Table files: the built-in ones, house rules merged over them, and the source of each value."""

import tomllib
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.names import fold, suggestion
from kubik.storage.locating import catch_up, shipped
from kubik.storage.schema import Place, same_key
from kubik.storage.synonyms import KEYS
from kubik.storage.syntax import parse_toml
from kubik.storage.text import Text, file_error, read_bytes, shown

GAMES = ("el5", "lost-worlds")
_NOT_VALUES = ("source", "sources")

Data = dict[str, Any]


class Value(NamedTuple):
    """`yours` marks a value that the house rules add or change."""

    place: Place
    value: Any
    source: str
    yours: bool


class Tables:
    """A table is named by its path without the ending: `el5/races`, `lost-worlds/samurai`."""

    def __init__(self, house: Path | None) -> None:
        self.house = house
        self._merged: dict[str, Data] = {}

    @cached_property
    def built_in(self) -> list[str]:
        root = shipped("tables")
        found = (f"{game}/{file.name}" for game in GAMES for file in (root / game).iterdir())
        return sorted(name.removesuffix(".toml") for name in found if name.endswith(".toml"))

    @cached_property
    def house_files(self) -> dict[str, Path]:
        """A misnamed file is an error, since it would change nothing and say nothing."""
        if not self.house:
            return {}
        for game in GAMES:
            catch_up(self.house / game)
        try:
            paths = sorted((*self.house.glob("*.*"), *self.house.glob("*/*.*")))
        except OSError as error:
            raise file_error(error, self.house) from None
        found = {}
        for path in paths:
            steps = shown(path.relative_to(self.house).as_posix()).lower().split("/")
            name = "/".join(steps).removesuffix(".txt")
            if not name.endswith(".toml") or any(step[0] in ".~" for step in steps):
                continue
            name = name.removesuffix(".toml")
            if name not in self.built_in and steps[0] != "lost-worlds":
                raise KubikError(
                    _("There is no table “{name}”.", name=name),
                    fix=suggestion(name, self.built_in) or _("See the list: kubik rules show"),
                    file=shown(path),
                )
            found[name] = path
        return found

    def names(self) -> list[str]:
        return sorted({*self.built_in, *self.house_files})

    def label(self, name: str) -> str:
        """The file to blame for an error in this table."""
        return shown(self.house_files.get(name, f"tables/{name}.toml"))

    def _built_in_data(self, name: str) -> Data:
        return _parsed_built_in(name) if name in self.built_in else {}

    def data(self, name: str) -> Data:
        """The values of a table with the house rules applied, and without its bookkeeping."""
        if name not in self._merged:
            data = _values_only(self._built_in_data(name))
            if path := self.house_files.get(name):
                label = shown(path)
                house = parse_toml(Text(read_bytes(path), label).content, label)
                data = _merge(data, _values_only(house), label, ())
            self._merged[name] = {k: v for k, v in data.items() if fold(k) != "format"}
        return self._merged[name]

    def resolve(self, name: str, steps: list[str]) -> list[str]:
        """A dotted key, folded, whose first step may be an entry's name in either language."""
        first = _keys_by_spelling(self.data(name)).get(fold(steps[0]), steps[0])
        return [fold(step) for step in (first, *steps[1:])]

    def values(self, name: str) -> Iterator[Value]:
        return _sourced(self.data(name), self._built_in_data(name), "", ())


def built_in_bytes(name: str) -> bytes:
    return (shipped("tables") / f"{name}.toml").read_bytes()


@cache
def _parsed_built_in(name: str) -> Data:
    return tomllib.loads(built_in_bytes(name).decode())


def _values_only(data: Data) -> Data:
    return {
        key: _values_only(value) if isinstance(value, dict) else value
        for key, value in data.items()
        if key.lower() not in _NOT_VALUES
    }


def name_spellings(entry: object) -> list[str]:
    """The names in a table's entry, whatever shape they turn out to have."""
    name = entry
    if isinstance(entry, dict):
        name = next((value for key, value in entry.items() if fold(key) == "name"), None)
    found = name.values() if isinstance(name, dict) else [name]
    flat = [text for part in found for text in (part if isinstance(part, list) else [part])]
    return [text for text in flat if isinstance(text, str)]


def _keys_by_spelling(table: Data) -> dict[str, str]:
    entries = ((key, value) for key, value in table.items() if isinstance(value, dict))
    by_name = {fold(name): key for key, entry in entries for name in name_spellings(entry)}
    by_synonym = {word: key for key in table for word in KEYS.get(key, ())}
    return by_name | by_synonym | {fold(key): key for key in table}


def _merge(base: Data, over: Data, file: str, place: Place) -> Data:
    """Tables merge key by key; any other value replaces. An entry may be keyed by its name."""
    keys = _keys_by_spelling(base)
    merged = dict(base)
    written: dict[str, str] = {}
    for spelling, value in over.items():
        key = keys.setdefault(fold(spelling), spelling.lower())
        if key in written:
            raise same_key(written[key], spelling, file, place)
        written[key] = spelling
        if isinstance(value, dict):
            below = base.get(key)
            value = _merge(below if isinstance(below, dict) else {}, value, file, (*place, key))
        merged[key] = value
    return merged


def _sourced(merged: Data, base: Data, inherited: str, place: Place) -> Iterator[Value]:
    """A table's `source` covers all that is in it, unless `sources` names a key."""
    default = base.get("source", inherited)
    for key, value in merged.items():
        source, original = base.get("sources", {}).get(key, default), base.get(key)
        if isinstance(value, dict):
            below = original if isinstance(original, dict) else {}
            yield from _sourced(value, below, source, (*place, key))
        else:
            yours = value != original
            yield Value((*place, key), value, "house" if yours else source, yours)
