"""The events of a fight: a line each, a few lines for many, or JSON."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from kubik.core.i18n import _, ngettext
from kubik.el5.character.conditions import cannot_act_message, condition_name
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import (
    Ambushed,
    BattleEvent,
    Defended,
    Drained,
    Entered,
    Expired,
    Fell,
    FighterEvent,
    Guarded,
    HandedOver,
    Left,
    Passed,
    Struck,
    Surrendered,
    Ticked,
    TriedToFlee,
)
from kubik.views.el5.impacts import effect_words, impact_json, outcome_word, roll_text
from kubik.views.number_text import format_signed
from kubik.views.plain import Part


def _life_left(battle: Battle, me: int, life: int) -> Part:
    return f" · {life}/{battle.fighters[me].profile.max_life}"


def _join_parts(groups: Sequence[Sequence[Part]], separator: str) -> list[Part]:
    line: list[Part] = []
    for group in groups:
        if line:
            line.append(separator)
        line += group
    return line


def round_text(round: int) -> str:
    """Returns a round's heading. The one before the clock starts is an ambush."""
    return _("Round {n}", n=round) if round else _("Ambush")


def target_text(battle: Battle, blow: Struck) -> str:
    """Returns who was struck, and for a guard, in whose place."""
    name = battle.fighters[blow.target].shown
    if blow.ward is None:
        return name
    return _("{name} (guarding {ward})", name=name, ward=battle.fighters[blow.ward].shown)


def _blow_line(battle: Battle, blow: Struck) -> list[Part]:
    striker = battle.fighters[blow.fighter]
    strike = blow.strike
    impact = blow.impact
    head = f" → {target_text(battle, blow)}"
    # A monster's everyday weapon goes without saying.
    is_everyday = striker.is_monster and strike.reach == "melee" and not strike.for_friends
    if not is_everyday:
        head += f", {strike.name}"
    details: list[Part] = []
    if not strike.for_friends:
        details += [roll_text(impact.roll, impact.bonus), outcome_word(impact)]
    if impact.hit:
        effects = effect_words(strike, battle.rules)
        if impact.amount or not effects:
            healed = (f"+{impact.amount}", "green")
            details.append(healed if strike.for_friends else (str(impact.amount), "red"))
        details += effects
    line: list[Part] = [(striker.shown, "bold"), f"{head}: "]
    line += _join_parts([[detail] for detail in details], ", ")
    if impact.hit:
        line.append(_life_left(battle, blow.target, blow.life))
    return line


def _name(battle: Battle, event: FighterEvent) -> str:
    return battle.fighters[event.fighter].shown


def _drain_line(battle: Battle, event: Drained) -> list[Part]:
    drains = _("{name} drains {amount}", name=_name(battle, event), amount=event.change)
    return [drains, _life_left(battle, event.fighter, event.life)]


def _pass_line(battle: Battle, event: Passed) -> list[Part]:
    name = _name(battle, event)
    if event.condition is None:
        return [_("{name} passes.", name=name)]
    return [(cannot_act_message(name, condition_name(event.condition, battle.rules)), "dim")]


def _defence_line(battle: Battle, event: Defended) -> list[Part]:
    return [_("{name} defends.", name=_name(battle, event))]


def _guard_line(battle: Battle, event: Guarded) -> list[Part]:
    ward = battle.fighters[event.ward].shown
    return [_("{name} guards {ward}.", name=_name(battle, event), ward=ward)]


def _flight_line(battle: Battle, event: TriedToFlee) -> list[Part]:
    name = _name(battle, event)
    roll = roll_text(event.roll, event.bonus)
    tried = _("{name} flees: {roll}, need {need}", name=name, roll=roll, need=event.need)
    outcome = (_("success"), "bold yellow") if event.success else (_("failure"), "dim")
    return [f"{tried} — ", outcome]


def _ambush_line(battle: Battle, event: Ambushed) -> list[Part]:
    if event.by == "monsters":
        return [(_("An ambush! The enemy strikes first."), "bold yellow")]
    return [(_("The enemy is taken by surprise: the party strikes first."), "bold yellow")]


def _handover_line(battle: Battle, event: HandedOver) -> list[Part]:
    if event.manual:
        return [_("The game master plays the monsters.")]
    return [_("The monsters play themselves.")]


def _surrender_line(battle: Battle, event: Surrendered) -> list[Part]:
    return [(_("{name} surrenders.", name=_name(battle, event)), "bold yellow")]


def _fall_line(battle: Battle, event: Fell) -> list[Part]:
    return [(_("{name} falls.", name=_name(battle, event)), "bold red")]


def _tick_line(battle: Battle, event: Ticked) -> list[Part]:
    cause = condition_name(event.condition, battle.rules) if event.condition else _("regeneration")
    tick = f"{_name(battle, event)}, {cause}: {format_signed(event.change)}"
    return [tick, _life_left(battle, event.fighter, event.life)]


