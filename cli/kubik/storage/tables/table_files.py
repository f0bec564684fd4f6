"""Table files: the built-in ones, house rules merged over them, and the source of each value."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.fields import NOTHING
from kubik.core.games import GAME_IDS, LOST_WORLDS
from kubik.core.i18n import _
from kubik.core.names import fold_name, suggest_name
from kubik.storage.locating import catch_up, data_folder, read_file
from kubik.storage.paths import file_error, path_text
from kubik.storage.tables.house_rules import (
    TableData,
    drop_replaced_entries,
    get_subtable,
    index_keys_by_spelling,
    merge_tables,
)
from kubik.storage.tables.lazy_entries import LazyEntries
from kubik.storage.toml.schema import Place
from kubik.storage.toml.syntax import parse_toml

# Every table in this folder is a booklet, but for the one with the rules that all of them share.
BOOKLET_FOLDER = f"{LOST_WORLDS}/"
RULES_TABLE = f"{BOOKLET_FOLDER}game"
# Copies that older versions made of the tables have `first_release` for `always_merged`.
_BOOKKEEPING_KEYS = ("source", "sources", "always_merged", "first_release")
# The place just before a header of one step, such as [elf].
_START_OF_ENTRY = re.compile(r"^(?=\[[a-z-]+\]$)", re.MULTILINE)


class SourcedValue(NamedTuple):
    """A value of a table and its source. `yours` marks one that the house rules add or change."""

    place: Place
    value: Any
    source: str
    yours: bool


class TableEntries(NamedTuple):
    """The entries of a table that is a list, and the ids of those that were added later."""

    by_id: Mapping[str, Any]
    later_ids: set[str]


class HouseFolder(NamedTuple):
    """A folder of house rules: its `path` as messages name it, from a workspace's `root`."""

    root: Path
    path: Path


