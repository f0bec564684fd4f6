"""Cutting a list of things into words, amounts and the marks between its entries."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

# An `amount` is a number or a roll, and `times` is one that follows its thing: `rations*5`.
# A `name` is known to be one whole name, whatever it holds.
TokenKind = Literal["word", "name", "amount", "times", "comma", "and"]

AND_WORDS = ("and", "и", "+")
_QUOTED_OR_BARE = re.compile(r'"([^"]*)"|«([^»]*)»|“([^”]*)”|(\S+)')
# A comma between digits parts nothing: `1,5` and `1,000` are refused later.
_COMMA = re.compile(r"(;|(?<![0-9]),|,(?![0-9]))")
_TERM = r"(?:[0-9]*[dкд](?:[0-9]+|%)(?:(?:kh|kl|dh|dl|k)[0-9]*)?!?|[0-9]+)"
_AMOUNT = rf"\(?{_TERM}(?:\)?[-+−*×xх/]\(?{_TERM})*\)?"
_IS_AMOUNT = re.compile(rf"{_AMOUNT}|[-−]?[0-9]+(?:[.,][0-9]+)*", re.IGNORECASE)
_TIMES = re.compile(rf"[*×xх](?P<amount>{_AMOUNT})|\((?P<number>[0-9]+)\)", re.IGNORECASE)
_WORD_THEN_TIMES = re.compile(rf"(?P<word>[^*×]+)[*×](?P<amount>{_AMOUNT}|-[0-9]+)", re.IGNORECASE)
_AMOUNT_THEN_WORD = re.compile(rf"(?P<amount>{_AMOUNT})(?:[*×](?P<word>.*)|[xх])", re.IGNORECASE)
_PIECES_WORDS = ("шт", "шт.", "штук", "штуки", "штука", "pcs")
_STARS = ("*", "×")


class ListToken(NamedTuple):
    """One piece of a list. `text` is as it was typed, and `amount` is the number or roll in it."""

    kind: TokenKind
    text: str
    amount: str = ""


def split_words(text: str) -> list[str]:
    """Returns the words of a list that came as one text. Quotes keep a name together."""
    words = ["".join(groups) for groups in _QUOTED_OR_BARE.findall(text)]
    return [word for word in words if word]


def cut_into_tokens(words: Iterable[str]) -> list[ListToken]:
    """Returns the tokens of words that hold no spaces."""
    pieces = [piece for word in words for piece in _COMMA.split(word) if piece]
    tokens: list[ListToken] = []
    for piece in _join_arithmetic(pieces):
        follows_amount = bool(tokens) and bool(tokens[-1].amount)
        if not (follows_amount and piece.lower() in _PIECES_WORDS):
            tokens += _read_piece(piece)
    return tokens


def join_tokens(tokens: Iterable[ListToken]) -> str:
    """Returns the text that the tokens were cut from."""
    text = ""
    for token in tokens:
        is_attached = token.kind == "comma" or token.text.startswith(_STARS)
        text += token.text if is_attached else f" {token.text}"
    return text.strip()


def _join_arithmetic(pieces: list[str]) -> list[str]:
    """Closes the gaps in `rations * 5` and `2d6 + 1`."""
    joined: list[str] = []
    for piece in pieces:
        last = joined[-1] if joined else ""
        is_beside_star = last.endswith(_STARS) or piece.startswith(_STARS)
        is_in_sum = _is_amount(last.removesuffix("+")) and (piece == "+" or last.endswith("+"))
        if last not in ("", ",", ";") and (is_beside_star or is_in_sum):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


def _is_amount(text: str) -> bool:
    return _IS_AMOUNT.fullmatch(text) is not None


def _read_piece(piece: str) -> list[ListToken]:
    if piece in (",", ";"):
        return [ListToken("comma", piece)]
    if piece.lower() in AND_WORDS:
        return [ListToken("and", piece)]
    times = _TIMES.fullmatch(piece)
    if times:
        return [ListToken("times", piece, times["amount"] or times["number"])]
    if _is_amount(piece):
        return [ListToken("amount", piece, piece)]
    before = _AMOUNT_THEN_WORD.fullmatch(piece)
    if before:
        amount = ListToken("amount", before["amount"], before["amount"])
        return [amount, ListToken("word", before["word"])] if before["word"] else [amount]
    after = _WORD_THEN_TIMES.fullmatch(piece)
    if after:
        suffix = piece.removeprefix(after["word"])
        return [ListToken("word", after["word"]), ListToken("times", suffix, after["amount"])]
    return [ListToken("word", piece)]
