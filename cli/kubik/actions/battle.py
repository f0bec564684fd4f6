"""The real battle: beginning it, coming and going, and who plays the monsters."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.errors import IllegalMove, KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.core.resolver import BATTLE_ORDER, match_candidates
from kubik.el5.combat import roster
from kubik.el5.combat.battle_events import Ambushed, HandedOver, Left, Surrendered
from kubik.el5.combat.turn_readings import MOST_WORDS_IN_NAME
from kubik.queries.battle_sides import (
    CAMP_WORDS,
    find_battle_sides,
    find_living_cards,
    split_off_ambush,
)
from kubik.workspace.draft import Draft
from kubik.workspace.events import BattleBegan
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace, join_name_pairs

_EVERYBODY = ("all", "все")


def require_battle(work: Workspace, whole: bool = True) -> OpenBattle:
    """Returns the open battle, or raises. If it has to be `whole`, every card must open."""
    battle = work.battle(strict=True)
    if not battle:
        start = suggest_command("battle", "start", _("CARD"))
        raise KubikError(
            _("There is no battle here."), fix=advise(_("Begin one: {command}"), command=start)
        )
    if whole and battle.troubles():
        raise battle.troubles()[0]
    work.concerns_battle = True
    return battle


def require_undecided(battle: OpenBattle) -> int:
    """Returns who acts now, or raises if one side has won already."""
    if battle.turn is None:
        fix = advise(_("Finish it: {command}"), command=suggest_command("battle", "end"))
        raise KubikError(_("The battle is over."), fix=fix)
    return battle.turn


def list_standing(battle: OpenBattle, side: int) -> list[int]:
    """Returns those of a side who are in the fight, and are not falling at this instant."""
    state = battle.state
    return [
        me
        for me, fighter in enumerate(state.fighters)
        if fighter.side == side and state.status(me) == "standing"
    ]


class StartBattle(NamedTuple):
    """Begins a battle. Without `vs` in the `words`, the party is one side.

    If `manual`, monsters are asked too. `ambush` names the side that acts before the clock starts.
    """

    words: Sequence[str]
    manual: bool = False
    ambush: str | None = None

    def apply_to(self, work: Workspace) -> None:
        if work.battle(strict=True):
            raise KubikError(
                _("A battle is under way here, and stays as it is."),
                fix=advise(
                    _("Go on with {show}, or finish it first: {end}"),
                    show=suggest_command("battle"),
                    end=suggest_command("battle", "end"),
                ),
            )
        ambushers, words = split_off_ambush(self.words, self.ambush, work)
        sides = find_battle_sides(words, work)
        battle = OpenBattle.make_empty(work, self.manual)
        work.begin(battle)
        work.emit(None, BattleBegan())
        battle.admit([(draft, side) for side, drafts in enumerate(sides) for draft in drafts])
        if ambushers:
            roster.begin_ambush(battle.state, battle.find_side(ambushers))
            battle.emit([Ambushed(battle.state.round, ambushers)])


class AddFighters(NamedTuple):
    """Brings in reinforcements: for the monsters by default, but the party's for the heroes."""

    words: Sequence[str]
    side: str | None = None

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work)
        named_side = _find_side(fold_name(self.side or ""), battle)
        newcomers = []
        for draft in find_living_cards(self.words, work):
            side = _usual_side(draft, battle, work) if named_side is None else named_side
            newcomers.append((draft, side))
        battle.admit(newcomers)


def _find_side(word: str, battle: OpenBattle) -> int | None:
    """Returns the side that a number, a word or a fighter's name stands for; None for no word."""
    if not word:
        return None
    if word in ("1", "2"):
        return int(word) - 1
    if word in CAMP_WORDS:
        return battle.find_side(CAMP_WORDS[word])
    return battle.state.fighters[battle.require_fighter(word)].side


def _usual_side(draft: Draft, battle: OpenBattle, work: Workspace) -> int:
    me = battle.place_of(draft)
    if me is not None:
        return battle.state.fighters[me].side
    if work.member(work.party(), draft.reference):
        return 1 - battle.monsters_side()
    return battle.monsters_side()


class RemoveFighters(NamedTuple):
    """Takes fighters out of the battle. Nobody earns experience for them."""

    names: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work, whole=False)
        for me in _find_fighters(self.names, battle, work):
            roster.remove_fighter(battle.state, me)
            battle.emit([Left(battle.state.round, me)])


def _find_fighters(words: Sequence[str], battle: OpenBattle, work: Workspace) -> list[int]:
    """Returns each fighter whom the words name, once. The longest name that fits wins."""
    fighters = battle.list_candidates()

    def is_one_name(first: str, both: str) -> bool:
        if battle.find(both) is not None:
            return True
        is_enough = len(match_candidates(first, fighters, BATTLE_ORDER)) == 1
        return not is_enough and bool(match_candidates(both, fighters, BATTLE_ORDER))

    names = work.expand_names(join_name_pairs(_join_whole_names(words, battle), is_one_name))
    return list(dict.fromkeys(battle.require_fighter(name) for name in names))


def _join_whole_names(words: Sequence[str], battle: OpenBattle) -> list[str]:
    """Returns the words, with those that make up a fighter's whole name joined into one."""
    names = []
    while words:
        length = min(len(words), MOST_WORDS_IN_NAME)
        while length > 1 and battle.find(" ".join(words[:length])) is None:
            length -= 1
        names.append(" ".join(words[:length]))
        words = words[length:]
    return names


class Surrender(NamedTuple):
    """Takes fighters out of the battle alive, for their full experience and their loot.

    A word for a side stands for all of it who still fight.
    """

    names: Sequence[str]

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work)
        require_undecided(battle)
        state = battle.state
        places = self._find_places(battle, work)
        able = [me for me in places if state.status(me) == "standing"]
        for me in places:
            if me in able:
                roster.accept_surrender(state, me)
                battle.emit([Surrendered(state.round, me)])
                continue
            refusal = IllegalMove(_("{name} is out of the fight.", name=state.fighters[me].shown))
            if not able:
                raise refusal
            work.warn(refusal)

    def _find_places(self, battle: OpenBattle, work: Workspace) -> list[int]:
        word = fold_name(" ".join(self.names))
        camp = "monsters" if word in _EVERYBODY else CAMP_WORDS.get(word)
        if camp is None or battle.find(word) is not None:
            return _find_fighters(self.names, battle, work)
        places = list_standing(battle, battle.find_side(camp))
        if not places:
            raise IllegalMove(_("Nobody on that side is still fighting."))
        return places


class PlayOut(NamedTuple):
    """Plays every turn that is left, the heroes' too."""

    def apply_to(self, work: Workspace) -> None:
        require_battle(work).play_on(everybody=True)


class HandOverMonsters(NamedTuple):
    """Leaves the monsters' turns to the game master if `manual`, and otherwise to kubik."""

    manual: bool

    def apply_to(self, work: Workspace) -> None:
        battle = require_battle(work)
        battle.terms = battle.terms._replace(manual=self.manual)
        battle.emit([HandedOver(battle.state.round, self.manual)])
