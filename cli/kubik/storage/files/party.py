"""`party.toml`: who is in the party, and who of them stands in the back row."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.fields import FORMAT, Positive
from kubik.core.i18n import _
from kubik.storage.files.cards import no_vocabularies
from kubik.storage.locating import PARTY_FILE
from kubik.storage.text import Text
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.syntax import entry, parse_toml


class Party(NamedTuple):
    """Each is a card's path, or the name of a ready-made card."""

    format: Positive = FORMAT
    members: tuple[str, ...] = ()
    back: tuple[str, ...] = ()


class ForeignFile(KubikError):
    """A file has a name that kubik wants, and is something else."""

    def __init__(self, file: Path) -> None:
        cause = _("kubik needs a file of this name, but this is something else, and is left alone.")
        super().__init__(cause, fix=_("Rename or remove it."), file=str(file))


@lru_cache(1)
def read_party(raw: bytes) -> Party:
    return _read(raw)[0]


def _read(raw: bytes) -> tuple[Party, Reader]:
    label = str(PARTY_FILE)
    data = parse_toml(Text(raw, label).content, label)
    if entry(data, "members") is None or entry(data, "game") is not None:
        raise ForeignFile(PARTY_FILE)
    reader = Reader(label, no_vocabularies, strict=False)
    return reader.build(Party, data), reader


def party_bytes(party: Party, old: bytes | None) -> bytes:
    """The file with this party. What else the old one holds stays."""
    from kubik.storage.toml.editing import TomlText
    from kubik.storage.toml.list_changes import list_changes

    heading = _("The party. Change it here, or with kubik party.")
    text = Text(old or f"# {heading}\nformat = {FORMAT}\nmembers = []\n".encode(), "")
    (before, reader), document = _read(text.raw), TomlText(text.content)
    for key in ("members", "back"):
        path, wanted = (reader.spellings.get((key,), key),), getattr(party, key)
        if (listed := document.at(path)) and isinstance(listed.children, list):
            # Entry by entry, so that each keeps its comment.
            for at, _stop, name in list_changes(getattr(before, key), wanted):
                document.remove((*path, at)) if name is None else document.insert(path, at, name)
        elif wanted != getattr(before, key):
            document.put(path, list(wanted))
    return text.rewritten(document.content)
