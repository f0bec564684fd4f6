"""TOML as a chat or a newer editor leaves it, turned into what Python's parser reads."""

import re

STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
_BLANKS = "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"
_CURLY = r"""["'“”„«‘’](?P<inside>[^\n]*?)["'“”»‘’](?=[^\S\n]*(?:[,\]}#=.]|```|$))"""
_PIECE = re.compile(
    rf"""(?P<sound>\#[^\n]*|{STRING})|{_CURLY}|(?P<blank>[{_BLANKS}\u200b\ufeff])|(?P<fence>```)""",
    re.DOTALL | re.MULTILINE,
)
_FENCE = re.compile(r"^[^\S\n]*(```+|~~~+)[^\S\n]*\w*[^\S\n]*$", re.MULTILINE)
_NESTING = re.compile(rf"\#[^\n]*|{STRING}|[\[\]{{}}\n]|,(?=(?:\s|\#[^\n]*\n)*+}})", re.DOTALL)
_LONGEST_LINE = 2000


def mended(content: str) -> str:
    """Without a code fence, curly quotes and odd spaces. Every character keeps its place."""
    fences, spaced = list(_FENCE.finditer(content)), False
    if len(fences) == 2:  # What stands around a fence is the chat's.
        start, end = fences[0].end(), fences[1].start()
        content = _blanked(content[:start]) + content[start:end] + _blanked(content[end:])
    else:
        content = _FENCE.sub(lambda fence: _blanked(fence[0]), content)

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
