"""Inventing somebody for the party to meet."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

from kubik.core.i18n import language
from kubik.core.names import fold_name
from kubik.dice.source import Dice
from kubik.storage.files.campaign import Person
from kubik.storage.locating import data_folder

# A Russian trade has to agree with the name. Quirks and wishes are worded to fit anybody.
_NAME_AND_TRADE_TABLES = (("men", "mens-trades"), ("women", "womens-trades"))
_NAME_DRAWS = 20


def invent_person(known: Sequence[Person], dice: Dice) -> Person:
    """Returns somebody with a trade, a quirk and a wish, and a name that nobody `known` has."""
    names, trades = _NAME_AND_TRADE_TABLES[dice.throw(len(_NAME_AND_TRADE_TABLES)) - 1]
    name = _draw_free_name(names, {fold_name(person.name) for person in known}, dice)
    traits = [draw_from_table(table, dice) for table in (trades, "quirks", "wishes")]
    return Person(name, (", ".join(traits),))


def _draw_free_name(table: str, taken: set[str], dice: Dice) -> str:
    """Draws names until one is free. If none is, the last one gets a number."""
    for _draw in range(_NAME_DRAWS):
        name = draw_from_table(table, dice)
        if fold_name(name) not in taken:
            return name
    number = 2
    while fold_name(f"{name} {number}") in taken:
        number += 1
    return f"{name} {number}"


def draw_from_table(table: str, dice: Dice) -> str:
    """Returns one row of a table of words, in the user's language."""
    rows: list[str] = _read_tables()[table][language()]
    return rows[dice.throw(len(rows)) - 1]


@cache
def _read_tables() -> dict[str, Any]:
    return tomllib.loads((data_folder("tables") / "people.toml").read_text("utf-8"))
