"""Reads the Enchanted Land tables into the rules' values."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple, get_args, get_origin

from kubik.core.errors import KubikError, Problems, flatten_errors
from kubik.core.i18n import N_
from kubik.core.names import Name, Vocabulary
from kubik.el5.rulebook import Rulebook
from kubik.storage.tables.lazy_entries import LazyEntries
from kubik.storage.tables.table_files import Tables
from kubik.storage.toml.schema import Reader

_FOLDER = "el5/"
_TABLES = tuple(Rulebook.__annotations__)


class _IdKind(NamedTuple):
    """Where the ids of one kind are: a `section` of a table, or with "" the table itself.

    `unknown` is the message for a miss.
    """

    table: str
    section: str
    unknown: str


class _JointIdKind(NamedTuple):
    """A kind of id that takes in the ids of several `kinds`."""

    kinds: tuple[str, ...]
    unknown: str


_KINDS = {
    "stat": _IdKind("stats", "names", N_("There is no characteristic “{name}”.")),
    "pool": _IdKind("pools", "", N_("There is no pool “{name}”.")),
    "deed": _IdKind("levels", "deeds", N_("There is no deed “{name}”.")),
    "coin": _IdKind("money", "coins", N_("There is no coin “{name}”.")),
    "alignment": _IdKind("alignments", "", N_("There is no alignment “{name}”.")),
    "race": _IdKind("races", "", N_("There is no race “{name}”.")),
    "role": _IdKind("roles", "", N_("There is no role “{name}”.")),
    "skill": _IdKind("skills", "", N_("There is no skill “{name}”.")),
    "status": _IdKind("training", "statuses", N_("There is no status “{name}”.")),
    "title": _IdKind("training", "titles", N_("There is no title “{name}”.")),
    "ware": _IdKind("shop", "", N_("The shop has no “{name}”.")),
    "spell": _IdKind("spells", "", N_("There is no spell “{name}”.")),
    "technique": _IdKind("techniques", "", N_("There is no technique “{name}”.")),
    "condition": _IdKind("conditions", "", N_("There is no condition “{name}”.")),
}
_JOINT_KINDS = {
    "feat": _JointIdKind(("spell", "technique"), N_("There is no spell or technique “{name}”.")),
    "lesson": _JointIdKind(
        ("skill", "spell", "technique"),
        N_("There is no skill, spell or technique “{name}”."),
    ),
}


def read_rulebook(tables: Tables, lazily: bool = False) -> Rulebook:
    """Returns the rules of Enchanted Land, or raises the problems of all the tables together.

    Read `lazily`, a table that no house rule changes is taken to have none, and waits until needed.
    """
    # This comes first, so that a misnamed file is reported once, and not for every table.
    house_files = tables.house_files
    checked_tables = [table for table in _TABLES if not lazily or _FOLDER + table in house_files]
    reader = _RulebookReader(tables, checked_tables)
    rules = Rulebook(reader.build_table, reader.vocabularies)
    # Tables refer to each other, so all must parse before any is built.
    _try_each_table(checked_tables, reader.read_data)
    _try_each_table(checked_tables, partial(getattr, rules))
    if checked_tables:
        _refuse_contradictions(rules, tables)
    return rules


def _try_each_table(names: list[str], read_table: Callable[[str], object]) -> None:
    """Reads all these tables, and then raises their problems together."""
    problems: list[KubikError] = []
    for name in names:
        try:
            read_table(name)
        except KubikError as error:
            problems += flatten_errors(error)
    if problems:
        raise Problems(problems)


def _refuse_contradictions(rules: Rulebook, tables: Tables) -> None:
    from kubik.storage.tables.contradictions import find_contradictions

    problems = [
        error.in_file(tables.label(_FOLDER + table)) for table, error in find_contradictions(rules)
    ]
    if problems:
        raise Problems(problems)


class _RulebookReader:
    """Builds a rulebook's tables and vocabularies, each when it is asked for.

    Of a list, only the entries that are asked for are built, unless it is in `checked_tables`.
    """

    def __init__(self, tables: Tables, checked_tables: list[str]) -> None:
        self._tables = tables
        self._checked_tables = checked_tables
        self._read_entries = cache(tables.read_entries)
        self.vocabularies = LazyEntries({**_KINDS, **_JOINT_KINDS}, self._build_vocabulary)

    def read_data(self, table: str) -> Mapping[str, Any]:
        if _is_list(table):
            return self._read_entries(_FOLDER + table).by_id
        return self._tables.read_data(_FOLDER + table)

    def build_table(self, table: str) -> Any:
        reader = Reader(
            self._tables.label(_FOLDER + table), self.vocabularies.__getitem__, strict=True
        )
        kind: Any = Rulebook.__annotations__[table]
        data = self.read_data(table)
        if table in self._checked_tables or not _is_list(table):
            return reader.build(kind, dict(data))
        _id_kind, entry_kind = get_args(kind)
        return LazyEntries(data, lambda id: reader.build(entry_kind, data[id], (id,)))

    def _build_vocabulary(self, kind: str) -> Vocabulary:
        if kind in _JOINT_KINDS:
            joint = _JOINT_KINDS[kind]
            parts: list[Any] = [self.vocabularies[part].names for part in joint.kinds]
            return Vocabulary(joint.unknown, ChainMap(*parts))
        ids = _KINDS[kind]
        data = self.read_data(ids.table)
        if ids.section:
            return Vocabulary(ids.unknown, _gather_names(data.get(ids.section)))
        later_ids = self._read_entries(_FOLDER + ids.table).later_ids
        return Vocabulary(ids.unknown, _gather_names(data), later_ids)


def _is_list(table: str) -> bool:
    """Whether a table is a list of like entries by their ids, as the races are."""
    kind: Any = Rulebook.__annotations__[table]
    return get_origin(kind) is Mapping


def _gather_names(entries: object) -> Mapping[str, Name]:
    """Returns the names of entries that are not yet checked, since tables refer to each other."""
    if not isinstance(entries, Mapping):
        return {}
    return LazyEntries(entries, lambda id: _read_name(id, entries[id]))


def _read_name(id: str, entry: object) -> Name:
    """Returns the name in an entry of any shape. Whatever is no text counts as empty."""
    name = entry.get("name", entry) if isinstance(entry, dict) else entry
    parts = name if isinstance(name, dict) else {"en": name}
    english = _keep_text(parts.get("en", parts.get("ru")))
    russian = _keep_text(parts.get("ru"))
    others = parts.get("also", [])
    if not isinstance(others, list):
        others = [others]
    return Name(english or id, russian, tuple(_keep_text(other) for other in others))


def _keep_text(value: object) -> str:
    return value if isinstance(value, str) else ""
