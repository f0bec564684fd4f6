"""The table of the two games' views. A game's modules are loaded only when they are asked for."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from kubik.core.advice import Advice
from kubik.core.fields import BaseCard
from kubik.core.games import ByGame
from kubik.storage.tables.library import Library
from kubik.views.changes import Facts
from kubik.views.narration import Narrations
from kubik.views.sheet import Cell, Grid, Sheet


class Presenter(Protocol):
    """A card of either game, as the views need it."""

    def facts(self) -> Facts:
        """Returns what the card says, to be compared before and after a command."""

    def alerts(self) -> list[str]:
        """Returns what the player has to know about the card as it stands."""

    def hints(self, file: str, before: BaseCard) -> list[Advice]:
        """Returns lines on what the card could spend or do next, after a change from `before`."""

    def options_json(self) -> dict[str, Any]:
        """Returns in full, for JSON, what the card could spend or do next."""

    def show_new_card(self) -> None:
        """Prints a card that has just been made."""

    def inheritance_notes(self, file: str) -> list[str]:
        """Returns lines on what a new card has inherited."""

    def sheet(self) -> Sheet:
        """Returns the character sheet."""

    def derived_json(self) -> dict[str, Any]:
        """Returns the numbers that the rules derive from the card."""

    def summary_row(self) -> list[Cell]:
        """Returns the card's cells in a list of cards, after its file and its name."""

    def summary_grid(self, rows: list[list[Cell]]) -> Grid:
        """Puts the rows of this game's cards under their headers."""


class GameViews(NamedTuple):
    make_presenter: Callable[[BaseCard, Library], Presenter]
    load_narrations: Callable[[], Narrations]


def _make_el5_presenter(card: BaseCard, library: Library) -> Presenter:
    from kubik.views.el5.presenter import El5Presenter

    return El5Presenter(card, library)


def _load_el5_narrations() -> Narrations:
    from kubik.views.el5.events import NARRATIONS

    return NARRATIONS


def _make_lost_worlds_presenter(card: BaseCard, library: Library) -> Presenter:
    from kubik.views.lostworlds.presenter import LostWorldsPresenter

    return LostWorldsPresenter(card, library)


def _load_lost_worlds_narrations() -> Narrations:
    from kubik.views.lostworlds.events import NARRATIONS

    return NARRATIONS


GAME_VIEWS = ByGame(
    el5=GameViews(_make_el5_presenter, _load_el5_narrations),
    lost_worlds=GameViews(_make_lost_worlds_presenter, _load_lost_worlds_narrations),
)
