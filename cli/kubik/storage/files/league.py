"""`league.toml`: who is in a league of Lost Worlds, and the fights that it has counted."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from kubik.core.fields import FORMAT, Label, Positive
from kubik.core.i18n import N_
from kubik.lostworlds.league import Meeting
from kubik.storage.files.toml_codec import TomlCodec
from kubik.storage.toml.syntax import find_entry


@dataclass(frozen=True)
class LeagueMember:
    """A fighter's `name` in the league, which outlasts a renaming, and the path of their `card`."""

    name: Label
    card: str


class League(NamedTuple):
    """With `no_death`, a fighter who would have died is only beaten."""

    format: Positive = FORMAT
    no_death: bool = False
    members: tuple[LeagueMember, ...] = ()
    results: tuple[Meeting, ...] = ()


def _is_league(data: dict[str, Any]) -> bool:
    has_own_key = any(find_entry(data, key) is not None for key in ("no_death", "members"))
    return has_own_key and find_entry(data, "game") is None


LEAGUE_CODEC = TomlCodec(
    schema=League,
    is_own_kind=_is_league,
    heading=N_("A league of Lost Worlds. See it with kubik league."),
    blank="no_death = false",
)
