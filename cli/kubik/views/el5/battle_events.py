"""The events of a fight: a line each, a few lines for many, or JSON."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from kubik.core.i18n import _, ngettext
from kubik.el5.character.conditions import cannot_act, shown_name
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import (
    BattleEvent,
    Drained,
    Entered,
    Expired,
    Fell,
    Left,
    Passed,
    Struck,
    Ticked,
    TriedToFlee,
)
from kubik.el5.combat.blows import Impact
from kubik.views.el5.descriptions import marks_text
from kubik.views.plain import Part, signed


def outcome_word(impact: Impact) -> Part:
    return (_("hit"), "bold green") if impact.hit else (_("miss"), "dim")


def _life(battle: Battle, me: int, life: int) -> Part:
    return f" · {life}/{battle.fighters[me].life.maximum}"


def _blow(battle: Battle, blow: Struck) -> list[Part]:
    striker, strike, impact = battle.fighters[blow.fighter], blow.strike, blow.impact
    marks = [_("stunned for one blow")] * strike.traits.stuns + marks_text(
        strike.traits, battle.rules
    )
    # A monster's everyday weapon goes without saying.
    is_everyday = striker.beast and strike.reach == "melee" and not strike.for_friends
    line: list[Part] = [
        (striker.shown, "bold"),
        f" → {battle.fighters[blow.target].shown}" + f", {strike.name}" * (not is_everyday) + ": ",
    ]
    told: list[Part] = [] if strike.for_friends else [str(impact.roll), outcome_word(impact)]
    if impact.hit and (impact.amount or not marks):
        told.append(
            (f"+{impact.amount}", "green") if strike.for_friends else (str(impact.amount), "red")
        )
    told += marks * impact.hit
    line += [part for each in told for part in (", ", each)][1:]
    return line + [_life(battle, blow.target, blow.life)] * impact.hit


def _name(battle: Battle, event: BattleEvent) -> str:
    return battle.fighters[event.fighter].shown


def _drain_line(battle: Battle, event: Drained) -> list[Part]:
    drains = _("{name} drains {amount}", name=_name(battle, event), amount=event.change)
    return [drains, _life(battle, event.fighter, event.life)]


def _pass_line(battle: Battle, event: Passed) -> list[Part]:
    name = _name(battle, event)
    if event.condition is None:
        return [_("{name} passes.", name=name)]
    return [(cannot_act(name, shown_name(event.condition, battle.rules)), "dim")]


def _flight_line(battle: Battle, event: TriedToFlee) -> list[Part]:
    name = _name(battle, event)
    tried = _("{name} flees: {roll}, need {need}", name=name, roll=event.roll, need=event.need)
    outcome = (_("success"), "bold yellow") if event.success else (_("failure"), "dim")
    return [f"{tried} — ", outcome]


def _fall_line(battle: Battle, event: Fell) -> list[Part]:
    return [(_("{name} falls.", name=_name(battle, event)), "bold red")]


def _tick_line(battle: Battle, event: Ticked) -> list[Part]:
    cause = shown_name(event.condition, battle.rules) if event.condition else _("regeneration")
    tick = f"{_name(battle, event)}, {cause}: {signed(event.change)}"
    return [tick, _life(battle, event.fighter, event.life)]


def _expiry_line(battle: Battle, event: Expired) -> list[Part]:
    name, condition = _name(battle, event), shown_name(event.condition, battle.rules)
    return [(_("{name}: “{condition}” has run out.", name=name, condition=condition), "dim")]


def _entry_line(battle: Battle, event: Entered) -> list[Part]:
    return [_("{name} enters the battle.", name=_name(battle, event))]


def _leaving_line(battle: Battle, event: Left) -> list[Part]:
    return [_("{name} leaves the battle.", name=_name(battle, event))]


EVENT_LINES: dict[type[BattleEvent], Callable[[Battle, Any], list[Part]]] = {
    Struck: _blow,
    Drained: _drain_line,
    Passed: _pass_line,
    TriedToFlee: _flight_line,
    Fell: _fall_line,
    Ticked: _tick_line,
    Expired: _expiry_line,
    Entered: _entry_line,
    Left: _leaving_line,
}


def event_line(battle: Battle, event: BattleEvent) -> list[Part]:
    """Words one event. A type that is missing from the table is a bug, and raises KeyError."""
    return EVENT_LINES[type(event)](battle, event)


def condensed(
    battle: Battle, events: Sequence[BattleEvent], label: Callable[[Sequence[int]], str]
) -> Iterator[list[Part]]:
    """For a small screen: monsters' blows are summed by target, and the rest is run together."""

    def is_heroes(event: BattleEvent) -> bool:
        acts = isinstance(event, Struck | TriedToFlee)
        return acts and not battle.fighters[event.fighter].beast

    for by_hero, run in groupby(events, is_heroes):
        if by_hero:
            yield from (event_line(battle, event) for event in run)
            continue
        blows: dict[int, list[Struck]] = {}
        ticks: dict[tuple[int, str | None], Ticked] = {}
        lives, rest = {}, list[BattleEvent]()
        for event in run:
            if isinstance(event, Struck) and not event.strike.for_friends:
                blows.setdefault(event.target, []).append(event)
                lives[event.target] = event.life
            elif isinstance(event, Ticked):
                earlier = ticks.get(key := (event.fighter, event.condition))
                ticks[key] = replace(
                    event, change=event.change + (earlier.change if earlier else 0)
                )
                lives[event.fighter] = event.life
            elif not isinstance(event, Passed | Drained):
                rest.append(event)
        for target, taken in blows.items():
            if len(taken) == 1:
                yield event_line(battle, replace(taken[0], life=lives[target]))
                continue
            hits = ngettext(
                "{hits} of {n} blow hit",
                "{hits} of {n} blows hit",
                len(taken),
                hits=sum(b.impact.hit for b in taken),
            )
            yield [
                (label(sorted({blow.fighter for blow in taken})), "bold"),
                f" → {battle.fighters[target].shown}: {hits}, ",
                (str(sum(blow.impact.amount for blow in taken)), "red"),
                _life(battle, target, lives[target]),
            ]
        others = [*(replace(tick, life=lives[tick.fighter]) for tick in ticks.values()), *rest]
        if others:
            yield [part for event in others for part in (*event_line(battle, event), "  ")][:-1]


def impact_json(strike: Strike | None, impact: Impact) -> dict[str, Any]:
    heals = bool(strike and strike.for_friends)
    return {
        "with": strike.id if strike else None,
        "need": impact.need,
        "dice": impact.faces,
        "roll": impact.roll,
        "hit": impact.hit,
        "damage": impact.amount * (not heals) if strike else None,
        "healed": impact.amount * heals,
        "inflicts": strike.traits.inflicts if strike and impact.hit else None,
    }


def blow_json(battle: Battle, blow: Struck) -> dict[str, Any]:
    striker, target = (battle.fighters[at].name for at in (blow.fighter, blow.target))
    return {"fighter": striker, "against": target, **impact_json(blow.strike, blow.impact)}


def event_json(battle: Battle, event: BattleEvent) -> dict[str, Any]:
    name = battle.fighters[event.fighter].name
    head = {"type": event.kind, "card": name}
    if isinstance(event, Struck):
        return {**head, "round": event.round, **blow_json(battle, event), "life": event.life}
    return {**head, **asdict(event), "fighter": name}
