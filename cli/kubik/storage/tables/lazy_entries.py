"""A mapping whose values are made on demand."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Generic, TypeVar

T = TypeVar("T")


class LazyEntries(Mapping[str, T], Generic[T]):
    """Makes an entry when it is first asked for: a command needs only a few of most tables."""

    def __init__(self, ids: Mapping[str, object], make_entry: Callable[[str], T]) -> None:
        self._ids = ids
        self._make_entry = cache(make_entry)

    def __getitem__(self, id: str) -> T:
        return self._make_entry(id)

    def __contains__(self, id: object) -> bool:
        return id in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)