class Tables:
    """The built-in tables, with the house rules from the folder `house` if there is one.

    A table is named by its path without the ending: `el5/races`, `lost-worlds/samurai`. The
    `old_values` of an earlier edition lie between a built-in table and its house rules.
    """

    def __init__(
        self, house: HouseFolder | None, old_values: Mapping[str, TableData] = NOTHING
    ) -> None:
        self.house = house
        self._old_values = old_values
        self._data_with_base: dict[str, TableData] = {}
        self._own_data: dict[str, TableData] = {}
        self._later_ids: dict[str, set[str]] = {}

    @cached_property
    def built_in(self) -> list[str]:
        """The names of the built-in tables."""
        root = data_folder("tables")
        files = [f"{game}/{file.name}" for game in GAME_IDS for file in (root / game).iterdir()]
        return sorted(file.removesuffix(".toml") for file in files if file.endswith(".toml"))

    @cached_property
    def house_files(self) -> dict[str, Path]:
        """The files of the house rules, by the names of their tables.

        A misnamed file is an error, since it would change nothing and say nothing.
        """
        if not self.house:
            return {}
        files = {}
        for path in _list_house_folder(self.house):
            name = _find_table_name(path.relative_to(self.house.path))
            if name is None:
                continue
            if name not in self.built_in and not name.startswith(BOOKLET_FOLDER):
                see_list = advise(
                    _("See the list: {command}"), command=suggest_command("rules", "show")
                )
                raise KubikError(
                    _("There is no table “{name}”.", name=name),
                    fix=suggest_name(name, self.built_in) or see_list,
                    file=path_text(path),
                )
            files[name] = path
        return files

    def names(self) -> list[str]:
        return sorted({*self.built_in, *self.house_files})

    def booklet_ids(self) -> list[str]:
        return [_get_booklet_id(name) for name in self.names() if is_booklet(name)]

    def label(self, name: str) -> str:
        """Returns the file to blame for an error in this table.

        A built-in booklet is sound if its base is, so a house rule for the base takes the blame.
        """
        if name in self.house_files:
            return path_text(self.house_files[name])
        if name.startswith(BOOKLET_FOLDER):
            base = f"{BOOKLET_FOLDER}{self._read_built_in(name).get('base')}"
            if base in self.house_files:
                return path_text(self.house_files[base])
        return path_text(f"tables/{name}.toml")

    def read_data(self, name: str) -> TableData:
        """Returns the values of a table with the house rules applied, and without bookkeeping."""
        return self._read_with_base(name, heirs=())

    def _read_built_in(self, name: str) -> TableData:
        if name not in self.built_in:
            return {}
        if name in self._old_values:
            return merge_tables(_parse_built_in(name), self._old_values[name], name)
        return _parse_built_in(name)

    def _read_with_base(self, name: str, heirs: tuple[str, ...]) -> TableData:
        """Returns a table's data. A booklet is merged over its `base`, less its name and about.

        `heirs` are the booklets that are being built on this one.
        """
        if name not in self._data_with_base:
            data = self._read_own_data(name)
            base = self._find_base(name, heirs)
            if base:
                inherited = dict(self._read_with_base(base, (*heirs, name)))
                inherited["name"] = _get_booklet_id(name)
                inherited.pop("about", None)
                changes = {key: value for key, value in data.items() if key != "base"}
                data = merge_tables(inherited, changes, self.label(name))
            self._data_with_base[name] = data
        return self._data_with_base[name]

    def _read_own_data(self, name: str) -> TableData:
        """Returns a table's data with its house rules, and with nothing from its base."""
        if name not in self._own_data:
            data = _drop_bookkeeping(self._read_built_in(name))
            if self.house and name in self.house_files:
                data = self._apply_house_file(name, data, self.house.root)
            self._own_data[name] = {
                key: value for key, value in data.items() if fold_name(key) != "format"
            }
        return self._own_data[name]

    def read_house_text(self, name: str, root: Path) -> str:
        """Returns the text of the house rules' file for this table."""
        return read_file(self.house_files[name], root).text.content

    def _apply_house_file(self, name: str, built_in: TableData, root: Path) -> TableData:
        path = self.house_files[name]
        house = _drop_bookkeeping(parse_toml(self.read_house_text(name, root), path_text(path)))
        later_ids = _find_later_ids(built_in, self._read_built_in(name))
        kept = drop_replaced_entries(built_in, later_ids, house)
        self._later_ids[name] = later_ids & kept.keys()
        return merge_tables(kept, house, path_text(path))

    def _find_base(self, name: str, heirs: tuple[str, ...]) -> str | None:
        """Returns the name of the table that a booklet is built on, if it has one."""
        wanted = self._read_own_data(name).get("base")
        if wanted is None or not is_booklet(name):
            return None
        ids = self.booklet_ids()
        matches = [id for id in ids if fold_name(id) == fold_name(str(wanted))]
        if not matches:
            cause = _("There is no booklet “{name}”.", name=str(wanted))
            fix = suggest_name(str(wanted), ids)
            raise KubikError(cause, fix=fix, file=self.label(name), key="base")
        base = BOOKLET_FOLDER + matches[0]
        if base in (*heirs, name):
            circle = " → ".join(_get_booklet_id(table) for table in (*heirs, name, base))
            cause = _("These booklets are built on each other in a circle: {names}.", names=circle)
            raise KubikError(cause, file=self.label(name), key="base")
        return base

    def read_entries(self, name: str) -> TableEntries:
        """Reads a table that is a list of entries.

        Without house rules, only the entries that are asked for are parsed.
        """
        if name in self.house_files:
            data = self.read_data(name)
            return TableEntries(data, self._later_ids[name])
        head, *sections = _START_OF_ENTRY.split(
            read_built_in_bytes(name).decode().replace("\r", "")
        )
        texts = {section[1 : section.index("]")]: section for section in sections}

        def parse_entry(id: str) -> TableData:
            entry = _drop_bookkeeping(tomllib.loads(texts[id])[id])
            old_values = self._old_values.get(name, {}).get(id)
            return merge_tables(entry, old_values, name) if old_values else entry

        later_ids = _find_later_ids(texts, tomllib.loads(head))
        return TableEntries(LazyEntries(texts, parse_entry), later_ids)

    def list_values(self, name: str) -> list[SourcedValue]:
        """Returns each value of a table with its source.

        What a booklet has from its base keeps the source that it has there.
        """
        data = self.read_data(name)
        base = self._find_base(name, heirs=())
        own_values = _trace_sources(self._read_own_data(name), self._read_built_in(name))
        by_place = {value.place: value for value in own_values}
        values = []
        if base:
            values.append(by_place[("base",)])
            for inherited in self.list_values(base):
                by_place.setdefault(inherited.place, inherited)
        for value in _trace_sources(data, built_in={}):
            values.append(by_place.get(value.place, value))
        return values

    def find_values(self, name: str, dotted_key: str) -> list[SourcedValue]:
        """Returns the values under a key, whose first step may be a name in either language."""
        first, *others = dotted_key.split(".")
        first = index_keys_by_spelling(self.read_data(name)).get(fold_name(first), first)
        wanted = [fold_name(step) for step in (first, *others)]
        found = []
        for value in self.list_values(name):
            steps = [fold_name(str(step)) for step in value.place[: len(wanted)]]
            if steps == wanted:
                found.append(value)
        return found


