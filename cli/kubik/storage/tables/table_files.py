"""Table files: the built-in ones, house rules merged over them, and the source of each value."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold, suggestion
from kubik.storage.locating import catch_up, read_file, shipped
from kubik.storage.text import file_error, shown
from kubik.storage.toml.schema import Place, same_key
from kubik.storage.toml.synonyms import KEYS
from kubik.storage.toml.syntax import parse_toml

GAMES = ("el5", "lost-worlds")
RULES_TABLE = "lost-worlds/game"
_NOT_VALUES = ("source", "sources", "first_release")
# With a name and one of these keys, an entry needs nothing from another.
_WHOLE = {"kind", "skill", *KEYS["kind"], *KEYS["skill"]}
_ENTRY = re.compile(r"^(?=\[[a-z-]+\]$)", re.MULTILINE)

Data = dict[str, Any]
T = TypeVar("T")


class LazyEntries(Mapping[str, T], Generic[T]):
    """Makes an entry when it is first asked for: a command needs only a few of most tables."""

    def __init__(self, ids: Mapping[str, object], make: Callable[[str], T]) -> None:
        self._ids = ids
        self._entry = cache(make)

    def __getitem__(self, id: str) -> T:
        return self._entry(id)

    def __contains__(self, id: object) -> bool:
        return id in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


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
        self._files: dict[str, Data] = {}
        self._later: dict[str, set[str]] = {}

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
        """The file to blame for an error in this table. Our booklets are sound if their base is."""
        if name.startswith(GAMES[1]) and name not in self.house_files:
            base = f"{GAMES[1]}/{self._built_in_data(name).get('base')}"
            name = base if base in self.house_files else name
        return shown(self.house_files.get(name, f"tables/{name}.toml"))

    def _built_in_data(self, name: str) -> Data:
        return _parsed_built_in(name) if name in self.built_in else {}

    def data(self, name: str) -> Data:
        """The values of a table with the house rules applied, and without its bookkeeping."""
        return self._based(name, ())

    def _based(self, name: str, heirs: tuple[str, ...]) -> Data:
        """A booklet with a `base` is merged over that one, but for its name."""
        if name not in self._merged:
            data = self._own(name)
            if base := self._base_of(name, heirs):
                below = dict(self._based(base, (*heirs, name)))
                below["name"] = name.partition("/")[2]
                data = _merge(
                    below, {k: v for k, v in data.items() if k != "base"}, self.label(name), ()
                )
            self._merged[name] = data
        return self._merged[name]

    def _own(self, name: str) -> Data:
        if name not in self._files:
            data = _values_only(self._built_in_data(name))
            if path := self.house_files.get(name):
                label = shown(path)
                house = parse_toml(read_file(path).text.content, label)
                own, later = _values_only(house), _later_ids(data, self._built_in_data(name))
                # A whole booklet of the house rules may be older than ours of its name.
                is_whole = "base" in data and {"sheet", "movement"} <= {*map(fold, own)}
                data = {} if is_whole else _without(data, later, own)
                self._later[name] = later & data.keys()
                data = _merge(data, own, label, ())
            self._files[name] = {k: v for k, v in data.items() if fold(k) != "format"}
        return self._files[name]

    def _base_of(self, name: str, heirs: tuple[str, ...]) -> str | None:
        folder, wanted = name.partition("/")[0], self._own(name).get("base")
        if folder != GAMES[1] or name == RULES_TABLE or wanted is None:
            return None
        ids = {
            n.partition("/")[2]: n
            for n in self.names()
            if n.startswith(folder) and n != RULES_TABLE
        }
        base = next((table for id, table in ids.items() if fold(id) == fold(str(wanted))), None)
        if base is None:
            cause = _("There is no booklet “{name}”.", name=str(wanted))
            raise KubikError(
                cause, fix=suggestion(str(wanted), ids), file=self.label(name), key="base"
            )
        if base in (*heirs, name):
            circle = " → ".join(each.partition("/")[2] for each in (*heirs, name, base))
            cause = _("These booklets are built on each other in a circle: {names}.", names=circle)
            raise KubikError(cause, file=self.label(name), key="base")
        return base

    def entries(self, name: str) -> tuple[Mapping[str, Any], set[str]]:
        """A table that is a list of entries, and the ids of those that the first release lacked.

        Without house rules, only the entries that are asked for are parsed.
        """
        if name in self.house_files:
            return self.data(name), self._later[name]
        head, *sections = _ENTRY.split(built_in_bytes(name).decode().replace("\r", ""))
        texts = {text[1 : text.index("]")]: text for text in sections}
        entries = LazyEntries(texts, lambda id: _values_only(tomllib.loads(texts[id])[id]))
        return entries, _later_ids(texts, tomllib.loads(head))

    def resolve(self, name: str, steps: list[str]) -> list[str]:
        """A dotted key, folded, whose first step may be an entry's name in either language."""
        first = _keys_by_spelling(self.data(name)).get(fold(steps[0]), steps[0])
        return [fold(step) for step in (first, *steps[1:])]

    def values(self, name: str) -> Iterator[Value]:
        """What a booklet has from its base keeps the source that it has there."""
        data, base = self.data(name), self._base_of(name, ())
        inherited = {value.place: value for value in self.values(base)} if base else {}
        own = {v.place: v for v in _sourced(self._own(name), self._built_in_data(name), "", ())}
        yield from [own["base",]] if base else ()
        for value in _sourced(data, {}, "", ()):
            yield own.get(value.place) or inherited.get(value.place, value)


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


def _later_ids(ids: Iterable[str], head: Data) -> set[str]:
    return set(ids).difference(head.get("first_release", ids))


def _without(base: Data, later: set[str], house: Data) -> Data:
    """A whole entry of the house rules may be older than ours of its name, and so replaces it."""
    claimed = {
        fold(text)
        for key, entry in house.items()
        if isinstance(entry, dict) and name_spellings(entry) and {*map(fold, entry)} & _WHOLE
        for text in (key, *name_spellings(entry))
    }
    return {
        id: entry
        for id, entry in base.items()
        if id not in later or claimed.isdisjoint(map(fold, (id, *name_spellings(entry))))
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
