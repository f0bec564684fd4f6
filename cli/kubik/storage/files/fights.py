"""Fight scripts, and the records that are scripts with an id, snapshots and an outcome."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from kubik.core import limits
from kubik.core.endings import Outcome
from kubik.core.errors import KubikError
from kubik.core.fields import FORMAT, Between, Count, Label, Positive
from kubik.core.games import GameId
from kubik.core.i18n import _
from kubik.storage.files.cards import is_card, no_vocabularies
from kubik.storage.locating import Source
from kubik.storage.toml.schema import Reader
from kubik.storage.toml.syntax import parse_toml

PlayerKind = Literal["human", "random", "apprentice", "veteran", "master"]
_ID_BYTES = 8
_ID_SIGNS_IN_NAME = 6


@dataclass(frozen=True)
class Entry:
    """One fighter. A `snapshot` is the card as it was, and is used in place of the file.

    One who is `hired` is a henchman, and takes no share of experience.
    """

    card: str = ""
    name: Label | None = None
    side: str = ""
    against: str = ""
    player: PlayerKind | None = None
    moves: tuple[Count | str, ...] = ()
    snapshot: Any = None
    row: Literal["front", "back"] | None = None
    hired: bool = False


@dataclass(frozen=True, kw_only=True)
class Script:
    """A fight to play, or the record of one.

    `edition` is that of the tables that it is played by. `dice` are the faces that an EL-5 fight
    threw, in order. `post` is kept by play by post.
    """

    ALWAYS_WRITTEN: ClassVar = ("format",)

    format: Positive = FORMAT
    game: GameId | None = None
    edition: Positive = 1
    id: str = ""
    max_rounds: Annotated[int, Between(1, limits.MOST_ROUNDS)] | None = None
    dice: tuple[Positive, ...] = ()
    fighters: tuple[Entry, ...]
    outcome: Outcome | None = None
    post: Any = None


def new_fight_id() -> str:
    """Returns a new id, never seeded: two fights that went the same way still count as two."""
    return secrets.token_hex(_ID_BYTES)


def make_record_name(stem: str, id: str) -> str:
    """Returns a file name such as `fight-3fa9c1.toml`. An id from a friend may be any text."""
    signs = "".join(sign for sign in id if sign.isascii() and sign.isalnum())
    return f"{stem}-{signs[:_ID_SIGNS_IN_NAME]}.toml"


def parse_script(source: Source) -> Script:
    """Returns the script or the record in a file."""
    data = parse_toml(source.text.content, source.label)
    if is_card(data):
        raise KubikError(
            _("This is a card, not a fight."),
            fix=_("A fight lists its [[fighters]]."),
            file=source.label,
        )
    return Reader(source.label, no_vocabularies, strict=True).build(Script, data)
