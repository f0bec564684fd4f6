"""An Enchanted Land fight, told blow by blow or given as JSON."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kubik.core.endings import result_of, winners
from kubik.core.i18n import _
from kubik.el5.character.conditions import STUNNED
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent, Expired, Fell, Struck
from kubik.el5.combat.blows import Impact
from kubik.el5.rulebook import Rulebook
from kubik.views.el5.battle_events import blow_json, event_json, event_line, outcome_word
from kubik.views.el5.descriptions import marks_text
from kubik.views.plain import Part, paragraph, say, signed
from kubik.views.sheet import Bar
from kubik.views.verdict import matchup, status_word, verdict


def amount_text(strike: Strike, impact: Impact, rules: Rulebook) -> str:
    bonus, amount = strike.bonus.total, impact.amount
    parts = f" ({impact.rolled} {signed(bonus)[0]} {abs(bonus)})" * bool(bonus)
    marks = [_("stunned for one blow")] * strike.traits.stuns + marks_text(strike.traits, rules)
    change = (
        _("heals {amount}", amount=amount)
        if strike.for_friends
        else _("damage {damage}", damage=amount)
    )
    return ", ".join([change + parts] * bool(amount or not marks) + marks)


def _show_blow(battle: Battle, blow: Struck) -> None:
    striker, target, hit = battle.fighters[blow.fighter], battle.fighters[blow.target], blow.impact
    line: list[Part] = ["  ", (striker.shown, "bold"), f" → {target.shown}, {blow.strike.name}"]
    if hit.roll is not None:
        roll = _("{roll}, need {need}", roll=hit.roll, need=hit.need or "—")
        line += [f": {roll} — ", outcome_word(hit)]
    say(*line)
    if hit.hit:
        left = f"{target.shown} {Bar(blow.life, target.life.maximum)}"
        fallen = ", " + _("dead") if not blow.life else ""
        amount = amount_text(blow.strike, hit, battle.rules)
        say(
            "    ",
            (amount, "green" if blow.strike.for_friends else "red"),
            f"; {left}",
            (fallen, "bold red"),
        )


def _goes_without_saying(event: BattleEvent, last: BattleEvent | None) -> bool:
    """A blow's own lines tell of the death that it brought, and of the one blow that it stuns."""
    fell = isinstance(event, Fell) and isinstance(last, Struck | Fell)
    return fell or (isinstance(event, Expired) and event.condition == STUNNED)


def show_battle(battle: Battle, opening: Battle, events: Sequence[BattleEvent]) -> None:
    paragraph(matchup(battle.fighters), "bold")
    last = None
    for round, together in groupby(events, lambda event: event.round):
        say((_("Round {n}", n=round), "bold cyan"))
        for event in together:
            if isinstance(event, Struck):
                _show_blow(battle, event)
            elif not _goes_without_saying(event, last):
                say("  ", *event_line(battle, event))
            last = event
    say()
    show_ending(battle, opening)


def show_ending(battle: Battle, opening: Battle) -> None:
    paragraph(verdict(battle.ending, battle.fighters, battle.round), "bold")
    name_width = max(len(fighter.shown) for fighter in battle.fighters)
    for me, fighter in enumerate(battle.fighters):
        spent, life = opening.states[me].crystals - battle.states[me].crystals, battle.life(me)
        status = battle.status(me)
        notes = [status_word(status)] * (status != "standing")
        notes += [_("xp {xp}", xp=signed(battle.states[me].xp))] * bool(battle.states[me].xp)
        notes += [f"{fighter.rules.name('pool', 'crystals')} {signed(-spent)}"] * bool(spent)
        bar = Bar(life, fighter.life.maximum).parts()
        say(f"{fighter.shown:{name_width}}  ", *bar, f"  {', '.join(notes)}".rstrip())


def battle_json(battle: Battle, events: Sequence[BattleEvent]) -> dict[str, Any]:
    ending, blows = battle.ending, [event for event in events if isinstance(event, Struck)]
    return {
        "game": "el5",
        "rounds": [
            {"round": round, "actions": [blow_json(battle, blow) for blow in together]}
            for round, together in groupby(blows, lambda blow: blow.round)
        ],
        "fighters": [
            {
                "name": fighter.name,
                "side": fighter.side + 1,
                "life": battle.life(me),
                "crystals": battle.states[me].crystals,
                "status": battle.status(me),
                "xp": battle.states[me].xp,
            }
            for me, fighter in enumerate(battle.fighters)
        ],
        "events": [event_json(battle, e) for e in events if not isinstance(e, Struck)],
        "result": result_of(ending),
        "reason": ending.reason if ending else None,
        "winners": winners(ending, battle.fighters),
    }
