"""Changes one value of a TOML text at a time, in its own lines and no others.

A comment above a table or an element of a list, or on its lines, belongs to it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kubik.storage.toml import splices
from kubik.storage.toml.outline import KeyPath, Outline, Stretch, TomlNode
from kubik.storage.toml.pasted import undo_chat_changes
from kubik.storage.toml.splices import Splice, insert_text
from kubik.storage.toml.syntax import is_plain_toml
from kubik.storage.toml.writer import format_inline, format_key, format_key_path


class Verbatim(str):
    """A value as somebody wrote it, which goes into a text without being formatted."""


class Remarks(NamedTuple):
    """What a person has added to a record: comments `above` it, `beside` keys, and `keys`."""

    above: list[str]
    beside: dict[str, str]
    keys: dict[str, Verbatim]


def _format_value(value: object) -> str:
    return value if isinstance(value, Verbatim) else format_inline(value)


def _format_section(header: str, table: Mapping[str, object]) -> str:
    lines = [f"{format_key(key)} = {_format_value(value)}\n" for key, value in table.items()]
    return f"{header}\n" + "".join(lines)


class TomlText:
    """A TOML text that can be edited. Paths spell their keys as the text does.

    `content` has plain line feeds, and ends in one. If it was pasted from a chat, the outline is
    of a repaired copy in which every character has the same position.
    """

    def __init__(self, content: str) -> None:
        self.content = content
        self._is_pasted = not is_plain_toml(content)
        self._outline: Outline | None = None

    @property
    def outline(self) -> Outline:
        if self._outline is None:
            text = undo_chat_changes(self.content) if self._is_pasted else self.content
            self._outline = Outline(text)
        return self._outline

    def find_node(self, path: KeyPath) -> TomlNode | None:
        return self.outline.root.find_node(path)

    def _apply(self, *changes: Splice) -> None:
        self.content = splices.apply_splices(self.content, changes)
        self._outline = None

    def put(self, path: KeyPath, value: object) -> None:
        """Replaces a value that is written after `=`, or adds the key to its table.

        Raises `LookupError` for a table that is written by headers or dotted keys.
        """
        node = self.find_node(path)
        table = self.find_node(path[:-1])
        key = str(path[-1])
        if node and node.value:
            self._replace_value(node, node.value, value)
        elif node:
            raise LookupError(path)
        elif not table:  # It had no header, and went with its last key.
            self.put(path[:-1], {key: value})
        elif len(path) == 1 and isinstance(value, dict):
            self._add_section(self.outline.root, _format_section(f"[{format_key(key)}]", value))
        else:
            self._add_key(table, path, value)

    def _replace_value(self, node: TomlNode, old: Stretch, value: object) -> None:
        """Replaces a node's text, and moves the comments from within it to above it."""
        piece = node.pieces[0]
        above = piece.start if piece.is_nested else self.outline.line_start(piece.start)
        comments = splices.copy_comments(self.outline, self.content, old)
        self._apply(Splice(old.start, old.end, _format_value(value)), insert_text(above, comments))

    def _add_key(self, table: TomlNode, path: KeyPath, value: object) -> None:
        key = format_key_path((*table.key_prefix, str(path[-1])))
        pair = f"{key} = {_format_value(value)}"
        if table.last_piece:
            self._apply(*splices.insert_after(self.outline, table.last_piece, pair))
        elif table.value:  # It is an empty pair of braces.
            self._apply(insert_text(table.value.start + 1, f" {pair} "))
        else:  # It has only had tables within it, each with a header of its own.
            name = format_key_path(step for step in path[:-1] if isinstance(step, str))
            self._add_section(table, f"[{name}]\n{pair}\n")

    def _add_section(self, after: TomlNode, section: str) -> None:
        self._apply(splices.insert_section(self.outline, after, section))

    def insert(self, path: KeyPath, at: int, value: object) -> None:
        """Inserts a value into a list at this index. The list is made if there is none."""
        node = self.find_node(path)
        elements = node.elements if node else []
        if node and node.value:
            self._insert_in_brackets(elements, node.value, at, _format_value(value))
        elif isinstance(value, dict):
            name = format_key_path(str(step) for step in path)
            table = self.find_node(path[:-1]) or self.outline.root
            self._insert_section(table, elements, at, _format_section(f"[[{name}]]", value))
        else:
            self.put(path, [value])

    def _insert_in_brackets(
        self, elements: list[TomlNode], brackets: Stretch, at: int, text: str
    ) -> None:
        if at > 0:
            self._apply(*splices.insert_after(self.outline, elements[at - 1].pieces[0], text))
        elif elements:
            self._apply(insert_text(brackets.start + 1, f"{text}, "))
        else:
            self._apply(insert_text(brackets.start + 1, text))

    def _insert_section(
        self, table: TomlNode, elements: list[TomlNode], at: int, section: str
    ) -> None:
        if at > 0:
            self._add_section(elements[at - 1], section)
        elif elements:
            first_block = self.outline.find_blocks(elements[0])[0]
            self._apply(insert_text(first_block.start, f"{section}\n"))
        else:
            self._add_section(table, section)

    def remove(self, path: KeyPath) -> None:
        """Removes a value, if it is there. An element takes its comments along; a key's stay."""
        node = self.find_node(path)
        if not node:
            return
        outline = self.outline
        is_element = isinstance(path[-1], int)
        if node.pieces[0].is_nested:
            # Neighbours share their commas, so the pieces go one at a time.
            last = node.pieces[-1]
            cuts = splices.cut_piece(outline, self.content, last, keep_comments=not is_element)
            self._apply(*cuts)
            if not node.value:
                self.remove(path)
        elif is_element:
            self._apply(*(splices.cut_block(outline, block) for block in outline.find_blocks(node)))
        else:
            cuts = []
            for piece in node.pieces:
                cuts += splices.cut_piece(outline, self.content, piece, keep_comments=True)
            self._apply(*cuts)

    def read_remarks(self, path: KeyPath, known: Mapping[str, str]) -> Remarks:
        """Returns a record's comments, and its keys that are not `known`.

        `known` leads from a key's spelling in this text to the rules' own key.
        """
        remarks = Remarks(above=[], beside={}, keys={})
        record = self.find_node(path)
        if not record:
            return remarks
        unknown_values = []
        keys_by_line_end = {}
        for key, node in record.keys.items():
            if key not in known:
                remarks.keys[key] = Verbatim(self._copy_as_value(node))
                if node.value:
                    unknown_values.append(node.value)
            if node.value and not record.pieces[0].is_nested:
                keys_by_line_end[self.outline.line_end(node.value.end)] = known.get(key, key)
        for comment in self._find_record_comments(record):
            if any(value.start < comment.start < value.end for value in unknown_values):
                continue  # It is part of that value's text already.
            text = self.content[comment.start : comment.end]
            line_end = comment.end + 1
            if line_end in keys_by_line_end:
                remarks.beside[keys_by_line_end[line_end]] = text
            else:
                remarks.above.append(text)
        return remarks

    def _find_record_comments(self, record: TomlNode) -> list[Stretch]:
        outline = self.outline
        first = record.pieces[0]
        if not first.is_nested:
            blocks = outline.find_blocks(record)
        elif outline.is_alone_on_its_lines(first):
            blocks = [outline.lines_with_comments_above(first)]
        else:
            blocks = [Stretch(first.start, first.end)]
        return [comment for block in blocks for comment in outline.find_comments(block)]

    def _copy_as_value(self, node: TomlNode) -> str:
        """Returns a node's text in a form that can stand after `=`, even if it has sections."""
        if node.value:
            return self.outline.text[node.value.start : node.value.end]
        if isinstance(node.children, list):
            elements = ", ".join(self._copy_as_value(element) for element in node.children)
            return f"[{elements}]"
        pairs = ", ".join(
            f"{format_key(key)} = {self._copy_as_value(child)}" for key, child in node.keys.items()
        )
        return f"{{ {pairs} }}"

    def add_remarks(self, path: KeyPath, remarks: Remarks, spellings: Mapping[str, str]) -> None:
        """Adds to a record the `remarks` that it lacks. What finds no place goes above it.

        `spellings` leads from each of the rules' own keys to its spelling in this text.
        """
        present = self.read_remarks(path, {written: key for key, written in spellings.items()})
        above = list(remarks.above)
        for key, value in remarks.keys.items():
            if not self.find_node((*path, key)):
                self.put((*path, key), value)
            elif present.keys.get(key) != value:
                pair = f"{format_key(key)} = {value}"
                above += [f"# {line}" for line in pair.split("\n")]
        for key, comment in remarks.beside.items():
            node = self.find_node((*path, spellings.get(key, key)))
            if node and node.value and not node.pieces[0].is_nested and key not in present.beside:
                line_feed = self.outline.line_end(node.value.end) - 1
                self._apply(insert_text(line_feed, f" {comment}"))
            elif present.beside.get(key) != comment:
                above.append(comment)
        self._add_comments_above(path, [line for line in above if line not in present.above])

    def _add_comments_above(self, path: KeyPath, comments: list[str]) -> None:
        """Writes lines of comments above a value, if it is there."""
        if not comments:
            return
        node = self.find_node(path)
        if node:
            self._apply(*splices.insert_comments_above(self.outline, node.pieces[0], comments))
