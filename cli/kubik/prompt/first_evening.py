"""The prompt in a folder with no cards: Enter takes the ready-made heroes into a first battle."""

from kubik.storage.locating import HERO_FOLDERS, list_ready_made
from kubik.views.play import (
    first_battle_line,
    first_party_line,
    show_first_turn,
    show_ready_heroes,
)
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace


class FirstEvening:
    """Offers a newcomer's first lines. Each could be typed, so any other may take its place."""

    def __init__(self) -> None:
        self._has_begun = False
        self._is_over = False

    def offer_line(self, work: Workspace | None, battle: OpenBattle | None) -> str:
        """Returns the line that an empty one stands for now, if any, and explains a new step."""
        if self._is_over or not work:
            return ""
        if not (battle or work.has_party() or any(work.list_cards())):
            return self._offer_party(work)
        if battle and self._has_begun:
            _explain_first_turn(battle)
        if battle or not self._has_begun:
            self._is_over = True
            return ""
        size = len(work.party().members)
        return first_battle_line(size) if size else ""

    def _offer_party(self, work: Workspace) -> str:
        heroes = [work.load_card(id).hero for id, _file in list_ready_made(HERO_FOLDERS)]
        if not self._has_begun:
            show_ready_heroes(heroes, work.library.el5)
        self._has_begun = True
        return first_party_line(heroes)


def _explain_first_turn(battle: OpenBattle) -> None:
    if battle.turn is not None:
        enemies = battle.state.enemies(battle.turn)
        if enemies:
            show_first_turn(battle.seats[enemies[0]].entry.tag)
