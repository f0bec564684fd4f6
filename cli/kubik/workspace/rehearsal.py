"""A workspace in which an adventure is tried out. Nothing that is done in it reaches the disk."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from kubik.core.overriding import override
from kubik.dice.source import RandomDice
from kubik.storage.files import CAMPAIGN, PARTY, StoredFile
from kubik.storage.files.adventure_state import Bookmark
from kubik.storage.files.campaign import Campaign
from kubik.storage.locating import READY_MADE_PARTY
from kubik.workspace.draft import Draft
from kubik.workspace.workspace import Workspace

T = TypeVar("T")


class Rehearsal(Workspace):
    """The party of a folder, as it is now, at the start of an adventure and out of any battle.

    Where there is no party, ready-made heroes stand in. Stored files are kept as values, since the
    same steps are played hundreds of times.
    """

    is_rehearsal = True

    def __init__(self, work: Workspace, adventure: str, seed: int) -> None:
        self.luck = random.Random(seed)
        super().__init__(work.root, work.library, RandomDice(self.luck), lambda warning: None, seed)
        # The folder does not change meanwhile, so each name is looked for on the disk once.
        self.find_file = cache(self.find_file)  # type: ignore[method-assign]
        self._is_own_path = cache(self._is_own_path)  # type: ignore[method-assign]
        party = work.party(strict=True)
        self.is_ready_made = not party.members
        if self.is_ready_made:
            party = replace(party, members=READY_MADE_PARTY)
            for id in READY_MADE_PARTY:
                self._copies[id] = Draft(id, work.load_card(id, None).card)
        stash = work.load(CAMPAIGN).stash
        self._first_campaign = Campaign(stash=stash, adventure=Bookmark(adventure))
        self._values: dict[Path, Any] = {PARTY.path: party, CAMPAIGN.path: self._first_campaign}
        self.members = [self._take_member(member) for member in party.members]
        self.leave_battle()

    def _take_member(self, member: str) -> Draft:
        """Returns a member's card, or a copy of it that can be hurt if it is ready-made."""
        draft = self.load_card(member)
        self._copies[member] = draft if draft.is_own else Draft(member, draft.card)
        return self._copies[member]

    @override
    def has_file(self, stored: StoredFile[T]) -> bool:
        return stored.path in self._values

    @override
    def load(self, stored: StoredFile[T]) -> T:
        value: T = self._values.get(stored.path) or super().load(stored)
        return value

    @override
    def save(self, stored: StoredFile[T], value: T) -> None:
        self._values[stored.path] = value

    def leave_battle(self) -> None:
        self._battle = None

    def begin_action(self) -> None:
        """Forgets what the last action has told and named."""
        self.events.clear()
        self.named.clear()

    def restore_party(self) -> None:
        """Puts the members' cards back as they were."""
        for draft in self.members:
            draft.card = draft.before
            draft.renewed = []

    def start_over(self) -> None:
        self.restore_party()
        self.leave_battle()
        self.stash.card = self.stash.before
        self.stash.carried = []
        self.save(CAMPAIGN, self._first_campaign)
