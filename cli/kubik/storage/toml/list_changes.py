"""The fewest changes that turn one list into another, so that the rest of its text can stay."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from operator import ne
from typing import Any


def list_changes(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[int, int, Any]]:
    """From the end of a list to its start: a slice of none or one, and its replacement or None.

    Of two records that are alike, the very one that the rules took away is the one that goes.
    """
    places = {id(each): at for at, each in enumerate(old) if is_dataclass(each)}
    anchors = [(-1, -1)]
    for at, each in enumerate(new):
        if places.get(id(each), -1) > anchors[-1][0]:
            anchors.append((places[id(each)], at))
    for (start, first), (stop, last) in reversed([*pairwise([*anchors, (len(old), len(new))])]):
        gone, come = old[start + 1 : stop], new[first + 1 : last]
        if gone or come:
            yield from _by_name(gone, come, start + 1)


def _by_name(old: Sequence[Any], new: Sequence[Any], offset: int) -> Iterator[tuple[int, int, Any]]:
    same = next((at for at, pair in enumerate(zip(old, new, strict=False)) if ne(*pair)), None)
    same = min(len(old), len(new)) if same is None else same
    old, new, offset = old[same:], new[same:], offset + same
    before, after = ([getattr(each, "name", each) for each in side] for side in (old, new))
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for verb, start, stop, first, last in reversed(steps):
        pairs = [*zip(range(start, stop), new[first:last], strict=False)]
        # A number that changes stays in its place, and a record only under its name.
        pairs *= verb == "equal" or isinstance(old[start] if pairs else None, int)
        rest = offset + start + len(pairs)
        yield from ((at, at + 1, None) for at in reversed(range(rest, offset + stop)))
        yield from ((rest, rest, each) for each in reversed(new[first + len(pairs) : last]))
        yield from ((offset + at, offset + at + 1, each) for at, each in pairs if each != old[at])
