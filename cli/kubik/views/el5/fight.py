"""An Enchanted Land fight, told blow by blow or given as JSON."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kubik.el5.battle import Battle, Struck
from kubik.el5.blows import Impact
from kubik.el5.strikes import Strike
from kubik.endings import result_of, winners
from kubik.i18n import _
from kubik.views.plain import Part, paragraph, say, signed
from kubik.views.sheet import Bar
from kubik.views.verdict import matchup, status_word, verdict


def outcome_word(hit: Impact) -> Part:
    return (_("hit"), "bold green") if hit.hit else (_("miss"), "dim")


def amount_text(strike: Strike, impact: Impact) -> str:
    rolled, amount = impact.rolled, impact.amount
    parts = f" ({rolled} {signed(strike.bonus.total)[0]} {abs(strike.bonus.total)})" * bool(
        strike.bonus.total
    )
    if strike.heals:
        return _("heals {amount}", amount=amount) + parts
    words = [_("damage {damage}", damage=amount) + parts] * bool(amount or not strike.stuns)
    return ", ".join(words + [_("stunned for one blow")] * strike.stuns)


def _show_blow(battle: Battle, blow: Struck) -> None:
    striker, target, hit = battle.fighters[blow.striker], battle.fighters[blow.target], blow.impact
    line: list[Part] = ["  ", (striker.shown, "bold"), f" → {target.shown}, {blow.strike.name}"]
    if hit.faces:
        roll = _("{roll}, need {need}", roll=hit.roll, need=hit.need or "—")
        line += [f": {roll} — ", outcome_word(hit)]
    say(*line)
    if hit.hit:
        left = f"{target.shown} {Bar(blow.life, target.life.maximum)}"
        fallen = ", " + _("dead") if not blow.life else ""
        amount = amount_text(blow.strike, hit)
        say(
            "    ",
            (amount, "green" if blow.strike.heals else "red"),
            f"; {left}",
            (fallen, "bold red"),
        )


def show_battle(battle: Battle, blows: Sequence[Struck]) -> None:
    paragraph(matchup(battle.fighters), "bold")
    for round, together in groupby(blows, lambda blow: blow.round):
        say((_("Round {n}", n=round), "bold cyan"))
        for blow in together:
            _show_blow(battle, blow)
    say()
    paragraph(verdict(battle.ending, battle.fighters, battle.round), "bold")
    name_width = max(len(fighter.shown) for fighter in battle.fighters)
    for me, fighter in enumerate(battle.fighters):
        spent, life = fighter.crystals - battle.states[me].crystals, battle.life(me)
        status = battle.status(me)
        notes = [status_word(status)] * (status != "standing")
        notes += [_("xp {xp}", xp=signed(battle.states[me].xp))] * bool(battle.states[me].xp)
        notes += [f"{fighter.rules.name('pool', 'crystals')} {signed(-spent)}"] * bool(spent)
        bar = Bar(life, fighter.life.maximum).parts()
        say(f"{fighter.shown:{name_width}}  ", *bar, f"  {', '.join(notes)}".rstrip())


def impact_json(strike: Strike | None, impact: Impact) -> dict[str, Any]:
    heals = bool(strike and strike.heals)
    return {
        "with": strike.id if strike else None,
        "need": impact.need,
        "dice": impact.faces,
        "roll": impact.roll,
        "hit": impact.hit,
        "damage": impact.amount * (not heals) if strike else None,
        "healed": impact.amount * heals,
    }


def blow_json(battle: Battle, blow: Struck) -> dict[str, Any]:
    striker, target = (battle.fighters[at].name for at in (blow.striker, blow.target))
    return {"fighter": striker, "against": target, **impact_json(blow.strike, blow.impact)}


def battle_json(battle: Battle, blows: Sequence[Struck]) -> dict[str, Any]:
    ending = battle.ending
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
        "result": result_of(ending),
        "reason": ending.reason if ending else None,
        "winners": winners(ending, battle.fighters),
    }
