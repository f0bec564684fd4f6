"""Telling the party's henchmen from its heroes."""

from typing import TYPE_CHECKING

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.storage.games import game_of
from kubik.workspace.draft import Draft
from kubik.workspace.files import Files

if TYPE_CHECKING:
    from kubik.storage.files.party import Henchman


def find_henchman(card: str, files: Files) -> "Henchman | None":
    """Returns the terms on which a card is hired, if it is. `card` is a draft's `reference`."""
    if not files.has_party():
        return None
    for henchman in files.party().henchmen:
        if is_same_card(henchman.card, card, files):
            return henchman
    return None


def is_same_card(first: str, second: str, files: Files) -> bool:
    """Whether two entries are one file, though a person may have spelt one another way."""
    if first == second:
        return True
    first_path = files.find_file(first)
    second_path = files.find_file(second)
    if first_path is None or second_path is None:
        return False
    return files.real_path(first_path) == files.real_path(second_path)


def is_henchman(draft: Draft, files: Files) -> bool:
    return draft.path is not None and find_henchman(draft.reference, files) is not None


def refuse_henchman(draft: Draft, files: Files) -> None:
    """Raises if the card is hired, and so has no share in what the party gets."""
    if is_henchman(draft, files):
        raise KubikError(_("{name} is hired, and takes no share.", name=draft.shown))


def takes_share(draft: Draft, files: Files) -> bool:
    """Whether the card shares in the party's coins and experience: a hero who is not hired."""
    return game_of(draft.card).is_hero(draft.card) and not is_henchman(draft, files)
