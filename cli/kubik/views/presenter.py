"""The view of a card of either game, or of a battle. Only that game's modules get loaded."""

from typing import TYPE_CHECKING, Any

from kubik.core.fields import BaseCard
from kubik.storage.files.cards import LoadedCard
from kubik.storage.tables.library import Library
from kubik.storage.toml.dumping import dump
from kubik.views.games import GAME_VIEWS, Presenter

if TYPE_CHECKING:
    from kubik.views.el5.battle import BattleView
    from kubik.workspace.open_battle import OpenBattle


def make_presenter(card: BaseCard, library: Library) -> Presenter:
    return GAME_VIEWS[card.game].make_presenter(card, library)


def card_json(loaded: LoadedCard, library: Library) -> dict[str, Any]:
    """Returns a card as it is stored, with the numbers derived from it."""
    derived = make_presenter(loaded.card, library).derived_json()
    return {
        "name": loaded.card.name,
        "path": loaded.source.label if loaded.source.path else None,
        "card": dump(loaded.card, whole=True),
        **derived,
    }


def battle_view(battle: "OpenBattle") -> "BattleView":
    from kubik.views.el5.battle import BattleView

    return BattleView(battle.state, [seat.entry.tag for seat in battle.seats], battle.turn)
