"""A row of several cells as one text."""

from kubik.markdown.inline import plain_text
from kubik.random_tables import keywords
from kubik.random_tables.model import RandomTable, TableRow

_NOTHING = ("", "-", "–", "—")
_BETWEEN_DETAILS = " — "
_BETWEEN_RESULTS = "; "


def list_row_parts(table: RandomTable, row: TableRow) -> list[str]:
    """Returns the row's filled cells in Markdown. A count goes before the thing that it counts."""
    cells = [
        (header, cell)
        for header, cell in zip(table.columns, row.cells, strict=False)
        if cell not in _NOTHING
    ]
    if table.are_independent:
        return [f"{header}: {cell}" for header, cell in cells]
    counts = [cell for header, cell in cells if keywords.COUNT_HEADER.search(header)]
    parts = [cell for header, cell in cells if not keywords.COUNT_HEADER.search(header)]
    if counts and parts:
        return [f"{counts[0]} {parts[0]}", *parts[1:], *counts[1:]]
    return parts or counts


def join_row_parts(table: RandomTable, parts: list[str]) -> str:
    joint = _BETWEEN_RESULTS if table.are_independent else _BETWEEN_DETAILS
    return joint.join(part for part in parts if part)


def format_row(table: RandomTable, row: TableRow) -> str:
    """Returns the row as plain text."""
    return join_row_parts(table, [plain_text(part) for part in list_row_parts(table, row)])
