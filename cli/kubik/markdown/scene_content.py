"""What a scene holds: its passages, the text to read aloud, its steps and its exits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kubik.core.steps import is_meant_as_step, is_step
from kubik.markdown.adventure import Adventure, Scene
from kubik.markdown.blocks import Block
from kubik.markdown.card_blocks import is_card_block
from kubik.markdown.inline import Span, parse_inline, plain_text

_CALLOUT = re.compile(r"\\?\[!([\w-]+)\\?\][+-]?[ \t]*")
_DIE = re.compile(r"(?<![^\W\d])[dкд](?:[0-9]|%)", re.IGNORECASE)
_ROLLED_NUMBERS = re.compile(r"[0-9]+(?:\s*[-–—,]\s*[0-9]+)?\+?")
_HTML_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<[^<>]*>", re.DOTALL)
# The words between two steps make them alternatives by ending in "or", or by such a sentence.
_OR_AT_END = re.compile(r"\b(?:or|или|либо)\W*$", re.IGNORECASE)
_OTHERWISE = re.compile(r"(?:^|[.;!?\n])\W*(?:or|otherwise|или|либо|иначе)\b", re.IGNORECASE)
_ONLY_JOINING_WORDS = re.compile(r"(?:\W|\b(?:or|and|then|или|либо|и|затем|потом)\b)*", re.I)


class StepMark(NamedTuple):
    """The place in a passage where the step of this `number` is written."""

    number: int
    text: str


class Passage(NamedTuple):
    """A paragraph, a row of a table, a block of code or a card, at its `line` of the file.

    `aloud` is the number of the read-aloud text that it is part of, or 0. An item of a list has a
    `marker` on its first passage, and a `depth` on all.
    """

    kind: Literal["paragraph", "row", "code", "card"]
    line: int
    pieces: Sequence[Span | StepMark] = ()
    cells: Sequence[str] = ()
    aloud: int = 0
    is_callout: bool = False
    depth: int = 0
    marker: str = ""

    @property
    def text(self) -> str:
        return " | ".join(self.cells) or "".join(piece.text for piece in self.pieces).strip()

    @property
    def has_only_steps(self) -> bool:
        words = "".join(piece.text for piece in self.pieces if isinstance(piece, Span))
        has_step = any(isinstance(piece, StepMark) for piece in self.pieces)
        return has_step and bool(_ONLY_JOINING_WORDS.fullmatch(words))


class WrittenStep(NamedTuple):
    """A step's `text`, at its `line`. One that `is_alternative` may replace the step before it."""

    text: str
    line: int
    is_alternative: bool = False


class BrokenExit(NamedTuple):
    target: str
    line: int


