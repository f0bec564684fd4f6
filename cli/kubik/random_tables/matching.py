"""Which tables a typed name or a link can mean."""

import posixpath
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubik.core.names import fold_name, has_name_prefix, stem_name
from kubik.markdown.inline import Span, make_anchor
from kubik.random_tables.levels import split_levels
from kubik.random_tables.model import RandomTable
from kubik.random_tables.naming import clean_title, make_slug

NameTest = Callable[[RandomTable, str], bool]

_WORD = re.compile(r"[^\W\d_]+")
# An ending may change so many of a stem's last letters, but never its first few.
_UNSTEADY_LETTERS = 2
_STEADY_LETTERS = 3
_WEB_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*://|mailto:", re.I)
_DOCUMENT_ENDING = re.compile(r"\.(?:md|markdown|txt|csv|tsv|json)$", re.I)


def has_id(table: RandomTable, typed: str) -> bool:
    return table.id == typed


def has_whole_name(table: RandomTable, typed: str) -> bool:
    """Whether this is the table's name, with or without its levels."""
    return bool(make_slug(typed)) and make_slug(typed) in list_whole_names(table.name)


def list_whole_names(name: str) -> set[str]:
    """Returns a table's name as a slug, with and without its levels."""
    return {make_slug(name), make_slug(split_levels(name).title)}


def _has_inflected_name(table: RandomTable, typed: str) -> bool:
    return stem_name(typed) == stem_name(split_levels(table.name).title)


def _has_name_start(table: RandomTable, typed: str) -> bool:
    return has_name_prefix(_spell_out(table.name), _spell_out(typed))


def _has_all_words(table: RandomTable, typed: str) -> bool:
    """Whether each word stands in one of the table's titles, or in its file's name."""
    titles = _spell_out(" ".join([table.name, *table.aliases, drop_ending(table.file)]))
    words = _spell_out(typed).split()
    return bool(words) and all(_has_word(titles, word) for word in words)


def _has_word(text: str, word: str) -> bool:
    return word in text.split() or has_name_prefix(text, word)


def _spell_out(text: str) -> str:
    """Returns the words of a text without its punctuation."""
    return make_slug(text).replace("-", " ")


# The first test that any table passes decides.
NAME_TESTS: Sequence[NameTest] = (
    has_id,
    has_whole_name,
    _has_inflected_name,
    _has_name_start,
    _has_all_words,
)


def fold_text(text: str) -> str:
    """Returns a whole file's text in the form that `may_have_name` searches."""
    return text.casefold().replace("ё", "е")


def may_have_name(folded_text: str, typed: str) -> bool:
    """Whether a file's text has the words at all. This is far quicker than reading its tables."""
    for word in _WORD.findall(fold_name(typed)):
        stem = stem_name(word)
        if stem[: max(len(stem) - _UNSTEADY_LETTERS, _STEADY_LETTERS)] not in folded_text:
            return False
    return True


def drop_ending(file: str) -> str:
    return _DOCUMENT_ENDING.sub("", file)


class TableLink(NamedTuple):
    """A link's `note`, without its folders and its ending, and the `anchor` in it."""

    note: str
    anchor: str


def parse_link(link: Span) -> TableLink | None:
    """Returns where a link leads, or None if that is the web."""
    if _WEB_ADDRESS.match(link.target):
        return None
    target = link.target.replace("#^", "#").replace("^", "#")
    note, _hash, anchors = target.partition("#")
    note = drop_ending(posixpath.basename(note.replace("\\", "/"))).strip()
    return TableLink(note, anchors.rpartition("#")[2])


def is_note(file: str, note: str) -> bool:
    return make_slug(drop_ending(posixpath.basename(file))) == make_slug(note)


def find_anchored(tables: Sequence[RandomTable], anchor: str) -> list[RandomTable]:
    """Returns the tables that have this name or, failing that, this block id, title or heading."""
    wanted = make_anchor(anchor)
    named = [table for table in tables if has_whole_name(table, clean_title(anchor) or anchor)]
    if named or not wanted:
        return named
    anchored = []
    for table in tables:
        titles = (table.block_id, *table.aliases, *table.headings[-1:])
        if wanted in map(make_anchor, titles):
            anchored.append(table)
    return anchored
