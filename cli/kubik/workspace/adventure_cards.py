"""The cards inside an adventure's Markdown, which are found by name while it is open."""

import re
from functools import lru_cache
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.names import Name, Vocabulary
from kubik.storage.locating import Source, make_file_name
from kubik.storage.text import Text

# For a card that does not parse, so that it can still be asked for and say what is wrong.
_NAME_LINE = re.compile(r"""^\s*(?:name|name_ru)\s*=\s*["']([^"'\n]+)""", re.MULTILINE)


class WrittenCard(NamedTuple):
    """A card whose fence opens at this `line`. Its `source` is like a ready-made card's."""

    line: int
    name: Name
    source: Source


class AdventureCards:
    """The `cards` of one adventure, in written order. Of two with one name, the first is found."""

    def __init__(self, cards: list[WrittenCard]) -> None:
        self.cards = cards
        self._by_id = {card.source.label: card for card in reversed(cards)}
        self._names = Vocabulary("", {id: card.name for id, card in self._by_id.items()})

    def find(self, typed: str, loosely: bool) -> Source | None:
        """Finds a card by its name in any number and case; `loosely`, by a word of its name."""
        id = self._names.get_loosely(typed) if loosely else self._names.get_inflected(typed)
        return self._by_id[id].source if id else None


@lru_cache(1)
def read_adventure_cards(text: str) -> AdventureCards:
    """Returns the cards in a Markdown text. One with no `toml` block is not even parsed."""
    if not re.search(r"(?i)[`~]{3} *toml", text):
        return AdventureCards([])
    from kubik.markdown.blocks import parse_blocks, walk_blocks
    from kubik.markdown.card_blocks import is_card_block

    cards = []
    for block in filter(is_card_block, walk_blocks(parse_blocks(text))):
        name = _read_name(block.text)
        id = make_file_name(name.en).removesuffix(".toml")
        cards.append(WrittenCard(block.line, name, Source(id, None, Text(block.text.encode(), id))))
    return AdventureCards(cards)


def _read_name(card: str) -> Name:
    from kubik.storage.toml.syntax import find_entry, parse_toml

    try:
        data = parse_toml(card, "")
        names = [find_entry(data, "name"), find_entry(data, "name_ru")]
    except KubikError:
        names = _NAME_LINE.findall(card)
    english, russian, *_others = [*(name for name in names if isinstance(name, str)), "", ""]
    return Name(english, russian)
