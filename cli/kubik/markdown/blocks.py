"""The blocks of a Markdown text, such as headings, lists and tables, each with its lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _

BlockKind = Literal[
    "heading", "paragraph", "quote", "list", "item", "table", "row", "code", "html", "rule"
]

_CONTAINERS: dict[str, BlockKind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "blockquote_open": "quote",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "list_item_open": "item",
    "table_open": "table",
    "tr_open": "row",
}
_CONTAINER_ENDS = {opening.replace("_open", "_close") for opening in _CONTAINERS}
_LEAVES: dict[str, BlockKind] = {
    "fence": "code",
    "code_block": "code",
    "html_block": "html",
    "hr": "rule",
}
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w#\"'-]).*?^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_FRONT_MATTER_KEY = re.compile(r"^[\w\"'][^\n:]{0,60}:(?: |$)", re.M)
_TITLE = re.compile(r"^title: *(.+)$", re.M)
# An item of a list costs the parser as much as this many cells of a table.
_ITEM_COST = 4
_ITEM_MARKER = re.compile(r"(?<!\S)(?:[-*+>]|\d{1,9}[.)]) ")


@dataclass(slots=True)
class Block:
    """A block that stands from `line` to `last_line`, both counted from 1.

    `text` is the Markdown of a heading or a paragraph, or the content of code or HTML. `level` is
    a heading's. `info` is a fence's language, or an item's number as written. A quote, a list, an
    item and a table have `children`. A table's are its rows, the header first, which have `cells`.
    """

    kind: BlockKind
    line: int
    last_line: int
    text: str = ""
    level: int = 0
    info: str = ""
    children: list["Block"] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)


def parse_blocks(text: str) -> list[Block]:
    """Returns the top blocks of a text, without its front matter.

    A text that would keep the parser busy for long is refused.
    """
    front_matter = _find_front_matter(text)
    body = "\n" * front_matter.count("\n") + text[len(front_matter) :]
    _check_weight(body)
    return _build_blocks(_make_parser().parse(body, {"steps": 0}))


def walk_blocks(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yields the blocks and all that is inside them, in written order."""
    for block in blocks:
        yield block
        yield from walk_blocks(block.children)


def read_title(text: str) -> str:
    """Returns the `title` of the front matter, or an empty text."""
    title = _TITLE.search(_find_front_matter(text))
    return title[1].strip().strip("\"'") if title else ""


def _find_front_matter(text: str) -> str:
    """Returns the keys and values between the two rules that open a text, with those rules."""
    found = _FRONT_MATTER.match(text)
    if found and _FRONT_MATTER_KEY.search(found[0]):
        return found[0]
    return ""


def _check_weight(text: str) -> None:
    """Refuses at once a text that is sure to be too much for the parser."""
    weight = text.count("\n") + text.count("|")
    if len(text) * _ITEM_COST > limits.MARKDOWN_PIECES:
        weight += len(_ITEM_MARKER.findall(text)) * _ITEM_COST
    if weight > limits.MARKDOWN_PIECES:
        raise _too_intricate_error(line=None)


def _too_intricate_error(line: int | None) -> KubikError:
    return KubikError(
        _("The file has too many lines, cells or nested blocks."),
        fix=_("Split it into several files."),
        line=line,
    )


def _count_step(state: StateBlock, line: int, _end_line: int, _silent: bool) -> bool:
    """Stops a parse that has looked at too many lines. As a rule of the parser, it matches nothing.

    Some texts make the parser go over the same lines again and again.
    """
    state.env["steps"] += 1
    if state.env["steps"] > limits.MARKDOWN_STEPS or len(state.tokens) > limits.MARKDOWN_TOKENS:
        raise _too_intricate_error(line + 1)
    return False


@cache
def _make_parser() -> MarkdownIt:
    """Returns a parser of blocks alone. What is inside them is parsed only when it is needed."""
    parser = MarkdownIt().enable("table").disable(["inline", "text_join"])
    everywhere = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "count_step", _count_step, {"alt": everywhere})
    return parser


def _build_blocks(tokens: list[Token]) -> list[Block]:
    document = Block("quote", 1, 1)
    open_blocks = [document]
    for token in tokens:
        current = open_blocks[-1]
        if token.type == "inline":
            _fill_block(current, token.content)
        elif token.type in _CONTAINER_ENDS:
            open_blocks.pop()
        elif token.type in _CONTAINERS:
            block = _start_block(_CONTAINERS[token.type], token)
            current.children.append(block)
            open_blocks.append(block)
        elif token.type in _LEAVES:
            current.children.append(_start_block(_LEAVES[token.type], token))
    return document.children


def _start_block(kind: BlockKind, token: Token) -> Block:
    first, last = token.map or (0, 0)
    block = Block(kind, first + 1, last, token.content, info=token.info.strip())
    if kind == "heading":
        block.level = int(token.tag.removeprefix("h"))
    return block


def _fill_block(block: Block, text: str) -> None:
    if block.kind == "row":
        block.cells.append(text)
        return
    block.text = text
    if block.kind == "heading" and "\n" in text:
        # Nobody means several lines as a heading: the dashes under them are a rule.
        block.kind = "paragraph"
        block.level = 0
