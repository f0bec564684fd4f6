"""Finds where each key and value of a valid TOML text stands, in whatever layout it is written."""

import re
import tomllib
from typing import NamedTuple

from kubik.storage.toml.patterns import (
    BASIC_STRING,
    COMMENT,
    LITERAL_STRING,
    STRING,
    STRING_OR_COMMENT,
)

# The keys and list indexes that lead to a value, with the keys spelt as the text spells them.
KeyPath = tuple[str | int, ...]

_BARE_KEY = r"[A-Za-z0-9_-]+"
_SIMPLE_KEY = rf"(?:{_BARE_KEY}|{BASIC_STRING}|{LITERAL_STRING})"
_SPACES = r"[ \t]*"
_DOTTED_KEY = re.compile(rf"{_SPACES}{_SIMPLE_KEY}(?:{_SPACES}\.{_SPACES}{_SIMPLE_KEY})*{_SPACES}")
# A number, a date or a truth runs up to a comma, a bracket or a comment, less the spaces there.
_UNQUOTED_VALUE = r"[^,\]}#\n]*[^,\]}#\s]"
_SCALAR = re.compile(rf"{STRING}|{_UNQUOTED_VALUE}", re.DOTALL)
_SPACES_AND_COMMENTS = re.compile(rf"(?:\s+|{COMMENT})*")


class Stretch(NamedTuple):
    """The characters of a text from `start` up to `end`, which is not included."""

    start: int
    end: int


class Piece(NamedTuple):
    """A key with its value, an element of a list, or a header: one thing that can be cut out.

    One that `is_nested` in brackets or braces may have a comma after it, at the position `comma`.
    """

    start: int
    end: int
    is_nested: bool = False
    comma: int | None = None
    is_header: bool = False

    @property
    def end_with_comma(self) -> int:
        return self.end if self.comma is None else self.comma + 1


class TomlNode:
    """A table, a list or a scalar, and where it stands in the text.

    `value` is where its text is, if it is written in one go and not by headers or dotted keys.
    `pieces` make up all of it. A new key of a table goes after `last_piece`, behind `key_prefix`.
    """

    def __init__(self, children: "dict[str, TomlNode] | list[TomlNode] | None" = None) -> None:
        self.children = children
        self.value: Stretch | None = None
        self.pieces: list[Piece] = []
        self.last_piece: Piece | None = None
        self.key_prefix: tuple[str, ...] = ()

    @property
    def keys(self) -> "dict[str, TomlNode]":
        return self.children if isinstance(self.children, dict) else {}

    @property
    def elements(self) -> "list[TomlNode]":
        return self.children if isinstance(self.children, list) else []

    def find_node(self, path: KeyPath) -> "TomlNode | None":
        """Returns the node at this path below this one, or None if there is none."""
        node = self
        for step in path:
            if isinstance(step, int) and step < len(node.elements):
                node = node.elements[step]
            elif str(step) in node.keys:
                node = node.keys[str(step)]
            else:
                return None
        return node

    def enter_table(self, key: str) -> "TomlNode":
        """Returns the table under this key, made if it is new; of a list of tables, the last."""
        node = self.keys.setdefault(key, TomlNode({}))
        return node.children[-1] if isinstance(node.children, list) else node


