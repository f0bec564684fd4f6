"""A battle as it stands, as JSON."""

from collections.abc import Sequence
from typing import Any

from kubik.core.endings import result_of, winner_names
from kubik.el5.character.card import Condition
from kubik.el5.combat.battle import Battle


def standing_json(battle: Battle, tags: Sequence[str], turn: int | None) -> dict[str, Any]:
    """Returns the keys that every command of a battle has. `turn` is None once it is over."""
    fighters = battle.fighters
    following = [] if turn is None else [place for place in battle.order() if place != turn]
    return {
        "round": battle.round,
        "turn": None if turn is None else fighters[turn].name,
        "over": turn is None,
        "next": [fighters[place].name for place in following],
        "needs": {} if turn is None else _needs_json(battle, turn),
        "fighters": [_fighter_json(battle, place, tags[place]) for place in battle.present()],
        "result": result_of(battle.ending),
        "winners": winner_names(battle.ending, [fighters[place] for place in battle.present()]),
    }


def _fighter_json(battle: Battle, me: int, tag: str) -> dict[str, Any]:
    fighter = battle.fighters[me]
    return {
        "name": fighter.name,
        "tag": tag,
        "side": fighter.side + 1,
        "row": "back" if fighter.profile.in_back else "front",
        "life": battle.life(me),
        "crystals": fighter.crystals,
        "status": battle.status(me),
        "xp": fighter.xp,
        "defends": fighter.defends,
        "guards": None if fighter.ward is None else battle.fighters[fighter.ward].name,
        "conditions": [_condition_json(condition) for condition in fighter.conditions],
    }


def _condition_json(condition: Condition) -> dict[str, Any]:
    fields = {"name": condition.name, "rounds": condition.rounds}
    if condition.days is not None:
        fields["days"] = condition.days
    return fields


def _needs_json(battle: Battle, me: int) -> dict[str, Any]:
    needs = {}
    for strike in battle.usable(me):
        if not strike.for_friends:
            needs[strike.id] = {
                battle.fighters[target].name: battle.need_when_aimed(me, strike, target)
                for target in battle.targets(me, strike)
            }
    return needs
