"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import re

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import has_name_prefix
from kubik.random_tables import keywords
from kubik.random_tables.grid_columns import GridRow, is_roll_header
from kubik.random_tables.grids import read_grid
from kubik.random_tables.model import FoundTable, Surroundings
from kubik.random_tables.ranges import parse_range

_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_SAMPLED_LINES = 50


def read_spreadsheet(text: str, file_title: str) -> list[FoundTable]:
    """Returns the tables for rolling in a sheet. Raises if a quote is left open."""
    if text.count("\n") > limits.SHEET_LINES:
        raise KubikError(
            _("The file has too many lines, cells or nested blocks."),
            fix=_("Split it into several files."),
        )
    lines = [line + "\n" for line in text.split("\n")]
    hint = _EXCEL_HINT.match(text)
    if hint and hint[1] in _DELIMITERS:
        lines[0] = "\n"
        delimiter = hint[1]
    else:
        delimiter = _choose_delimiter([line for line in lines if line.strip()][:_SAMPLED_LINES])
    rows = _rejoin_last_cells(_split_rows(lines, delimiter), delimiter)
    return read_grid(_supply_header(rows, file_title), Surroundings(file_title))


def _choose_delimiter(sample: list[str]) -> str:
    """Returns the sign that most often ends a row's number, or else that is in the most lines."""

    def rate_delimiter(delimiter: str) -> tuple[int, int]:
        firsts = [line.partition(delimiter)[0] for line in sample if delimiter in line]
        return len(list(filter(parse_range, firsts))), len(firsts)

    return max(_DELIMITERS, key=rate_delimiter)


def _split_rows(lines: list[str], delimiter: str) -> list[GridRow]:
    rows = []
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # The last line is always an empty one, so only an open quote can draw it into a row.
            if cells and reader.line_num == len(lines):
                raise KubikError(_("A quotation mark is opened here and never closed."), line=line)
            rows.append(GridRow([" ".join(cell.split()) for cell in cells], line))
            line = reader.line_num + 1
    except csv.Error:
        message = _("A cell is too long, or its quotation mark is never closed.")
        raise KubikError(message, line=line) from None
    return [row for row in rows if any(row.cells)]


def _rejoin_last_cells(rows: list[GridRow], delimiter: str) -> list[GridRow]:
    """Puts together a last cell that was typed with commas and without quotes."""
    width = next((len(row.cells) for row in rows if len(row.cells) > 1), 0)
    joined = []
    for row in rows:
        if len(row.cells) > 1 and is_roll_header(row.cells[0]):
            width = len(row.cells)
        if 1 < width < len(row.cells) and parse_range(row.cells[0]):
            last = f"{delimiter} ".join(filter(None, row.cells[width - 1 :]))
            row = row._replace(cells=[*row.cells[: width - 1], last])
        joined.append(row)
    return joined


def _supply_header(rows: list[GridRow], file_title: str) -> list[GridRow]:
    """Gives a single column a header, unless its first cell reads like one."""
    if not rows or any(len(row.cells) > 1 for row in rows):
        return rows
    first = rows[0].cells[0]
    is_header = is_roll_header(first) or keywords.TABLE_TITLE.fullmatch(first)
    if is_header or has_name_prefix(file_title, first):
        return rows
    return [GridRow(["result"], rows[0].line), *rows]
