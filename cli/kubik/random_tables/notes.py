"""The tables of a note in Markdown or plain text: pipe tables, lists and numbered lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.markdown.blocks import Block, parse_blocks, read_title, walk_blocks
from kubik.markdown.inline import plain_text
from kubik.random_tables import keywords
from kubik.random_tables.captions import read_caption, read_caption_below
from kubik.random_tables.die import STATED_DIE, find_stated_dice
from kubik.random_tables.grid_columns import GridRow
from kubik.random_tables.grids import read_grid
from kubik.random_tables.lists import is_for_rolling
from kubik.random_tables.model import FoundTable, Surroundings, TableRow
from kubik.random_tables.numbered_lines import (
    NumberedLine,
    follows,
    make_rows,
    parse_numbered_line,
)
from kubik.random_tables.ranges import RollRange, parse_range

_HTML_TABLE = re.compile(r"<table\b", re.I)
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_PLAIN_FENCES = ("", "text", "txt")
# In a text for Foundry's importer, such a line under the title describes the table.
_IMPORTER_DESCRIPTION = re.compile(r"(?<=\S\n)### .*")
# So many of the lines above a table are searched for its die.
_PROSE_LINES = 12


def read_note(text: str, file_title: str) -> list[FoundTable]:
    """Returns the tables for rolling in a Markdown text."""
    reader = _NoteReader(read_title(text) or file_title)
    reader.read_blocks(list(_open_quotes(parse_blocks(text))))
    return reader.tables


def read_plain_text(text: str, file_title: str) -> list[FoundTable]:
    """Does as `read_note`. A file named like a table may also be one entry to a line."""
    tables = read_note(_IMPORTER_DESCRIPTION.sub("%%%%", text), file_title)
    if tables or not (keywords.TABLE_TITLE.search(file_title) or STATED_DIE.search(file_title)):
        return tables
    entries = [(line, entry.strip()) for line, entry in enumerate(text.split("\n"), 1)]
    rows = _count_rows([(line, entry) for line, entry in entries if entry])
    table = FoundTable(rows, Surroundings(file_title), 1, has_own_numbers=False)
    return [table] if rows and is_for_rolling(table, is_numbered=False) else []


def find_html_table(text: str) -> KubikError | None:
    """Returns a warning about the first HTML table in a text, if it has one."""
    tag = _HTML_TABLE.search(text)
    if not tag:
        return None
    return KubikError(
        _("HTML tables are not read."),
        fix=_("Copy it into a spreadsheet and save that as CSV, or write it in Markdown."),
        line=text.count("\n", 0, tag.start()) + 1,
    )


def _open_quotes(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yields the blocks, with the contents of each quote or callout in its place."""
    for block in blocks:
        if block.kind == "quote":
            yield from _open_quotes(block.children)
        else:
            yield block


def _count_rows(entries: Sequence[tuple[int, str]]) -> list[TableRow]:
    """Returns rows numbered from 1, given the line and the text of each."""
    return [
        TableRow(RollRange(number, number), (text,), line)
        for number, (line, text) in enumerate(entries, 1)
    ]


def _list_lines(block: Block) -> list[tuple[int, str]]:
    """Returns the number and the text of each line of a paragraph or of code that is not empty."""
    lines = enumerate(block.text.split("\n"), block.line)
    if block.kind == "code" and block.last_line - block.line >= block.text.count("\n"):
        lines = enumerate(block.text.split("\n"), block.line + 1)  # The fence has the first line.
    return [(line, text.strip()) for line, text in lines if text.strip()]


def _join_item(item: Block) -> str:
    """Returns all the text in a list's item, with semicolons between the items inside it."""
    first, *inner = [block.text for block in walk_blocks(item.children) if block.text] or [""]
    return f"{first} {'; '.join(inner)}".strip()


