"""The prompt in a folder with no cards: Enter takes the ready-made heroes into a first battle."""

from pathlib import Path

from kubik.core.i18n import ngettext
from kubik.el5.character.card import Hero
from kubik.prompt.short_forms import short_forms
from kubik.storage.files.cards import cards_in
from kubik.storage.locating import HERO_FOLDERS, ready_made
from kubik.views.play import show_first_turn, show_ready_heroes
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace


class FirstEvening:
    """It only offers lines that could be typed, so any other line may be typed in their place."""

    def __init__(self) -> None:
        self._begun = self._over = False

    def offer(self, work: Workspace | None, battle: OpenBattle | None) -> str:
        """The line that an empty one stands for just now, if any. New steps are explained."""
        if self._over or not work:
            return ""
        if not (battle or work.has_party() or any(cards_in(Path()))):
            return self._party(work)
        if battle and self._begun:
            enemies = () if battle.turn is None else battle.state.enemies(battle.turn)
            if enemies:
                show_first_turn(battle.seats[enemies[0]].entry.tag)
        self._over = bool(battle) or not self._begun
        if self._over or not (size := len(work.party().members)):
            return ""
        return ngettext("battle {n} goblin", "battle {n} goblins", size)

    def _party(self, work: Workspace) -> str:
        heroes: list[Hero] = [work.card_file(id).hero for id, _file in ready_made(HERO_FOLDERS)]
        if not self._begun:
            show_ready_heroes(heroes, work.library.el5)
        self._begun = True
        return " ".join((short_forms()["party"].word, *(h.shown_name.lower() for h in heroes)))
