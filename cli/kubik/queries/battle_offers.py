"""What Tab offers after the words of a battle's rulings."""

from collections.abc import Sequence

from kubik.core.i18n import _
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace


def list_wards(work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns the friends whom the fighter who acts now could guard."""
    battle = work.battle()
    if typed or not battle or battle.turn is None:
        return []
    friends = [me for me in battle.state.friends(battle.turn) if me != battle.turn]
    return _list_names(battle, friends)


def list_yielders(work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns those who could surrender, and as a first word the sides too."""
    battle = work.battle()
    if not battle or battle.turn is None:
        return []
    return _list_names(battle, battle.state.order()) + list_sides(work, typed)


def list_sides(_work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns the words for the two sides, which can only come first."""
    return [] if typed else [_("party"), _("monsters")]


def list_sides_to_hand_over(_work: Workspace, typed: Sequence[str]) -> list[str]:
    """Returns the word for the one side that kubik can play by itself."""
    return [] if typed else [_("monsters")]


def _list_names(battle: OpenBattle, places: Sequence[int]) -> list[str]:
    names = []
    for me in places:
        names += [battle.seats[me].entry.tag, battle.state.fighters[me].shown.lower()]
    return names
