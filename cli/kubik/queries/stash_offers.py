"""What Tab offers where the stash may stand for a card."""

from collections.abc import Iterator

from kubik.core.i18n import _
from kubik.el5.character.card import item_name
from kubik.workspace.workspace import Workspace


def offer_stash(work: Workspace, words: list[str]) -> Iterator[str]:
    """Gives the word for the stash."""
    yield _("stash")


def offer_stashed(work: Workspace, words: list[str]) -> Iterator[str]:
    """Gives the things in the stash, if it is among the words typed so far."""
    if any(work.means_stash(word) for word in words):
        yield from offer_all_stashed(work, words)


def offer_all_stashed(work: Workspace, words: list[str]) -> Iterator[str]:
    """Gives the things in the stash."""
    for item in work.stash.holder.items:
        yield item_name(item, work.library.el5)
