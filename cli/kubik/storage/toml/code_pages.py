"""Guessing the encoding of a file that does not mark it. Never extend this."""

import re

_HEAD_BYTES = 400
_SAMPLE_BYTES = 4000
# From the commonest letter to the rarest.
_LETTERS = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
_PUNCTUATION = " «»„“”‘’–—…№°·\xa0"
# How much each of these counts against a code page.
_RAREST_LETTER = 22
_ODD_SIGN = 80
_CAPITAL_INSIDE_WORD = 45
_CAPITAL = 4
# Windows-1251 is by far the likeliest, so the others begin this far behind.
_HANDICAPS = {"cp1251": 0, "koi8-r": 25, "cp866": 25}


def guess_encoding(raw: bytes) -> str:
    """Returns the likeliest encoding of bytes that have no byte-order mark.

    This stays only because released cards rely on it, and the libraries that were tried misread
    some of them. Never extend it, and never change what it answers.
    """
    head = raw[:_HEAD_BYTES].rstrip(b"\0")
    if b"\0" in head:
        return "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    text = raw.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - raw.count("\ufffd".encode())
    # A file that is mostly good UTF-8 is damaged UTF-8, not a code page.
    if damaged * 2 <= len(re.findall(r"[^\0-\x7f]", text)):
        return "utf-8"
    # Russian words are made of high bytes alone; Western ones mix them with Latin letters.
    western = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", raw))
    russian = len(re.findall(rb"[\x80-\xff](?=[\x80-\xff])", raw))
    if western > russian:
        return "cp1252"
    words = b" ".join(re.findall(rb"[\x80-\xff]+", raw))[:_SAMPLE_BYTES]
    return min(_HANDICAPS, key=lambda page: _oddness(words, page))


def _oddness(words: bytes, code_page: str) -> int:
    """Returns how unlike Russian the words read in this code page."""
    text = words.decode(code_page, "replace")
    oddness = _HANDICAPS[code_page]
    for sign in text.lower():
        if sign in _LETTERS:
            oddness += min(_LETTERS.index(sign), _RAREST_LETTER)
        elif sign not in _PUNCTUATION:
            oddness += _ODD_SIGN
    # The code pages have each other's capitals for small letters.
    oddness += _CAPITAL_INSIDE_WORD * len(re.findall("[а-яё][А-ЯЁ]", text))
    capitals = [sign for sign in text if sign.isupper()]
    return oddness + _CAPITAL * len(capitals)
