"""Saves one of kubik's own TOML files again without losing what a person has written in it."""

from kubik.core.errors import KubikError
from kubik.storage.text import Text


def rewrite_toml(old: bytes | None, fresh: str) -> bytes:
    """Returns a file with the values of `fresh`, and the comments, encoding and line ends of `old`.

    `fresh` is a whole text as `format_toml` writes it.
    """
    if old is None or _is_as_kubik_writes(old, fresh):
        return fresh.encode()
    from kubik.storage.toml.merging import merge_values

    try:
        text = Text(old, "")
    except KubikError:  # It is no longer text, so it has no words to keep.
        return fresh.encode()
    return text.encode_again(merge_values(text.content, fresh))


def _is_as_kubik_writes(old: bytes, fresh: str) -> bool:
    """Whether the file is UTF-8 with plain line feeds, and has no comment but kubik's heading.

    This spares each turn of a battle the decoding and the editor.
    """
    old_heading, _line_feed, rest = old.partition(b"\n")
    if old_heading != fresh.partition("\n")[0].encode() or b"#" in rest or b"\r" in rest:
        return False
    return rest.decode("utf-8", "replace").encode() == rest
