"""The rich console, and the pieces that tables and panels share."""

import io
import re
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from kubik.views.plain import Part, has_colour, split_part, strip_controls, terminal_width

PAGE_WIDTH = 80
# Rich breaks lines at a no-break space too, so this blank stands in for one until it has done.
_JOINER = "\N{BRAILLE PATTERN BLANK}"


def make_console(stderr: bool = False) -> Console:
    """Returns a console that prints text as it is: no markup, emoji codes or highlighting."""
    stream = sys.stderr if stderr else sys.stdout
    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        width=terminal_width(),
        color_system="auto" if has_colour(stream) else None,
        force_terminal=has_colour(stream) or stream.isatty(),
    )


def format_blocks(*blocks: RenderableType) -> str:
    """Returns texts and tables, one below another, as they would be printed."""
    console = make_console()
    with console.capture() as captured:
        console.print(Group(*blocks))
    return _tidy_spaces(captured.get())


def show_blocks(*blocks: RenderableType) -> None:
    sys.stdout.write(format_blocks(*blocks))


def strip_styles(formatted: str) -> str:
    """Returns formatted text without its colour codes."""
    return Text.from_ansi(formatted).plain


def format_page(block: RenderableType) -> str:
    """Returns the block without colour, at a width that any chat or printer takes."""
    page = io.StringIO()
    console = Console(file=page, width=PAGE_WIDTH, color_system=None, markup=False, emoji=False)
    console.print(block)
    return _tidy_spaces(page.getvalue())


def _tidy_spaces(printed: str) -> str:
    """Cuts the spaces that rich pads lines with, and puts the no-break spaces back.

    The padding wraps badly when a window is narrowed or the text is pasted.
    """
    return re.sub(r"(?m)(?<! ) +$", "", printed).replace(_JOINER, "\N{NO-BREAK SPACE}")


def make_text(*parts: Part) -> Text:
    """Returns styled text for rich. It is safe to build from what users wrote."""
    pieces = []
    for part in parts:
        text, style = split_part(part)
        pieces.append((strip_controls(text).replace("\N{NO-BREAK SPACE}", _JOINER), style))
    return Text.assemble(*pieces)


def make_table(
    headers: Iterable[str], rows: Iterable[Iterable[Part | Text]], align: str = ""
) -> Table:
    """Returns a light table. `align` has `<` or `>` for each column; left is the default."""
    titles = list(headers)
    has_header = any(titles)
    table = Table(
        box=box.SIMPLE_HEAD if has_header else None,
        show_header=has_header,
        show_edge=False,
        pad_edge=False,
        collapse_padding=has_header,
    )
    for title, side in zip(titles, align.ljust(len(titles)), strict=True):
        table.add_column(
            make_text(title), justify="right" if side == ">" else "left", overflow="fold"
        )
    for row in rows:
        cells = [cell if isinstance(cell, Text) else make_text(cell) for cell in row]
        table.add_row(*cells)
    return table