class _Scanner:
    """Builds the nodes of a text. Each `_scan_…` method takes the position where it is to begin."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = TomlNode({})

    def scan_document(self) -> TomlNode:
        owners = [self.root]
        position = self._skip(_SPACES_AND_COMMENTS, 0)
        while position < len(self.text):
            if self.text[position] == "[":
                owners, piece = self._scan_header(position)
            else:
                piece = self._scan_pair(owners[-1], position, is_nested=False)
            for owner in owners:
                owner.pieces.append(piece)
            position = self._skip(_SPACES_AND_COMMENTS, piece.end)
        return self.root

    def _skip(self, pattern: re.Pattern[str], position: int) -> int:
        match = pattern.match(self.text, position)
        if not match:
            raise ValueError(position)
        return match.end()

    def _scan_key(self, start: int) -> tuple[list[str], int]:
        """Returns the steps of a dotted key, and the position after it."""
        end = self._skip(_DOTTED_KEY, start)
        written = re.findall(_SIMPLE_KEY, self.text[start:end])
        return [_unquote_key(key) for key in written], end

    def _scan_header(self, start: int) -> tuple[list[TomlNode], Piece]:
        """Returns the nodes that own the section, from the root down, and the header's piece."""
        opens_element = self.text.startswith("[[", start)
        brackets = 2 if opens_element else 1
        keys, end = self._scan_key(start + brackets)
        owners = [self.root]
        table = self.root
        for depth, key in enumerate(keys, 1):
            if opens_element and depth == len(keys):
                table.keys.setdefault(key, TomlNode([])).elements.append(TomlNode({}))
            inner = table.enter_table(key)
            if table.keys[key] is not inner:  # A list of tables owns its elements' sections too.
                owners.append(table.keys[key])
            owners.append(inner)
            table = inner
        table.last_piece = Piece(start, end + brackets, is_header=True)
        return owners, table.last_piece

    def _scan_pair(self, table: TomlNode, start: int, is_nested: bool) -> Piece:
        """Adds a key and its value to the table, and returns their piece."""
        keys, equals_sign = self._scan_key(start)
        value_start = self._skip(_SPACES_AND_COMMENTS, equals_sign + 1)
        node = self._scan_value(value_start, start, is_nested)
        piece = node.pieces[0]
        table.last_piece = piece
        for depth, key in enumerate(keys[:-1], 1):
            table = table.enter_table(key)
            table.pieces.append(piece)
            table.last_piece = piece
            table.key_prefix = tuple(keys[:depth])
        table.keys[keys[-1]] = node
        return piece

    def _scan_value(self, start: int, piece_start: int, is_nested: bool) -> TomlNode:
        """Returns the node of a value. Its piece begins at its key, if it has one."""
        if self.text[start] == "[":
            node = TomlNode([])
            end = self._scan_children(node, start)
        elif self.text[start] == "{":
            node = TomlNode({})
            end = self._scan_children(node, start)
        else:
            node = TomlNode()
            end = self._skip(_SCALAR, start)
        comma = self._find_comma(end) if is_nested else None
        node.value = Stretch(start, end)
        node.pieces = [Piece(piece_start, end, is_nested, comma)]
        return node

    def _scan_children(self, node: TomlNode, opening_bracket: int) -> int:
        """Fills a list or an inline table, and returns the position after its closing bracket."""
        position = self._skip(_SPACES_AND_COMMENTS, opening_bracket + 1)
        while self.text[position] not in "]}":
            if isinstance(node.children, list):
                element = self._scan_value(position, position, is_nested=True)
                node.children.append(element)
                piece = element.pieces[0]
                node.last_piece = piece
            else:
                piece = self._scan_pair(node, position, is_nested=True)
            position = self._skip(_SPACES_AND_COMMENTS, piece.end_with_comma)
        return position + 1

    def _find_comma(self, value_end: int) -> int | None:
        position = self._skip(_SPACES_AND_COMMENTS, value_end)
        return position if self.text.startswith(",", position) else None


def _unquote_key(key: str) -> str:
    if key[0] in "\"'":
        return str(tomllib.loads(f"key = {key}")["key"])
    return key


class Outline:
    """A text, the tree of its nodes under `root`, and the lines and comments around them.

    Every line of the text, the last too, must end in a line feed.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = _Scanner(text).scan_document()

    def line_start(self, position: int) -> int:
        return self.text.rfind("\n", 0, position) + 1

    def line_end(self, position: int) -> int:
        """Returns the position after the line feed."""
        return self.text.index("\n", position) + 1

    def text_before(self, piece: Piece) -> str:
        """Returns what stands before the piece on its line: its indent, if it is alone there."""
        return self.text[self.line_start(piece.start) : piece.start]

    def is_alone_on_its_lines(self, piece: Piece) -> bool:
        """Whether the piece's lines hold nothing else but a comma and a comment."""
        if self.text_before(piece).strip():
            return False
        after = self._rest_of_line(piece.end).strip().removeprefix(",").strip()
        return not after or after.startswith("#")

    def lines_with_comments_above(self, piece: Piece) -> Stretch:
        """Returns the piece's whole lines, and the lines of comments right above them."""
        start = self.line_start(piece.start)
        while start > 0:
            line_above = self.line_start(start - 1)
            if not self._is_comment_line(line_above):
                break
            start = line_above
        return Stretch(start, self.line_end(piece.end))

    def find_place_after(self, piece: Piece) -> int:
        """Returns where a new line goes: past the comments right below, if they head nothing."""
        end = self.line_end(piece.end)
        below = end
        while self._is_comment_line(below):
            below = self.line_end(below)
        if below == len(self.text) or not self._rest_of_line(below).strip():
            return below
        return end

    def find_blocks(self, node: TomlNode) -> list[Stretch]:
        """Returns all the lines of a table that is written in sections, a stretch for each."""
        blocks: list[Stretch] = []
        for piece in node.pieces:
            lines = self.lines_with_comments_above(piece)
            if not blocks:
                blocks.append(lines)
            elif node.pieces[0].is_header and not piece.is_header:
                blocks[-1] = Stretch(blocks[-1].start, lines.end)
            else:
                blocks.append(Stretch(max(lines.start, blocks[-1].end), lines.end))
        return blocks

    def find_comments(self, stretch: Stretch) -> list[Stretch]:
        matches = STRING_OR_COMMENT.finditer(self.text, stretch.start, stretch.end)
        return [Stretch(match.start(), match.end()) for match in matches if match["comment"]]

    def _rest_of_line(self, position: int) -> str:
        return self.text[position : self.line_end(position)]

    def _is_comment_line(self, line_start: int) -> bool:
        if line_start == len(self.text):
            return False
        line = self._rest_of_line(line_start)
        # The last line of a string of several lines may look like a comment.
        return line.lstrip().startswith("#") and '"""' not in line and "'''" not in line
