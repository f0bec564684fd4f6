"""An Enchanted Land fight, told blow by blow or given as JSON."""

from itertools import groupby
from typing import Any

from kubik.el5.battle import Battle, Blow
from kubik.el5.strikes import Hit, Strike
from kubik.endings import Status, result_of, winners
from kubik.i18n import _
from kubik.views.plain import Part, paragraph, say, signed
from kubik.views.sheet import Bar
from kubik.views.verdict import matchup, status_word, verdict


def outcome_word(hit: Hit) -> Part:
    return (_("hit"), "bold green") if hit.hit else (_("miss"), "dim")


def amount_text(strike: Strike, rolled: int, amount: int) -> str:
    parts = f" ({rolled} {signed(strike.bonus.total)[0]} {abs(strike.bonus.total)})" * bool(
        strike.bonus.total
    )
    if strike.heals:
        return _("heals {amount}", amount=amount) + parts
    words = [_("damage {damage}", damage=amount) + parts] * bool(amount or not strike.stuns)
    return ", ".join(words + [_("stunned for one blow")] * strike.stuns)


def _show_blow(battle: Battle, blow: Blow) -> None:
    striker, target, hit = battle.fighters[blow.striker], battle.fighters[blow.target], blow.hit
    line: list[Part] = ["  ", (striker.shown, "bold"), f" → {target.shown}, {blow.strike.name}"]
    if hit.faces:
        roll = _("{roll}, need {need}", roll=hit.roll, need=hit.need or "—")
        line += [f": {roll} — ", outcome_word(hit)]
    say(*line)
    if hit.hit:
        left = f"{target.shown} {Bar(blow.life, target.life.maximum)}"
        fallen = ", " + _("dead") if not blow.life else ""
        amount = amount_text(blow.strike, blow.rolled, blow.amount)
        say(
            "    ",
            (amount, "green" if blow.strike.heals else "red"),
            f"; {left}",
            (fallen, "bold red"),
        )


def status_of(battle: Battle, me: int) -> Status:
    return "standing" if battle.field.life[me] else "dead"


def show_battle(battle: Battle) -> None:
    paragraph(matchup(battle.fighters), "bold")
    for round, blows in groupby(battle.blows, lambda blow: blow.round):
        say((_("Round {n}", n=round), "bold cyan"))
        for blow in blows:
            _show_blow(battle, blow)
    say()
    paragraph(verdict(battle.ending, battle.fighters, battle.round), "bold")
    name_width = max(len(fighter.shown) for fighter in battle.fighters)
    for me, fighter in enumerate(battle.fighters):
        spent, life = fighter.crystals - battle.field.crystals[me], battle.field.life[me]
        notes = [status_word("dead")] * (not life)
        notes += [_("xp {xp}", xp=signed(battle.xp[me]))] * bool(battle.xp[me])
        notes += [f"{fighter.rules.name('pool', 'crystals')} {signed(-spent)}"] * bool(spent)
        bar = Bar(life, fighter.life.maximum).parts()
        say(f"{fighter.shown:{name_width}}  ", *bar, f"  {', '.join(notes)}".rstrip())


def hit_json(hit: Hit) -> dict[str, Any]:
    return {"need": hit.need, "dice": hit.faces, "roll": hit.roll, "hit": hit.hit}


def battle_json(battle: Battle) -> dict[str, Any]:
    names, ending = [fighter.name for fighter in battle.fighters], battle.ending
    return {
        "game": "el5",
        "rounds": [
            {
                "round": round,
                "actions": [
                    {
                        "fighter": names[blow.striker],
                        "against": names[blow.target],
                        "with": blow.strike.id,
                        **hit_json(blow.hit),
                        "damage": 0 if blow.strike.heals else blow.amount,
                        "healed": blow.amount if blow.strike.heals else 0,
                    }
                    for blow in blows
                ],
            }
            for round, blows in groupby(battle.blows, lambda blow: blow.round)
        ],
        "fighters": [
            {
                "name": fighter.name,
                "side": fighter.side + 1,
                "life": battle.field.life[me],
                "crystals": battle.field.crystals[me],
                "status": status_of(battle, me),
                "xp": battle.xp[me],
            }
            for me, fighter in enumerate(battle.fighters)
        ],
        "result": result_of(ending),
        "reason": ending.reason if ending else None,
        "winners": winners(ending, battle.fighters),
    }
