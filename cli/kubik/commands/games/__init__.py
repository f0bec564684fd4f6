"""What commands on any card need from its game. Only that game's modules get loaded."""

from typing import Any, Protocol

from kubik.errors import KubikError
from kubik.fields import BaseCard
from kubik.storage.library import Library
from kubik.views.changes import Facts
from kubik.views.sheet import Cell, Grid, Sheet


class Presenter(Protocol):
    def facts(self) -> Facts: ...

    def hints(self) -> list[str]:
        """What the player has to know about the card as it stands."""

    def doubts(self) -> list[KubikError]:
        """What the card holds that the rules would not have given it."""

    def sheet(self) -> Sheet: ...

    def derived_json(self) -> dict[str, Any]: ...

    def summary_row(self) -> list[Cell]: ...

    def summary_grid(self, rows: list[list[Cell]]) -> Grid: ...


def presenter(card: BaseCard, library: Library) -> Presenter:
    if card.game == "el5":
        from kubik.commands.games.el5 import El5Presenter

        return El5Presenter(card, library)
    from kubik.commands.games.lostworlds import LostWorldsPresenter

    return LostWorldsPresenter(card, library)