class _NoteReader:
    """Goes through a note's blocks, and keeps track of what stands above the one being read.

    `intro` holds the lines of text since the last heading or table, and `prose` goes back one
    heading further. `run` holds numbered lines that may yet go on.
    """

    def __init__(self, file_title: str) -> None:
        self.file_title = file_title
        self.tables: list[FoundTable] = []
        self.headings: list[Block] = []
        self.intro: list[str] = []
        self.prose: list[str] = []
        self.run: list[NumberedLine] = []
        self.run_end = 0

    def read_blocks(self, blocks: list[Block]) -> None:
        for at, block in enumerate(blocks):
            if block.kind == "paragraph" or (block.kind == "code" and block.info in _PLAIN_FENCES):
                self._read_lines(_list_lines(block))
            elif block.kind == "list" and block.children[0].info:
                self._read_numbered_list(block)
            elif block.kind == "list":
                self._read_bullets(block)
            else:
                self._end_run()
                if block.kind == "heading":
                    self._enter_heading(block)
                elif block.kind == "table":
                    self._read_pipe_table(block, blocks[at + 1 : at + 3])
        self._end_run()

    def _enter_heading(self, heading: Block) -> None:
        self.headings = [each for each in self.headings if each.level < heading.level] + [heading]
        self.prose = self.intro
        self.intro = []

    def _look_around(self) -> Surroundings:
        """Returns the surroundings of a table that begins here."""
        lines = [line for line in self.intro[-_PROSE_LINES:] if line.strip("%")]
        caption = read_caption(lines[-1]) if lines else ""
        if not caption and len(lines) == 2:
            caption = read_caption(lines[0])  # A title, and a sentence about the table.
            has_introduction = True
        else:
            has_introduction = bool(lines) and not caption
        headings = tuple(plain_text(heading.text) for heading in self.headings)
        prose = (self.prose[-_PROSE_LINES:] + lines)[-_PROSE_LINES:]
        return Surroundings(self.file_title, headings, caption, prose, has_introduction)

    def _keep_tables(self, tables: list[FoundTable]) -> None:
        self.tables += tables
        self.intro = []
        self.prose = []

    def _keep_list(self, rows: list[TableRow], is_numbered: bool) -> None:
        """Keeps the rows as a table if they are for rolling, and else as prose."""
        is_counted = all(row.totals == (at, at) for at, row in enumerate(rows, 1))
        table = FoundTable(rows, self._look_around(), rows[0].line, has_own_numbers=not is_counted)
        if is_for_rolling(table, is_numbered):
            self._keep_tables([table])
        else:
            # With a full stop, the last of them is never taken for a caption.
            self.intro += [row.cells[0] + "." for row in rows]

    def _read_pipe_table(self, table: Block, following: list[Block]) -> None:
        around = self._look_around()
        kinds = [block.kind for block in following]
        if not around.caption and kinds[:1] == ["paragraph"] and kinds[1:] != ["table"]:
            around = around._replace(caption=read_caption_below(following[0].text))
        self._keep_tables(
            read_grid([GridRow(row.cells, row.line) for row in table.children], around)
        )

    def _read_lines(self, lines: list[tuple[int, str]]) -> None:
        """Reads the lines of one paragraph, any of which may begin a row or go on with one."""
        if self._read_unnumbered_lines(lines):
            return
        parsed = [parse_numbered_line(text, line) for line, text in lines]
        for (line, text), numbered, following in zip(
            lines, parsed, [*parsed[1:], None], strict=False
        ):
            if numbered and not self._is_wrapped_text(numbered, following):
                self._add_to_run(numbered)
            elif self._goes_on_with_row(line, text, following):
                self._extend_row(text, line)
            else:
                self._end_run()
                self._read_text(text)

    def _read_unnumbered_lines(self, lines: list[tuple[int, str]]) -> bool:
        """Reads a title with a die and then a line for each total, if the paragraph is that."""
        if (
            len(lines) < 3
            or parse_numbered_line(lines[1][1], 0)
            or parse_numbered_line(lines[-1][1], 0)
        ):
            return False
        title = lines[0][1]
        dice = find_stated_dice(title) if read_caption(title) else []
        if not any(len(die.list_totals()) == len(lines) - 1 for die in dice):
            return False
        self._end_run()
        self.intro.append(title)
        self._keep_list(_count_rows(lines[1:]), is_numbered=False)
        return True

    def _read_text(self, text: str) -> None:
        block_id = _BLOCK_ID.fullmatch(text)
        if not block_id:
            self.intro.append(text)
        elif self.tables and not self.intro:
            self.tables[-1] = self.tables[-1]._replace(block_id=block_id[1])

    def _is_wrapped_text(self, numbered: NumberedLine, following: NumberedLine | None) -> bool:
        """Whether a line only happens to begin with a number, in the middle of a row."""
        if not self.run or numbered.line != self.run_end + 1:
            return False
        last = self.run[-1]
        if follows(last.totals, numbered.totals):
            return False
        if last.is_punctuated and not numbered.is_punctuated:
            return numbered.totals.low == numbered.totals.high
        return following is not None and follows(last.totals, following.totals)

    def _goes_on_with_row(self, line: int, text: str, following: NumberedLine | None) -> bool:
        """Whether a line without a number is more of the last row, and not the next title."""
        if not self.run or line != self.run_end + 1 or _BLOCK_ID.fullmatch(text):
            return False
        return following is None or following.totals.low > self.run[-1].totals.low

    def _add_to_run(self, numbered: NumberedLine) -> None:
        if self.run:
            is_ten = numbered.totals == (0, 0) and self.run[-1].totals.high == 9
            if numbered.totals.low <= self.run[0].totals.low and not is_ten:
                self._end_run()
        self.run.append(numbered)
        self.run_end = numbered.line

    def _extend_row(self, text: str, last_line: int) -> None:
        last = self.run[-1]
        if len(last.text) < limits.INLINE_LENGTH:
            after_first = last.text_after_first and f"{last.text_after_first} {text}"
            self.run[-1] = last._replace(text=f"{last.text} {text}", text_after_first=after_first)
        self.run_end = last_line

    def _end_run(self) -> None:
        if self.run:
            rows = make_rows(self.run)
            self.run = []
            self._keep_list(rows, is_numbered=True)

    def _read_numbered_list(self, block: Block) -> None:
        """Adds the items to the run. If their numbers do not rise, they count up, as shown."""
        numbers = [int(item.info) for item in block.children]
        if len(set(numbers)) == 1 or numbers[1:2] == numbers[:1]:
            numbers = list(range(numbers[0], numbers[0] + len(numbers)))
        for item, number in zip(block.children, numbers, strict=True):
            totals = parse_range(item.info) if item.info == "00" else None
            first_line, _break, rest = _join_item(item).partition("\n")
            self._add_to_run(
                NumberedLine(totals or RollRange(number, number), first_line, item.line)
            )
            # Markdown takes `2-3. text` for more of the item above it.
            self._read_lines(list(enumerate(filter(None, rest.split("\n")), item.line + 1)))

    def _read_bullets(self, block: Block) -> None:
        entries = [(item.line, _join_item(item)) for item in block.children]
        if self.run and block.line == self.run_end + 1:
            self._extend_row("; ".join(text for _line, text in entries), block.last_line - 1)
            return
        self._end_run()
        numbered = _parse_numbered_bullets(entries)
        filled = [(line, text) for line, text in entries if text]
        if numbered:
            self._keep_list(make_rows(numbered), is_numbered=True)
        elif filled:
            self._keep_list(_count_rows(filled), is_numbered=False)


def _parse_numbered_bullets(entries: list[tuple[int, str]]) -> list[NumberedLine]:
    """Returns bullets such as `1-2: rain` as numbered lines, and none for such as `2 wolves`."""
    lines = []
    for line, text in entries:
        numbered = parse_numbered_line(text.replace("\n", " "), line)
        if not numbered:
            return []
        lines.append(numbered)
    if all(each.is_punctuated for each in lines):
        return lines
    has_ranges = any(each.totals.low < each.totals.high for each in lines)
    is_even = all(follows(left.totals, right.totals) for left, right in pairwise(lines))
    return lines if has_ranges and is_even else []
