"""The rich console, and the pieces that tables and panels share."""

import io
import re
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from kubik.views.plain import Part, clean, has_colour, width

PAGE_WIDTH = 80
# Rich breaks lines at a no-break space too, so this blank stands in for one until it has done.
_JOINER = "\N{BRAILLE PATTERN BLANK}"


def console(stderr: bool = False) -> Console:
    """A console that prints text as it is: no markup, emoji codes or highlighting."""
    stream = sys.stderr if stderr else sys.stdout
    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        width=width(),
        color_system="auto" if has_colour(stream) else None,
        force_terminal=has_colour(stream) or stream.isatty(),
    )


def rendered(*renderables: RenderableType) -> str:
    """As it would be printed."""
    out = console()
    with out.capture() as captured:
        out.print(Group(*renderables))
    return _trimmed(captured.get())


def show(*renderables: RenderableType) -> None:
    sys.stdout.write(rendered(*renderables))


def as_text(renderable: RenderableType) -> str:
    """Without colour, at a width that any chat or printer takes."""
    page = io.StringIO()
    Console(file=page, width=PAGE_WIDTH, color_system=None, markup=False, emoji=False).print(
        renderable
    )
    return _trimmed(page.getvalue())


def _trimmed(printed: str) -> str:
    """Rich pads lines with spaces, which wrap badly when a window is narrowed or text is pasted."""
    return re.sub(r"(?m)(?<! ) +$", "", printed).replace(_JOINER, "\N{NO-BREAK SPACE}")


def text(*parts: Part) -> Text:
    """Styled text that is safe to build from what users wrote."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(
        *((clean(words).replace("\N{NO-BREAK SPACE}", _JOINER), style) for words, style in styled)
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
