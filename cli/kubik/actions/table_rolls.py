"""Rolling on a random table, and offering the steps that come of it."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from kubik.actions.offers import offer_steps
from kubik.actions.table_events import OfferedResult, TableRolled
from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, format_thousands
from kubik.core.names import Name, shorten_text
from kubik.core.numerals import parse_whole
from kubik.core.steps import find_step_word, is_step, make_step
from kubik.queries.table_battles import make_battle_step
from kubik.queries.table_shelf import TableShelf
from kubik.random_tables.matching import has_id, has_whole_name
from kubik.random_tables.model import RandomTable
from kubik.random_tables.rolling import TableResult, TableRoller
from kubik.workspace.workspace import Workspace

_TREASURE = Name("Treasure", "Клад")
# A forecast plays hundreds of battles, so only the first few results get one.
_MOST_FORECASTS = 3


class RollOnTable(NamedTuple):
    """Rolls so many `times` on the table that the words name, or looks up a `total`.

    A last word that is a number, and no part of the name, is the total too.
    """

    words: Sequence[str]
    file: str | None = None
    total: int | None = None
    times: int = 1

    def apply_to(self, work: Workspace) -> None:
        shelf = TableShelf(work, self.file)
        table, total = self._find_table_and_total(shelf)
        roller = TableRoller(work.dice, shelf.follow_link)
        results = []
        for _time in range(self.times):
            results.append(roller.roll(table, total))
            if roller.rolls_in_all > limits.TABLE_ROLLS_IN_ALL:
                most = format_thousands(limits.TABLE_ROLLS_IN_ALL)
                raise UsageError(_("All the results together take at most {n} rolls.", n=most))
        if any(has_whole_name(table, name) for name in _TREASURE.spellings):
            for result in results:
                _add_loot_step(result)
        work.emit(None, TableRolled(offer_results(results, work)))

    def _find_table_and_total(self, shelf: TableShelf) -> tuple[RandomTable, int | None]:
        name = " ".join(self.words)
        last_number = parse_whole(self.words[-1]) if len(self.words) > 1 else None
        if self.total is not None or last_number is None:
            return shelf.find(name), self.total
        numbered = shelf.search(name, [has_id, has_whole_name])
        if numbered:
            return numbered, None
        return shelf.find(" ".join(self.words[:-1])), last_number


class RollTreasure(NamedTuple):
    """Rolls a hoard for this `level`, or else for the party's."""

    level: int | None = None

    def apply_to(self, work: Workspace) -> None:
        shelf = TableShelf(work, level=self.level)
        result = TableRoller(work.dice, shelf.follow_link).roll(shelf.find_by_role(_TREASURE))
        _add_loot_step(result)
        work.emit(None, TableRolled(offer_results([result], work)))


def _add_loot_step(result: TableResult) -> None:
    """Takes a hoard that has no steps of its own for a list of coins and things."""
    step = make_step("loot", result.rolled.settled.rstrip("."))
    if not result.steps and is_step(step):
        result.steps.append(step)


def offer_results(results: Sequence[TableResult], work: Workspace) -> list[OfferedResult]:
    """Puts the results' steps on offer, and warns of the flaws of the tables that were rolled."""
    for table in dict.fromkeys(table for result in results for table, _row in result.rows):
        for warning in table.warnings:
            work.warn(warning)
    lines_by_result = _collect_steps(results, work)
    steps = iter(offer_steps([line for lines in lines_by_result for line in lines], work))
    offered = [
        OfferedResult(result, steps=list(islice(steps, len(lines))), forecasts={})
        for result, lines in zip(results, lines_by_result, strict=True)
    ]
    if not work.is_rehearsal:
        _add_forecasts(offered, work)
    return offered


def _collect_steps(results: Sequence[TableResult], work: Workspace) -> list[list[str]]:
    """Returns each result's steps, until there are as many as can be on offer.

    A result with none is warned of, if it is a link that leads nowhere.
    """
    collected = []
    room = limits.STEPS_ON_OFFER
    for result in results:
        lines = _list_steps(result, work)[:room] if room else []
        if result.dead_links and not lines:
            name = shorten_text(result.dead_links[0])
            work.warn(KubikError(_("There is no table “{name}” here to roll on.", name=name)))
        collected.append(lines)
        room -= len(lines)
    return collected


def _list_steps(result: TableResult, work: Workspace) -> list[str]:
    """Returns the steps that are written in a result, after the battle that it names, if any."""
    if "battle" in map(find_step_word, result.steps):
        return result.steps
    # A row comes after the rows that it links to, and the outermost one that fits is meant.
    for subject in reversed(result.subjects):
        battle = make_battle_step(subject, work)
        if battle:
            return [battle, *result.steps]
    return result.steps


def _add_forecasts(offered: Sequence[OfferedResult], work: Workspace) -> None:
    battles = [
        (result, step)
        for result in offered
        for step in result.steps
        if find_step_word(step.line) == "battle"
    ]
    if not battles or not work.party().members:
        return
    from kubik.queries.step_forecasts import forecast_step

    for result, step in battles[:_MOST_FORECASTS]:
        forecast = forecast_step(step.line, work)
        if forecast:
            result.forecasts[step.number] = forecast
