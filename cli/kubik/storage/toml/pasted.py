"""Turns TOML as a chat or a newer editor leaves it into what Python's parser reads."""

import re
import tomllib

from kubik.storage.toml.patterns import COMMENT, STRING

# No-break, wide and thin spaces.
_ODD_SPACES = "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"
_ZERO_WIDTH_SPACES = "\u200b\ufeff"
_SPACES_IN_LINE = r"[^\S\n]*"
_PASTED_SIGN = re.compile(
    rf"""
      (?P<sound> {COMMENT} | {STRING} )
    | ["'“”„«‘’] (?P<quoted> [^\n]*? ) ["'“”»‘’]
      (?= {_SPACES_IN_LINE} (?: [,\]}}\#=.] | ``` | $ ) )  # what may follow a key or a value
    | (?P<odd_space> [{_ODD_SPACES}{_ZERO_WIDTH_SPACES}] )
    | ```
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
# A line of backticks or tildes, perhaps with the name of a language.
_FENCE = rf"^{_SPACES_IN_LINE}(?:```+|~~~+){_SPACES_IN_LINE}\w*{_SPACES_IN_LINE}$"
# Strings and comments are matched too, so that a fence inside a string is passed over.
_STRING_OR_FENCE = re.compile(
    rf"(?P<sound>{COMMENT}|{STRING})|(?P<fence>{_FENCE})", re.DOTALL | re.MULTILINE
)
_EQUALS_SIGN_OUTSIDE_COMMENT = re.compile(r"^[^#\n]*=", re.MULTILINE)
_BRACKET_OR_LINE_FEED = r"[\[\]{}\n]"
_COMMA_BEFORE_CLOSING_BRACE = rf",(?=(?:\s|{COMMENT}\n)*+}})"
_NESTING_SIGN = re.compile(
    "|".join((COMMENT, STRING, _BRACKET_OR_LINE_FEED, _COMMA_BEFORE_CLOSING_BRACE)), re.DOTALL
)
# Looking for a closing quote takes time in the square of a line's length.
_LONGEST_LINE = 2000


def undo_chat_changes(content: str) -> str:
    """Undoes a chat's code fence, curly quotes and odd spaces. Every character keeps its place."""
    return _straighten_signs(_blank_fences(content))


def _blank_fences(content: str) -> str:
    """Replaces fence lines with spaces, and so too the chat's words around a pair of them."""
    fences = [match for match in _STRING_OR_FENCE.finditer(content) if match["fence"]]
    if len(fences) != 2:
        return _STRING_OR_FENCE.sub(_blank_unless_sound, content)
    opening, closing = fences
    return (
        _blank_unless_toml(content[: opening.start()])
        + _blank_text(opening[0])
        + content[opening.end() : closing.start()]
        + _blank_text(closing[0])
        + _blank_unless_toml(content[closing.end() :])
    )


def _blank_unless_toml(text: str) -> str:
    """Keeps keys that stand outside a fence: a card may have been added to since it was pasted."""
    try:
        tomllib.loads(flatten_inline_tables(_straighten_signs(text)))
    except tomllib.TOMLDecodeError:
        return _blank_text(text)
    # A chat's "[file]" is valid TOML too, but gives no key a value.
    return text if _EQUALS_SIGN_OUTSIDE_COMMENT.search(text) else _blank_text(text)


def _blank_unless_sound(match: re.Match[str]) -> str:
    """Keeps a string or a comment, and replaces any other match with spaces."""
    return match["sound"] or _blank_text(match[0])


def _blank_text(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _straighten_signs(content: str) -> str:
    """Replaces curly quotes around values, and odd spaces, with the plain ones."""
    if any(len(line) > _LONGEST_LINE for line in content.split("\n")):
        return content
    straight = _PASTED_SIGN.sub(_straighten_sign, content)
    if any(match["odd_space"] for match in _PASTED_SIGN.finditer(content)):
        # Whatever changed the spaces between words has changed those within quotes too.
        return re.sub(f"[{_ODD_SPACES}]", " ", straight)
    return straight


def _straighten_sign(match: re.Match[str]) -> str:
    quoted = match["quoted"]
    if quoted is None:
        return _blank_unless_sound(match)
    if '"' in quoted or "\\" in quoted:
        return f"'{quoted}'"
    return f'"{quoted}"'


def flatten_inline_tables(content: str) -> str:
    """Puts each of TOML 1.1's inline tables on one line. Later lines keep their numbers."""
    open_brackets: list[str] = []
    joined_lines = 0

    def replace_sign(match: re.Match[str]) -> str:
        nonlocal joined_lines
        sign = match[0]
        if sign in ("[", "{"):
            open_brackets.append(sign)
        elif sign in ("]", "}"):
            if open_brackets:
                open_brackets.pop()
        elif open_brackets and open_brackets[-1] == "{":
            if sign == "\n":
                joined_lines += 1
            if sign in ("\n", ",") or sign.startswith("#"):
                return " "
        elif sign == "\n" and not open_brackets:
            line_feeds = "\n" * (joined_lines + 1)
            joined_lines = 0
            return line_feeds
        return sign

    return _NESTING_SIGN.sub(replace_sign, content)
