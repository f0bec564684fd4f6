"""A place in the text of a roll, for the readers of its parts."""

import re

from kubik.core.advice import Advice
from kubik.core.errors import UsageError

# One character for one, so that a place in the plain text is the same place in the user's.
_PLAIN = str.maketrans("−–×÷кКдДABCDEFGHIJKLMNOPQRSTUVWXYZ", "--*/ddddabcdefghijklmnopqrstuvwxyz")


def normalize_text(text: str) -> str:
    """Returns the text in lower case, with one sign for each meaning: `2К6×3` is `2d6*3`."""
    return text.translate(_PLAIN)


class Cursor:
    """A position in the `text` that the user typed. Patterns are matched with its `plain` form."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = normalize_text(text)
        self.position = 0

    @property
    def rest(self) -> str:
        """The plain text that has not been read yet."""
        return self.plain[self.position :]

    def make_error(
        self, message: str, fix: str | Advice = "", position: int | None = None
    ) -> UsageError:
        """Returns an error that points at `position`, or else at the cursor."""
        if position is None:
            position = self.position
        return UsageError(message, fix=fix, text=self.text, position=position)

    def consume(self, pattern: str) -> re.Match[str] | None:
        """Moves past the pattern and returns its match, if it stands here."""
        match = re.compile(pattern).match(self.plain, self.position)
        if match:
            self.position = match.end()
        return match
