"""The cards that were put away: finding one by name, and the events of their moving."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kubik.core.errors import KubikError, UsageError
from kubik.core.events import Event
from kubik.core.names import fold_name
from kubik.core.resolver import FORM, LAST_RANKS, NAME, Candidate, resolve_name
from kubik.storage.files.cards import read_card
from kubik.storage.locating import read_file
from kubik.storage.paths import TOP_FOLDER, path_text
from kubik.workspace.files import Files
from kubik.workspace.sources import RETIRED_FOLDER

_RETURN_WORDS = ("return", "вернуть")


@dataclass(eq=False, repr=False)
class Retired(Event):
    """A card was put away, and is now this `file`. `shown` is its name in the user's language."""

    kind = "retired"
    name: str
    shown: str
    file: str


@dataclass(eq=False, repr=False)
class Unretired(Event):
    """A card that had been put away is back, as this `file`."""

    kind = "unretired"
    name: str
    shown: str
    file: str


def find_retired(typed: str, files: Files) -> Path | None:
    """Returns the retired card with this file's name, or else with this name of its own.

    Raises if several have it.
    """
    wanted = fold_name(typed).removesuffix(".toml")
    paths = list(files.list_cards(RETIRED_FOLDER))
    by_name = []
    for path in paths:
        with suppress(KubikError):
            card = read_card(read_file(path, files.root), files.library).card
            by_name.append(Candidate(path, path_text(path.stem), card.name, card.name_ru))
    by_file = [Candidate(path, path_text(path.stem)) for path in paths]
    exact = resolve_name(wanted, by_file, [NAME], UsageError)
    return exact or resolve_name(wanted, by_name, [FORM, *LAST_RANKS], UsageError)


def list_names_to_offer(files: Files, words: Sequence[str]) -> list[str]:
    """Returns the cards that Tab offers: the retired after a word that brings one back."""
    is_returning = any(fold_name(word) in _RETURN_WORDS for word in words)
    folder = RETIRED_FOLDER if is_returning else TOP_FOLDER
    return [path_text(path.stem) for path in files.list_cards(folder)]
