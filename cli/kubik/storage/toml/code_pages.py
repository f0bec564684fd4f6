"""Which Russian code page a file is in: the one in which it reads most like Russian."""

import re

# From the commonest letter to the rarest.
_LETTERS = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
_PUNCTUATION = "«»„“”‘’–—…№°·\xa0"
_RAREST, _ODD_SIGN, _ODD_CASE = 22, 80, 45
# Windows-1251 is by far the likeliest, so the others begin this far behind.
_HANDICAPS = {"cp1251": 0, "koi8-r": 25, "cp866": 25}
_SAMPLE = 4000


def russian_code_page(raw: bytes) -> str:
    words = b" ".join(re.findall(rb"[\x80-\xff]+", raw))[:_SAMPLE]
    return min(
        _HANDICAPS, key=lambda page: _HANDICAPS[page] + _oddness(words.decode(page, "replace"))
    )


def _oddness(text: str) -> int:
    signs = (sign for sign in text.lower() if sign not in f" {_PUNCTUATION}")
    rarity = sum(
        min(_LETTERS.index(sign), _RAREST) if sign in _LETTERS else _ODD_SIGN for sign in signs
    )
    # The code pages have each other's capitals for small letters.
    return (
        rarity + _ODD_CASE * len(re.findall("[а-яё][А-ЯЁ]", text)) + 4 * sum(map(str.isupper, text))
    )
