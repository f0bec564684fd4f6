"""The words of `use` and `cast`: a thing or a spell, then whom it is for and what was rolled."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubik.core.names import fold_name
from kubik.el5.combat.called_numbers import is_called_number
from kubik.workspace.workspace import Workspace

_MOST_WORDS_IN_A_NAME = 3
_JOINING_WORDS = ("on", "at", "and", "на", "и")


class Call(NamedTuple):
    """The `name` of a thing or a spell, its `targets`, and the `numbers` of real dice, as typed."""

    name: str
    targets: list[str]
    numbers: list[str]


def parse_call(
    words: Sequence[str], on: Sequence[str], is_known: Callable[[str], bool], work: Workspace
) -> Call:
    """Reads `healing water mira 12`. Numbers may follow a name of `on` too.

    The longest start of the words that `is_known` is the name, so a name may end in a number.
    """
    call = _split_off_tail(words, is_known, work)
    for text in on:
        if work.is_at_table(text):
            call.targets.append(text)
            continue
        more = _split_off_tail(text.split(), work.is_at_table, work)
        call.targets.extend([more.name, *more.targets])
        call.numbers.extend(more.numbers)
    return call


def _split_off_tail(words: Sequence[str], is_known: Callable[[str], bool], work: Workspace) -> Call:
    """Takes targets and numbers off the end of the words, until what is left `is_known`."""
    left = list(words)
    targets: list[str] = []
    numbers: list[str] = []
    while len(left) > 1 and not is_known(" ".join(left)):
        length = _measure_last_name(left[1:], work)
        if length:
            targets.insert(0, " ".join(left[-length:]))
            del left[-length:]
        elif is_called_number(left[-1]):
            numbers.insert(0, left.pop())
        elif fold_name(left[-1]) in _JOINING_WORDS:
            left.pop()
        elif numbers and is_known(" ".join(left[:-1])):
            # Between the name and a number it can only be a target, and is refused as one.
            targets.insert(0, left.pop())
        else:
            break
    return Call(" ".join(left), targets, numbers)


def _measure_last_name(words: Sequence[str], work: Workspace) -> int:
    """Returns how many of the last words name somebody at the table; 0 if none do."""
    for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        tail = words[-length:]
        is_name_start = not is_called_number(tail[0]) and fold_name(tail[0]) not in _JOINING_WORDS
        if is_name_start and work.is_at_table(" ".join(tail)):
            return length
    return 0
