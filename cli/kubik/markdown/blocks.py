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
# What a line and an item of a list cost the parser, in cells of a table.
_LINE_WEIGHT = 2
_ITEM_WEIGHT = 6
_TOKENS_FOR_WEIGHT = 4
# A text shorter than this is never too heavy, so its items need no counting.
_SHORT_TEXT = 50_000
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


@dataclass(slots=True)
class _ParserEffort:
    most_tokens: int
    furthest_line: int = 0
    rereadings: int = 0


def parse_blocks(text: str) -> list[Block]:
    """Returns the top blocks of a text, without its front matter.

    A text that would keep the parser busy for long is refused.
    """
    front_matter = _find_front_matter(text)
    body = "\n" * front_matter.count("\n") + text[len(front_matter) :]
    weight = _weigh_text(body)
    if weight > limits.MARKDOWN_WEIGHT:
        raise _too_intricate_error(line=None)
    effort = _ParserEffort(most_tokens=max(weight * _TOKENS_FOR_WEIGHT, _SHORT_TEXT))
    return _build_blocks(_make_parser().parse(body, {"effort": effort}))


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


def _weigh_text(text: str) -> int:
    """Returns about how much work the text is for the parser, counted in cells of a table."""
    weight = text.count("\n") * _LINE_WEIGHT + text.count("|")
    if weight > limits.MARKDOWN_WEIGHT or len(text) < _SHORT_TEXT:
        return weight + len(text)
    return weight + len(_ITEM_MARKER.findall(text)) * _ITEM_WEIGHT


def _too_intricate_error(line: int | None) -> KubikError:
    return KubikError(
        _("The file has too many lines, cells or nested blocks."),
        fix=_("Split it into several files."),
        line=line,
    )


def _watch_effort(state: StateBlock, line: int, _end_line: int, _silent: bool) -> bool:
    """Stops a parse that is out of proportion to its text. As a rule, it matches nothing.

    Some texts make the parser read the same lines again and again, or fill in countless cells.
    """
    effort = state.env["effort"]
    if line < effort.furthest_line:
        effort.rereadings += 1
    else:
        effort.furthest_line = line
    if effort.rereadings > limits.MARKDOWN_REREADINGS or len(state.tokens) > effort.most_tokens:
        raise _too_intricate_error(line + 1)
    return False


@cache
def _make_parser() -> MarkdownIt:
    """Returns a parser of blocks alone. What is inside them is parsed only when it is needed."""
    parser = MarkdownIt().enable("table").disable(["inline", "text_join"])
    everywhere = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "watch_effort", _watch_effort, {"alt": everywhere})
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
