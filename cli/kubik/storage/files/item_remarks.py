"""The comments and unknown keys of an item, which go with it from one file to another."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kubik.storage.toml.dumping import dump
from kubik.storage.toml.editing import Remarks, TomlText
from kubik.storage.toml.schema import Place


class CarriedItem(NamedTuple):
    """An `item` that has come from another file, with the `remarks` that it had there."""

    item: Any
    remarks: Remarks


class ItemList(NamedTuple):
    """The list of items at a `place` of a file's `text`, with what the file's reader noticed."""

    text: TomlText
    place: Place
    spellings: Mapping[Place, str]
    ignored: Sequence[Place] = ()

    def read_remarks(self, at: int) -> Remarks:
        """Returns what a person has added to the item at this index."""
        item_place = (*self.place, at)
        ignored_keys = [place[-1] for place in self.ignored if place[:-1] == item_place]
        known = {}
        for place, spelling in self.spellings.items():
            if place[:-1] == item_place and place[-1] not in ignored_keys:
                known[spelling] = str(place[-1])
        return self.text.read_remarks(self._spell_path(at), known)

    def bring_remarks(self, carried: CarriedItem, old: Sequence[Any], new: Sequence[Any]) -> None:
        """Gives the item that has come, or the stack that it joined, its former owner's words.

        The text already holds the `new` items, in place of the `old`.
        """
        at = _find_new_place(carried, old, new)
        path = self._spell_path(at)
        record = self.text.find_node(path)
        if not record or not any(carried.remarks):
            return
        if carried.remarks.keys and record.children is None:  # It was written as a bare name.
            self.text.put(path, dump(new[at]))
        keys = {key: key for key in dump(new[at], whole=True)}
        self.text.add_remarks(path, carried.remarks, keys)

    def _spell_path(self, at: int) -> Place:
        """Returns the way to an item, with the keys as the file spells them."""
        steps = enumerate(self.place, 1)
        return (*(self.spellings.get(self.place[:depth], key) for depth, key in steps), at)


def _find_new_place(carried: CarriedItem, old: Sequence[Any], new: Sequence[Any]) -> int:
    """Returns where the item stands now: at a changed item of its name, or else the first one."""
    unchanged = {id(item) for item in old}
    changed = [at for at, item in enumerate(new) if id(item) not in unchanged]
    for at in changed:
        if new[at].name == carried.item.name:
            return at
    return changed[0]