def _expiry_line(battle: Battle, event: Expired) -> list[Part]:
    name = _name(battle, event)
    condition = condition_name(event.condition, battle.rules)
    return [(_("{name}: “{condition}” has run out.", name=name, condition=condition), "dim")]


def _entry_line(battle: Battle, event: Entered) -> list[Part]:
    return [_("{name} enters the battle.", name=_name(battle, event))]


def _leaving_line(battle: Battle, event: Left) -> list[Part]:
    return [_("{name} leaves the battle.", name=_name(battle, event))]


EVENT_LINES: dict[type[BattleEvent], Callable[[Battle, Any], list[Part]]] = {
    Struck: _blow_line,
    Drained: _drain_line,
    Passed: _pass_line,
    Defended: _defence_line,
    Guarded: _guard_line,
    TriedToFlee: _flight_line,
    Ambushed: _ambush_line,
    HandedOver: _handover_line,
    Surrendered: _surrender_line,
    Fell: _fall_line,
    Ticked: _tick_line,
    Expired: _expiry_line,
    Entered: _entry_line,
    Left: _leaving_line,
}


def event_line(battle: Battle, event: BattleEvent) -> list[Part]:
    """Words one event. A type that is missing from the table is a bug, and raises KeyError."""
    return EVENT_LINES[type(event)](battle, event)


def condense_events(
    battle: Battle, events: Sequence[BattleEvent], label: Callable[[Sequence[int]], str]
) -> Iterator[list[Part]]:
    """Yields fewer lines, for a small screen. Only what heroes do keeps a line of its own.

    `label` names several fighters at once.
    """

    def is_deed_of_hero(event: BattleEvent) -> bool:
        if not isinstance(event, Struck | TriedToFlee | Defended | Guarded):
            return False
        return not battle.fighters[event.fighter].is_monster

    for by_hero, run in groupby(events, is_deed_of_hero):
        if by_hero:
            yield from (event_line(battle, event) for event in run)
        else:
            yield from _sum_up_events(battle, list(run), label)


def _sum_up_events(
    battle: Battle, events: Sequence[BattleEvent], label: Callable[[Sequence[int]], str]
) -> Iterator[list[Part]]:
    """Yields a line for the blows at each target, and one line for all the rest."""
    blows: dict[int, list[Struck]] = {}
    ticks: dict[tuple[int, str | None], Ticked] = {}
    last_life: dict[int, int] = {}
    rest: list[BattleEvent] = []
    for event in events:
        if isinstance(event, Struck) and not event.strike.for_friends:
            blows.setdefault(event.target, []).append(event)
            last_life[event.target] = event.life
        elif isinstance(event, Ticked):
            key = (event.fighter, event.condition)
            earlier = ticks[key].change if key in ticks else 0
            ticks[key] = replace(event, change=earlier + event.change)
            last_life[event.fighter] = event.life
        elif not isinstance(event, Passed | Drained):
            rest.append(event)
    for target, taken in blows.items():
        if len(taken) == 1:
            yield event_line(battle, replace(taken[0], life=last_life[target]))
            continue
        hits = [blow for blow in taken if blow.impact.hit]
        count = ngettext(
            "{hits} of {n} blow hit", "{hits} of {n} blows hit", len(taken), hits=len(hits)
        )
        yield [
            (label(sorted({blow.fighter for blow in taken})), "bold"),
            f" → {battle.fighters[target].shown}: {count}, ",
            (str(sum(blow.impact.amount for blow in hits)), "red"),
            _life_left(battle, target, last_life[target]),
        ]
    others = [*(replace(tick, life=last_life[tick.fighter]) for tick in ticks.values()), *rest]
    if others:
        yield _join_parts([event_line(battle, event) for event in others], "  ")


def blow_json(battle: Battle, blow: Struck) -> dict[str, Any]:
    return {
        "fighter": battle.fighters[blow.fighter].name,
        "against": battle.fighters[blow.target].name,
        "ward": None if blow.ward is None else battle.fighters[blow.ward].name,
        **impact_json(blow.strike, blow.impact),
    }


def event_json(battle: Battle, event: BattleEvent) -> dict[str, Any]:
    if not isinstance(event, FighterEvent):
        return {"type": event.kind, "card": None, **asdict(event)}
    name = battle.fighters[event.fighter].name
    head = {"type": event.kind, "card": name}
    if isinstance(event, Struck):
        return {**head, "round": event.round, **blow_json(battle, event), "life": event.life}
    fields = {**head, **asdict(event), "fighter": name}
    if isinstance(event, Guarded):
        fields["ward"] = battle.fighters[event.ward].name
    return fields
