"""Opening whoever gives, takes, buys, sells or drops: heroes, and the stash among them."""

from collections.abc import Sequence

from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.storage.games import game_of
from kubik.workspace.draft import Draft
from kubik.workspace.henchmen import is_henchman
from kubik.workspace.workspace import PARTY_WORDS, Workspace


def names_party(words: Sequence[str]) -> bool:
    """Whether the word for the whole party is among these names of cards."""
    names = [name for word in words for name in word.split(",")]
    return any(fold_name(name) in PARTY_WORDS for name in names)


def open_stash(work: Workspace) -> Draft:
    """Returns the stash to change. The action's result then reports on it."""
    if work.stash not in work.named:
        work.named.append(work.stash)
    return work.stash


def find_holder(typed: str, work: Workspace) -> Draft:
    """Returns the one card that a word stands for, or the stash."""
    name = work.expand_one_name(typed)
    draft = work.stash if work.means_stash(name) else work.find(name, own=True)
    require_holder(draft, work)
    return draft


def open_holders(words: Sequence[str], work: Workspace) -> list[Draft]:
    """Returns all that the words stand for and that can hold things. The rest are left out."""
    drafts = []
    for name in work.expand_names(work.join_split_names(words), living=True):
        draft = work.stash if work.means_stash(name) else work.find(name, own=True)
        if draft in drafts:
            raise UsageError(_("The same card is named twice."), fix=_("Name each card once."))
        drafts.append(draft)
    work.named += [draft for draft in drafts if draft not in work.named]
    return work.keep_fit(drafts, lambda draft: require_holder(draft, work))


def require_holder(draft: Draft, work: Workspace) -> None:
    """Refuses a ready-made card, and any that is neither a hero nor the stash."""
    from kubik.el5.items.holders import as_holder

    draft.require_own()
    if is_henchman(draft, work) and not game_of(draft.card).is_hero(draft.card):
        raise KubikError(_("{name} is hired, and keeps no things or coins.", name=draft.shown))
    as_holder(draft.card)
