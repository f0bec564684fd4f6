"""The kinds of file that kubik stores, a module for each, and the registry of fixed names.

A file that a folder has one of, under a fixed name, is registered here. Its name is then
reserved, and a workspace can load and save it. Its module is imported only when that happens.
"""

from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from kubik.storage.files.campaign import Campaign
    from kubik.storage.files.league import League
    from kubik.storage.files.party import Party
    from kubik.storage.tables.rule_source import RuleSource

T = TypeVar("T")


class Codec(Protocol[T]):
    """Turns a file's bytes into a value and back. None stands for no file."""

    def decode(self, raw: bytes | None, path: Path, library: "RuleSource") -> T:
        """Returns the file's value. Raises `ForeignFile` if it is some other kind of file."""

    def encode(self, value: T, old: bytes | None, path: Path, library: "RuleSource") -> bytes:
        """Returns the file with this value, and with whatever a person wrote in the `old` one."""


class StoredFile(Generic[T]):
    """A file with a fixed name at the root of a workspace, which holds a `T`.

    `codec` says where its `Codec` is, as `module:NAME`. A file without one is read and written
    by its own module alone. If it `is_mentioned_by_undo`, undo says that it has restored the file.
    """

    def __init__(self, name: str, codec: str = "", is_mentioned_by_undo: bool = True) -> None:
        self.path = Path(name)
        self.is_mentioned_by_undo = is_mentioned_by_undo
        self._codec_place = codec

    @cached_property
    def codec(self) -> Codec[T]:
        module, name = self._codec_place.split(":")
        codec: Codec[T] = vars(import_module(module))[name]
        return codec


STORED_FILES: list[StoredFile[object]] = []


def register_file(stored: StoredFile[T]) -> StoredFile[T]:
    STORED_FILES.append(stored)  # type: ignore[arg-type]
    return stored


PARTY: "StoredFile[Party]" = register_file(
    StoredFile("party.toml", codec="kubik.storage.files.party:PARTY_CODEC")
)
CAMPAIGN: "StoredFile[Campaign]" = register_file(
    StoredFile("campaign.toml", codec="kubik.storage.files.campaign:CAMPAIGN_CODEC")
)
LEAGUE: "StoredFile[League]" = register_file(
    StoredFile("league.toml", codec="kubik.storage.files.league:LEAGUE_CODEC")
)
BATTLE: StoredFile[object] = register_file(
    StoredFile("current-battle.toml", is_mentioned_by_undo=False)
)
# The journal only grows, so it is never saved whole.
JOURNAL: StoredFile[object] = register_file(StoredFile("journal.md"))
