"""A scene in the terminal and as JSON: its text, its steps and its exits."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from kubik.actions.adventure_events import SceneShown
from kubik.core.i18n import _
from kubik.core.names import Name
from kubik.markdown.inline import Span
from kubik.markdown.scene_content import Passage, StepMark
from kubik.views.offers import show_steps, steps_json
from kubik.views.plain import Part, keep_together, paragraph, say, show_wrapped, terminal_width

_INDENT = "  "
_ALOUD_BAR = "▌ "
_CALLOUT_BAR = "│ "
_DEEPEST_INDENT = 4
_CELL_GAP = "  "


def scene_json(shown: SceneShown) -> dict[str, Any]:
    return {
        "name": shown.scene.name,
        "key": shown.scene.key or None,
        "text": shown.content.text,
        "read_aloud": shown.content.read_aloud,
        "steps": steps_json(shown.steps),
        "exits": [scene.name for scene in shown.content.exits],
        "next": shown.following.name if shown.following else None,
    }


def show_scene(shown: SceneShown) -> None:
    content = shown.content
    show_wrapped((shown.scene.name, "bold"))
    show_passages(content.passages, shown.cards)
    show_steps(shown.steps)
    if content.exits:
        parts: list[Part] = [_INDENT, (_("Exits: "), "dim")]
        for scene in content.exits:
            parts += [(scene.name, "yellow"), ", "]
        show_wrapped(*parts[:-1])
    elif shown.following:
        show_wrapped(_INDENT, (_("Next in the text: "), "dim"), (shown.following.name, "yellow"))


def show_reading(texts: Sequence[str]) -> None:
    for text in texts:
        for line in text.split("\n"):
            show_wrapped(_INDENT + _ALOUD_BAR, line, hang=_INDENT + _ALOUD_BAR)
    if not texts:
        paragraph(_("The players' text is put away."))


def show_passages(passages: Sequence[Passage], cards: Mapping[int, Name]) -> None:
    told = _fold_steps(passages)
    # `read` takes the number of a text, so each has one if there are several.
    numbers = list(dict.fromkeys(passage.aloud for passage in told if passage.aloud))
    labels = {aloud: f"({at}) " for at, aloud in enumerate(numbers, 1) if len(numbers) > 1}
    previous = None
    for kind, grouped in groupby(told, lambda passage: passage.kind):
        group = list(grouped)
        if kind == "row":
            _show_rows([passage.cells for passage in group])
        elif kind == "card":
            names = ", ".join(str(cards[passage.line]) for passage in group)
            show_wrapped(_INDENT, (_("Cards: {names}", names=names), "dim"))
        else:
            for passage in group:
                if previous and _needs_gap(previous, passage):
                    say(_make_margin(passage).rstrip() if previous.aloud == passage.aloud else "")
                _show_passage(passage, labels.pop(passage.aloud, ""))
                previous = passage


def _fold_steps(passages: Sequence[Passage]) -> list[Passage]:
    """Returns the passages without those of nothing but steps, which are listed below anyway.

    Their marks go to the end of the game master's paragraph before them, if there is one.
    """
    told: list[Passage] = []
    for passage in passages:
        if not passage.has_only_steps:
            told.append(passage)
        elif told and told[-1].kind == "paragraph" and not told[-1].aloud:
            pieces = [*told[-1].pieces, Span("text", " "), *passage.pieces]
            told[-1] = told[-1]._replace(pieces=pieces)
    return told


def _needs_gap(previous: Passage, passage: Passage) -> bool:
    """Whether nothing but an empty row would tell the second passage from the first."""
    if passage.marker or passage.is_callout or previous.is_callout:
        return False
    return bool(previous.aloud) == bool(passage.aloud) and previous.depth <= passage.depth


def _make_margin(passage: Passage) -> str:
    if passage.aloud:
        return _INDENT + _ALOUD_BAR
    return _INDENT + _CALLOUT_BAR if passage.is_callout else _INDENT


def _show_passage(passage: Passage, label: str) -> None:
    margin = _make_margin(passage) + _INDENT * min(max(passage.depth - 1, 0), _DEEPEST_INDENT)
    marker = f"{passage.marker} " if passage.marker else ""
    hang = margin + (" " * len(marker) if marker or not passage.depth else _INDENT)
    start = margin + marker if marker else hang
    rows: list[list[Part]] = [[start, (label, "dim")]]
    for piece in passage.pieces:
        text, style = _format_piece(piece)
        first, *others = text.split("\n")
        rows[-1].append((first, style))
        rows += [[hang, (other, style)] for other in others]
    if passage.kind == "code":
        rows.pop()  # Its last line has a line feed too.
    for row in rows:
        show_wrapped(*row, hang=hang)


def _format_piece(piece: Span | StepMark) -> tuple[str, str]:
    if isinstance(piece, StepMark):
        return keep_together(_("[step {n}]", n=piece.number)), "cyan"
    if piece.kind == "link" and piece.target.startswith("#"):
        return piece.text, "yellow"
    return piece.text, "bold" if piece.bold else ""


def _show_rows(rows: Sequence[Sequence[str]]) -> None:
    """Prints a table in columns, of which the last is wrapped. One too wide for that has none."""
    columns = max(map(len, rows))
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(columns - 1)]
    hang = _INDENT + "".join(" " * width + _CELL_GAP for width in widths)
    for row in rows:
        if len(hang) > terminal_width() // 2:
            show_wrapped(_INDENT, " · ".join(cell for cell in row if cell))
        else:
            cells = [cell.ljust(width) for cell, width in zip(row, [*widths, 0], strict=False)]
            show_wrapped(_INDENT, _CELL_GAP.join(cells).rstrip(), hang=hang)
