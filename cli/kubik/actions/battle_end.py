"""The end of the real battle, with its experience and loot."""

from typing import NamedTuple

from kubik.actions.battle import require_battle
from kubik.core.advice import advise, suggest_command
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.el5.character.conditions import remove_timed_conditions
from kubik.el5.combat.spoils import Spoils
from kubik.el5.progression import advancement
from kubik.storage.files import BATTLE
from kubik.storage.files.battles import is_too_new
from kubik.storage.paths import ForeignFile
from kubik.workspace.events import BattleEnded
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace


class EndBattle(NamedTuple):
    """Ends the battle, with its experience and loot.

    With `force` it ends even if a card, or the battle's own file, cannot be read.
    """

    deed: str | None = None
    force: bool = False

    def apply_to(self, work: Workspace) -> None:
        try:
            battle = require_battle(work, whole=not self.force)
        except KubikError as error:
            is_damaged = not is_too_new(error) and not isinstance(error, ForeignFile)
            if work.contents(BATTLE.path) is None or not is_damaged or not self.force:
                raise
            work.set_aside(BATTLE.path)
            work.write(BATTLE.path, None)
            return
        deed = work.library.el5.find("deed", self.deed) if self.deed else advancement.FIGHT_DEED
        battle.finish()
        if not battle.state.ending:
            cause = _("Both sides still stand, so this ends the battle early.")
            undo = suggest_command("undo")
            fix = advise(_("{command} takes back the last command."), command=undo)
            work.warn(KubikError(cause, fix=fix))
        work.emit(None, BattleEnded())
        _warn_of_lost_experience(battle, work)
        _hand_out_spoils(battle, deed, work)
        for seat in battle.seats:
            draft = seat.draft
            if draft.loaded:
                draft.card = remove_timed_conditions(draft.creature)
                if draft.card != draft.before:
                    work.named.append(draft)


def _warn_of_lost_experience(battle: OpenBattle, work: Workspace) -> None:
    for seat, fighter in zip(battle.seats, battle.state.fighters, strict=True):
        if seat.trouble and fighter.xp:
            cause = _(
                "{name} has earned {xp} experience, which is not on the card.",
                name=seat.entry.name,
                xp=fighter.xp,
            )
            work.warn(KubikError(cause, file=seat.entry.card))


def _hand_out_spoils(battle: OpenBattle, deed: str, work: Workspace) -> None:
    """Puts experience and loot on the cards of the heroes who have files of their own."""
    drafts = {
        me: seat.draft
        for me, seat in enumerate(battle.seats)
        if seat.draft.loaded and battle.state.fighters[me].takes_share
    }
    spoils = Spoils(battle.state, {me: draft.hero for me, draft in drafts.items()})
    spoils.award_experience(deed)
    spoils.share_loot(battle.find_luck("loot").dice, work.warn)
    for place, event in spoils.events:
        work.emit(None if place is None else drafts[place], event)
    for me, draft in drafts.items():
        draft.card = spoils.heroes[me]
