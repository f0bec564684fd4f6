"""Text of several lines that was pasted into the terminal, which is read a line at a time."""

import re
from collections import deque

_LINE_BREAK = re.compile("\r\n|[\r\n\v\x85\u2028\u2029]")


class PastedLines:
    """The lines of a paste that nobody has read yet.

    What follows the last line break is `unfinished`, and waits for Enter like any typed text.
    While a paste of several lines `is_script`, its commands ask nothing, as from a pipe.
    """

    def __init__(self) -> None:
        self.waiting: deque[str] = deque()
        self.unfinished = ""
        self.is_script = False

    def take_paste(self, before: str, pasted: str, after: str) -> bool:
        """Queues the lines that a paste makes with the text around the cursor, if it ends any."""
        *lines, last = _LINE_BREAK.split(before + pasted.removeprefix("\N{BYTE ORDER MARK}"))
        if not lines or _is_pasted_whole(lines[0]):
            return False
        self.waiting.extend(lines)
        self.unfinished = last + after
        return True

    def has_more(self) -> bool:
        return bool(self.waiting or self.unfinished)

    def take_rest(self) -> list[str]:
        """Returns all the lines that nobody has read, and forgets them."""
        lines = [*self.waiting, self.unfinished]
        self.waiting.clear()
        self.unfinished = ""
        return lines

    def clear(self) -> None:
        self.waiting.clear()
        self.unfinished = ""
        self.is_script = False


def _is_pasted_whole(line: str) -> bool:
    from kubik.prompt.short_forms import command_roles

    words = line.strip().removeprefix("kubik").split()
    return " ".join(words[:2]) in command_roles().pasted_whole


# There is one keyboard, whichever prompt or question reads it next.
PASTED = PastedLines()
