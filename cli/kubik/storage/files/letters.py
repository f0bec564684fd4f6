"""A letter of play by post as one line of text, and the fingerprint of a booklet."""

import base64
import hashlib
import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.lostworlds.booklet import Booklet, Rules
from kubik.lostworlds.post import Letter
from kubik.storage.files.cards import no_vocabularies
from kubik.storage.toml.dumping import dump
from kubik.storage.toml.schema import Reader

_MARK = "kubik"
_VERSION = "1"
_BASE32_BLOCK = 8
_FINGERPRINT_DIGITS = 16
_CHECK_BYTES = 6
_LONGEST = 20_000
# What a booklet says to people, and not to the rules.
_WORDING = ("name", "about", "advice", "groups", "group")


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).digest()[:_CHECK_BYTES]


def _spell_bytes(raw: bytes) -> str:
    """Spells bytes in small letters and digits, which no messenger takes for markup or a link."""
    return base64.b32encode(raw).decode().rstrip("=").lower()


def spell_letter(letter: Letter) -> str:
    """Returns the message that carries the letter."""
    body = json.dumps(dump(letter), ensure_ascii=False, separators=(",", ":")).encode()
    return _MARK + _VERSION + _spell_bytes(_checksum(body) + body)


class FoundLetters(NamedTuple):
    """The sound `letters` of a text, each once, and whether a damaged message was there too."""

    letters: list[Letter]
    has_damaged: bool


def find_letters(text: str) -> FoundLetters:
    """Finds the messages among any other words. Raises unless at least one is sound.

    Line breaks, spaces, quoting marks and the case of letters make no difference.
    """
    text = text.lower()
    # No message has the digit of the version anywhere else, so this cuts none in two.
    _before, *pieces = re.sub(r"[\W_]", "", text).split(_MARK + _VERSION)
    sound = [letter for letter in map(_read_letter, pieces) if letter]
    has_damaged = len(re.findall(rf"{_MARK}[0-9]", text)) > len(sound)
    if sound:
        distinct = {spell_letter(letter): letter for letter in sound}
        return FoundLetters(list(distinct.values()), has_damaged)
    if has_damaged or pieces:
        raise damaged_message_error()
    raise KubikError(
        _("This is not a message of play by post."), fix=_("One begins with the word kubik.")
    )


def _read_letter(piece: str) -> Letter | None:
    """Reads the letter that is spelt at the start of the piece, if it is whole and unchanged.

    A message does not say how long it is. So the words after it are decoded along with it, and it
    ends where its JSON does.
    """
    spelling = re.split("[^a-z2-7]", piece[:_LONGEST], maxsplit=1)[0]
    raw = base64.b32decode(spelling + "a" * (-len(spelling) % _BASE32_BLOCK), casefold=True)
    decoded = raw[_CHECK_BYTES:].decode("utf-8", "replace")
    with suppress(ValueError, KubikError, RecursionError):
        data, end = json.JSONDecoder().raw_decode(decoded)
        body = decoded[:end].encode()
        if spelling.startswith(_spell_bytes(_checksum(body) + body)):
            return Reader("", no_vocabularies, strict=True).build(Letter, data)
    return None


def damaged_message_error() -> KubikError:
    return KubikError(
        _("This message is damaged."), fix=_("Copy all of it, or ask your friend for it again.")
    )


def fingerprint_booklet(booklet: Booklet, rules: Rules) -> str:
    """Returns a hash shared by booklets that play alike, whatever their words and layout."""

    def drop_wording(data: Any) -> Any:
        if isinstance(data, dict):
            return {key: drop_wording(value) for key, value in data.items() if key not in _WORDING}
        return data

    data = drop_wording(dump(booklet))
    data |= {"tags": None, "movement": sorted(booklet.cells.items()), "rules": dump(rules)}
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[
        :_FINGERPRINT_DIGITS
    ]
