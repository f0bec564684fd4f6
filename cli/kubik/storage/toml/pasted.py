"""TOML as a chat or a newer editor leaves it, turned into what Python's parser reads."""

import re
import tomllib

STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
_BLANKS = "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"
_CURLY = r"""["'“”„«‘’](?P<inside>[^\n]*?)["'“”»‘’](?=[^\S\n]*(?:[,\]}#=.]|```|$))"""
_PIECE = re.compile(
    rf"""(?P<sound>\#[^\n]*|{STRING})|{_CURLY}|(?P<blank>[{_BLANKS}\u200b\ufeff])|(?P<fence>```)""",
    re.DOTALL | re.MULTILINE,
)
_FENCE = r"^[^\S\n]*(?:```+|~~~+)[^\S\n]*\w*[^\S\n]*$"
# Strings and comments are matched too, so that a fence inside a string is passed over.
_STRING_OR_FENCE = re.compile(
    rf"(?P<sound>\#[^\n]*|{STRING})|(?P<fence>{_FENCE})", re.DOTALL | re.MULTILINE
)
_KEY_AND_VALUE = re.compile(r"^[^#\n]*=", re.MULTILINE)
_NESTING = re.compile(rf"\#[^\n]*|{STRING}|[\[\]{{}}\n]|,(?=(?:\s|\#[^\n]*\n)*+}})", re.DOTALL)
_LONGEST_LINE = 2000


def mended(content: str) -> str:
    """Undoes a chat's code fence, curly quotes and odd spaces. Every character keeps its place."""
    return _straighten_signs(_blank_fences(content))


def _blank_fences(content: str) -> str:
    """Replaces fence lines with spaces, and so too the chat's words around a pair of them."""
    fences = [match for match in _STRING_OR_FENCE.finditer(content) if match["fence"]]
    if len(fences) != 2:
        return _STRING_OR_FENCE.sub(lambda match: match["sound"] or _blanked(match[0]), content)
    opening, closing = fences
    return (
        _blank_unless_toml(content[: opening.start()])
        + _blanked(opening[0])
        + content[opening.end() : closing.start()]
        + _blanked(closing[0])
        + _blank_unless_toml(content[closing.end() :])
    )


def _blank_unless_toml(text: str) -> str:
    """Keeps keys that stand outside a fence: a card may have been added to since it was pasted."""
    try:
        tomllib.loads(flattened(_straighten_signs(text)))
    except tomllib.TOMLDecodeError:
        return _blanked(text)
    # A chat's "[file]" is valid TOML too, but gives no key a value.
    return text if _KEY_AND_VALUE.search(text) else _blanked(text)


def _straighten_signs(content: str) -> str:
    """Replaces curly quotes around values, and odd spaces, with the plain ones."""
    spaced = False

    def piece(match: re.Match[str]) -> str:
        nonlocal spaced
        if (inside := match["inside"]) is not None:
            quote = "'" if '"' in inside or "\\" in inside else '"'
            return quote + inside + quote
        spaced = spaced or bool(match["blank"])
        return match["sound"] or _blanked(match[0])

    # Looking for a closing quote takes time in the square of a line's length.
    if max(map(len, content.split("\n"))) <= _LONGEST_LINE:
        content = _PIECE.sub(piece, content)
    # Whatever changed the spaces between words has changed those within quotes too.
    return re.sub(f"[{_BLANKS}]", " ", content) if spaced else content


def _blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def flattened(content: str) -> str:
    """With TOML 1.1's inline tables each on one line. The lines after them keep their numbers."""
    opened, owed = list[str](), 0

    def piece(match: re.Match[str]) -> str:
        nonlocal owed
        sign, in_table = match[0], opened[-1:] == ["{"]
        if sign in ("[", "{"):
            opened.append(sign)
        elif sign in ("]", "}"):
            del opened[-1:]
        elif in_table and (sign in ("\n", ",") or sign[0] == "#"):
            owed += sign == "\n"
            return " "
        elif sign == "\n" and not opened:
            sign, owed = sign * (owed + 1), 0
        return sign

    return _NESTING.sub(piece, content)
