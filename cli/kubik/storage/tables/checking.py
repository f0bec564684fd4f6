"""Finds everything that is wrong with the tables in use."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product

from kubik.core.errors import KubikError, flatten_errors
from kubik.core.i18n import _
from kubik.lostworlds.audit import (
    find_broken_references,
    find_gaps,
    find_unknown_kinds,
    find_unused_cells,
    find_wrong_xs,
)
from kubik.lostworlds.booklet import Booklet
from kubik.lostworlds.dead_ends import find_misfits
from kubik.storage.tables.booklets import Booklets
from kubik.storage.tables.library import Library
from kubik.storage.tables.rulebook import read_rulebook


def find_table_problems(library: Library, warn: Callable[[KubikError], None]) -> list[KubikError]:
    """Returns each problem of both games' tables once. What is only doubtful goes to `warn`."""
    problems: list[KubikError] = []
    with _collect_errors(problems):
        read_rulebook(library.tables)
    booklets = library.booklets
    readable: dict[str, Booklet] = {}
    for id in booklets.ids():
        with _collect_errors(problems):
            readable[id] = booklets.read_unchecked(id)
            faults = (*find_broken_references(readable[id]), *find_wrong_xs(readable[id]))
            problems += [error.in_file(booklets.label(id)) for error in faults]
    for id, booklet in readable.items():
        doubts = (*find_unknown_kinds(booklet, readable.values()), *find_unused_cells(booklet))
        for doubt in doubts:
            warn(doubt.in_file(booklets.label(id)))
    with _collect_errors(problems):
        _points = booklets.league_points
    with _collect_errors(problems):
        for misfit in _check_pairs(readable, booklets):
            problems.append(misfit)
    distinct = {(error.file, error.key, error.message): error for error in problems}
    return list(distinct.values())


@contextmanager
def _collect_errors(problems: list[KubikError]) -> Iterator[None]:
    """Adds whatever its block raises to `problems`, and goes on after the block."""
    try:
        yield
    except KubikError as error:
        problems.extend(flatten_errors(error))


def _check_pairs(readable: dict[str, Booklet], booklets: Booklets) -> Iterator[KubikError]:
    """Yields what would stop a fight between two booklets.

    With house rules, a pair is passed over if they change neither booklet. A fault is named once,
    with the first pair that has it.
    """
    rules = booklets.rules
    changed = {id for id, booklet in readable.items() if not _is_as_built_in(id, booklet)}
    for id in sorted(changed):
        for error in find_gaps(readable[id], readable.values()):
            yield error.in_file(booklets.label(id))
    named = set()
    for own_id, other_id in product(readable, repeat=2):
        if booklets.tables.house and own_id not in changed and other_id not in changed:
            continue
        own = readable[own_id]
        other = readable[other_id]
        errors = list(find_misfits(own, other, rules))
        if own_id not in changed:
            errors += find_gaps(own, [other])
        # What goes wrong between a built-in booklet and a new one is the new one's to mend.
        blamed = own_id if booklets.has_house_file(own_id) else other_id
        for error in errors:
            if (blamed, error.message) not in named:
                named.add((blamed, error.message))
                pair = _("{first} against {second}", first=own.name, second=other.name)
                error.message = f"{pair}: {error.message}"
                yield error.in_file(booklets.label(blamed))


def _is_as_built_in(id: str, booklet: Booklet) -> bool:
    built_in = Library.built_in().booklets
    return id in built_in.ids() and booklet == built_in[id]
