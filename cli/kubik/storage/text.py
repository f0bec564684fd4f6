"""Text files as people save them: any usual encoding and line ends, kept on the way back."""

import codecs
import os
import re
import stat
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.i18n import _

T = TypeVar("T")

# kubik's own folder beside the files that it writes, and the sign of a transaction under way.
HIDDEN = ".kubik"
MARKER = f"{HIDDEN}/pending"
WINDOWS = os.name == "nt"
BUSY_RETRIES = 100 if WINDOWS else 0
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE = re.compile(r"([^\r\n]*)(\r*\n|\r|\Z)")


def os_path(text: str) -> Path:
    """A path that the system accepts even where the locale cannot spell it."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        text = os.fsdecode(text.encode("utf-8", "surrogateescape"))
    return Path(os.path.expanduser(text.replace("\0", "")))  # noqa: PTH111 (Path's may raise)


def is_device(name: str) -> bool:
    """Whether Windows takes a file of this name, with any ending, for a device."""
    return bool(re.fullmatch(r"(?is)(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\..*)?", name))


def check_name(path: Path) -> None:
    """Refuses what cannot be a file's name on this system."""
    if WINDOWS and (is_device(path.name) or re.search(r'[<>:"|?*\0-\x1f]|[. ]$', path.name)):
        raise KubikError(
            _("Windows does not allow this name for a file."),
            fix=_("Choose another, without the signs {signs}", signs='< > : " | ? *'),
            file=shown(path),
        )


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path's own raises on a name that is too long)


def shown(path: Path | str) -> str:
    """The way back from `os_path`."""
    return str(path).encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def file_error(error: OSError, path: Path | str) -> KubikError:
    causes = {
        FileNotFoundError: _("There is no such file or folder."),
        PermissionError: _("Permission is denied."),
        IsADirectoryError: _("This is a folder, not a file."),
    }
    cause = causes.get(type(error)) or _(
        "Input or output failed: {reason}.", reason=error.strerror or error
    )
    return KubikError(cause, file=shown(path))


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to open a file that is being replaced, or replace one that is open."""
    for _attempt in range(BUSY_RETRIES):
        try:
            return action()
        except PermissionError:
            time.sleep(0.02)
    return action()


def read_bytes(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise KubikError(_("This is not an ordinary file."), file=shown(path))
        with patiently(lambda: path.open("rb")) as stream:
            raw = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise file_error(error, path) from None
    check_size(raw, path)
    return raw


def contents(path: Path) -> bytes | None:
    return read_bytes(path) if os.path.exists(path) else None  # noqa: PTH110 (Path's may raise)


def check_size(raw: bytes, path: Path) -> None:
    if len(raw) > limits.FILE_BYTES:
        raise KubikError(
            _("A file is limited to {n} MB.", n=limits.FILE_BYTES >> 20), file=shown(path)
        )


def _encoding(raw: bytes) -> str:
    head = raw[:400].rstrip(b"\0")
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
    from kubik.storage.toml.code_pages import russian_code_page

    return russian_code_page(raw)


def encoding_of(raw: bytes) -> str:
    """Returns the encoding in which `Text` would read these bytes."""
    marked = (encoding for mark, encoding in _MARKS if raw.startswith(mark))
    return next(marked, None) or _encoding(raw)


class Text:
    """A file's bytes, and its `content` with plain line feeds."""

    def __init__(self, raw: bytes, label: str) -> None:
        self.raw = raw
        marked = (pair for pair in _MARKS if raw.startswith(pair[0]))
        self._mark, self._encoding = next(marked, None) or (b"", _encoding(raw))
        body = raw[len(self._mark) :]
        try:
            decoded = body.decode(self._encoding)
        except UnicodeDecodeError as error:
            raise KubikError(
                _("The file is not text, or its encoding is damaged."),
                fix=_("Open it in an editor and save it as UTF-8."),
                file=label,
                line=body.count(b"\n", 0, error.start) + 1,
            ) from None
        lines = _LINE.findall(decoded.lstrip("\ufeff").rstrip("\0\x1a"))
        self._lines: list[tuple[str, str]] = [line for line in lines if any(line)]
        self.content = "".join(line + "\n" for line, _end in self._lines)

    def rewritten(self, content: str) -> bytes:
        """`content` in this file's encoding. A line that was there before keeps its line end."""
        ends = Counter(end for _line, end in self._lines if end)
        usual = max(sorted(ends), key=ends.__getitem__, default="\n")
        new = content.removesuffix("\n").split("\n")
        kept = [usual] * len(new)
        if len(ends) > 1:
            from difflib import SequenceMatcher

            old = [line for line, _end in self._lines]
            for start, first, size in SequenceMatcher(None, old, new).get_matching_blocks():
                kept[first : first + size] = (
                    end or usual for _l, end in self._lines[start : start + size]
                )
        text = "".join(map(str.__add__, new, kept))
        try:
            raw = self._mark + text.encode(self._encoding)
        except UnicodeEncodeError:
            raw = b""
        # A code page is kept only if it holds the text and would be recognised again.
        if (
            not self._encoding.startswith("utf")
            and not (raw.isascii() and raw)
            and _encoding(raw) != self._encoding
        ):
            return codecs.BOM_UTF8 + text.encode()
        return raw


def check_writable(path: Path) -> None:
    """Permissions do not tell the whole story, so a file is really made in the path's folder."""
    import tempfile

    try:
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
        if path.exists():
            path.open("ab").close()
    except OSError as error:
        raise file_error(error, path) from None
