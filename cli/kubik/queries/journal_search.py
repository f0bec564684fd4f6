"""Searching the journal, past all that was taken back."""

from collections.abc import Sequence

from kubik.core.errors import KubikError
from kubik.core.names import fold_name
from kubik.queries.evenings import find_dropped
from kubik.queries.word_search import WordTest, find_texts, is_case_of_name, is_like_word
from kubik.storage.files.journal import JournalEntry
from kubik.workspace.files import Files


def search_journal(query: str, work: Files, fits: WordTest = is_like_word) -> list[JournalEntry]:
    """Returns the entries with every word of the query, the newest first.

    A journal that cannot be read has none, with a warning.
    """
    try:
        entries = work.read_journal()
    except KubikError as error:
        work.warn(error)
        return []
    dropped = find_dropped(entries)
    places = find_texts(query, [entry.text for entry in entries], fits)
    return [entries[place] for place in reversed(places) if place not in dropped]


def find_mentions(name: str, work: Files) -> list[JournalEntry]:
    """Returns the entries that name somebody, the newest first, but for the notes on them."""
    entries = search_journal(name, work, is_case_of_name)
    return [entry for entry in entries if not _is_on(name, entry)]


def _is_on(name: str, entry: JournalEntry) -> bool:
    memories = entry.mark.parse_memories() if entry.mark else []
    about = [memory.name.en for memory in memories if memory.kind in ("met", "learnt")]
    return fold_name(name) in map(fold_name, about)


def list_places(work: Files, typed: Sequence[str]) -> list[str]:
    """Returns the places where the party has been, the latest first, for Tab to offer."""
    entries = [] if typed else work.read_journal()
    dropped = find_dropped(entries)
    places = []
    for at, entry in enumerate(entries):
        if entry.mark and '["place"' in entry.mark.memories and at not in dropped:
            places += [each.name.en for each in entry.mark.parse_memories() if each.kind == "place"]
    return list(dict.fromkeys(filter(None, reversed(places))))
