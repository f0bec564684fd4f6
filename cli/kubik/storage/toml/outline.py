"""Where each key and value of a valid TOML text stands, in whatever layout it is written.

TOML editing libraries regroup the tables of a list, and give a comment to the table before it.
"""

import re
import tomllib
from typing import NamedTuple

from kubik.storage.toml.pasted import STRING

Path = tuple[str | int, ...]

_KEY_PART = r"""[A-Za-z0-9_-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"""
_KEY = re.compile(rf"[ \t]*(?:{_KEY_PART})(?:[ \t]*\.[ \t]*(?:{_KEY_PART}))*[ \t]*")
_PLAIN = re.compile(rf"{STRING}|[^,\]}}#\n]*[^,\]}}#\s]", re.DOTALL)
_GAP = re.compile(r"(?:\s+|#[^\n]*)*")
_COMMENT = re.compile(rf"{STRING}|(#[^\n]*)", re.DOTALL)


class Stretch(NamedTuple):
    start: int
    end: int


class Piece(NamedTuple):
    """A key with its value, an element of a list, or a header: one thing that can be cut out.

    One that is `nested` in brackets or braces may have a `comma` after it.
    """

    start: int
    end: int
    nested: bool = False
    comma: int | None = None
    is_header: bool = False


class Part:
    """A table, a list or a plain value. `value` is its text, if it is written after `=` in one go.

    `pieces` make up all of it. A new key of a table goes after the piece `last`, behind `prefix`.
    """

    def __init__(self, children: "dict[str, Part] | list[Part] | None" = None) -> None:
        self.children = children
        self.value: Stretch | None = None
        self.pieces: list[Piece] = []
        self.last: Piece | None = None
        self.prefix: tuple[str, ...] = ()

    def at(self, path: Path) -> "Part | None":
        part: Part | None = self
        for step in path:
            children = part.children if part else None
            if isinstance(children, list) and isinstance(step, int):
                part = children[step] if step < len(children) else None
            else:
                part = children.get(str(step)) if isinstance(children, dict) else None
        return part

    def table(self, key: str) -> "Part":
        """The table under this key, made if it is new; of a list of tables, the last."""
        part = self.keys.setdefault(key, Part({}))
        return part.children[-1] if isinstance(part.children, list) else part

    @property
    def keys(self) -> "dict[str, Part]":
        return self.children if isinstance(self.children, dict) else {}

    @property
    def elements(self) -> "list[Part]":
        return self.children if isinstance(self.children, list) else []


class Outline:
    def __init__(self, text: str) -> None:
        self.text, self.root = text, Part({})
        owners, at = [self.root], self._past(_GAP, 0)
        while at < len(text):
            if text[at] == "[":
                owners, piece = self._header(at)
            else:
                piece = self._pair(owners[-1], at, nested=False)
            for owner in owners:
                owner.pieces.append(piece)
            at = self._past(_GAP, piece.end)

    def _past(self, pattern: re.Pattern[str], at: int) -> int:
        if not (match := pattern.match(self.text, at)):
            raise ValueError(at)
        return match.end()

    def _key(self, at: int) -> tuple[list[str], int]:
        end = self._past(_KEY, at)
        parts = re.findall(_KEY_PART, self.text[at:end])
        return [tomllib.loads(f"k = {p}")["k"] if p[0] in "\"'" else p for p in parts], end

    def _header(self, at: int) -> tuple[list[Part], Piece]:
        brackets = 2 if self.text.startswith("[[", at) else 1
        keys, end = self._key(at + brackets)
        owners, table = [self.root], self.root
        for depth, key in enumerate(keys, 1):
            if brackets == 2 and depth == len(keys):
                table.keys.setdefault(key, Part([])).elements.append(Part({}))
            inner = table.table(key)
            owners += dict.fromkeys((table.keys[key], inner))
            table = inner
        table.last = Piece(at, end + brackets, is_header=True)
        return owners, table.last

    def _pair(self, table: Part, at: int, nested: bool) -> Piece:
        keys, equals = self._key(at)
        part = self._value(self._past(_GAP, equals + 1), at, nested)
        (piece,) = part.pieces
        table.last = piece
        for depth, key in enumerate(keys[:-1], 1):
            table = table.table(key)
            table.pieces.append(piece)
            table.last, table.prefix = piece, tuple(keys[:depth])
        table.keys[keys[-1]] = part
        return piece

    def _value(self, at: int, start: int, nested: bool) -> Part:
        """The value at `at`, whose piece begins at `start`."""
        if (opener := self.text[at]) in "[{":
            part, end = Part([] if opener == "[" else {}), self._past(_GAP, at + 1)
            while self.text[end] not in "]}":
                if opener == "[":
                    part.elements.append(self._value(end, end, nested=True))
                    part.last = part.elements[-1].pieces[0]
                piece = part.last if opener == "[" and part.last else self._pair(part, end, True)
                end = self._past(_GAP, piece.end if piece.comma is None else piece.comma + 1)
            end += 1
        else:
            part, end = Part(), self._past(_PLAIN, at)
        after = self._past(_GAP, end) if nested else len(self.text)
        comma = after if self.text.startswith(",", after) else None
        part.value, part.pieces = Stretch(at, end), [Piece(start, end, nested, comma)]
        return part

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        """Past the line feed, which every line has."""
        return self.text.index("\n", at) + 1

    def stands_alone(self, piece: Piece) -> bool:
        """Whether its lines hold nothing else but a comma and a comment."""
        before = self.text[self.line_start(piece.start) : piece.start]
        after = self.text[piece.end : self.line_end(piece.end)].strip().removeprefix(",").strip()
        return not before.strip() and after[:1] in ("", "#")

    def lines_of(self, piece: Piece) -> Stretch:
        """With the comments right above it."""
        start, end = self.line_start(piece.start), self.line_end(piece.end)
        while start and self._is_comment(above := self.line_start(start - 1)):
            start = above
        return Stretch(start, end)

    def place_after(self, piece: Piece) -> int:
        """For a new line: past the comments right below the piece, if they head nothing else."""
        below = end = self.line_end(piece.end)
        while self._is_comment(below):
            below = self.line_end(below)
        is_set_off = below == len(self.text) or not self.text[below : self.line_end(below)].strip()
        return below if is_set_off else end

    def _is_comment(self, line: int) -> bool:
        if line == len(self.text) or not self.text[line : self.line_end(line)].lstrip().startswith(
            "#"
        ):
            return False
        # The last line of a text of several lines may look like one.
        return not any(quotes in self.text[line : self.line_end(line)] for quotes in ('"""', "'''"))

    def blocks(self, part: Part) -> list[Stretch]:
        """All the lines of a table that is written in sections, a stretch for each section."""
        blocks: list[Stretch] = []
        for piece in part.pieces:
            start, end = self.lines_of(piece)
            if blocks and not piece.is_header and part.pieces[0].is_header:
                start = blocks.pop().start
            blocks.append(Stretch(max(start, blocks[-1].end if blocks else 0), end))
        return blocks

    def comments(self, stretch: Stretch) -> list[Stretch]:
        found = _COMMENT.finditer(self.text, *stretch)
        return [Stretch(*match.span(1)) for match in found if match[1]]
