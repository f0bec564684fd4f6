"""Text files as people save them: any usual encoding and line ends, kept on the way back."""

import codecs
import re
from collections import Counter
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE = re.compile(r"([^\r\n]*)(\r*\n|\r|\Z)")


class _TextLine(NamedTuple):
    words: str
    end: str


def encoding_of(raw: bytes) -> str:
    """Returns the encoding in which `Text` reads these bytes."""
    mark = _find_mark(raw)
    if mark:
        return _BYTE_ORDER_MARKS[mark]
    return _unmarked_encoding(raw)


def _find_mark(raw: bytes) -> bytes:
    """Returns the byte-order mark that the bytes begin with, which may be none."""
    return next((mark for mark in _BYTE_ORDER_MARKS if raw.startswith(mark)), b"")


def _unmarked_encoding(raw: bytes) -> str:
    # Sound UTF-8, as nearly every file is, needs no guess and no module loaded for one.
    if b"\0" not in raw and raw.decode("utf-8", "ignore").encode() == raw:
        return "utf-8"
    from kubik.storage.toml.code_pages import guess_encoding

    return guess_encoding(raw)


class Text:
    """A file's `raw` bytes, and its `content` with plain line feeds. An error names `label`."""

    def __init__(self, raw: bytes, label: str) -> None:
        self.raw = raw
        self._mark = _find_mark(raw)
        self._encoding = encoding_of(raw)
        body = raw.removeprefix(self._mark)
        try:
            decoded = body.decode(self._encoding)
        except UnicodeDecodeError as error:
            raise KubikError(
                _("The file is not text, or its encoding is damaged."),
                fix=_("Open it in an editor and save it as UTF-8."),
                file=label,
                line=body.count(b"\n", 0, error.start) + 1,
            ) from None
        found = _LINE.findall(decoded.lstrip("\ufeff").rstrip("\0\x1a"))
        self._lines = [_TextLine(words, end) for words, end in found if words or end]
        self.content = "".join(line.words + "\n" for line in self._lines)

    def encode_again(self, content: str) -> bytes:
        """Returns a new `content` in this file's encoding and with its line ends.

        A code page is kept only if it holds the text and would be recognised again.
        """
        text = self._restore_line_ends(content)
        try:
            raw = self._mark + text.encode(self._encoding)
        except UnicodeEncodeError:
            raw = b""
        if self._encoding.startswith("utf"):
            return raw
        if raw and (raw.isascii() or _unmarked_encoding(raw) == self._encoding):
            return raw
        return codecs.BOM_UTF8 + text.encode()

    def _restore_line_ends(self, content: str) -> str:
        """Gives a line that was there before its own end, and any other the commonest one."""
        counts = Counter(line.end for line in self._lines if line.end)
        usual_end = max(sorted(counts), key=lambda end: counts[end], default="\n")
        new_lines = content.removesuffix("\n").split("\n")
        ends = [usual_end] * len(new_lines)
        if len(counts) > 1:
            from difflib import SequenceMatcher

            old_lines = [line.words for line in self._lines]
            for block in SequenceMatcher(None, old_lines, new_lines).get_matching_blocks():
                for offset in range(block.size):
                    ends[block.b + offset] = self._lines[block.a + offset].end or usual_end
        return "".join(words + end for words, end in zip(new_lines, ends, strict=True))
