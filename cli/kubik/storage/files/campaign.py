"""`campaign.toml`: the day, the party's stash, the people whom it has met, and its quests."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple

from kubik.core.fields import FORMAT, Count, Label, Positive
from kubik.core.i18n import N_
from kubik.el5.character.card import Item, complete_item
from kubik.storage.files.adventure_state import Bookmark, Journey, Offer
from kubik.storage.files.toml_codec import TomlCodec
from kubik.storage.tables.rule_source import RuleSource
from kubik.storage.toml.syntax import find_entry

QuestStatus = Literal["open", "done", "failed"]


@dataclass(frozen=True)
class Stash:
    """What the party owns in common, held as on a hero's card."""

    coins: Count = 0
    items: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Person:
    """Somebody whom the party knows of, with what was noted about them, oldest first."""

    SHORTHAND: ClassVar = "name"
    MAY_BE_RENAMED: ClassVar = True

    name: Label
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Quest:
    """A quest and its reward: `coins` for the stash, and `xp` for each hero."""

    SHORTHAND: ClassVar = "name"
    ALWAYS_WRITTEN: ClassVar = ("status",)
    MAY_BE_RENAMED: ClassVar = True

    name: Label
    status: QuestStatus = "open"
    coins: Count = 0
    xp: Count = 0
    notes: tuple[str, ...] = ()


class Campaign(NamedTuple):
    """All that a campaign remembers beside its cards, its party and its journal.

    `place` is where the party is. The last of the `offers` has the steps that can be picked.
    """

    format: Positive = FORMAT
    day: Positive = 1
    place: str = ""
    stash: Stash = Stash()
    people: tuple[Person, ...] = ()
    quests: tuple[Quest, ...] = ()
    adventure: Bookmark = Bookmark()
    journey: Journey = Journey()
    offers: tuple[Offer, ...] = ()


def _is_campaign(data: dict[str, Any]) -> bool:
    """Whether the data is no card and no fight, and has a campaign's key or nothing at all."""

    def has_any(*keys: str) -> bool:
        return any(find_entry(data, key) is not None for key in keys)

    if has_any("game", "fighters"):
        return False
    own_keys = [key for key in Campaign._fields if key != "format"]
    is_blank = not data or (len(data) == 1 and has_any("format"))
    return is_blank or has_any(*own_keys)


def _complete_stash(campaign: Campaign, library: RuleSource) -> Campaign:
    """Fills in what an item written by hand leaves to the shop."""
    items = tuple(complete_item(item, library.el5) for item in campaign.stash.items)
    return campaign._replace(stash=replace(campaign.stash, items=items))


CAMPAIGN_CODEC = TomlCodec(
    schema=Campaign,
    is_own_kind=_is_campaign,
    heading=N_("The campaign: its day, stash, people and quests. You may edit this file."),
    blank="day = 1\n\n[stash]\ncoins = 0",
    complete=_complete_stash,
)
