"""From the text of a file of any kind to its tables, each with a name, a die and its warnings."""

import posixpath
import re
from collections.abc import Callable

from kubik.core.errors import KubikError
from kubik.random_tables import keywords
from kubik.random_tables.model import FoundTable, RandomTable, TableFile
from kubik.random_tables.naming import list_aliases, make_slug, name_tables
from kubik.random_tables.notes import find_html_table, read_note, read_plain_text
from kubik.random_tables.numbering import check_coverage, settle_die


def _read_spreadsheet(text: str, file_title: str) -> list[FoundTable]:
    from kubik.random_tables.spreadsheets import read_spreadsheet

    return read_spreadsheet(text, file_title)


def _read_foundry(text: str, file_title: str) -> list[FoundTable]:
    from kubik.random_tables.foundry import read_foundry

    return read_foundry(text, file_title)


READERS: dict[str, Callable[[str, str], list[FoundTable]]] = {
    ".md": read_note,
    ".markdown": read_note,
    ".txt": read_plain_text,
    ".csv": _read_spreadsheet,
    ".tsv": _read_spreadsheet,
    ".json": _read_foundry,
}


def read_tables(text: str, file: str, is_ready_made: bool = False) -> TableFile:
    """Returns the tables in a file's text. Raises if it cannot be read at all.

    The suffix of `file` picks the reader; an unknown one is Markdown. Each id begins with `file`,
    or with `kubik` for a file that comes with it.
    """
    stem, suffix = posixpath.splitext(posixpath.basename(file))
    reader = READERS.get(suffix.lower(), read_note)
    html_table = find_html_table(text) if reader is read_note else None
    problems = [html_table.in_file(file)] if html_table else []
    try:
        found = reader(text, re.sub(r"[_\s]+|(?<=\w)-(?=\w)", " ", stem).strip() or stem)
    except KubikError as error:
        raise error.in_file(file) from None
    tables: list[RandomTable] = []
    slugs: set[str] = set()
    for table, name in zip(found, name_tables(found), strict=True):
        slug = make_slug(name)
        if not slug or slug in slugs:
            slug += f"--{len(tables) + 1}"
        slugs.add(slug)
        tables.append(_finish_table(table, slug, name, file, is_ready_made))
    return TableFile(tables, problems)


def _finish_table(
    found: FoundTable, slug: str, name: str, file: str, is_ready_made: bool
) -> RandomTable:
    die, rows = settle_die(found)
    warnings = [*found.warnings, *check_coverage(die, rows, found.roll_header)]
    return RandomTable(
        id=f"{'kubik' if is_ready_made else file}:{slug}",
        name=name,
        file=file,
        line=found.line,
        die=die,
        rows=rows,
        columns=found.columns,
        are_independent=_are_independent(found.columns),
        aliases=list_aliases(found),
        headings=found.surroundings.headings,
        block_id=found.block_id,
        warnings=[warning.in_file(file) for warning in warnings],
        is_ready_made=is_ready_made,
    )


def _are_independent(columns: tuple[str, ...]) -> bool:
    """Whether these are the headers of several results, and none of a detail such as a price."""
    details = (keywords.DESCRIPTION_HEADER, keywords.COUNT_HEADER, keywords.PRICE_HEADER)
    has_details = any(pattern.search(column) for pattern in details for column in columns)
    return len(columns) > 1 and all(columns) and not has_details
