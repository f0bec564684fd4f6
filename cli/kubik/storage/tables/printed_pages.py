"""Movement pages that are typed as the paper has them: `2 = "2-49 10-13 18-37"`."""

import re

from kubik.core.errors import KubikError, Problems
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.storage.tables.house_rules import TableData, get_subtable

_DASH = r"[-\u2010-\u2015\u2212]"
_SPACED_DASH = re.compile(rf"\s*{_DASH}\s*")
_PAIR = re.compile(r"([0-9]{1,3})-([0-9]{1,3})")


def expand_printed_pages(booklet: TableData, file: str) -> TableData:
    """Returns the booklet's data with a table in place of each page that is a text of pairs.

    Such a page may stand straight under `[movement]`, or among the `rows` of a table there. Its
    table is named by its key, and comes after the others, so that its cells replace theirs.
    """
    tables: TableData = {}
    texts: dict[str, str] = {}
    for name, table in get_subtable(booklet, "movement").items():
        if isinstance(table, str):
            texts[name] = table
        elif isinstance(table, dict) and isinstance(table.get("rows"), dict):
            rows = {}
            for page, row in table["rows"].items():
                if _is_printed_row(row):
                    texts[f"{name}.rows.{page}"] = row
                else:
                    rows[page] = row
            tables[name] = table | {"rows": rows}
            if not rows:  # Printed pages name their own maneuvers, so the table need not.
                tables[name].setdefault("against", [])
        else:
            tables[name] = table
    if not texts:
        return booklet
    problems = []
    for key, text in texts.items():
        try:
            tables[key] = _make_table(key.rpartition(".")[2], text)
        except KubikError as error:
            error.key = f"movement.{key}"
            problems.append(error.in_file(file))
    if problems:
        raise Problems(problems)
    return booklet | {"movement": tables}


def _is_printed_row(row: object) -> bool:
    """Whether a row is a text of pairs. A lone number in quotes is a row of one cell."""
    return isinstance(row, str) and not row.strip().isdigit()


def _make_table(page: str, text: str) -> TableData:
    example = _("Write it like this: {example}", example='2 = "2-49 10-13 18-37"')
    if not (page.isascii() and page.isdigit()):
        raise KubikError(_("A movement page goes under its number."), fix=example)
    pictures: dict[int, int] = {}
    for word in re.findall(r"[^\s,;|]+", _SPACED_DASH.sub("-", text)):
        pair = _PAIR.fullmatch(word)
        if not pair or int(pair[1]) == 0:
            cause = _(
                "“{text}” is not a pair of a maneuver and a picture.", text=shorten_text(word)
            )
            raise KubikError(cause, fix=example)
        maneuver, picture = int(pair[1]), int(pair[2])
        if pictures.setdefault(maneuver, picture) != picture:
            cause = _(
                "Maneuver {page} is typed twice, with pictures {first} and {second}.",
                page=maneuver,
                first=pictures[maneuver],
                second=picture,
            )
            raise KubikError(cause)
    return {"against": list(pictures), "rows": {page: list(pictures.values())}}
