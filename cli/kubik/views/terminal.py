"""The rich console, and the pieces that tables and panels share."""

import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from kubik.views.plain import Part, clean, has_colour, width


def console(stderr: bool = False) -> Console:
    """A console that prints text as it is: no markup, emoji codes or highlighting."""
    stream = sys.stderr if stderr else sys.stdout
    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        width=width(),
        force_terminal=has_colour(stream) or stream.isatty(),
    )


def show(*renderables: RenderableType) -> None:
    out = console()
    for renderable in renderables:
        out.print(renderable)


def text(*parts: Part) -> Text:
    """Styled text that is safe to build from what users wrote."""
    return Text.assemble(
        *(clean(part) if isinstance(part, str) else (clean(part[0]), part[1]) for part in parts)
    )


def table(headers: Iterable[str], rows: Iterable[Iterable[Part | Text]], align: str = "") -> Table:
    """A light table. `align` has `<` or `>` for each column; left is the default."""
    titles = list(headers)
    grid = Table(
        box=box.SIMPLE_HEAD if any(titles) else None,
        show_header=any(titles),
        show_edge=False,
        pad_edge=False,
        collapse_padding=any(titles),
    )
    for title, side in zip(titles, align.ljust(len(titles)), strict=True):
        grid.add_column(text(title), justify="right" if side == ">" else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    return grid
