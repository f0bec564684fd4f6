"""The names of a file's tables: for each, the title that tells it from the others."""

import re
from collections import Counter
from collections.abc import Sequence

from kubik.core.names import fold_name, has_name_prefix, shorten_text
from kubik.random_tables import keywords
from kubik.random_tables.die import STATED_DIE
from kubik.random_tables.model import FoundTable

TABLE_LABEL = re.compile(r"(?:table|таблица|табл\.)(?: ?[\d.–-]{1,8})? ?[:.—–-] ?", re.I)

_LONGEST_NAME = 80
_DIE_IN_TITLE = re.compile(
    rf"[(\[](?:roll |dice: ?|бросьте )?{STATED_DIE.pattern}[)\]]"
    rf"|^(?:roll |dice: ?|бросьте )?{STATED_DIE.pattern}"
    rf"|(?:roll |dice: ?|бросьте )?{STATED_DIE.pattern}:?$",
    re.I,
)
_MOST_COLUMNS_IN_NAME = 3


def name_tables(tables: Sequence[FoundTable]) -> list[str]:
    """Returns a name for each table, no two alike."""
    choices = [_list_name_choices(table) for table in tables]
    counts = Counter(folded for names in choices for folded in set(map(fold_name, names)))
    firsts = Counter(fold_name(names[0]) for names in choices)
    taken: Counter[str] = Counter()
    chosen = []
    for names in choices:
        name = names[0]
        if firsts[fold_name(name)] > 1:
            name = next((name for name in names if counts[fold_name(name)] == 1), name)
        taken[fold_name(name)] += 1
        repeats = taken[fold_name(name)]
        chosen.append(f"{name} ({repeats})" if repeats > 1 else name)
    return chosen


def list_aliases(table: FoundTable) -> tuple[str, ...]:
    """Returns the table's caption, header and nearest heading, as far as it has them."""
    around = table.surroundings
    titles = [clean_title(around.caption), _join_headers(table), clean_title(around.heading)]
    return tuple(title for title in titles if title)


def clean_title(title: str) -> str:
    """Returns a title without its die and a label such as `Table 2:`; empty if it says nothing."""
    title = title[: 2 * _LONGEST_NAME]
    label = TABLE_LABEL.match(title)
    if label:
        title = title[label.end() :]
    title = " ".join(_DIE_IN_TITLE.sub(" ", title).split()).strip(" :,—–-")
    if not re.search(r"[^\W\d]", keywords.EMPTY_WORDS.sub("", title)):
        return ""
    return shorten_text(title, _LONGEST_NAME)


def make_slug(name: str) -> str:
    """Returns a name as one word in lower case, which needs no quotes."""
    return "-".join(re.findall(r"[^\W_]+", fold_name(name).replace("'", "")))


def _list_name_choices(table: FoundTable) -> list[str]:
    """Returns the names that the table could have, the best first."""
    around = table.surroundings
    caption = clean_title(around.caption)
    header = _join_headers(table)
    headings = [title for title in map(clean_title, around.headings) if title]
    heading = headings[-1] if headings else ""
    file_title = clean_title(around.file_title) or around.file_title
    if not heading and len(table.columns) == 1 and not _is_about(file_title, header):
        names = [caption, header, file_title]
    elif not heading:
        names = [caption, file_title, header]
    elif around.has_introduction and len(table.columns) == 1 and not _is_about(heading, header):
        names = [caption, header, heading]
    else:
        names = [caption, heading, header]
    names = [name for name in names if name]
    best = names[0]
    # Under a title that several share, the header tells stacked tables from one another.
    names.insert(1, header or best)
    return names + [f"{outer}: {best}" for outer in reversed(headings) if outer != best]


def _is_about(title: str, header: str) -> bool:
    """Whether the title is that of the table itself, rather than of the text around it."""
    return has_name_prefix(title, header) or bool(keywords.TABLE_TITLE.search(title))


def _join_headers(table: FoundTable) -> str:
    headers = [title for title in map(clean_title, table.columns) if title]
    if headers:
        return ", ".join(headers[:_MOST_COLUMNS_IN_NAME])
    if keywords.COUNTER_HEADER.fullmatch(table.roll_header):
        return ""
    return "" if keywords.ROLL_HEADER.search(table.roll_header) else clean_title(table.roll_header)
