"""The adventure that is open in a folder."""

from typing import TYPE_CHECKING

from kubik.core.errors import KubikError
from kubik.storage.files import CAMPAIGN
from kubik.workspace.files import Files

# These load only where an adventure is open.
if TYPE_CHECKING:
    from kubik.storage.adventure_files import AdventureDocument
    from kubik.workspace.adventure_cards import AdventureCards


def read_open_label(work: Files) -> str:
    """Returns the name of the open adventure's file, or an empty text."""
    try:
        return work.load(CAMPAIGN).adventure.file if work.has_file(CAMPAIGN) else ""
    except KubikError:
        return ""  # Whatever needs the campaign itself will say what is wrong with it.


def read_open_document(work: Files) -> "AdventureDocument | None":
    """Returns the open adventure's text, if any. A file that does not open is a warning."""
    label = read_open_label(work)
    if not label:
        return None
    from kubik.storage.adventure_files import read_adventure

    try:
        return read_adventure(label, work.root)
    except KubikError as error:
        work.warn(error)
        return None


def read_open_cards(work: Files) -> "AdventureCards | None":
    """Returns the cards of the open adventure, if there is one and it can be read."""
    document = read_open_document(work)
    if document is None:
        return None
    from kubik.workspace.adventure_cards import read_adventure_cards

    try:
        return read_adventure_cards(document.text)
    except KubikError as error:
        work.warn(error.in_file(document.label))
        return None
