"""`state.json`: all that the players may see, and the only thing that the page is built from.

Each entry is listed by name, here and in the modules that describe the parts. Nothing is made by
deleting from a card or from another document, so a new key in a file stays hidden.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kubik.core.errors import KubikError
from kubik.core.i18n import language
from kubik.el5.character.card import Creature, Hero
from kubik.screen.battle import NO_BATTLE, read_battle_part
from kubik.screen.campaign import describe_campaign
from kubik.screen.heroes import describe_hero, make_hero_id
from kubik.screen.words import list_page_words
from kubik.screen.wounds import describe_follower
from kubik.storage.files import BATTLE, CAMPAIGN, PARTY
from kubik.storage.files.campaign import Campaign
from kubik.storage.files.party import Party
from kubik.workspace.workspace import Workspace

T = TypeVar("T")
# What was read from each file: a stored one by its path, and a card by its entry in the party.
Parts = dict[Path | str, Any]


class Snapshot(NamedTuple):
    """The `document`, the `parts` that it was made of, and the `troubles` of any that are old."""

    document: dict[str, Any]
    parts: Parts
    troubles: list[KubikError]


class _PartReader:
    """Reads the parts of the folder. One that does not open stays as it was when it last did."""

    def __init__(self, earlier: Parts) -> None:
        self.earlier = earlier
        self.parts: Parts = {}
        self.troubles: list[KubikError] = []

    def read(self, key: Path | str, read_part: Callable[[], T], default: T) -> T:
        part: T = self.earlier.get(key, default)
        try:
            part = read_part()
        except KubikError as error:
            self.troubles.append(error)
        self.parts[key] = part
        return part


def take_snapshot(work: Workspace, earlier: Snapshot | None) -> Snapshot:
    """Reads the folder. What is damaged in it is shown as it was in the `earlier` snapshot."""
    rules = work.library.el5
    reader = _PartReader(earlier.parts if earlier else {})
    campaign = reader.read(CAMPAIGN.path, partial(work.load, CAMPAIGN), Campaign())
    party = reader.read(PARTY.path, partial(work.load, PARTY), Party())
    battle = reader.read(BATTLE.path, partial(read_battle_part, party, work), NO_BATTLE)
    heroes = {}
    followers = []
    for member in party.members:
        card = reader.read(member, partial(_read_member, member, work), None)
        if isinstance(card, Hero):
            heroes[make_hero_id(member)] = card
        elif card:
            followers.append(card)
    heroes.update(battle.heroes)
    document = {
        "language": language(),
        "words": list_page_words(rules),
        **describe_campaign(campaign, rules),
        "heroes": [describe_hero(id, hero, rules) for id, hero in heroes.items()],
        "followers": [describe_follower(card, rules) for card in followers],
        "battle": battle.description,
    }
    return Snapshot(document, reader.parts, reader.troubles)


def _read_member(member: str, work: Workspace) -> Creature | None:
    return work.load_card(member).creature
