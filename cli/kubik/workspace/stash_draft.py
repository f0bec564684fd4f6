"""The party's stash while an action changes it. It is kept in the campaign's file."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.storage.files import CAMPAIGN
from kubik.storage.tables.library import Library
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files

if TYPE_CHECKING:
    from kubik.storage.files.item_remarks import ItemList

_STASH_WORDS = ("stash", "the stash", "казна", "казны", "казне", "казну", "казной", "казною")


def is_stash_word(word: str) -> bool:
    return fold_name(word) in _STASH_WORDS


class StashIsNoCard(KubikError):
    """The stash was named where somebody is needed."""

    def __init__(self) -> None:
        fix = advise(_("See what is in it: {command}"), command=suggest_command("stash"))
        super().__init__(_("The stash only holds coins and things."), fix=fix)


class StashDraft(Draft):
    """The draft of the stash: its `card` is a `StashCard`."""

    is_stash = True

    def __init__(self, files: Files) -> None:
        from kubik.el5.items.holders import StashCard

        stash = files.load(CAMPAIGN).stash
        super().__init__(str(CAMPAIGN.path), StashCard(coins=stash.coins, items=stash.items))
        self._files = files

    def settle(self, library: Library) -> list[KubikError]:
        """Puts the stash in the campaign, as the action has left that."""
        campaign = self._files.load(CAMPAIGN)
        stash = replace(campaign.stash, coins=self.holder.coins, items=self.holder.items)
        self._files.save(CAMPAIGN, campaign._replace(stash=stash))
        if self.carried:
            self._bring_remarks(library)
        return []

    def _bring_remarks(self, library: Library) -> None:
        from kubik.el5.items.holders import as_holder
        from kubik.storage.files.stash_remarks import bring_remarks_to_stash

        raw = self._files.written[CAMPAIGN.path] or b""
        old, new = as_holder(self.before).items, self.holder.items
        raw = bring_remarks_to_stash(raw, self.carried, old, new, library)
        self._files.write(CAMPAIGN.path, raw)

    def find_items_in_file(self) -> "ItemList | None":
        from kubik.storage.files.stash_remarks import find_stashed_items

        raw = self._files.contents(CAMPAIGN.path)
        return find_stashed_items(raw, self._files.library) if raw else None

    def own_path(self) -> Path:
        return CAMPAIGN.path

    def is_dead(self, library: Library) -> bool:
        return False

    def was_dead(self, library: Library) -> bool:
        return False

    @property
    def creature(self) -> NoReturn:
        raise StashIsNoCard

    @property
    def hero(self) -> NoReturn:
        raise StashIsNoCard
