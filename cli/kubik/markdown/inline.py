"""What is inside a paragraph or a cell: plain text, code spans and links, Obsidian's included."""

import re
from functools import cache
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from kubik.core import limits
from kubik.core.names import fold_name

_MARKUP = re.compile(r"[*_`\[<&\\~\n]")
# The commonest markup by far, which needs no parser: a cell that is all bold or all italic.
_ALL_EMPHASIZED = re.compile(r"(\*{1,3}|_{1,3})(\w(?:[^*_`\[<&\\~\n]*\w)?)\1")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n|]{1,300})(?:\|([^\[\]\n]{0,300}))?\]\]")
_TIMES_SIGN = re.compile(r"(?<=\d)\*(?=\d)")
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|svg|bmp|avif)$", re.I)
_LINE_BREAK_TAG = re.compile(r"</?(?:br|p|li|div)\b", re.I)
# Any other word in angle brackets, such as <name>, is a blank that its author wants to be seen.
_KNOWN_TAG = re.compile(
    r"<!--|</?(?:a|abbr|b|big|center|code|del|em|font|i|img|ins|kbd|mark|ol|s|small|span|strike"
    r"|strong|sub|sup|u|ul)\b",
    re.I,
)
_OBSIDIAN_COMMENT = re.compile(r"%%[^%]*%%")
_BLOCK_ID = re.compile(r"(?:^|\s)\^[A-Za-z0-9-]+$")
# Each of these signs may send the parser through the rest of the text.
_COSTLY_SIGNS = "[<&`*_"
_DEEPEST_BRACKETS = 5


class Span(NamedTuple):
    """A run of text of one kind and style.

    A link has a `target`, such as `notes.md#the-well`. That of `[[Notes#The Well]]` is
    `Notes#The Well`, and it `is_wiki`. A soft line break is a space, and a hard one a line feed.
    """

    kind: Literal["text", "code", "link", "image"]
    text: str
    target: str = ""
    bold: bool = False
    italic: bool = False
    is_wiki: bool = False


def parse_inline(text: str) -> list[Span]:
    """Returns the spans of a block's text. One with absurdly much markup stays as it is written."""
    if "%%" in text or "^" in text:
        text = _BLOCK_ID.sub("", _OBSIDIAN_COMMENT.sub("", text))
    if not _MARKUP.search(text):
        return [Span("text", text)] if text else []
    emphasized = _ALL_EMPHASIZED.fullmatch(text)
    if emphasized:
        marks = len(emphasized[1])
        return [Span("text", emphasized[2], bold=marks > 1, italic=marks != 2)]
    if (
        len(text) > limits.INLINE_LENGTH
        or sum(map(text.count, _COSTLY_SIGNS)) > limits.INLINE_SIGNS
    ):
        return [Span("text", text)]
    return _build_spans(_make_parser().parseInline(text)[0].children or [])


def plain_text(text: str) -> str:
    """Returns a block's text on one line, without markup and pictures."""
    words = "".join(span.text for span in parse_inline(text) if span.kind != "image")
    return " ".join(words.split())


def make_anchor(text: str) -> str:
    """Returns the form in which a heading's plain text and any link to it are equal."""
    return re.sub(r"[\W_]+", "", fold_name(text))


@cache
def _make_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_BRACKETS}).enable("strikethrough")
    parser.inline.ruler.before("link", "wiki_link", _read_wiki_link)
    parser.inline.ruler.before("emphasis", "times_sign", _read_times_sign)
    return parser


def _read_wiki_link(state: StateInline, silent: bool) -> bool:
    """Reads `[[target|alias]]`, as a rule of the parser."""
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        target = found[1].rstrip("\\").strip()
        token = state.push("wiki_link", "", 0)
        token.content = found[2] or _word_target(target)
        token.attrs["href"] = target
    state.pos = found.end()
    return True


def _read_times_sign(state: StateInline, silent: bool) -> bool:
    """Reads the star of `3d6*10` as text, where Markdown would begin italics."""
    if not _TIMES_SIGN.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _word_target(target: str) -> str:
    """Returns what a link without an alias shows: its heading, or else its note's name."""
    note, _hash, heading = target.partition("#")
    note = note.partition("^")[0].rpartition("/")[2]
    if heading.startswith("^"):
        return note or heading[1:]
    return heading or note


def _build_spans(tokens: list[Token]) -> list[Span]:
    spans: list[Span] = []
    depths = {"strong": 0, "em": 0}
    link_start = 0
    link_target = ""
    for token in tokens:
        if token.tag in depths:
            depths[token.tag] += token.nesting
        elif token.type == "link_open":
            link_start = len(spans)
            link_target = unquote(str(token.attrs["href"]))
        else:
            if token.type == "link_close":
                words = "".join(span.text for span in spans[link_start:] if span.kind != "image")
                del spans[link_start:]
                span = Span("link", words, link_target)
            else:
                span = _read_token(token)
            if span.text or span.target:
                spans.append(span._replace(bold=depths["strong"] > 0, italic=depths["em"] > 0))
    return spans


def _read_token(token: Token) -> Span:
    if token.type == "code_inline":
        return Span("code", token.content)
    if token.type == "wiki_link":
        target = str(token.attrs["href"])
        if _PICTURE.search(target):
            return Span("image", token.content, target, is_wiki=True)
        return Span("link", token.content, target, is_wiki=True)
    if token.type == "image":
        return Span("image", token.content, unquote(str(token.attrs["src"])))
    if token.type == "softbreak":
        return Span("text", " ")
    if token.type == "hardbreak":
        return Span("text", "\n")
    if token.type == "html_inline" and _LINE_BREAK_TAG.match(token.content):
        return Span("text", "\n")
    if token.type == "html_inline" and _KNOWN_TAG.match(token.content):
        return Span("text", "")
    return Span("text", token.content)
