"""An Enchanted Land fight, told blow by blow or given as JSON."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kubik.core.endings import result_of, winner_names
from kubik.core.i18n import _, pgettext
from kubik.el5.character.conditions import STUNNED
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent, Expired, Fell, Struck
from kubik.views.el5.battle_events import blow_json, event_json, event_line, target_text
from kubik.views.el5.impacts import amount_text, outcome_word, roll_text
from kubik.views.number_text import format_signed
from kubik.views.plain import Part, paragraph, say
from kubik.views.sheet import Bar
from kubik.views.verdict import matchup_text, status_word, verdict_text


def _show_blow(battle: Battle, blow: Struck) -> None:
    striker = battle.fighters[blow.fighter]
    target = battle.fighters[blow.target]
    impact = blow.impact
    line: list[Part] = [
        "  ",
        (striker.shown, "bold"),
        f" → {target_text(battle, blow)}, {blow.strike.name}",
    ]
    if impact.roll is not None:
        roll = _(
            "{roll}, need {need}",
            roll=roll_text(impact.roll, impact.bonus),
            need=impact.need or "—",
        )
        line += [f": {roll} — ", outcome_word(impact)]
    say(*line)
    if impact.hit:
        left = f"{target.shown} {Bar(blow.life, target.profile.max_life)}"
        fallen = "" if blow.life else ", " + pgettext("of a blow", "dead")
        amount = amount_text(blow.strike, impact, battle.rules)
        style = "green" if blow.strike.for_friends else "red"
        say("    ", (amount, style), f"; {left}", (fallen, "bold red"))


def _is_told_already(event: BattleEvent, last: BattleEvent | None) -> bool:
    """Returns whether a blow's own lines have told of this: a death, or the one blow stunned."""
    if isinstance(event, Fell):
        return isinstance(last, Struck | Fell)
    return isinstance(event, Expired) and event.condition == STUNNED


def show_battle(battle: Battle, opening: Battle, events: Sequence[BattleEvent]) -> None:
    paragraph(matchup_text(battle.fighters), "bold")
    last = None
    for round, together in groupby(events, lambda event: event.round):
        say((_("Round {n}", n=round), "bold cyan"))
        for event in together:
            if isinstance(event, Struck):
                _show_blow(battle, event)
            elif not _is_told_already(event, last):
                say("  ", *event_line(battle, event))
            last = event
    say()
    show_ending(battle, opening)


def show_ending(battle: Battle, opening: Battle) -> None:
    paragraph(verdict_text(battle.ending, battle.fighters, battle.round), "bold")
    name_width = max(len(fighter.shown) for fighter in battle.fighters)
    for me, fighter in enumerate(battle.fighters):
        notes = []
        if battle.status(me) != "standing":
            notes.append(status_word(battle.status(me)))
        if fighter.xp:
            notes.append(_("xp {xp}", xp=format_signed(fighter.xp)))
        spent = opening.fighters[me].crystals - fighter.crystals
        if spent:
            notes.append(f"{battle.rules.name('pool', 'crystals')} {format_signed(-spent)}")
        bar = Bar(battle.life(me), fighter.profile.max_life).parts()
        say(f"{fighter.shown:{name_width}}  ", *bar, f"  {', '.join(notes)}".rstrip())


def battle_json(battle: Battle, events: Sequence[BattleEvent]) -> dict[str, Any]:
    ending = battle.ending
    blows = [event for event in events if isinstance(event, Struck)]
    others = [event for event in events if not isinstance(event, Struck)]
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
                "crystals": fighter.crystals,
                "status": battle.status(me),
                "xp": fighter.xp,
            }
            for me, fighter in enumerate(battle.fighters)
        ],
        "events": [event_json(battle, event) for event in others],
        "result": result_of(ending),
        "reason": ending.reason if ending else None,
        "winners": winner_names(ending, battle.fighters),
    }
