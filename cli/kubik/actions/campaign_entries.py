"""What is done alike to a person and to a quest: naming, noting and correcting."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, has_name_prefix, join_alternatives, shorten_text
from kubik.core.numerals import parse_whole
from kubik.queries.campaign_entries import Entry
from kubik.workspace.campaign_events import EntryRenamed, NoteStruck
from kubik.workspace.workspace import Workspace

LAST_NOTE = "last"


def clean_text(text: str) -> str:
    """Returns the text on one line, as it can be stored."""
    return " ".join(text.encode("utf-8", "replace").decode().split())


def clean_name(text: str) -> str:
    """Returns a new entry's name as it can be stored. Raises if it is no name."""
    name = clean_text(text)
    if len(name) > limits.NAME_LENGTH:
        raise UsageError(_("A name has at most {n} characters.", n=limits.NAME_LENGTH))
    if not any(sign.isalnum() for sign in name):
        raise UsageError(_("A name needs a letter or a digit."))
    return name


def add_note(entry: Entry, text: str) -> Entry:
    """Returns the entry with one more note. An empty text adds none."""
    return replace(entry, notes=(*entry.notes, text)) if text else entry


def swap_entry(entries: Sequence[Entry], old: Entry, new: Entry) -> tuple[Entry, ...]:
    return tuple(new if each is old else each for each in entries)


def drop_entry(entries: Sequence[Entry], old: Entry) -> tuple[Entry, ...]:
    return tuple(each for each in entries if each is not old)


class Correction(NamedTuple):
    """What to put right in an entry. None leaves that as it is.

    `erased` is a note's number, some of its words, or `LAST_NOTE`.
    """

    erased: str | None = None
    new_name: str | None = None

    def correct(self, entry: Entry, entries: Sequence[Entry], work: Workspace) -> Entry:
        """Returns one of the entries as corrected, and tells of each change."""
        corrected = entry
        if self.erased is not None:
            corrected, text = _erase_note(entry, self.erased)
            work.emit(None, NoteStruck(entry.name, text, corrected))
        if self.new_name is not None:
            name = clean_name(self.new_name)
            if any(fold_name(each.name) == fold_name(name) for each in drop_entry(entries, entry)):
                raise KubikError(_("The name “{name}” is taken.", name=name))
            corrected = replace(corrected, name=name)
            work.emit(None, EntryRenamed(entry.name, name, corrected))
        return corrected


def _erase_note(entry: Entry, wanted: str) -> tuple[Entry, str]:
    """Returns the entry without a note, and the text that went.

    If the words are one of a note's parts between commas, only that part goes.
    """
    if not entry.notes:
        raise KubikError(_("There are no notes on “{name}”.", name=entry.name))
    notes = list(entry.notes)
    at = _find_note(entry, wanted)
    parts = notes[at].split(", ")
    named_parts = [part for part in parts if fold_name(part) == fold_name(wanted)]
    if len(parts) > 1 and named_parts:
        erased = named_parts[0]
        parts.remove(erased)
        notes[at] = ", ".join(parts)
    else:
        erased = notes.pop(at)
    return replace(entry, notes=tuple(notes)), erased


def _find_note(entry: Entry, wanted: str) -> int:
    """Returns the index of the one note that is meant. Of equal notes it is the last."""
    notes = entry.notes
    number = len(notes) if wanted == LAST_NOTE else parse_whole(wanted)
    if number is not None and 1 <= number <= len(notes):
        return number - 1
    indexes = {note: at for at, note in enumerate(notes)}
    fitting = [note for note in indexes if fold_name(note) == fold_name(wanted)]
    if not fitting:
        fitting = [note for note in indexes if has_name_prefix(note, wanted)]
    if len(fitting) == 1:
        return indexes[fitting[0]]
    text = shorten_text(wanted)
    if fitting:
        readings = join_alternatives([f"{indexes[note] + 1}" for note in fitting])
        cause = _("“{text}” fits several notes.", text=text)
        raise UsageError(cause, fix=_("Give the note's number: {numbers}.", numbers=readings))
    raise UsageError(_("“{name}” has no note “{text}”.", name=entry.name, text=text))
