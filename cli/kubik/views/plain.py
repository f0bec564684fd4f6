"""Lines of text and JSON on the standard streams, without the start-up cost of rich."""

import codecs
import io
import os
import re
import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TextIO

# A piece of a line: text, or text and its style, such as "bold red". Rich knows the same names.
Part = str | tuple[str, str]

_ANSI = {"bold": 1, "dim": 2, "strike": 9, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# These two serve a QR code, and rich is never given them.
_ANSI |= {"bright_white": 97, "on_black": 40}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LEAST_WIDTH = 40
# What is printed for a sign that the stream's code page lacks.
_STAND_INS = {
    "↑": "^",
    "↓": "v",
    "→": "->",
    "←": "<-",
    "−": "-",
    "–": "-",
    "—": "-",
    "×": "x",
    "≥": ">=",
    "≤": "<=",
    "±": "+-",
    "“": '"',
    "”": '"',
    "«": '"',
    "»": '"',
    "’": "'",
    "…": "...",
    "·": "-",
    "•": "*",
    "█": "#",
    "░": ".",
    "─": "-",
    "│": "|",
    "▌": ">",
    "½": "1/2",
    "¼": "1/4",
}


def _replace_missing_signs(error: UnicodeError) -> tuple[str, int]:
    """Handles an encoding error by a stand-in for each sign, or else by its escape code."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    stand_ins = [_STAND_INS.get(sign, ascii(sign)[1:-1]) for sign in missing]
    return "".join(stand_ins), error.end


def prepare_streams() -> None:
    """Makes the standard streams take any text, even those that were closed."""
    codecs.register_error("kubik", _replace_missing_signs)
    sys.stdin = _prepare_stream(sys.stdin, is_output=False)
    sys.stdout = _prepare_stream(sys.stdout, is_output=True)
    sys.stderr = _prepare_stream(sys.stderr, is_output=True)


def _prepare_stream(stream: TextIO | None, is_output: bool) -> TextIO:
    if stream is None:
        stream = open(os.devnull, "r+", encoding="utf-8")  # noqa: PTH123, SIM115
    if isinstance(stream, io.TextIOWrapper):
        errors = "kubik" if is_output else "replace"
        stream.reconfigure(encoding=_choose_encoding(stream, is_output), errors=errors)
    return stream


def _choose_encoding(stream: TextIO, is_output: bool) -> str:
    # Plain ASCII is nearly always a locale left unset.
    if codecs.lookup(stream.encoding).name == "ascii":
        return "utf-8"
    is_redirected = is_output and not stream.isatty()
    has_russian_letters = bool("Б".encode(stream.encoding, "ignore"))
    if is_redirected and not has_russian_letters:
        return "utf-8"
    return stream.encoding


def has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    # The old Windows console prints escape codes as they are.
    understands_codes = (
        sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ
    )
    return understands_codes and stream.isatty()


def terminal_width() -> int:
    import shutil

    return max(shutil.get_terminal_size().columns, _LEAST_WIDTH)


def strip_controls(text: str) -> str:
    """Returns text that cannot move the cursor or reorder a line, whoever wrote it."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "", text)


def split_part(part: Part) -> tuple[str, str]:
    """Returns a part's text and its style, which may be empty."""
    return (part, "") if isinstance(part, str) else part


def format_parts(parts: Sequence[Part], colour: bool) -> str:
    """Joins the parts into a line. With `colour`, their styles become escape codes."""
    line = []
    for part in parts:
        text, style = split_part(part)
        text = strip_controls(text)
        if colour and style:
            codes = ";".join(str(_ANSI[word]) for word in style.split())
            text = f"\x1b[{codes}m{text}\x1b[0m"
        line.append(text)
    return "".join(line)


def unstyled_text(parts: Sequence[Part]) -> str:
    return format_parts(parts, colour=False)


def keep_together(text: str) -> str:
    """Returns the text with no-break spaces, so that it is not wrapped."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def say(*parts: Part, stream: TextIO | None = None) -> None:
    """Prints one line. Every part is stripped of controls, so users' text stays text."""
    stream = stream or sys.stdout
    stream.write(format_parts(parts, has_colour(stream)) + "\n")


def wrap_text(text: str, columns: int, indent: str = "") -> list[str]:
    """Breaks text into lines between words only, so a flag or a path stays whole."""
    import textwrap

    return textwrap.wrap(
        text, columns, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def paragraph(
    text: str, style: str = "", indent: str = "", stream: TextIO | None = None, hang: str = ""
) -> None:
    """Prints a sentence or a few, wrapped on a terminal and as one line elsewhere."""
    stream = stream or sys.stdout
    text = indent + strip_controls(text)
    lines = [text]
    if stream.isatty():
        lines = wrap_text(text, terminal_width(), indent + hang)
    for line in lines:
        say((line, style), stream=stream)


def wrap_parts(parts: Sequence[Part], columns: int, hang: str = "    ") -> list[list[Part]]:
    """Breaks a styled line between words into rows that fit. Later rows begin with `hang`."""
    rows: list[list[Part]] = [[]]
    used = 0
    for part in parts:
        text, style = split_part(part)
        for piece in re.findall(" +|[^ ]+", strip_controls(text)):
            is_word = not piece.startswith(" ")
            fits = used + len(piece) <= columns
            if is_word and not fits and used > len(hang):
                rows.append([hang])
                used = len(hang)
            if is_word or fits:
                rows[-1].append((piece, style))
            used += len(piece)
    return rows


def show_wrapped(*parts: Part, hang: str = "    ") -> None:
    """Prints a styled line, wrapped on a terminal and whole elsewhere."""
    if not sys.stdout.isatty() or len(unstyled_text(parts)) <= terminal_width():
        say(*parts)
        return
    for row in wrap_parts(parts, terminal_width(), hang):
        say(*row)


def _encode_fraction(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise TypeError(type(value).__name__)


def json_text(document: Any) -> str:
    """Returns one line of JSON. Fractions become strings in lowest terms."""
    import json

    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(document, ensure_ascii=not is_utf8, default=_encode_fraction)
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def print_json(document: Any) -> None:
    sys.stdout.write(json_text(document) + "\n")


def print_each_json(documents: Sequence[Any]) -> None:
    """Prints one card's document as it is, and several under `cards`."""
    if len(documents) > 1:
        print_json({"cards": documents})
    else:
        print_json(documents[0])


def print_document(text: str) -> None:
    """Prints the contents of a file: in UTF-8 when redirected, whatever the locale."""
    if sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())


def shell_word(text: str) -> str:
    """Returns a word as it can be typed in a command: in quotes, if it needs them."""
    return text if re.fullmatch(r"[\w./\\:,=+-]+", text) else f'"{text}"'


def card_word(file: str) -> str:
    """Returns the word that names a card's file in a command."""
    return shell_word(file.removesuffix(".toml"))
