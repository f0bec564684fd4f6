"""What the players may see of a battle: the order of turns, the wounds, and the last blows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kubik.core.i18n import _
from kubik.el5.character.card import Hero
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.ranks import SIDES
from kubik.screen.heroes import make_hero_id
from kubik.screen.wounds import describe_wounds
from kubik.storage.files.battles import SavedBlow
from kubik.storage.files.party import Party
from kubik.views.el5.battle_events import round_text
from kubik.views.el5.battle_summary import word_verdict
from kubik.views.number_text import format_signed
from kubik.views.verdict import status_word
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

_NEXT_SHOWN = 4


class BattlePart(NamedTuple):
    """The battle's entry in the document, and the players' heroes in it, by their ids."""

    description: dict[str, Any] | None
    heroes: Mapping[str, Hero]


NO_BATTLE = BattlePart(None, {})


def read_battle_part(party: Party, work: Workspace) -> BattlePart:
    """Reads the open battle. Raises if its file or a card in it does not open.

    The players' heroes are the party's, and any others on its side. A villain may have a hero's
    card too, and is shown as a monster is.
    """
    battle = work.battle(strict=True)
    if battle is None:
        return NO_BATTLE
    members = [work.member(party, seat.entry.card) for seat in battle.seats]
    our_side = _find_players_side(battle, members)
    hero_ids = {}
    heroes = {}
    for me in battle.present():
        draft = battle.draft(me)
        is_ours = members[me] or battle.state.fighters[me].side == our_side
        if is_ours and isinstance(draft.card, Hero):
            hero_ids[me] = make_hero_id(members[me] or draft.reference)
            heroes[hero_ids[me]] = draft.card
    return BattlePart(_describe_battle(battle, our_side, hero_ids), heroes)


def _find_players_side(battle: OpenBattle, members: Sequence[str | None]) -> int:
    """Returns the side with more of the party; failing that, the first that has a hero."""

    def weigh_side(side: int) -> tuple[int, bool]:
        places = [me for me, fighter in enumerate(battle.state.fighters) if fighter.side == side]
        in_party = [me for me in places if members[me]]
        return len(in_party), any(battle.is_hero(me) for me in places)

    return max(SIDES, key=weigh_side)


def _describe_battle(
    battle: OpenBattle, our_side: int, hero_ids: Mapping[int, str]
) -> dict[str, Any]:
    """Returns the battle's entry in the document.

    `hero_ids` has the players' heroes by their places. All other fighters are shown with no number.
    """
    state = battle.state
    turn = battle.turn
    others = [me for me in battle.present() if me not in hero_ids]
    allies = [me for me in others if state.fighters[me].side == our_side]
    foes = [me for me in others if me not in allies]
    absent = [me for me in hero_ids if state.status(me) in ("fled", "surrendered")]
    return {
        "round": round_text(state.round),
        "turn": None if turn is None else _describe_turn(state, turn, hero_ids),
        "verdict": word_verdict(state) if turn is None else None,
        "absent": [{"hero": hero_ids[me], "word": status_word(state.status(me))} for me in absent],
        "allies": [_describe_fighter(battle, me) for me in allies],
        "foes": [_describe_fighter(battle, me) for me in foes],
        "blows": [_describe_blow(state, blow, hero_ids) for blow in battle.last_blows],
    }


def _describe_turn(state: Battle, turn: int, hero_ids: Mapping[int, str]) -> dict[str, Any]:
    following = [me for me in state.order() if me != turn and state.life(me)]
    return {
        "name": state.fighters[turn].shown,
        "hero": hero_ids.get(turn),
        "next": [state.fighters[me].shown for me in following[:_NEXT_SHOWN]],
    }


def _describe_fighter(battle: OpenBattle, me: int) -> dict[str, Any]:
    state = battle.state
    fighter = state.fighters[me]
    status = state.status(me)
    wounds = describe_wounds(
        state.life(me), fighter.profile.max_life, fighter.conditions, state.rules
    )
    return {
        "name": fighter.shown,
        **wounds,
        "absent": status_word(status) if status in ("fled", "surrendered") else None,
        "has_turn": me == battle.turn,
    }


def _describe_blow(state: Battle, blow: SavedBlow, hero_ids: Mapping[int, str]) -> dict[str, Any]:
    """Returns a blow without its roll, which would tell a monster's attack or armour."""
    words = {
        "miss": _("miss"),
        "hit": _("hit"),
        "kill": _("felled"),
        "help": _("helped"),
    }
    text = words[blow.outcome]
    concerns_hero = blow.striker in hero_ids or blow.target in hero_ids
    if concerns_hero and blow.amount and blow.outcome != "kill":
        text = format_signed(blow.amount if blow.outcome == "help" else -blow.amount)
    return {
        "striker": state.fighters[blow.striker].shown,
        "target": state.fighters[blow.target].shown,
        "outcome": blow.outcome,
        "text": text,
    }
