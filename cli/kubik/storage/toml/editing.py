"""Changing one value of a TOML text at a time, in its own lines and no others.

A comment above a table or an element of a list, or on its lines, belongs to it.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kubik.storage.toml.outline import Outline, Part, Path, Piece, Stretch
from kubik.storage.toml.pasted import mended
from kubik.storage.toml.syntax import is_plain_toml
from kubik.storage.toml.writer import inline_text, key_text

Splice = tuple[int, int, str]


class Verbatim(str):
    """A value as somebody wrote it."""


class Remarks(NamedTuple):
    """What a person has added to a record: comments `above` it, `beside` keys, and `keys`."""

    above: list[str]
    beside: dict[str, str]
    keys: dict[str, Verbatim]


def _text(value: object) -> str:
    return value if isinstance(value, Verbatim) else inline_text(value)


def _pairs(table: Mapping[str, object]) -> str:
    return "".join(f"{key_text(key)} = {_text(value)}\n" for key, value in table.items())


class TomlText:
    """`content` has plain line feeds, and ends in one. Paths spell their keys as the text does."""

    def __init__(self, content: str) -> None:
        self.content = content
        self._is_pasted = not is_plain_toml(content)
        self._outline: Outline | None = None

    @property
    def outline(self) -> Outline:
        if not self._outline:
            self._outline = Outline(mended(self.content) if self._is_pasted else self.content)
        return self._outline

    def at(self, path: Path) -> Part | None:
        return self.outline.root.at(path)

    def _splice(self, *splices: Splice) -> None:
        kept, at = list[str](), 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            kept += self.content[at:start], text
            at = max(at, end)
        self.content, self._outline = "".join(kept) + self.content[at:], None

    def put(self, path: Path, value: object) -> None:
        """Replaces a value that is written after `=`, or adds the key to its table."""
        part, table, key = self.at(path), self.at(path[:-1]), str(path[-1])
        if part and part.value:
            comments = self.outline.comments(part.value)
            self._splice((*part.value, _text(value)), *self._rescued(comments, part.pieces[0]))
        elif part:
            raise LookupError(path)
        elif not table:  # It had no header, and went with its last key.
            self.put(path[:-1], {key: value})
        elif len(path) == 1 and isinstance(value, dict):
            self._add_section(self.outline.root, f"[{key_text(key)}]\n{_pairs(value)}")
        else:
            pair = f"{'.'.join(map(key_text, (*table.prefix, key)))} = {_text(value)}"
            if table.last:
                self._splice(*self._after(table.last, pair))
            elif table.value:
                self._splice((table.value.start + 1, table.value.start + 1, f" {pair} "))
            else:  # It has only had tables within it, each with a header of its own.
                names = (key_text(step) for step in path[:-1] if isinstance(step, str))
                self._add_section(table, f"[{'.'.join(names)}]\n{pair}\n")

    def insert(self, path: Path, at: int, value: object) -> None:
        """Into a list, which for a table is made if there is none."""
        part = self.at(path)
        elements = part.elements if part else []
        if part and part.value:
            if at:
                self._splice(*self._after(elements[at - 1].pieces[0], _text(value)))
            else:
                start = part.value.start + 1
                self._splice((start, start, _text(value) + ", " * bool(elements)))
        elif isinstance(value, dict):
            section = f"[[{'.'.join(key_text(str(step)) for step in path)}]]\n{_pairs(value)}"
            if elements and not at:
                start = self.outline.blocks(elements[0])[0].start
                self._splice((start, start, f"{section}\n"))
            else:
                self._add_section(elements[at - 1] if at else self.outline.root, section)
        else:
            self.put(path, [value])

    def remove(self, path: Path) -> None:
        """An element of a list takes its comments along; those of a key stay."""
        if not (part := self.at(path)):
            return
        outline, is_element = self.outline, isinstance(path[-1], int)
        if part.pieces[0].nested:
            # Neighbours share their commas, so the pieces go one at a time.
            self._splice(*self._cut(part.pieces[-1], keep_comments=not is_element))
            if not part.value:
                self.remove(path)
        elif is_element:
            self._splice(*((*self._with_a_blank_line(block), "") for block in outline.blocks(part)))
        else:
            self._splice(*(splice for piece in part.pieces for splice in self._cut(piece, True)))

    def _add_section(self, after: Part, section: str) -> None:
        end = self.outline.place_after(after.pieces[-1])
        follows = self.outline.text[end:].partition("\n")[0].strip()
        self._splice((end, end, f"\n{section}" + "\n" * bool(follows)))

    def _after(self, piece: Piece, text: str) -> list[Splice]:
        """On a line of its own if the piece before it has one."""
        outline = self.outline
        if piece.nested and not outline.stands_alone(piece):
            return [(piece.end, piece.end, f", {text}")]
        indent = outline.text[outline.line_start(piece.start) : piece.start]
        end, comma = outline.place_after(piece), piece.comma
        if not piece.nested:
            return [(end, end, f"{indent}{text}\n")]
        has_comma = comma is not None and comma < end
        line = f"{indent}{text}{',' * has_comma}\n"
        return [(piece.end, piece.end, "," * (not has_comma)), (end, end, line)]

    def _cut(self, piece: Piece, keep_comments: bool) -> list[Splice]:
        outline, text = self.outline, self.outline.text
        comma = [] if piece.comma is None else [(piece.comma, piece.comma + 1, "")]
        if outline.stands_alone(piece):
            own = Stretch(outline.line_start(piece.start), outline.line_end(piece.end))
            if keep_comments:
                return [(*own, self._lines(outline.comments(own))), *comma]
            return [(*outline.lines_of(piece), ""), *comma]
        start, end = piece.start, piece.end
        if piece.comma is not None and not text[end : piece.comma].strip(" \t"):
            end = piece.comma + 1 + text.startswith(" ", piece.comma + 1)
        elif piece.comma is None and (before := text[:start].rstrip(" \t")).endswith(","):
            start = len(before) - 1
        inside = outline.comments(Stretch(piece.start, piece.end)) if keep_comments else []
        return [(start, end, "\n" * bool(inside) + self._lines(inside)), *comma]

    def _lines(self, comments: Iterable[Stretch]) -> str:
        return "".join(f"{self.content[start:end]}\n" for start, end in comments)

    def _rescued(self, comments: list[Stretch], piece: Piece) -> list[Splice]:
        """Comments from within a value that is replaced go above it."""
        at = piece.start if piece.nested else self.outline.line_start(piece.start)
        return [(at, at, self._lines(comments))]

    def _with_a_blank_line(self, block: Stretch) -> Stretch:
        """The one above it, if the block is parted by one from what follows too."""
        text = self.outline.text
        is_set_off = text.startswith("\n", block.end) or block.end == len(text)
        return Stretch(
            block.start - (is_set_off and text.endswith("\n\n", 0, block.start)), block.end
        )

    def remarks(self, path: Path, known: Mapping[str, str]) -> Remarks:
        """Of a record, whose `known` keys are given by their spellings in this text."""
        outline, remarks = self.outline, Remarks([], {}, {})
        if not (record := self.at(path)):
            return remarks
        first = record.pieces[0]
        if not first.nested:
            blocks = outline.blocks(record)
        else:
            blocks = [
                outline.lines_of(first) if outline.stands_alone(first) else Stretch(*first[:2])
            ]
        own = {key: part for key, part in record.keys.items() if key not in known}
        remarks.keys.update({key: Verbatim(self._as_value(part)) for key, part in own.items()})
        carried = [part.value for part in own.values() if part.value]
        ends = {
            outline.line_end(part.value.end): known.get(key, key)
            for key, part in record.keys.items()
            if part.value and not first.nested
        }
        for start, end in (comment for block in blocks for comment in outline.comments(block)):
            if any(value.start < start < value.end for value in carried):
                continue
            if end + 1 in ends:
                remarks.beside[ends[end + 1]] = self.content[start:end]
            else:
                remarks.above.append(self.content[start:end])
        return remarks

    def _as_value(self, part: Part) -> str:
        if part.value:
            return self.outline.text[part.value.start : part.value.end]
        if isinstance(part.children, list):
            return f"[{', '.join(map(self._as_value, part.children))}]"
        pairs = (f"{key_text(key)} = {self._as_value(each)}" for key, each in part.keys.items())
        return f"{{ {', '.join(pairs)} }}"

    def annotate(self, path: Path, remarks: Remarks, spellings: Mapping[str, str]) -> None:
        """Adds to a record the `remarks` that it lacks. What finds no place goes above it."""
        present, above = self.remarks(path, {v: k for k, v in spellings.items()}), [*remarks.above]
        for key, value in remarks.keys.items():
            if not self.at((*path, key)):
                self.put((*path, key), value)
            elif present.keys.get(key) != value:
                above += (f"# {line}" for line in f"{key_text(key)} = {value}".split("\n"))
        for key, comment in remarks.beside.items():
            part = self.at((*path, spellings.get(key, key)))
            if part and part.value and not part.pieces[0].nested and key not in present.beside:
                end = self.outline.line_end(part.value.end) - 1
                self._splice((end, end, f" {comment}"))
            elif present.beside.get(key) != comment:
                above.append(comment)
        above = [comment for comment in above if comment not in present.above]
        if above and (record := self.at(path)):
            self._splice(*self._heading(record.pieces[0], above))

    def _heading(self, piece: Piece, comments: list[str]) -> list[Splice]:
        outline = self.outline
        if outline.stands_alone(piece):
            start = outline.line_start(piece.start)
            indent = outline.text[start : piece.start]
            return [(start, start, "".join(f"{indent}{comment}\n" for comment in comments))]
        # It gets a line of its own, so that the comments are its and no neighbour's.
        lines = "".join(f"\n    {comment}" for comment in comments)
        end = piece.end if piece.comma is None else piece.comma + 1
        return [(piece.start, piece.start, f"{lines}\n    "), (end, end, "\n")]
