"""The level of the party as a whole."""

from contextlib import suppress
from statistics import fmean

from kubik.core.errors import KubikError
from kubik.el5.character.card import Hero
from kubik.workspace.henchmen import takes_share
from kubik.workspace.workspace import Workspace


def find_party_level(work: Workspace) -> int:
    """Returns the mean level of the living heroes, rounded down. With none it is 0."""
    levels = []
    for member in work.party().members:
        with suppress(KubikError):
            draft = work.load_card(member)
            is_living_hero = takes_share(draft, work) and not draft.is_dead(work.library)
            if isinstance(draft.card, Hero) and is_living_hero:
                levels.append(draft.card.level)
    return int(fmean(levels)) if levels else 0
