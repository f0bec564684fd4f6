"""The lists that are typed for a new hero: skills with their numbers, and counted things."""

import re
from collections.abc import Sequence

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.dice.source import ListedDice
from kubik.el5.items.goods import Goods, count_goods
from kubik.el5.items.lists import ListEntry
from kubik.el5.rulebook import Rulebook

_SEPARATOR = re.compile(r"[,;]|\s(?:and|и)\s")
# Units, and on a paper card also knowledge and a status: `6/2/expert`.
_UNITS = re.compile(r"([0-9]+(?:/[^\s/]+)*)")


def split_skills(text: str) -> list[str]:
    """Returns `sword=5` and `bow=1` for `sword 5 bow 1` or `5 sword, 1 bow`.

    A part whose names and numbers do not pair up stays whole, for the reader of skills to refuse.
    """
    skills = []
    for part in _SEPARATOR.split(text):
        if part.strip():
            skills += _pair_names_with_units(part) or [part.strip()]
    return skills


def _pair_names_with_units(part: str) -> list[str]:
    tight = "/".join(piece.strip() for piece in part.split("/"))
    pieces = [piece.strip(" =:") for piece in _UNITS.split(tight)]
    units = pieces[1::2]
    names = pieces[::2]
    if not names[-1]:
        names.pop()
    elif not names[0]:
        del names[0]
    is_signed = any(name.endswith(("-", "−", "+", ".")) for name in names)
    if len(names) != len(units) or not all(names) or is_signed:
        return []
    return [f"{name}={number}" for name, number in zip(names, units, strict=True)]


def count_without_dice(entries: Sequence[ListEntry], rules: Rulebook) -> Goods:
    """Returns what a list comes to. Every amount in it has to be a number."""
    for entry in entries:
        if entry.amount and not entry.amount.isdigit():
            raise UsageError(_("“{text}” is not a count.", text=shorten_text(entry.amount)))
    return count_goods(entries, ListedDice([]), rules)
