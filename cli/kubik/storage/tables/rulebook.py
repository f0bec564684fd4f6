"""The Enchanted Land tables, read into the rules' values."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any, get_args

from kubik.core.errors import KubikError, Problems, flatten
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary
from kubik.el5.progression.levels import parse_curve
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS
from kubik.storage.tables.table_files import LazyEntries, Tables
from kubik.storage.toml.schema import Reader

# Each kind of id: its table, the section that holds the entries, and the message for a miss.
_KINDS = {
    "stat": ("stats", "names", N_("There is no characteristic “{name}”.")),
    "pool": ("pools", "", N_("There is no pool “{name}”.")),
    "deed": ("levels", "deeds", N_("There is no deed “{name}”.")),
    "coin": ("money", "coins", N_("There is no coin “{name}”.")),
    "alignment": ("alignments", "", N_("There is no alignment “{name}”.")),
    "race": ("races", "", N_("There is no race “{name}”.")),
    "role": ("roles", "", N_("There is no role “{name}”.")),
    "skill": ("skills", "", N_("There is no skill “{name}”.")),
    "status": ("training", "statuses", N_("There is no status “{name}”.")),
    "title": ("training", "titles", N_("There is no title “{name}”.")),
    "ware": ("shop", "", N_("The shop has no “{name}”.")),
    "spell": ("spells", "", N_("There is no spell “{name}”.")),
    "technique": ("techniques", "", N_("There is no technique “{name}”.")),
    "condition": ("conditions", "", N_("There is no condition “{name}”.")),
}
_TABLES = tuple(Rulebook.__annotations__)
_JOINT_KINDS = {
    "feat": (("spell", "technique"), N_("There is no spell or technique “{name}”.")),
    "lesson": (
        ("skill", "spell", "technique"),
        N_("There is no skill, spell or technique “{name}”."),
    ),
}


def read_rulebook(tables: Tables, lazily: bool = False) -> Rulebook:
    """Raises the problems of all the tables together.

    Read `lazily`, a table that no house rule changes is taken to have none, and waits until needed.
    """
    entries = cache(lambda table: tables.entries(f"el5/{table}"))

    def data(table: str) -> Mapping[str, Any]:
        return entries(table)[0] if _is_list(table) else tables.data(f"el5/{table}")

    def vocabulary(kind: str) -> Vocabulary:
        if kind in _JOINT_KINDS:
            parts: list[Any] = [vocabularies[part].names for part in _JOINT_KINDS[kind][0]]
            return Vocabulary(_JOINT_KINDS[kind][1], ChainMap(*parts))
        table, section, unknown = _KINDS[kind]
        if section:
            return Vocabulary(unknown, _names(data(table).get(section)))
        return Vocabulary(unknown, _names(data(table)), entries(table)[1])

    def read(table: str) -> Any:
        reader = Reader(tables.label(f"el5/{table}"), vocabularies.__getitem__, strict=True)
        kind: Any = Rulebook.__annotations__[table]
        if table in doubtful or not _is_list(table):
            return reader.build(kind, dict(data(table)))
        entry = get_args(kind)[1]
        return LazyEntries(data(table), lambda id: reader.build(entry, data(table)[id], (id,)))

    vocabularies = LazyEntries({**_KINDS, **_JOINT_KINDS}, vocabulary)
    rules = Rulebook(read, vocabularies)
    tables.names()  # A misnamed file is reported once, and not for every table.
    doubtful = [table for table in _TABLES if not lazily or f"el5/{table}" in tables.house_files]
    for step in (data, partial(getattr, rules)):
        problems: list[KubikError] = []
        for table in doubtful:
            try:
                step(table)
            except KubikError as error:
                problems += flatten(error)
        if problems:
            raise Problems(problems)
    if doubtful and (found := list(_contradictions(rules))):
        raise Problems([error.in_file(tables.label(f"el5/{table}")) for table, error in found])
    return rules


def _is_list(table: str) -> bool:
    return getattr(Rulebook.__annotations__[table], "__origin__", None) is Mapping


def _names(entries: object) -> Mapping[str, Name]:
    """Tables refer to each other, so the names are gathered before anything is checked."""
    if not isinstance(entries, Mapping):
        return {}
    return LazyEntries(entries, lambda id: _name(id, entries[id]))


def _name(id: str, entry: object) -> Name:
    name = entry.get("name", entry) if isinstance(entry, dict) else entry
    parts = name if isinstance(name, dict) else {"en": name}
    also = parts.get("also", [])
    texts = [parts.get("en", parts.get("ru")), parts.get("ru")]
    texts += also if isinstance(also, list) else [also]
    english, russian, *others = (text if isinstance(text, str) else "" for text in texts)
    return Name(english or id, russian, tuple(others))


def _contradictions(rules: Rulebook) -> Iterator[tuple[str, KubikError]]:
    fixed = _("This list is fixed: entries can be changed, not added.")
    for stat in rules.stats.names.keys() - STATS:
        yield "stats", KubikError(fixed, key=f"names.{stat}")
    for pool in rules.pools.keys() - POOLS:
        yield "pools", KubikError(fixed, key=pool)
    curves = [("roles", f"{id}.curve", role.curve) for id, role in rules.roles.items()]
    curves += [("levels", f"printed.{curve}", curve) for curve in rules.levels.printed]
    for table, key, curve in curves:
        try:
            parse_curve(curve)
        except KubikError as error:
            yield table, KubikError(error.message, fix=error.fix, key=key)
    for curve, printed in rules.levels.printed.items():
        if not printed or sorted(set(printed)) != list(printed):
            yield "levels", KubikError(_("The thresholds must rise."), key=f"printed.{curve}")
    for part in ("monster", "hero"):
        for key, value in getattr(rules.preparing, part)._asdict().items():
            if value == ():
                yield "preparing", KubikError(_("Give a number for level 0."), key=f"{part}.{key}")
    if not any(coin.worth == 1 and coin.in_change for coin in rules.money.coins.values()):
        yield "money", KubikError(_("Change needs a coin that is worth 1."), key="coins")
    for id in rules.skills:
        ancestor: str | None = id
        for _step in rules.skills:
            ancestor = rules.skills[ancestor].parent if ancestor else None
        if ancestor:
            yield "skills", KubikError(_("The parents run in a circle."), key=f"{id}.parent")
    for id, role in rules.roles.items():
        if role.units and not any(rules.skills[skill].parent is None for skill in role.skills):
            message = _("A role needs a primary skill to spend its units on.")
            yield "roles", KubikError(message, key=f"{id}.skills")
