"""The prompt in a folder with no cards: Enter takes the ready-made heroes into an adventure."""

from kubik.storage.files import CAMPAIGN
from kubik.storage.locating import HERO_FOLDERS, READY_MADE_PARTY, list_ready_made
from kubik.views.play import (
    first_adventure_line,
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

    @property
    def is_under_way(self) -> bool:
        """Whether the prompt began in an empty folder, and has not come to a battle yet."""
        return self._has_begun and not self._is_over

    def offer_line(self, work: Workspace | None, battle: OpenBattle | None) -> str:
        """Returns the line that an empty one stands for now, if any, and explains a new step."""
        if self._is_over or not work:
            return ""
        if not (battle or work.has_party() or any(work.list_cards())):
            self._show_heroes_once(work)
            return _offer_adventure(work, needs_party=True)
        if battle and self._has_begun:
            _explain_first_turn(battle)
        if battle or not self._has_begun:
            self._is_over = True
            return ""
        if not work.party().members or work.has_file(CAMPAIGN):
            return ""
        return _offer_adventure(work, needs_party=False)

    def _show_heroes_once(self, work: Workspace) -> None:
        if self._has_begun:
            return
        others = [id for id, _file in list_ready_made(HERO_FOLDERS) if id not in READY_MADE_PARTY]
        heroes = [work.load_card(id).hero for id in (*READY_MADE_PARTY, *others)]
        show_ready_heroes(heroes, work.library.el5)
        self._has_begun = True


def _offer_adventure(work: Workspace, needs_party: bool) -> str:
    from kubik.queries.adventures import list_shipped_adventures

    return first_adventure_line(list_shipped_adventures(work)[0].adventure.title, needs_party)


def _explain_first_turn(battle: OpenBattle) -> None:
    if battle.turn is not None:
        enemies = battle.state.enemies(battle.turn)
        if enemies:
            show_first_turn(battle.seats[enemies[0]].entry.tag)
