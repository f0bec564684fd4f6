"""Inventing somebody for the party to meet, from the random tables."""

from kubik.core import limits
from kubik.core.names import Name, fold_name, shorten_text
from kubik.queries.table_shelf import TableShelf
from kubik.random_tables.rolling import TableRoller
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.campaign import Person
from kubik.workspace.workspace import Workspace

_NAMES = Name("Names", "Имена")
_TRAITS = (Name("Trades", "Занятия"), Name("Quirks", "Причуды"), Name("Wishes", "Желания"))
_NAME_DRAWS = 20
# Leaves room in a name for the number that tells namesakes apart.
_LONGEST_NAME = limits.NAME_LENGTH // 2


def invent_person(work: Workspace) -> Person:
    """Returns somebody with a trade, a quirk and a wish, and a name that nobody known has."""
    shelf = TableShelf(work)
    roller = TableRoller(work.dice, shelf.follow_link)
    names = shelf.find_by_role(_NAMES)
    taken = {fold_name(person.name) for person in work.load(CAMPAIGN).people}
    for _draw in range(_NAME_DRAWS):
        name = shorten_text(roller.roll(names).rolled.settled, _LONGEST_NAME)
        if fold_name(name) not in taken:
            break
    traits = [roller.roll(shelf.find_by_role(trait)).rolled.settled for trait in _TRAITS]
    return Person(_number_namesake(name, taken), (", ".join(traits),))


def _number_namesake(name: str, taken: set[str]) -> str:
    """Returns the name if it is free, and else the same with the first free number."""
    numbered = name
    number = 1
    while fold_name(numbered) in taken:
        number += 1
        numbered = f"{name} {number}"
    return numbered
