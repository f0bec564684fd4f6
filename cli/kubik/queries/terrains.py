"""The country that a journey leads through: a terrain of the rules, or any random table."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.names import fold_name, shorten_text, stem_name
from kubik.queries.table_shelf import TableShelf
from kubik.random_tables.levels import split_levels
from kubik.random_tables.model import RandomTable
from kubik.workspace.workspace import Workspace


class Country(NamedTuple):
    """`word` finds this country again, and `shown` is its name in the user's language."""

    word: str
    shown: str
    encounters: RandomTable
    encounter_percent: int


def find_country(typed: str, shelf: TableShelf) -> Country:
    """Returns the terrain or the user's table of this name; with no name, the first terrain."""
    rules = shelf.work.library.el5.travel
    for id, terrain in rules.terrains.items():
        stems = [stem_name(spelling) for spelling in (id, *terrain.name.spellings)]
        if not typed or fold_name(typed) == id or stem_name(typed) in stems:
            encounters = shelf.find_by_role(terrain.name)
            return Country(id, str(terrain.name), encounters, terrain.encounter_percent)
    table = shelf.search(typed)
    if table is None or table.is_ready_made:
        terrains = ", ".join(str(terrain.name) for terrain in rules.terrains.values())
        raise UsageError(
            _("There is no terrain “{name}”.", name=shorten_text(typed)),
            fix=_("Choose from: {choices}. A table of your own will do too.", choices=terrains),
        )
    return Country(typed, split_levels(table.name).title, table, rules.encounter_percent)


def list_terrain_names(work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns the terrains, for Tab to offer."""
    return [str(terrain.name) for terrain in work.library.el5.travel.terrains.values()]
