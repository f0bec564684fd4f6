"""The table of travel: travel.toml."""

from collections.abc import Mapping
from typing import NamedTuple

from kubik.core.fields import Count
from kubik.core.names import Name
from kubik.el5.terms import Percent


class Terrain(NamedTuple):
    """A kind of country. Its encounters are in the random table of its `name`."""

    name: Name
    encounter_percent: Percent


class TravelRules(NamedTuple):
    """`encounter_percent` is for country that has a random table, and is no terrain here."""

    encounter_percent: Percent
    remembered_days: Count
    terrains: Mapping[str, Terrain]
