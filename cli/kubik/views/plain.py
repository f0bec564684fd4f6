"""Lines of text and JSON on the standard streams, without the start-up cost of rich."""

import codecs
import io
import os
import re
import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TextIO

from kubik.core.i18n import language

# A piece of a line: text, or text and its style, such as "bold red". Rich knows the same names.
Part = str | tuple[str, str]

_ANSI = {"bold": 1, "dim": 2, "strike": 9, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STAND_INS = dict(zip("↑↓→←−–—×≥≤±“”«»’…·•█░─│½¼", [
    "^", "v", "->", "<-", "-", "-", "-", "x", ">=", "<=", "+-", '"', '"', '"', '"', "'", "...",
    "-", "*", "#", ".", "-", "|", "1/2", "1/4",
], strict=True))  # fmt: skip


def clean(text: str) -> str:
    """Text that cannot move the cursor or reorder a line, whoever wrote it."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "", text)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign) or ascii(sign)[1:-1] for sign in missing), error.end


def prepare_streams() -> None:
    """Makes the streams take any text, even those that were closed.

    Plain ASCII is nearly always a locale left unset. A file or a pipe whose code page has no
    Russian letters gets UTF-8 too.
    """
    codecs.register_error("kubik", _stand_in)
    for name, errors in (("stdin", "replace"), ("stdout", "kubik"), ("stderr", "kubik")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            unset = codecs.lookup(stream.encoding).name == "ascii"
            lacking = name != "stdin" and not (
                stream.isatty() or "Б".encode(stream.encoding, "ignore")
            )
            stream.reconfigure(
                encoding="utf-8" if unset or lacking else stream.encoding, errors=errors
            )


def has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints escape codes as they are.
    understood = sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ
    return bool(os.environ.get("FORCE_COLOR")) or (understood and stream.isatty())


def width() -> int:
    import shutil

    return max(shutil.get_terminal_size().columns, 40)


def compose(parts: Sequence[Part], colour: bool) -> str:
    line = []
    for part in parts:
        text, style = (part, "") if isinstance(part, str) else part
        text = clean(text)
        if colour and style:
            codes = ";".join(str(_ANSI[word]) for word in style.split())
            text = f"\x1b[{codes}m{text}\x1b[0m"
        line.append(text)
    return "".join(line)


def say(*parts: Part, stream: TextIO | None = None) -> None:
    """Prints one line. Every part is cleaned, so users' text stays text."""
    stream = stream or sys.stdout
    stream.write(compose(parts, has_colour(stream)) + "\n")


def wrap(text: str, columns: int, indent: str = "") -> list[str]:
    """Lines that break between words only, so a flag or a path stays whole."""
    import textwrap

    return textwrap.wrap(
        text, columns, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def paragraph(
    text: str, style: str = "", indent: str = "", stream: TextIO | None = None, hang: str = ""
) -> None:
    """Prints a sentence or a few, wrapped on a terminal and as one line elsewhere."""
    stream = stream or sys.stdout
    text = indent + clean(text)
    for line in wrap(text, width(), indent + hang) if stream.isatty() else [text]:
        say((line, style), stream=stream)


def bare(parts: Sequence[Part]) -> str:
    return compose(parts, colour=False)


def flowed(parts: Sequence[Part], columns: int, hang: str = "    ") -> list[list[Part]]:
    """A styled line as rows that fit, broken between words."""
    rows: list[list[Part]] = [[]]
    used = 0
    for part in parts:
        text, style = (part, "") if isinstance(part, str) else part
        for word in re.findall(" +|[^ ]+", clean(text)):
            if used + len(word) > columns and word.strip(" ") and used > len(hang):
                rows.append([hang])
                used = len(hang)
            rows[-1] += [(word, style)] * (used + len(word) <= columns or bool(word.strip(" ")))
            used += len(word)
    return rows


def flow(*parts: Part, hang: str = "    ") -> None:
    """Prints a styled line, wrapped on a terminal and whole elsewhere."""
    fits = not sys.stdout.isatty() or len(bare(parts)) <= width()
    for row in [list(parts)] if fits else flowed(parts, width(), hang):
        say(*row)


def _jsonable(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise TypeError(type(value).__name__)


def json_text(document: Any) -> str:
    """One line of JSON. Fractions become strings in lowest terms."""
    import json

    readable = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(document, ensure_ascii=not readable, default=_jsonable)
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def print_json(document: Any) -> None:
    sys.stdout.write(json_text(document) + "\n")


def print_each_json(documents: Sequence[Any]) -> None:
    """One card's document as it is, and several under `cards`."""
    print_json({"cards": documents} if documents[1:] else documents[0])


def print_document(text: str) -> None:
    """Prints the contents of a file: in UTF-8 when redirected, whatever the locale."""
    if sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())


def shell_word(text: str) -> str:
    """A word as it can be typed in a command."""
    return text if re.fullmatch(r"[\w./\\:,=+-]+", text) else f'"{text}"'


def card_word(file: str) -> str:
    return shell_word(file.removesuffix(".toml"))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def number(value: int | Fraction) -> str:
    return str(value).replace("-", "−")


def decimal(value: float | Fraction, places: int = 1) -> str:
    """A rounded number of any size, with the decimal sign of the language."""
    scaled = round(Fraction(value) * 10**places)
    units, rest = divmod(abs(scaled), 10**places)
    point = "," if language() == "ru" else "."
    return ("−" if scaled < 0 else "") + (
        f"{units}{point}{rest:0{places}}" if places else str(units)
    )


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Only what is certain shows as 0% or 100%."""
    step = Fraction(1, 10**places)
    if 0 < chance * 100 < step:
        return f"<{decimal(step, places)}%"
    if 100 - step < chance * 100 < 100:
        return f">{decimal(100 - step, places)}%"
    return decimal(chance * 100, places) + "%"
