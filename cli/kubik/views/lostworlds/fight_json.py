"""A Lost Worlds fight as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from kubik.core.endings import result_of, winner_names
from kubik.lostworlds.booklet import DISARMED
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.referee import FightEvent, Joined, Round


def fight_json(events: Sequence[FightEvent], fight: Fight) -> dict[str, Any]:
    """Returns the rounds that were played, and the `fight` as they left it."""
    ending = fight.ending()
    return {
        "game": "lost-worlds",
        "rounds": [_round_json(fight, event) for event in events if isinstance(event, Round)],
        "joins": [_join_json(fight, event) for event in events if isinstance(event, Joined)],
        "fighters": [_fighter_json(fight, me) for me in range(len(fight.fighters))],
        "result": result_of(ending),
        "reason": ending.reason if ending else None,
        "winners": winner_names(ending, fight.fighters),
    }


def _round_json(fight: Fight, played: Round) -> dict[str, Any]:
    actions = [_blow_json(fight, blow) for blow in played.blows]
    return {"round": played.after.round, "actions": actions}


def _blow_json(fight: Fight, blow: Blow) -> dict[str, Any]:
    return {
        "fighter": fight.fighters[blow.striker].name,
        "against": fight.fighters[blow.victim].name,
        "maneuver": blow.maneuver,
        "chosen": blow.chosen,
        "page": blow.page,
        "pages": blow.pages,
        "score": blow.score,
        "modifiers": blow.modifier._asdict() | {"helm": blow.helm_bonus},
        "damage": blow.damage,
        "splits_helm": blow.splits_helm,
        "spared": blow.spared,
    }


def _join_json(fight: Fight, joined: Joined) -> dict[str, Any]:
    return {
        "after_round": joined.after.round,
        "fighter": fight.fighters[joined.fighter].name,
        "against": fight.fighters[joined.enemy].name,
    }


def _fighter_json(fight: Fight, me: int) -> dict[str, Any]:
    fighter = fight.fighters[me]
    vitals = fight.vitals[me]
    is_over = fight.ending() is not None
    return {
        "name": fighter.name,
        "side": fighter.side + 1,
        "body": vitals.body,
        "status": vitals.status,
        "xp": vitals.xp,
        "on": vitals.on,
        "disarmed": vitals.disarmed,
        "helm": vitals.helm,
        "states": Counter(state for state in vitals.states if state != DISARMED),
        "legal": [] if is_over else fight.legal_maneuvers(me),
        "may_escape": not is_over and fight.may_escape(me),
    }
