"""What the lists of wares and of lessons share: an entry's description, and its JSON."""

from collections.abc import Iterable
from typing import Any

from kubik.el5.rulebook import Spell, Technique, Ware
from kubik.storage.toml.dumping import dump
from kubik.views.plain import show_wrapped


def show_descriptions(entries: Iterable[Ware | Spell | Technique]) -> None:
    for entry in entries:
        if entry.about:
            show_wrapped(f"{entry.name}: ", (str(entry.about), "dim"), hang="  ")


def entry_json(id: str, entry: Ware | Spell | Technique) -> dict[str, Any]:
    """Returns a table's entry, with its name and description in the user's language."""
    return {
        "id": id,
        **dump(entry, whole=True),
        "name": str(entry.name),
        "about": str(entry.about or ""),
    }
