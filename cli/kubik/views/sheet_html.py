"""A sheet as one self-contained page that prints on A4."""

import html
from collections.abc import Sequence

from kubik.core.i18n import _, language
from kubik.views.plain import strip_controls
from kubik.views.sheet import Bar, Cell, Grid, Sheet, SheetBand, Swatch

_STYLE = """
@page { size: A4; margin: 14mm; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { font: 10pt/1.25 Georgia, "DejaVu Serif", serif; color: #1c1a17; max-width: 182mm;
  margin: 10mm auto; overflow-wrap: break-word; }
@media print { body { margin: 0 auto; } }
article { display: flex; flex-direction: column; min-height: 266mm; }
article + article { break-before: page; margin-top: 14mm; }
@media print { article + article { margin-top: 0; } }
header { border-bottom: 2px solid; margin-bottom: 4mm; }
h1 { font-size: 22pt; margin: 0; }
header p { margin: 1mm 0 2mm; }
.alarm { color: #a32014; font-weight: bold; }
section { display: flex; gap: 8mm; align-items: flex-start; }
section > div { flex: 1; min-width: 0; }
table { width: 100%; border-collapse: collapse; margin-bottom: 1.1em; }
th { font-size: 0.85em; text-align: left; color: #57514a; border-bottom: 1px solid #1c1a17; }
td { border-bottom: 1px solid #d5d0c8; }
th, td { padding: 0.08em 1.5mm; }
tr { break-inside: avoid; }
section th.number { min-width: 10mm; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: lining-nums tabular-nums; }
.shaded { background: #efece6; }
.bar, .swatch { display: inline-block; height: 3mm; border: 1px solid; margin-right: 2mm; }
.bar { width: 34mm; }
.bar span { display: block; height: 100%; background: #6d665c; }
.swatch { width: 6mm; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.28em 5mm;
  margin: 0 0 1.1em; }
dt { font-weight: bold; }
dd { margin: 0; }
.pencil { display: flex; gap: 1mm; margin: 0.8mm 0; }
.pencil i { flex: 1; height: 1.7em; border: 1px solid #8a8378; border-radius: 1mm; }
.notes { flex: 1; min-height: 10mm; margin-bottom: 2mm; border-top: 1px solid; color: #57514a;
  font-size: 8.5pt; position: relative; overflow: hidden; }
.notes div { position: absolute; width: 100%; }
.notes i { display: block; height: 7mm; border-bottom: 1px solid #d5d0c8; }
footer { font-size: 8pt; color: #57514a; }
"""
_PENCIL_BOXES = 7
_NOTE_LINES = 30
# So many lines of so many letters fit a page in full type. A longer sheet is set smaller.
_PAGE_LINES = 42
_LINE_LETTERS = 70
_FULL_TYPE_POINTS = 10
_LEAST_TYPE_POINTS = 6.5
_PAINTS = {
    "orange": "#f08a1d",
    "red": "#cf2e24",
    "blue": "#2f66c4",
    "yellow": "#f2d32c",
    "green": "#3c9a46",
    "brown": "#86552b",
}


def _escape_html(value: object) -> str:
    return html.escape(strip_controls(str(value)))


def _format_cell(cell: Cell) -> str:
    if isinstance(cell, Swatch):
        paint = _PAINTS.get(cell.colour, cell.colour)
        return f'<span class="swatch" style="background:{paint}"></span>{_escape_html(cell)}'
    if isinstance(cell, Bar):
        share = 100 * cell.current // max(cell.maximum, 1)
        bar = f'<span class="bar"><span style="width:{share}%"></span></span>{cell}'
        return f'{bar}<span class="pencil">{"<i></i>" * _PENCIL_BOXES}</span>'
    return _escape_html(cell)


def _format_row(tag: str, cells: Sequence[Cell], grid: Grid) -> str:
    """Returns a row of the grid. The columns past its fold are shaded, to stand out as a group."""
    row = ""
    for column, (cell, side) in enumerate(zip(cells, grid.align, strict=True)):
        classes = ["number"] if side == ">" else []
        if grid.fold_at is not None and column >= grid.fold_at:
            classes.append("shaded")
        attributes = f' class="{" ".join(classes)}"' if classes else ""
        row += f"<{tag}{attributes}>{_format_cell(cell)}</{tag}>"
    return f"<tr>{row}</tr>"


def _format_grids(grids: Sequence[Grid]) -> str:
    """Returns the grids that have rows, one below another."""
    lines = []
    for grid in grids:
        if not grid.rows:
            continue
        lines.append("<table>")
        if any(grid.headers):
            lines.append(_format_row("th", grid.headers, grid))
        lines += [_format_row("td", row, grid) for row in grid.rows]
        lines.append("</table>")
    if not lines:
        return ""
    return "\n".join(["<div>", *lines, "</div>"])


def _format_band(band: SheetBand) -> str:
    return f"<section>{_format_grids(band.left)}{_format_grids(band.right)}</section>"


def _count_lines(grids: Sequence[Grid]) -> int:
    """Counts a line for a row, one more for a bar's pencil boxes, and two around each grid."""
    lines = 2 * len(grids)
    for grid in grids:
        for row in grid.rows:
            lines += 2 if isinstance(row[-1], Bar) else 1
    return lines


def _choose_type_size(sheet: Sheet) -> float:
    """Returns the size, in points, at which the sheet fits a page."""
    lines = sum(max(_count_lines(band.left), _count_lines(band.right)) for band in sheet.bands)
    lines += _count_lines([*sheet.arithmetic, *sheet.reference])
    lines += len(sheet.alarms)
    lines += sum(len(value) // _LINE_LETTERS + 1 for _label, value in sheet.facts)
    scale = min(_PAGE_LINES / max(lines, 1), 1)
    return round(max(_FULL_TYPE_POINTS * scale, _LEAST_TYPE_POINTS), 1)


def _format_article(sheet: Sheet) -> str:
    alarms = "".join(f'<p class="alarm">{_escape_html(alarm)}</p>' for alarm in sheet.alarms)
    facts = "\n".join(
        f"<dt>{_escape_html(label)}</dt><dd>{_escape_html(value)}</dd>"
        for label, value in sheet.facts
    )
    bands = "\n".join(_format_band(band) for band in sheet.bands)
    notes = _("Notes")
    return f"""<article style="font-size:{_choose_type_size(sheet)}pt">
<header><h1>{_escape_html(sheet.title)}</h1><p>{_escape_html(sheet.subtitle)}</p>{alarms}</header>
{bands}
<dl>
{facts}
</dl>
{_format_grids(sheet.arithmetic)}
{_format_grids(sheet.reference)}
<div class="notes">{notes}<div>{"<i></i>" * _NOTE_LINES}</div></div>
<footer>{_escape_html(sheet.footer)}</footer>
</article>
"""


def format_html(sheets: Sequence[Sheet]) -> str:
    """Returns one HTML document, in which each sheet prints on a page of its own."""
    title = ", ".join(sheet.title for sheet in sheets)
    return f"""<!DOCTYPE html>
<html lang="{language()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_escape_html(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
{"".join(map(_format_article, sheets))}</body>
</html>
"""
