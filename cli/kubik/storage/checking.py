"""Everything that is wrong with the tables in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from kubik.errors import KubikError, flatten
from kubik.i18n import _
from kubik.lostworlds.audit import broken_references, misfits
from kubik.storage.library import Library
from kubik.storage.rulebook import read_rulebook


def all_problems(library: Library) -> list[KubikError]:
    problems: list[KubikError] = []

    @contextmanager
    def collecting() -> Iterator[None]:
        try:
            yield
        except KubikError as error:
            problems.extend(flatten(error))

    with collecting():
        read_rulebook(library.tables)
    booklets, readable = library.booklets, {}
    for id in booklets.ids():
        with collecting():
            readable[id] = booklets.unchecked(id)
            problems += [e.in_file(booklets.label(id)) for e in broken_references(readable[id])]
    with collecting():
        rules = booklets.rules
        for (id, own), (other_id, other) in product(readable.items(), repeat=2):
            # What goes wrong between a built-in booklet and a new one is the new one's to mend.
            blamed = id if booklets.is_house(id) else other_id
            for error in misfits(own, other, rules):
                error.message = (
                    _("{first} against {second}", first=own.name, second=other.name)
                    + f": {error.message}"
                )
                problems.append(error.in_file(booklets.label(blamed)))
    return problems
