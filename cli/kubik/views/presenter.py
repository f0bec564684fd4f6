"""A card of either game, as the views need it. Only that game's modules get loaded."""

from typing import TYPE_CHECKING, Any, Protocol

from kubik.core.fields import BaseCard
from kubik.storage.files.cards import Loaded
from kubik.storage.tables.library import Library
from kubik.storage.toml.schema import dump
from kubik.views.changes import Facts
from kubik.views.sheet import Cell, Grid, Sheet

if TYPE_CHECKING:
    from kubik.views.el5.battle import BattleView
    from kubik.workspace.open_battle import OpenBattle


class Presenter(Protocol):
    def facts(self) -> Facts: ...

    def hints(self) -> list[str]:
        """What the player has to know about the card as it stands."""

    def advice(self, file: str, at_prompt: bool) -> list[str]:
        """What the card could spend or do next."""

    def options(self) -> dict[str, Any]:
        """The same in full, for JSON."""

    def introduce(self) -> None:
        """Shows a card that has just been made."""

    def inheritance(self, file: str) -> list[str]: ...

    def sheet(self) -> Sheet: ...

    def derived_json(self) -> dict[str, Any]: ...

    def summary_row(self) -> list[Cell]: ...

    def summary_grid(self, rows: list[list[Cell]]) -> Grid: ...


def presenter(card: BaseCard, library: Library) -> Presenter:
    if card.game == "el5":
        from kubik.views.el5.presenter import El5Presenter

        return El5Presenter(card, library)
    from kubik.views.lostworlds.presenter import LostWorldsPresenter

    return LostWorldsPresenter(card, library)


def card_json(loaded: Loaded, library: Library) -> dict[str, Any]:
    path = loaded.source.label if loaded.source.path else None
    derived = presenter(loaded.card, library).derived_json()
    return {
        "name": loaded.card.name,
        "path": path,
        "card": dump(loaded.card, whole=True),
        **derived,
    }


def battle_view(battle: "OpenBattle") -> "BattleView":
    from kubik.views.el5.battle import BattleView

    return BattleView(battle.state, [seat.entry.tag for seat in battle.seats], battle.turn)
