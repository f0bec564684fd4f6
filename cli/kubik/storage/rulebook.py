"""The Enchanted Land tables, read into the rules' values."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, get_args

from kubik.el5.levels import parse_curve
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS
from kubik.errors import KubikError, Problems, flatten
from kubik.i18n import N_, _
from kubik.names import Name, Vocabulary
from kubik.storage.schema import Reader
from kubik.storage.tables import Tables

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
_TABLES = Rulebook._fields[:-1]


class _LazyTable(Mapping[str, Any]):
    """Reads an entry when it is first asked for: a command needs only a few of most tables."""

    def __init__(self, kind: Any, data: dict[str, Any], reader: Reader) -> None:
        self._data = data
        self._entry = cache(lambda id: reader.build(kind, data[id], (id,)))

    def __getitem__(self, id: str) -> Any:
        return self._entry(id)

    def __contains__(self, id: object) -> bool:
        return id in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)


def read_rulebook(tables: Tables, lazily: bool = False) -> Rulebook:
    """Raises the problems of all the tables together. Ones read `lazily` must have none."""
    unreadable: dict[str, KubikError] = {}
    data: dict[str, Any] = {}
    for table in _TABLES:
        try:
            data[table] = tables.data(f"el5/{table}")
        except KubikError as error:
            # A misnamed file stops every table, and is reported once.
            unreadable[error.file] = error
    if unreadable:
        raise Problems(list(unreadable.values()))
    vocabularies = {
        kind: Vocabulary(unknown, _names(data[table].get(section) if section else data[table]))
        for kind, (table, section, unknown) in _KINDS.items()
    }
    feats = {**vocabularies["technique"].names, **vocabularies["spell"].names}
    vocabularies["feat"] = Vocabulary(N_("There is no spell or technique “{name}”."), feats)
    vocabularies["lesson"] = Vocabulary(
        N_("There is no skill, spell or technique “{name}”."),
        {**feats, **vocabularies["skill"].names},
    )
    problems: list[KubikError] = []
    read: dict[str, Any] = {}
    for table in _TABLES:
        reader = Reader(tables.label(f"el5/{table}"), vocabularies.__getitem__, strict=True)
        kind: Any = Rulebook.__annotations__[table]
        try:
            if lazily and getattr(kind, "__origin__", None) is Mapping:
                read[table] = _LazyTable(get_args(kind)[1], data[table], reader)
            else:
                read[table] = reader.build(kind, data[table])
        except KubikError as error:
            problems += flatten(error)
    if not problems:
        rules = Rulebook(**read, vocabularies=vocabularies)
        found = () if lazily else _contradictions(rules)
        problems = [error.in_file(tables.label(f"el5/{t}")) for t, error in found]
    if problems:
        raise Problems(problems)
    return rules


def _names(entries: object) -> dict[str, Name]:
    """Tables refer to each other, so the names are gathered before anything is checked."""
    names = {}
    for id, entry in entries.items() if isinstance(entries, dict) else ():
        name = entry.get("name", entry) if isinstance(entry, dict) else entry
        parts = name if isinstance(name, dict) else {"en": name}
        also = parts.get("also", [])
        texts = [parts.get("en", parts.get("ru")), parts.get("ru")]
        texts += also if isinstance(also, list) else [also]
        english, russian, *others = (text if isinstance(text, str) else "" for text in texts)
        names[id] = Name(english or id, russian, tuple(others))
    return names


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
