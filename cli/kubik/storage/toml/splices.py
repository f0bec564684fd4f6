"""Works out which characters of a TOML text to replace, to add or cut out one piece."""

from collections.abc import Iterable
from typing import NamedTuple

from kubik.storage.toml.outline import Outline, Piece, Stretch, TomlNode


class Splice(NamedTuple):
    """Puts `text` in place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


def apply_splices(content: str, splices: Iterable[Splice]) -> str:
    """Returns the text with all the splices made. Their positions are those of the old text."""
    parts = []
    position = 0
    for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        parts.append(content[position : splice.start])
        parts.append(splice.text)
        position = max(position, splice.end)
    parts.append(content[position:])
    return "".join(parts)


def insert_text(position: int, text: str) -> Splice:
    return Splice(position, position, text)


def insert_section(outline: Outline, after: TomlNode, section: str) -> Splice:
    """Adds a section below a node, with blank lines between it and its neighbours."""
    position = outline.find_place_after(after.pieces[-1])
    next_line = outline.text[position:].partition("\n")[0]
    if next_line.strip():
        section += "\n"
    return insert_text(position, f"\n{section}")


def insert_after(outline: Outline, piece: Piece, text: str) -> list[Splice]:
    """Adds a pair or an element after a piece, on a line of its own if the piece has one."""
    if piece.is_nested and not outline.is_alone_on_its_lines(piece):
        return [insert_text(piece.end, f", {text}")]
    line = outline.text_before(piece) + text
    position = outline.find_place_after(piece)
    if not piece.is_nested:
        return [insert_text(position, f"{line}\n")]
    if piece.comma is not None and piece.comma < position:
        return [insert_text(position, f"{line},\n")]
    return [insert_text(piece.end, ","), insert_text(position, f"{line}\n")]


def insert_comments_above(outline: Outline, piece: Piece, comments: list[str]) -> list[Splice]:
    if outline.is_alone_on_its_lines(piece):
        indent = outline.text_before(piece)
        lines = "".join(f"{indent}{comment}\n" for comment in comments)
        return [insert_text(outline.line_start(piece.start), lines)]
    # The piece gets a line of its own, so that the comments are its and no neighbour's.
    lines = "".join(f"\n    {comment}" for comment in comments)
    return [insert_text(piece.start, f"{lines}\n    "), insert_text(piece.end_with_comma, "\n")]


def cut_piece(outline: Outline, content: str, piece: Piece, keep_comments: bool) -> list[Splice]:
    """Cuts out a piece and its comma. Comments that stay are copied from `content`."""
    if not outline.is_alone_on_its_lines(piece):
        stretch = _widen_to_comma(outline.text, piece)
        kept = ""
        if keep_comments:
            kept = copy_comments(outline, content, Stretch(piece.start, piece.end))
        if kept:
            kept = f"\n{kept}"
    elif keep_comments:
        stretch = Stretch(outline.line_start(piece.start), outline.line_end(piece.end))
        kept = copy_comments(outline, content, stretch)
    else:
        stretch = outline.lines_with_comments_above(piece)
        kept = ""
    splices = [Splice(stretch.start, stretch.end, kept)]
    if piece.comma is not None:
        splices.append(Splice(piece.comma, piece.comma + 1, ""))
    return splices


def _widen_to_comma(text: str, piece: Piece) -> Stretch:
    """Takes in the comma and the space after a piece, or for a last piece those before it."""
    if piece.comma is None:
        before = text[: piece.start].rstrip(" \t")
        if before.endswith(","):
            return Stretch(len(before) - 1, piece.end)
    elif not text[piece.end : piece.comma].strip(" \t"):
        separator = ", " if text.startswith(", ", piece.comma) else ","
        return Stretch(piece.start, piece.comma + len(separator))
    return Stretch(piece.start, piece.end)


def cut_block(outline: Outline, block: Stretch) -> Splice:
    """Cuts out whole lines, and the blank line above if one parts them from what follows too."""
    text = outline.text
    is_blank_above = text.endswith("\n\n", 0, block.start)
    is_blank_below = text.startswith("\n", block.end) or block.end == len(text)
    if is_blank_above and is_blank_below:
        return Splice(block.start - 1, block.end, "")
    return Splice(block.start, block.end, "")


def copy_comments(outline: Outline, content: str, stretch: Stretch) -> str:
    """Returns the comments within a stretch, a line for each, as `content` spells them."""
    comments = outline.find_comments(stretch)
    return "".join(f"{content[comment.start : comment.end]}\n" for comment in comments)