def is_booklet(name: str) -> bool:
    return name.startswith(BOOKLET_FOLDER) and name != RULES_TABLE


def _get_booklet_id(name: str) -> str:
    return name.removeprefix(BOOKLET_FOLDER)


def _list_house_folder(house: HouseFolder) -> list[Path]:
    """Returns the files in the folder and one level below, once no save in it is half done."""
    for game in GAME_IDS:
        catch_up(house.path / game, house.root)
    folder = house.root / house.path
    try:
        files = sorted((*folder.glob("*.*"), *folder.glob("*/*.*")))
    except OSError as error:
        raise file_error(error, house.path) from None
    return [house.path / file.relative_to(folder) for file in files]


def _find_table_name(relative_path: Path) -> str | None:
    """Returns the table that a file of the house rules is named for, or None if it is no table.

    Notepad may have added `.txt`. Hidden files and editors' backups are no tables.
    """
    path = path_text(relative_path.as_posix()).lower()
    if any(step.startswith((".", "~")) for step in path.split("/")):
        return None
    path = path.removesuffix(".txt")
    return path.removesuffix(".toml") if path.endswith(".toml") else None


def read_built_in_bytes(name: str) -> bytes:
    return (data_folder("tables") / f"{name}.toml").read_bytes()


@cache
def _parse_built_in(name: str) -> TableData:
    return tomllib.loads(read_built_in_bytes(name).decode())


def _drop_bookkeeping(data: TableData) -> TableData:
    return {
        key: _drop_bookkeeping(value) if isinstance(value, dict) else value
        for key, value in data.items()
        if key.lower() not in _BOOKKEEPING_KEYS
    }


def _find_later_ids(ids: Iterable[str], head: TableData) -> set[str]:
    """Returns the ids that the table's head does not list under `always_merged`, if it has that."""
    return set(ids).difference(head.get("always_merged", ids))


def _trace_sources(
    data: TableData, built_in: TableData, outer_source: str = "", place: Place = ()
) -> Iterator[SourcedValue]:
    """Yields each value with the source that `built_in` gives it, or "house" if it differs there.

    A table's `source` covers all that is in it, unless `sources` names a key.
    """
    table_source = built_in.get("source", outer_source)
    for key, value in data.items():
        source = built_in.get("sources", {}).get(key, table_source)
        if isinstance(value, dict):
            yield from _trace_sources(value, get_subtable(built_in, key), source, (*place, key))
        elif value == built_in.get(key):
            yield SourcedValue((*place, key), value, source, yours=False)
        else:
            yield SourcedValue((*place, key), value, "house", yours=True)
