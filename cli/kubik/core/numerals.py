"""Numbers as people type them."""

import re

_WHOLE = re.compile(r"[-+]?[0-9]{1,30}")


def parse_whole(text: str) -> int | None:
    """Returns the whole number that the text spells, with either minus sign, or else None."""
    text = text.strip().replace("−", "-")
    return int(text) if _WHOLE.fullmatch(text) else None
