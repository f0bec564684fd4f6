"""The fewest changes that turn one list into another, so that the rest of its text can stay."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any, NamedTuple


class ListChange(NamedTuple):
    """Replaces the old list's slice from `start` to `stop`, of one element or none.

    A `replacement` of None removes the element.
    """

    start: int
    stop: int
    replacement: Any


class _Anchor(NamedTuple):
    """The indexes of one and the same record in the old list and in the new."""

    old: int
    new: int


def list_changes(old: Sequence[Any], new: Sequence[Any]) -> Iterator[ListChange]:
    """Yields the changes from the end of the list to its start, so that none moves a later one.

    Of two records that are alike, the very one that the rules took away is the one that goes.
    """
    for before, after in reversed(list(pairwise(_find_anchors(old, new)))):
        gone = old[before.old + 1 : after.old]
        come = new[before.new + 1 : after.new]
        if gone or come:
            yield from _match_by_name(gone, come, offset=before.old + 1)


def _find_anchors(old: Sequence[Any], new: Sequence[Any]) -> list[_Anchor]:
    """Returns the records that both lists hold in the same order, and an anchor past each end."""
    old_indexes = {id(element): at for at, element in enumerate(old) if is_dataclass(element)}
    anchors = [_Anchor(-1, -1)]
    for new_index, element in enumerate(new):
        old_index = old_indexes.get(id(element))
        if old_index is not None and old_index > anchors[-1].old:
            anchors.append(_Anchor(old_index, new_index))
    anchors.append(_Anchor(len(old), len(new)))
    return anchors


def _match_by_name(old: Sequence[Any], new: Sequence[Any], offset: int) -> Iterator[ListChange]:
    """Yields the changes within a part of the old list, which begins at `offset`."""
    same = _count_same_at_start(old, new)
    old = old[same:]
    new = new[same:]
    offset += same
    matcher = SequenceMatcher(None, _list_names(old), _list_names(new), autojunk=False)
    for verb, old_start, old_stop, new_start, new_stop in reversed(matcher.get_opcodes()):
        staying = 0
        if verb == "equal" or (verb == "replace" and _keeps_place(old[old_start])):
            staying = min(old_stop - old_start, new_stop - new_start)
        rest = offset + old_start + staying
        for at in reversed(range(rest, offset + old_stop)):
            yield ListChange(at, at + 1, None)
        for element in reversed(new[new_start + staying : new_stop]):
            yield ListChange(rest, rest, element)
        for at, element in enumerate(new[new_start : new_start + staying], old_start):
            if element != old[at]:
                yield ListChange(offset + at, offset + at + 1, element)


def _keeps_place(element: Any) -> bool:
    """Whether what replaces the element is the same one changed, which keeps its comments.

    That is so of a number. A record under another name is another, unless it `MAY_BE_RENAMED`.
    """
    return isinstance(element, int) or getattr(element, "MAY_BE_RENAMED", False)


def _count_same_at_start(old: Sequence[Any], new: Sequence[Any]) -> int:
    for at, (before, after) in enumerate(zip(old, new, strict=False)):
        if before != after:
            return at
    return min(len(old), len(new))


def _list_names(elements: Sequence[Any]) -> list[Any]:
    """Returns each element's `name`, or the element itself where it has none."""
    return [getattr(element, "name", element) for element in elements]
