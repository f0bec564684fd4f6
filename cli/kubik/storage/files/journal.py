"""`journal.md`: what happened, day by day. Players write in it too; kubik only appends."""

import html
import io
import os
import re
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kubik.core.errors import KubikError
from kubik.core.i18n import _, ngettext
from kubik.storage.files import JOURNAL
from kubik.storage.files.journal_marks import MARK, NOTE, EntryMark, JournalLine, format_mark
from kubik.storage.history.command_log import LoggedCommand
from kubik.storage.identity import real_path
from kubik.storage.locating import catch_up
from kubik.storage.paths import ForeignFile, file_error
from kubik.storage.text import encoding_of

_SAMPLE_BYTES = 8_000
_SAMPLE_LINES = 100
_WIDEST_CHARACTER = 4
# A byte-order mark, or a zero byte in the first line, as UTF-16 without a mark has.
_OPENS_AS_UNICODE = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|[^\n\0]*\0")
_CONTROL = re.compile(rb"[\0-\x08]")
# What stray encodings and old editors leave at the ends of a line.
_MARGINS = "\0\x1a\ufeff"
_GARBLED = re.compile(r"[\0-\x08]")
_LINE_END = re.compile(r"\r*\n|\r")
_HEADING = re.compile(r"^\0?[^\S\n]*##[^\S\n]+([0-9]{4}-[0-9]{2}-[0-9]{2})\b", re.MULTILINE)
_LINE = re.compile(r"(?:[-*]\s+)?(?:(?P<time>[0-9]{2}:[0-9]{2})\s+)?(?P<text>.*)")
# What Markdown would act on in the middle of a line.
_MARKUP = re.compile(r"[\\`*_~]|\](?=[(\[:])|[<>]|&(?=#?\w+;)")
_ESCAPE = re.compile(r"\\(?P<sign>[\\`*_~\]])|&#?\w+;")


class JournalEntry(NamedTuple):
    """One line. A player's own may have no `time`, and above the first date no `date`.

    A note has no `mark`, nor has a player's own line, nor one of a release that wrote none.
    """

    date: str | None
    time: str | None
    text: str
    mark: EntryMark | None = None


def _escape_markup(text: str) -> str:
    def escape(markup: re.Match[str]) -> str:
        sign = markup[0]
        return html.escape(sign) if sign in "<>&" else "\\" + sign

    return _MARKUP.sub(escape, text)


def _unescape_markup(text: str) -> str:
    if "\\" not in text and "&" not in text:
        return text
    return _ESCAPE.sub(lambda escape: escape["sign"] or html.unescape(escape[0]), text)


def _format_line(line: JournalLine, command: LoggedCommand) -> str:
    """Returns a line with its mark. A note stays bare, unless it could pass for kubik's words."""
    text, memories = (line, ()) if isinstance(line, str) else line
    if NOTE in memories:
        from kubik.storage.files.unmarked_entries import recognise_entry

        kind, _parts = recognise_entry(text.strip())
        if kind == NOTE.kind:
            return _escape_markup(text)
    return f"{_escape_markup(text)} {format_mark(command, memories)}"


def encode_entries(lines: Sequence[JournalLine], command: LoggedCommand, root: Path) -> bytes:
    """Words a command's entries for the end of the journal, in its own encoding and line ends."""
    today, clock = time.strftime("%Y-%m-%d %H:%M").split()
    text = "".join(f"- {clock} {_format_line(line, command)}\n" for line in lines)
    # Opened for writing too, so that a read-only journal is known now, and stops only a note.
    raw = _read_bytes(root, "r+b")
    if not raw:
        return f"## {today}\n\n{text}".encode()
    encoding = _journal_encoding(raw)
    content = _decode_last_day(raw, encoding)
    if _last_date(content) != today:
        text = f"\n## {today}\n\n{text}"
    if not content.endswith(("\n", "\r")):
        text = "\n" + text
    if "\r\n" in content[-_SAMPLE_BYTES:]:
        text = text.replace("\n", "\r\n")
    # A stray line may have left a UTF-16 file with half a character at its end.
    padding = b" " * (-len(raw) % len(" ".encode(encoding)))
    return padding + text.encode(encoding, "xmlcharrefreplace")


