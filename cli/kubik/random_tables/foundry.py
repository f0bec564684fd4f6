"""Foundry VTT's exported RollTable, with results under `text` or under `name` and `description`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.markdown.inline import plain_text
from kubik.random_tables.model import FoundTable, Surroundings, TableRow
from kubik.random_tables.ranges import RollRange

_RANGE_KEY = re.compile(r'"range"\s*:')
_BLOCK_TAG = re.compile(r"</?(?:p|div|h\d|section|blockquote|table|t[a-z]+|hr)\b[^<>]*>", re.I)
# `@UUID[RollTable.id]{Name}`, `@Compendium[pack.id]{Name}` or `@RollTable[Name]`.
_DOCUMENT_LINK = re.compile(r"[@&](\w{1,20})\[([^\[\]]{1,300})\](?:\{([^{}]{0,300})\})?")
# `[[/r 2d6 # flavour]]{label}` or `[[2d6]]`.
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w{1,20} |(?=\d*d\d))([^\[\]#]{1,200})(?:#[^\[\]]{0,200})?\]\](?:\{[^{}]{0,200}\})?"
)


def read_foundry(text: str, file_title: str) -> list[FoundTable]:
    """Returns the RollTables in a JSON text. Any other JSON has none, even if it is broken."""
    if '"results"' not in text or not ('"range"' in text or '"formula"' in text):
        return []
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise KubikError(
            _(
                "This is not valid JSON: it breaks off or has a stray sign at column {n}.",
                n=error.colno,
            ),
            fix=_("Export the table again."),
            line=error.lineno,
        ) from None
    except (RecursionError, ValueError):
        raise KubikError(_("This JSON is nested too deep, or has too long a number.")) from None
    lines = _find_range_lines(text)
    tables = [_read_roll_table(each, file_title, lines) for each in _list_roll_tables(document)]
    for table in tables:
        if table.warnings and not any(each.rows for each in tables):
            raise table.warnings[0]
    return [table for table in tables if table.rows]


def _list_roll_tables(document: Any) -> list[dict[str, Any]]:
    """Returns the one table that is the document, or those of a list or an exported compendium."""
    if isinstance(document, dict):
        document = document.get("items") or document.get("tables") or [document]
    if not isinstance(document, list):
        return []
    return [
        each
        for each in document
        if isinstance(each, dict)
        and isinstance(each.get("results"), list)
        and ("formula" in each or "name" in each)
    ]


def _find_range_lines(text: str) -> Iterator[int]:
    """Yields the line of each `range`, since the JSON parser keeps no lines."""
    line = 1
    position = 0
    for key in _RANGE_KEY.finditer(text):
        line += text.count("\n", position, key.start())
        position = key.start()
        yield line


def _read_roll_table(table: dict[str, Any], file_title: str, lines: Iterator[int]) -> FoundTable:
    """Reads one table. Results that have the same range are drawn together, so make one row."""
    texts: dict[RollRange, list[str]] = {}
    first_lines: dict[RollRange, int] = {}
    warnings = []
    for result in table["results"]:
        if not isinstance(result, dict) or "range" not in result:
            continue
        line = next(lines, 1)
        totals = _read_range(result["range"])
        if totals:
            texts.setdefault(totals, []).append(_read_result(result))
            first_lines.setdefault(totals, line)
        else:
            message = _("This range is not two numbers in order, so its row is left out.")
            warnings.append(KubikError(message, line=line))
    rows = [TableRow(each, (", ".join(texts[each]),), first_lines[each]) for each in sorted(texts)]
    around = Surroundings(file_title, caption=plain_text(_get_text(table, "name")))
    formula = _get_text(table, "formula")
    return FoundTable(rows, around, 1, formula, block_id=_get_text(table, "_id"), warnings=warnings)


def _read_range(bounds: Any) -> RollRange | None:
    """Reads two whole numbers, which another program may have written as `1.0` or `"1"`."""
    if not isinstance(bounds, list) or len(bounds) != 2:
        return None
    low, high = (parse_whole(str(bound).removesuffix(".0")) for bound in bounds)
    if low is None or high is None:
        return None
    return RollRange(low, high) if -limits.SIDES <= low <= high <= limits.SIDES else None


def _read_result(result: dict[str, Any]) -> str:
    """Returns a result as Markdown, where another RollTable is a link."""
    name = _convert_markup(_get_text(result, "text") or _get_text(result, "name"))
    kinds = [_get_text(result, key) for key in ("collection", "documentCollection", "documentUuid")]
    if name and any("RollTable" in kind for kind in kinds):
        return f"[[{name}]]"
    description = _convert_markup(_get_text(result, "description"))
    if name and description and plain_text(name) != plain_text(description):
        return f"{name} — {description}"
    return name or description


def _get_text(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key)
    # JSON can spell half of a surrogate pair, which no file or terminal can take.
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def _convert_markup(html: str) -> str:
    text = _INLINE_ROLL.sub(lambda roll: roll[1].strip(), _BLOCK_TAG.sub(" ", html))
    return " ".join(_DOCUMENT_LINK.sub(_convert_link, text).split())


def _convert_link(link: re.Match[str]) -> str:
    kind, target, label = link.groups()
    name = label or target.rpartition(".")[2]
    return f"[[{name}]]" if "RollTable" in kind + target else name
