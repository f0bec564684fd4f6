"""Markdown as blocks with their lines, and as spans."""

import pytest

from kubik.core.errors import KubikError
from kubik.markdown.blocks import parse_blocks, read_title, walk_blocks
from kubik.markdown.inline import Span, make_anchor, parse_inline, plain_text

NOTES = """\
---
title: "The Mill"
tags:
- place
---
## Cellar

> Damp.

3. rats

| d2 | Find |
|---|---|
| 1 | a key |

```toml
life = 3
```
"""


def test_blocks_keep_their_lines_below_the_front_matter():
    blocks = list(walk_blocks(parse_blocks(NOTES)))
    assert [(block.kind, block.line) for block in blocks] == [
        ("heading", 6),
        ("quote", 8),
        ("paragraph", 8),
        ("list", 10),
        ("item", 10),
        ("paragraph", 10),
        ("table", 12),
        ("row", 12),
        ("row", 14),
        ("code", 16),
    ]
    assert (blocks[0].level, blocks[4].info, blocks[8].cells) == (2, "3", ["1", "a key"])
    assert (blocks[9].info, blocks[9].text) == ("toml", "life = 3\n")
    assert read_title(NOTES) == "The Mill"


def test_text_between_two_rules_is_no_front_matter():
    assert [block.kind for block in parse_blocks("---\n# Mill\n\n---\n")] == [
        "rule",
        "heading",
        "rule",
    ]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("**Rats**", "Rats"),
        ("a *b*<br>`2d6` ~~c~~", "a b 2d6 c"),
        ("[[People/Miller#Debts|his debts]], [[People/Miller]]", "his debts, Miller"),
        ("![[map.png]] the <name> of it %%secret%% ^row-1", "the <name> of it"),
        (r"2d6\*10 &amp; [Noun]", "2d6*10 & [Noun]"),
    ],
)
def test_plain_text(written, plain):
    assert plain_text(written) == plain


def test_links_keep_their_targets():
    assert parse_inline("[там](#%D0%B4%D0%B2%D0%BE%D1%80)**[[Mill#Loft]]**") == [
        Span("link", "там", "#двор"),
        Span("link", "Loft", "Mill#Loft", bold=True, is_wiki=True),
    ]
    assert make_anchor("4. The Well & Chain") == make_anchor("4-the-well--chain")


@pytest.mark.slow
@pytest.mark.parametrize("text", ["- a\n" * 400_000, "> # a\nb\n" * 5_000], ids=["long", "square"])
def test_a_text_that_would_take_long_is_refused(text):
    with pytest.raises(KubikError, match="too many lines"):
        parse_blocks(text)