@dataclass
class SceneContent:
    """All that is in a scene.

    `row_steps` stand in a table that is rolled on, and are offered only with its results.
    `refused_steps` begin as steps do, but hold what none may, and so are text.
    """

    passages: list[Passage] = field(default_factory=list)
    steps: list[WrittenStep] = field(default_factory=list)
    exits: list[Scene] = field(default_factory=list)
    row_steps: list[WrittenStep] = field(default_factory=list)
    refused_steps: list[WrittenStep] = field(default_factory=list)
    broken_exits: list[BrokenExit] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The scene as plain text, a line for each passage, without its cards."""
        return "\n".join(passage.text for passage in self.passages if passage.kind != "card")

    @property
    def read_aloud(self) -> list[str]:
        """The text of each blockquote, with a line for each of its paragraphs."""
        quotes: dict[int, list[str]] = {}
        for passage in self.passages:
            if passage.aloud and not passage.has_only_steps:
                spoken = [piece.text for piece in passage.pieces if isinstance(piece, Span)]
                text = "".join(spoken).strip() or passage.text
                quotes.setdefault(passage.aloud, []).append(text)
        return ["\n".join(paragraphs) for paragraphs in quotes.values()]


def read_scene_content(scene: Scene, adventure: Adventure) -> SceneContent:
    reader = _SceneReader(scene, adventure)
    reader.read_blocks(scene.blocks, Passage("paragraph", scene.line))
    return reader.content


class _SceneReader:
    """Fills a scene's `content`. Each method's `setting` is a passage with no text of its own."""

    def __init__(self, scene: Scene, adventure: Adventure) -> None:
        self.scene = scene
        self.adventure = adventure
        self.content = SceneContent()
        self._quotes = 0
        self._words_since_step: list[str] = []

    def read_blocks(self, blocks: Sequence[Block], setting: Passage) -> None:
        for block in blocks:
            setting = setting._replace(line=block.line)
            if block.kind in ("paragraph", "heading"):
                self._read_paragraph(block.text, setting)
            elif block.kind == "quote":
                self._read_quote(block, setting)
            elif block.kind == "list":
                self._read_list(block, setting)
            elif block.kind == "table":
                self._read_table(block, setting)
            elif block.kind == "html":
                self._read_paragraph(_HTML_MARKUP.sub(" ", block.text).strip(), setting)
            elif is_card_block(block):
                self._add(Passage("card", block.line))
            elif block.kind == "code":
                self._add(setting._replace(kind="code", pieces=[Span("code", block.text)]))
            setting = setting._replace(marker="")

    def _add(self, passage: Passage) -> None:
        self.content.passages.append(passage)

    def _read_quote(self, quote: Block, setting: Passage) -> None:
        """Reads text for the players, unless it is a callout or stands inside one."""
        callout = _CALLOUT.match(quote.children[0].text) if quote.children else None
        if callout:
            setting = setting._replace(aloud=0, is_callout=True)
            title, _line_feed, text = quote.children[0].text[callout.end() :].partition("\n")
            self._read_paragraph(title, setting)
            self._read_paragraph(text, setting._replace(line=quote.line + 1, marker=""))
            self.read_blocks(quote.children[1:], setting._replace(marker=""))
            return
        if not setting.aloud and not setting.is_callout:
            self._quotes += 1
            setting = setting._replace(aloud=self._quotes)
        self.read_blocks(quote.children, setting)

    def _read_list(self, items: Block, setting: Passage) -> None:
        first_number = items.children[0].info
        for place, item in enumerate(items.children):
            marker = f"{int(first_number) + place}." if first_number else "•"
            inside = setting._replace(depth=setting.depth + 1, marker=marker)
            self.read_blocks(item.children, inside)

    def _read_table(self, table: Block, setting: Passage) -> None:
        is_rolled = _is_rolled_on(table)
        for row in table.children:
            for cell in row.cells:
                self._read_pieces(cell, row.line, is_rolled)
            cells = [plain_text(cell) for cell in row.cells]
            if any(cells):
                self._add(setting._replace(kind="row", line=row.line, cells=cells))

    def _read_paragraph(self, text: str, setting: Passage) -> None:
        passage = setting._replace(pieces=self._read_pieces(text, setting.line))
        if passage.text:
            self._add(passage)

    def _read_pieces(self, text: str, line: int, is_rolled: bool = False) -> list[Span | StepMark]:
        """Returns a text's spans without its pictures, and notes its steps and exits."""
        pieces: list[Span | StepMark] = []
        lines = _LineFinder(text, line)
        self._words_since_step.append("\n")
        for span in parse_inline(text):
            code = " ".join(span.text.split()) if span.kind == "code" else ""
            if is_meant_as_step(code):
                step = WrittenStep(code, lines.find_code(code))
                pieces.append(self._note_step(step, is_rolled) or span)
            elif span.kind != "image":
                pieces.append(span)
                self._words_since_step.append(span.text)
            if span.kind == "link" and span.target.startswith("#"):
                self._note_exit(span.target, lines.find_link())
        return pieces

    def _note_step(self, step: WrittenStep, is_rolled: bool) -> StepMark | None:
        """Puts the step in its list, and returns its mark if it is one of the scene's."""
        if not is_step(step.text):
            self.content.refused_steps.append(step)
            return None
        if is_rolled:
            self.content.row_steps.append(step)
            return None
        between = "".join(self._words_since_step)
        self._words_since_step = []
        if self.content.steps and (_OR_AT_END.search(between) or _OTHERWISE.search(between)):
            step = step._replace(is_alternative=True)
        self.content.steps.append(step)
        return StepMark(len(self.content.steps), step.text)

    def _note_exit(self, target: str, line: int) -> None:
        if target in ("#", "#top") or target.startswith("#^"):
            return  # The top of the page, and a block of Obsidian's, are no headings.
        scene = self.adventure.follow_link(target)
        if scene is None:
            self.content.broken_exits.append(BrokenExit(target, line))
        elif scene is not self.scene and scene not in self.content.exits:
            self.content.exits.append(scene)


class _LineFinder:
    """Finds the lines of a paragraph's code spans and links, asked for in written order."""

    def __init__(self, text: str, first_line: int) -> None:
        self._text = text
        self._first_line = first_line
        self._position = 0

    def find_code(self, code: str) -> int:
        return self._find(r"`\s*" + re.escape(code.split()[0]))

    def find_link(self) -> int:
        return self._find(r"\[\[#|\]\(\s*<?#")

    def _find(self, pattern: str) -> int:
        found = re.compile(pattern).search(self._text, self._position)
        if found:
            self._position = found.end()
        return self._first_line + self._text.count("\n", 0, self._position)


def _is_rolled_on(table: Block) -> bool:
    """Whether a table's first column is headed by a die, or holds only numbers that one shows."""
    header, *rows = [plain_text(row.cells[0]) if row.cells else "" for row in table.children]
    return bool(_DIE.search(header)) or all(_ROLLED_NUMBERS.fullmatch(row) for row in rows)
