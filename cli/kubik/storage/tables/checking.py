"""Everything that is wrong with the tables in use."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product

from kubik.core.errors import KubikError, flatten
from kubik.core.i18n import _
from kubik.lostworlds.audit import broken_references, misfits, unknown_kinds, wrong_xs
from kubik.storage.tables.library import Library
from kubik.storage.tables.rulebook import read_rulebook


def all_problems(library: Library, warn: Callable[[KubikError], None]) -> list[KubikError]:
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
            faults = (*broken_references(readable[id]), *wrong_xs(readable[id]))
            problems += [error.in_file(booklets.label(id)) for error in faults]
    for id, booklet in readable.items():
        for doubt in unknown_kinds(booklet, readable.values()):
            warn(doubt.in_file(booklets.label(id)))
    with collecting():
        rules, built_in = booklets.rules, Library.built_in().booklets
        changed = {
            id for id, each in readable.items() if id not in built_in.ids() or each != built_in[id]
        }
        for (id, own), (other_id, other) in product(readable.items(), repeat=2):
            if library.tables.house and not changed & {id, other_id}:
                continue
            # What goes wrong between a built-in booklet and a new one is the new one's to mend.
            blamed = id if booklets.is_house(id) else other_id
            for error in misfits(own, other, rules):
                error.message = (
                    _("{first} against {second}", first=own.name, second=other.name)
                    + f": {error.message}"
                )
                problems.append(error.in_file(booklets.label(blamed)))
    return [*{(each.file, each.key, each.message): each for each in problems}.values()]
