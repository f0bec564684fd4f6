"""`party.toml`: who is in the party, and who of them stands in the back row."""

from typing import Any, NamedTuple

from kubik.core.fields import FORMAT, Positive
from kubik.core.i18n import N_
from kubik.storage.files.toml_codec import TomlCodec
from kubik.storage.toml.syntax import find_entry


class Party(NamedTuple):
    """The party. Each of the `members` is a card's path, or the name of a ready-made card."""

    format: Positive = FORMAT
    members: tuple[str, ...] = ()
    back: tuple[str, ...] = ()


def _is_party(data: dict[str, Any]) -> bool:
    return find_entry(data, "members") is not None and find_entry(data, "game") is None


PARTY_CODEC = TomlCodec(
    schema=Party,
    is_own_kind=_is_party,
    heading=N_("The party. Change it here, or with kubik party."),
    blank="members = []",
)
