"""The random tables at hand, and the rows of one of them."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.random_tables.levels import split_levels
from kubik.random_tables.model import RandomTable
from kubik.random_tables.numbering import format_die
from kubik.random_tables.row_text import format_row
from kubik.views.errors import error_json
from kubik.views.hints import WordAdvice
from kubik.views.plain import paragraph, print_json, say, show_wrapped

_INDENT = "  "


def shelf_json(tables: Sequence[RandomTable], problems: Sequence[KubikError]) -> dict[str, Any]:
    return {
        "tables": [_table_json(table) for table in tables],
        "problems": [error_json(problem) for problem in problems],
    }


def _table_json(table: RandomTable) -> dict[str, Any]:
    return {
        "id": table.id,
        "name": table.name,
        "file": table.file,
        "line": table.line,
        "die": str(table.die),
        "rows": len(table.rows),
        "ready_made": table.is_ready_made,
        "warnings": [error_json(warning) for warning in table.warnings],
    }


def show_shelf(
    own: Sequence[RandomTable], shipped: Sequence[RandomTable], word_advice: WordAdvice
) -> None:
    """Prints the user's tables file by file, and then only the titles of kubik's."""
    for file, tables in groupby(own, lambda table: table.file):
        say((file, "bold"))
        for table in tables:
            show_wrapped(_INDENT, table.name, (f" · {_format_size(table)}", "dim"))
    if shipped:
        say((_("kubik's own"), "bold"))
    for _file, tables in groupby(shipped, lambda table: table.file):
        titles = dict.fromkeys(split_levels(table.name).title for table in tables)
        show_wrapped(_INDENT, " · ".join(titles))
    if not own and not shipped:
        paragraph(_("This file has no tables to roll on."))
        return
    rolling = advise(_("Roll on one: {command}"), command=suggest_command("table", _("NAME")))
    paragraph(word_advice(rolling), "dim")


def _format_size(table: RandomTable) -> str:
    return f"{format_die(table.die)}, " + ngettext("{n} row", "{n} rows", len(table.rows))


def show_rows(table: RandomTable, as_json: bool) -> None:
    rows = [(str(row.totals), format_row(table, row)) for row in table.rows]
    if as_json:
        entries = [{"totals": totals, "text": text} for totals, text in rows]
        print_json({"tables": [_table_json(table)], "entries": entries})
        return
    show_wrapped((table.name, "bold"), (f" · {_format_size(table)}", "dim"))
    width = max(len(totals) for totals, _text in rows)
    for totals, text in rows:
        start = f"{_INDENT}{totals:>{width}}  "
        show_wrapped((start, "dim"), text, hang=" " * len(start))
