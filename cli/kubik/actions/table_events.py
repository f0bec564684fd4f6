"""What comes of random tables and of travel. `views/table_events.py` words it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from kubik.core.events import Event

# Every result's view loads this module, and few of them need a table.
if TYPE_CHECKING:
    from kubik.el5.encounters.forecast import Forecast
    from kubik.queries.offers import NumberedStep
    from kubik.random_tables.rolling import TableResult


class OfferedResult(NamedTuple):
    """A table's `result`, with those of its `steps` that are on offer.

    `forecasts` are for the steps that begin a battle, by their numbers.
    """

    result: "TableResult"
    steps: "list[NumberedStep]"
    forecasts: "dict[int, Forecast]"


@dataclass(eq=False, repr=False)
class TableRolled(Event):
    kind = "table_rolled"
    is_always_journalled = True
    results: list[OfferedResult]


@dataclass(eq=False, repr=False)
class DayTravelled(Event):
    """A `day` on the way, for which so many `meals` were eaten."""

    kind = "day_travelled"
    day: int
    terrain: str
    weather: str
    meals: int
    encounter: OfferedResult | None


@dataclass(eq=False, repr=False)
class JourneyHalted(Event):
    """The party has stopped on this `day`, with so many days `left` to go."""

    kind = "journey_halted"
    day: int
    left: int
    terrain: str
