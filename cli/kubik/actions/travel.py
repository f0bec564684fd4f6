"""A journey, day by day: a meal, a night's rest, the weather and the chance of an encounter."""

from typing import NamedTuple

from kubik.actions.camp import Camp
from kubik.actions.days import pass_days
from kubik.actions.health import open_living
from kubik.actions.table_events import DayTravelled, JourneyHalted
from kubik.actions.table_rolls import offer_results
from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import Name, shorten_text
from kubik.core.numerals import parse_whole
from kubik.dice.counts import is_dice_count
from kubik.el5.day_events import DayBegan
from kubik.el5.events import Ate
from kubik.queries.table_shelf import TableShelf
from kubik.queries.terrains import Country, find_country
from kubik.random_tables.model import RandomTable
from kubik.random_tables.naming import make_slug
from kubik.random_tables.rolling import TableResult, TableRoller
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.adventure_state import Journey
from kubik.workspace.rolled_counts import roll_at_least_one
from kubik.workspace.workspace import Workspace

_WEATHER = Name("Weather", "Погода")
_PERCENTILE = 100
# A result that came up lately is thrown again, up to so many times.
_RETHROWS = 50
# A day has its weather, and perhaps an encounter.
_RESULTS_A_DAY = 2


class Travel(NamedTuple):
    """Goes so many `days` through a `terrain`, and stops at an encounter.

    The days are a number or dice. Whichever of the two is left out stays as it was. With only a
    terrain and no days left, it is one day.
    """

    days: str = ""
    terrain: str = ""

    def apply_to(self, work: Workspace) -> None:
        journey = work.load(CAMPAIGN).journey
        left = self.count_days(journey, work)
        shelf = TableShelf(work)
        country = find_country(self.terrain or journey.terrain, shelf)
        way = _Way(country, shelf, list(journey.recent), work)
        if left:
            left -= way.go(left)
        campaign = work.load(CAMPAIGN)
        remembered = _RESULTS_A_DAY * work.library.el5.travel.remembered_days
        recent = way.recent[-remembered:] if remembered else []
        journey = Journey(country.word, left, tuple(recent))
        work.save(CAMPAIGN, campaign._replace(journey=journey))
        work.emit(None, JourneyHalted(campaign.day, left, country.shown))

    def count_days(self, journey: Journey, work: Workspace) -> int:
        """Returns how many days are to be travelled, where the last `journey` stood as given."""
        if self.days:
            return _read_days(self.days, work)
        if journey.left or self.terrain:
            return journey.left or 1
        example = suggest_command("travel", *_("3 forest").split())
        fix = advise(_("Set out: {command}"), command=example)
        raise KubikError(_("No journey is under way."), fix=fix)


def _read_days(text: str, work: Workspace) -> int:
    days = roll_at_least_one(text, work) if is_dice_count(text) else parse_whole(text)
    if days is None:
        raise UsageError(_("“{text}” is not a whole number.", text=shorten_text(text)))
    if not 0 <= days <= limits.TRAVEL_DAYS:
        raise UsageError(_("A journey takes from 1 to {n} days.", n=limits.TRAVEL_DAYS))
    return days


class _Way:
    """The party on its way through one country. `recent` has the marks of the last results."""

    def __init__(
        self, country: Country, shelf: TableShelf, recent: list[str], work: Workspace
    ) -> None:
        self.country = country
        self.shelf = shelf
        self.recent = recent
        self.work = work
        self.roller = TableRoller(work.dice, shelf.follow_link)

    def go(self, days: int) -> int:
        """Travels up to so many days, and returns how many it was."""
        work = self.work
        if work.battle() and not work.is_rehearsal:
            fix = advise(_("Finish it: {command}"), command=suggest_command("battle", "end"))
            raise KubikError(_("The party cannot travel while a battle is open."), fix=fix)
        travellers = open_living(["party"], work, force=False)
        weather_table = self.shelf.find_by_role(_WEATHER)
        for day in range(1, days + 1):
            living = [draft for draft in travellers if not draft.is_dead(work.library)]
            start = len(work.events)
            meals = self._pass_night(Camp(living, work))
            weather = self._roll_afresh(weather_table)
            encounter = self._roll_encounter()
            offered = offer_results([encounter], work)[0] if encounter else None
            today = work.load(CAMPAIGN).day
            shown = self.country.shown
            travelled = DayTravelled(today, shown, weather.rolled.shown, meals, offered)
            work.events.insert(start, (None, travelled))
            if encounter or any(draft.is_dead(work.library) for draft in living):
                return day
        return days

    def _pass_night(self, camp: Camp) -> int:
        """Lets a day pass, and returns how many meals were eaten. Its own event tells the day."""
        events = self.work.events
        start = len(events)
        pass_days(1, self.work, camp)
        night = events[start:]
        events[start:] = [(card, event) for card, event in night if not isinstance(event, DayBegan)]
        return sum(1 for _card, event in night if isinstance(event, Ate))

    def _roll_encounter(self) -> TableResult | None:
        if self.work.dice.throw(_PERCENTILE) > self.country.encounter_percent:
            return None
        return self._roll_afresh(self.country.encounters)

    def _roll_afresh(self, table: RandomTable) -> TableResult:
        """Rolls something that has not come up lately. The user's own table keeps its odds."""
        result = self.roller.roll(table)
        if not table.is_ready_made:
            return result
        for _throw in range(_RETHROWS):
            if _mark_result(result) not in self.recent:
                break
            result = self.roller.roll(table)
        self.recent.append(_mark_result(result))
        return result


def _mark_result(result: TableResult) -> str:
    """Returns a short name for the rows that came up, such as `weather 7`."""
    numbers = [str(row.totals.low) for _table, row in result.rows]
    return " ".join([make_slug(result.table.name), *numbers])
