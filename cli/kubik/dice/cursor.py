"""A place in the text of a roll, for the readers of its parts."""

import re

from kubik.core.errors import UsageError

# One character for one, so that a place in the plain text is the same place in the user's.
_PLAIN = str.maketrans("−–×÷кКдДABCDEFGHIJKLMNOPQRSTUVWXYZ", "--*/ddddabcdefghijklmnopqrstuvwxyz")


class Cursor:
    """Patterns are matched with `plain`: the text in lower case, with one sign for each meaning."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = text.translate(_PLAIN)
        self.at = 0

    @property
    def rest(self) -> str:
        return self.plain[self.at :]

    def error(self, message: str, fix: str = "", at: int | None = None) -> UsageError:
        return UsageError(message, fix=fix, text=self.text, position=self.at if at is None else at)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Moves past the pattern, if it stands here."""
        match = re.compile(pattern).match(self.plain, self.at)
        if match:
            self.at = match.end()
        return match