def read_journal(
    warn: Callable[[KubikError], None],
    root: Path,
) -> list[JournalEntry]:
    """Reads every entry. Lines in another encoding than the file's get a warning."""
    raw = _read_bytes(root, "rb")
    content = _decode_journal(raw, _journal_encoding(raw))
    entries = []
    date = None
    unreadable = []
    for number, written in enumerate(_split_lines(content), 1):
        line = written.strip(_MARGINS).strip()
        is_garbled = _GARBLED.search(line) is not None
        if is_garbled or "\N{REPLACEMENT CHARACTER}" in line:
            unreadable.append(number)
        day = _HEADING.match(line)
        if day:
            date = day[1]
        elif not is_garbled:
            entry = _parse_entry(line, date)
            if entry:
                entries.append(entry)
    if unreadable:
        cause = ngettext(
            "{n} line is in another encoding than the rest of the file, and cannot be read.",
            "{n} lines are in another encoding than the rest of the file, and cannot be read.",
            len(unreadable),
        )
        fix = _("Type it again in an editor. PowerShell's >> is the usual cause.")
        warn(KubikError(cause, fix=fix, file=str(JOURNAL.path), line=unreadable[0]))
    return entries


def _split_lines(content: str) -> list[str]:
    return _LINE_END.split(content) if "\r" in content else content.split("\n")


def _parse_entry(line: str, date: str | None) -> JournalEntry | None:
    """Returns the line's entry, if it has any text. A player may have written on after the mark."""
    mark = None
    marked = MARK.search(line)
    if marked:
        mark = EntryMark(*marked.groups(""))
        line = line[: marked.start()].rstrip() + line[marked.end() :]
    parts = _LINE.fullmatch(line)
    if not parts or not parts["text"]:
        return None
    return JournalEntry(date, parts["time"], _unescape_markup(parts["text"]), mark)


def _read_bytes(root: Path, mode: str) -> bytes:
    path = root / JOURNAL.path
    catch_up(real_path(path).parent, root)
    if not os.path.lexists(path):
        return b""
    try:
        if not path.is_file():
            raise ForeignFile(JOURNAL.path)
        with path.open(mode) as stream:
            return bytes(stream.read())
    except OSError as error:
        raise file_error(error, JOURNAL.path) from None


def _journal_encoding(raw: bytes) -> str:
    """Returns the encoding that the journal began in. No line appended later changes it."""
    if _OPENS_AS_UNICODE.match(raw):
        return encoding_of(raw[:_SAMPLE_BYTES])
    # Plain ASCII fits every encoding, and control bytes come from a stray line of UTF-16.
    telling = (line for line in io.BytesIO(raw) if not line.isascii() and not _CONTROL.search(line))
    first = next(telling, b"")
    if encoding_of(first) == "utf-8":
        return "utf-8"
    return encoding_of(first + b"".join(islice(telling, _SAMPLE_LINES)))


def _decode_journal(raw: bytes, encoding: str) -> str:
    """Returns the journal's text. Raises if the file is no text, and never was a journal."""
    content = raw.decode(encoding, "replace").removeprefix("\ufeff")
    if _last_date(content) is None and _CONTROL.search(content.rstrip("\0").encode()):
        raise ForeignFile(JOURNAL.path)
    return content


def _decode_last_day(raw: bytes, encoding: str) -> str:
    """Returns enough of the journal's end to hold its last heading, or else all of it."""
    size = _SAMPLE_BYTES
    while size < len(raw):
        # The cut keeps to whole characters of UTF-16 and UTF-32, and its first line is dropped.
        start = len(raw) - size
        ending = raw[start - start % _WIDEST_CHARACTER :].decode(encoding, "replace")
        whole_lines = ending.partition("\n")[2]
        if _last_date(whole_lines):
            return whole_lines
        size *= 4
    return _decode_journal(raw, encoding)


def _last_date(content: str) -> str | None:
    """Returns the date of the last heading, reading back from the end a piece at a time."""
    end = len(content)
    while end > 0:
        start = content.rfind("\n", 0, max(end - _SAMPLE_BYTES, 0)) + 1
        dates = _HEADING.findall(content[start:end].replace("\r", "\n"))
        if dates:
            return str(dates[-1])
        end = start
    return None
