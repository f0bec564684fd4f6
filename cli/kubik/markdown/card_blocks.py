"""The cards that a Markdown text holds in fenced `toml` blocks."""

import re

from kubik.markdown.blocks import Block

# These are looked for, and nothing is parsed, so that a card with a slip in it is still one.
_SIGN_OF_CARD = re.compile(
    r"""^\s*(?:["']?(?:game|игра)["']?\s*=|\[\s*["']?(?:monster|монстр)["']?\s*\])""",
    re.MULTILINE | re.IGNORECASE,
)


def is_card_block(block: Block) -> bool:
    is_toml = block.kind == "code" and block.info.lower().split()[:1] == ["toml"]
    return is_toml and bool(_SIGN_OF_CARD.search(block.text))
