"""Tables of one title for parties of different levels, such as `Forest, levels 2–3`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.names import fold_name
from kubik.random_tables.model import RandomTable
from kubik.random_tables.ranges import RollRange, parse_range

_WITH_LEVELS = re.compile(
    r"(?P<title>.+?)[ ,:(]+(?:levels?|уровни|уровень) (?P<levels>[0-9][^()]*)\)?", re.I
)


class LevelledName(NamedTuple):
    title: str
    levels: RollRange | None


def split_levels(name: str) -> LevelledName:
    """Parts a table's name into its title and the levels at its end, if it has any."""
    found = _WITH_LEVELS.fullmatch(name)
    levels = parse_range(found["levels"]) if found else None
    if found and levels:
        return LevelledName(found["title"], levels)
    return LevelledName(name, None)


def is_for_level(table: RandomTable, level: int) -> bool:
    """Whether the table is for this level, as one that names no levels is."""
    levels = split_levels(table.name).levels
    return levels is None or levels.low <= level <= levels.high


def keep_for_level(tables: Sequence[RandomTable], level: int) -> list[RandomTable]:
    """Returns the tables, but of those that differ only in their levels just the nearest."""
    kept = []
    namesakes: dict[tuple[str, str], list[tuple[int, RandomTable]]] = {}
    for table in tables:
        title, levels = split_levels(table.name)
        if levels is None:
            kept.append(table)
        else:
            distance = max(levels.low - level, level - levels.high, 0)
            namesakes.setdefault((table.file, fold_name(title)), []).append((distance, table))
    for choices in namesakes.values():
        _distance, nearest = min(choices, key=lambda choice: choice[0])
        kept.append(nearest)
    return kept
