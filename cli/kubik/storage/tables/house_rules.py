"""Merges the data of a house rule over that of a table."""

from typing import Any

from kubik.core.names import fold_name
from kubik.storage.toml.schema import Place, make_same_key_error
from kubik.storage.toml.synonyms import KEYS

TableData = dict[str, Any]

# With a name and one of these keys, an entry needs nothing from another.
_KEYS_OF_WHOLE_ENTRY = {"kind", "skill", "curve", *KEYS["kind"], *KEYS["skill"]}
_KEYS_OF_WHOLE_BOOKLET = {"sheet", "movement"}


def merge_tables(base: TableData, over: TableData, file: str, place: Place = ()) -> TableData:
    """Returns `base` with the values of `over`, which comes from `file`.

    Tables merge key by key; any other value replaces. An entry may be keyed by its name.
    """
    keys = index_keys_by_spelling(base)
    merged = dict(base)
    spellings: dict[str, str] = {}
    for spelling, value in over.items():
        key = keys.setdefault(fold_name(spelling), spelling.lower())
        if key in spellings:
            raise make_same_key_error(spellings[key], spelling, file, place)
        spellings[key] = spelling
        if isinstance(value, dict):
            merged[key] = merge_tables(get_subtable(base, key), value, file, (*place, key))
        else:
            merged[key] = value
    return merged


def get_subtable(table: TableData, key: str) -> TableData:
    """Returns the table under this key, or an empty one if nothing or something else is there."""
    value = table.get(key)
    return value if isinstance(value, dict) else {}


def drop_replaced_entries(built_in: TableData, later_ids: set[str], house: TableData) -> TableData:
    """Returns the built-in table without what the house rules replace rather than change.

    A whole entry or booklet of the house rules may be older than ours of the same name.
    `later_ids` are the entries that were added later.
    """
    if "base" in built_in and _KEYS_OF_WHOLE_BOOKLET.issubset(fold_name(key) for key in house):
        return {}
    claimed_names: set[str] = set()
    for key, entry in house.items():
        if _is_whole_entry(entry):
            claimed_names |= _fold_names(key, entry)
    return {
        id: entry
        for id, entry in built_in.items()
        if id not in later_ids or claimed_names.isdisjoint(_fold_names(id, entry))
    }


def _is_whole_entry(entry: object) -> bool:
    if not isinstance(entry, dict) or not list_entry_names(entry):
        return False
    return any(fold_name(key) in _KEYS_OF_WHOLE_ENTRY for key in entry)


def _fold_names(key: str, entry: object) -> set[str]:
    return {fold_name(name) for name in (key, *list_entry_names(entry))}


def list_entry_names(entry: object) -> list[str]:
    """Returns the names in a table's entry, whatever shape they turn out to have."""
    name = entry
    if isinstance(entry, dict):
        name = next((value for key, value in entry.items() if fold_name(key) == "name"), None)
    by_language = name.values() if isinstance(name, dict) else [name]
    candidates = []
    for part in by_language:
        if isinstance(part, list):
            candidates += part
        else:
            candidates.append(part)
    return [candidate for candidate in candidates if isinstance(candidate, str)]


def index_keys_by_spelling(table: TableData) -> dict[str, str]:
    """Returns a table's keys by their folded spellings. A key beats a synonym, and that a name."""
    by_name = {}
    for key, entry in table.items():
        if isinstance(entry, dict):
            for name in list_entry_names(entry):
                by_name[fold_name(name)] = key
    by_synonym = {word: key for key in table for word in KEYS.get(key, ())}
    by_key = {fold_name(key): key for key in table}
    return by_name | by_synonym | by_key
