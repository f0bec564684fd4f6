"""A sheet as one self-contained page that prints on A4."""

import html
from collections.abc import Sequence

from kubik.core.i18n import _, language
from kubik.views.plain import clean
from kubik.views.sheet import Bar, Cell, Grid, Sheet, Swatch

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
main { display: flex; gap: 8mm; align-items: flex-start; }
main > div { flex: 2; min-width: 0; }
main > div + div { flex: 3; }
table { width: 100%; border-collapse: collapse; margin-bottom: 4mm; }
th { font-size: 0.85em; text-align: left; color: #57514a; border-bottom: 1px solid #1c1a17; }
td { border-bottom: 1px solid #d5d0c8; }
th, td { padding: 0.08em 1.5mm; }
tr { break-inside: avoid; }
main th:last-child { min-width: 10mm; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: lining-nums tabular-nums; }
.bar, .swatch { display: inline-block; height: 3mm; border: 1px solid; margin-right: 2mm; }
.bar { width: 34mm; }
.bar span { display: block; height: 100%; background: #6d665c; }
.swatch { width: 6mm; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 1mm 5mm;
  margin: 0 0 4mm; }
dt { font-weight: bold; }
dd { margin: 0; }
.pencil { display: flex; gap: 1mm; margin: 0.8mm 0; }
.pencil i { flex: 1; height: 6mm; border: 1px solid #8a8378; border-radius: 1mm; }
.notes { flex: 1; min-height: 20mm; margin-bottom: 2mm; border-top: 1px solid; color: #57514a;
  font-size: 8.5pt; position: relative; overflow: hidden; }
.notes div { position: absolute; width: 100%; }
.notes i { display: block; height: 7mm; border-bottom: 1px solid #d5d0c8; }
footer { font-size: 8pt; color: #57514a; }
"""
_PENCIL_BOXES, _NOTE_LINES = 7, 30
# So many lines of so many letters fit a page in full type. A longer sheet is set smaller.
_LINES, _LETTERS, _FULL_TYPE, _LEAST_TYPE = 41, 70, 10, 6.5
_PAINTS = {"orange": "#f08a1d", "red": "#cf2e24", "blue": "#2f66c4", "yellow": "#f2d32c",
           "green": "#3c9a46", "brown": "#86552b"}  # fmt: skip


def _escaped(value: object) -> str:
    return html.escape(clean(str(value)))


def _content(cell: Cell) -> str:
    if isinstance(cell, Swatch):
        paint = _PAINTS.get(cell.colour, cell.colour)
        return f'<span class="swatch" style="background:{paint}"></span>{_escaped(cell)}'
    if isinstance(cell, Bar):
        share = 100 * cell.current // max(cell.maximum, 1)
        bar = f'<span class="bar"><span style="width:{share}%"></span></span>{cell}'
        return f'{bar}<span class="pencil">{"<i></i>" * _PENCIL_BOXES}</span>'
    return _escaped(cell)


def _row(tag: str, cells: Sequence[Cell], align: str) -> str:
    classes = (' class="number"' * (side == ">") for side in align)
    inside = (
        f"<{tag}{kind}>{_content(cell)}</{tag}>" for cell, kind in zip(cells, classes, strict=True)
    )
    return f"<tr>{''.join(inside)}</tr>"


def _column(grids: Sequence[Grid]) -> str:
    lines = []
    for grid in grids:
        head = [_row("th", grid.headers, grid.align)] * any(grid.headers)
        rows = [_row("td", row, grid.align) for row in grid.rows]
        lines += ["<table>", *head, *rows, "</table>"] if rows else []
    return "\n".join(["<div>", *lines, "</div>"]) if lines else ""


def _type_size(sheet: Sheet) -> float:
    """In points."""

    def height(grids: Sequence[Grid]) -> int:
        rows = (row for grid in grids for row in grid.rows)
        return 2 * len(grids) + sum(2 if isinstance(row[-1], Bar) else 1 for row in rows)

    lines = max(height(sheet.main), height(sheet.beside)) + height([*sheet.wide, *sheet.reference])
    lines += len(sheet.alarms) + sum(len(value) // _LETTERS + 1 for _label, value in sheet.facts)
    return round(max(_FULL_TYPE * min(_LINES / max(lines, 1), 1), _LEAST_TYPE), 1)


def _article(sheet: Sheet) -> str:
    alarms = "".join(f'<p class="alarm">{_escaped(alarm)}</p>' for alarm in sheet.alarms)
    facts = "\n".join(
        f"<dt>{_escaped(key)}</dt><dd>{_escaped(value)}</dd>" for key, value in sheet.facts
    )
    notes = _("Notes")
    return f"""<article style="font-size:{_type_size(sheet)}pt">
<header><h1>{_escaped(sheet.title)}</h1><p>{_escaped(sheet.subtitle)}</p>{alarms}</header>
<main>
{_column(sheet.main)}
{_column(sheet.beside)}
</main>
{_column(sheet.wide)}
<dl>
{facts}
</dl>
{_column(sheet.reference)}
<div class="notes">{notes}<div>{"<i></i>" * _NOTE_LINES}</div></div>
<footer>{_escaped(sheet.footer)}</footer>
</article>
"""


def page(sheets: Sequence[Sheet]) -> str:
    """Each sheet prints on a page of its own."""
    title = ", ".join(sheet.title for sheet in sheets)
    return f"""<!DOCTYPE html>
<html lang="{language()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_escaped(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
{"".join(map(_article, sheets))}</body>
</html>
"""
