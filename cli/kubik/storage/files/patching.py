"""Changing a TOML text in the places where the values of its schema changed, and nowhere else."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from kubik.storage.toml.dumping import dump
from kubik.storage.toml.editing import TomlText
from kubik.storage.toml.list_changes import list_changes
from kubik.storage.toml.record_fields import key_of
from kubik.storage.toml.schema import Place


def _table_entries(value: Any) -> dict[str, Any] | None:
    """Returns the entries of a value that is written as a table, and None for any other."""
    if is_dataclass(value):
        return {key_of(field.name): getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    # Named tuples have no base class of their own: any subclass of tuple here is one.
    if isinstance(value, tuple) and type(value) is not tuple:
        record: Any = value
        return {key_of(name): each for name, each in record._asdict().items()}
    return None


class Patcher:
    """Edits the `text` of a file, so that its comments, layout and unknown keys stay.

    A `place` has the schema's own keys, and a `path` those that the file spells.
    """

    def __init__(self, content: str, spellings: Mapping[Place, str]) -> None:
        self.text = TomlText(content)
        self.spellings = spellings

    def patch_table(self, old: Any, new: Any, place: Place = (), path: Place = ()) -> None:
        """Writes each entry of `new` that differs from that of `old`."""
        before = _table_entries(old) or {}
        after = _table_entries(new) or {}
        for key in before | after:
            if before.get(key) != after.get(key):
                inner_place = (*place, key)
                inner_path = (*path, self.spellings.get(inner_place, key))
                self._patch_value(before.get(key), after.get(key), inner_place, inner_path)

    def _patch_value(self, old: Any, new: Any, place: Place, path: Place) -> None:
        part = self.text.find_node(path)
        if new is None:
            self.text.remove(path)
        elif part and isinstance(part.children, dict) and _table_entries(new) is not None:
            self.patch_table(old, new, place, path)
        elif self._is_patched_by_element(new, path):
            self._patch_list(old, new, place, path)
        else:
            self.text.put(path, dump(new))

    def _is_patched_by_element(self, new: Any, path: Place) -> bool:
        """Whether this is a list that the text has, or a new list of records outside any braces."""
        if type(new) is not tuple:
            return False
        part = self.text.find_node(path)
        if part:
            return isinstance(part.children, list)
        table = self.text.find_node(path[:-1])
        is_in_section = table is not None and not table.value
        is_in_list = any(isinstance(step, int) for step in path)
        has_records = bool(new) and _table_entries(new[0]) is not None
        return has_records and is_in_section and not is_in_list

    def _patch_list(
        self, old: tuple[Any, ...], new: tuple[Any, ...], place: Place, path: Place
    ) -> None:
        """Changes one element at a time, so that each keeps its comments and unknown keys."""
        for start, stop, fresh in list_changes(old, new):
            if fresh is None:
                self.text.remove((*path, start))
            elif stop > start:
                self._patch_value(old[start], fresh, (*place, start), (*path, start))
            else:
                self.text.insert(path, start, dump(fresh))
