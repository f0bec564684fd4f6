"""A letter of play by post as one line of text, and the fingerprint of a booklet."""

import base64
import hashlib
import json
import re
from contextlib import suppress
from typing import Any

from kubik.errors import KubikError
from kubik.i18n import _
from kubik.lostworlds.booklet import Booklet, Rules
from kubik.lostworlds.post import Letter
from kubik.storage.cards import no_vocabularies
from kubik.storage.schema import Reader, dump

_MARK, _VERSION = "kubik", "1"
_CHECK_BYTES = 6
_LONGEST = 20_000
# What a booklet says to people, and not to the rules.
_WORDING = ("name", "advice", "groups", "group")


def _check(body: bytes) -> bytes:
    return hashlib.sha256(body).digest()[:_CHECK_BYTES]


def _spelt(raw: bytes) -> str:
    """In small letters and digits alone, which no messenger takes for markup or a link."""
    return base64.b32encode(raw).decode().rstrip("=").lower()


def message_of(letter: Letter) -> str:
    body = json.dumps(dump(letter), ensure_ascii=False, separators=(",", ":")).encode()
    return _MARK + _VERSION + _spelt(_check(body) + body)


def letter_in(message: str) -> Letter:
    """Line breaks, spaces, quotes and the case of letters make no difference."""
    text = re.sub(r"[\W_]", "", message[:_LONGEST]).lower()
    if not (found := re.fullmatch(rf".*?{_MARK}([0-9])(.*)", text)):
        raise KubikError(
            _("This is not a message of play by post."), fix=_("One begins with the word kubik.")
        )
    with suppress(ValueError, KubikError, RecursionError):
        raw = base64.b32decode(found[2].upper() + "=" * (-len(found[2]) % 8))
        body = raw[_CHECK_BYTES:]
        if found[1] == _VERSION and _spelt(_check(body) + body) == found[2]:
            return Reader("", no_vocabularies, strict=True).build(Letter, json.loads(body))
    raise KubikError(
        _("This message is damaged."), fix=_("Copy all of it, or ask your friend for it again.")
    )


def fingerprint(booklet: Booklet, rules: Rules) -> str:
    """Equal for two booklets that play alike, whatever their words and their layout."""

    def numbers(data: Any) -> Any:
        if isinstance(data, dict):
            return {key: numbers(value) for key, value in data.items() if key not in _WORDING}
        return data

    data = numbers(dump(booklet))
    data |= {"tags": None, "movement": sorted(booklet.cells.items()), "rules": dump(rules)}
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
