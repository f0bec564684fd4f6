"""A Lost Worlds fight, told round by round or given as JSON."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from kubik.core.endings import result_of, winners
from kubik.core.i18n import _
from kubik.lostworlds.booklet import DISARMED
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.referee import Escaped, Event, Joined, Round
from kubik.lostworlds.wording import instruction, list_of_legal, state_names, state_text
from kubik.views.plain import number, signed
from kubik.views.sheet import Bar
from kubik.views.sheet_terminal import colour_style
from kubik.views.terminal import rendered, show, table, text
from kubik.views.verdict import matchup, status_word, verdict

_BAR_LENGTH = 12


def _indented(renderable: RenderableType, by: int) -> Padding:
    return Padding(renderable, (0, 0, 0, by), expand=False)


def _arithmetic(fight: Fight, blow: Blow) -> str:
    printed, raises, height, bonus, lasting = blow.modifier
    booklet, states = fight.fighters[blow.striker].booklet, fight.vitals[blow.striker].states
    helping = (id for id in states if booklet.worth_of(booklet.all_states[id].bonus, blow.maneuver))
    parts = [(_("modifier"), printed), (_("raises"), raises), (_("height"), height)]
    parts += [(_("bonus"), bonus), (_("split helm"), blow.helm_bonus)]
    parts += [(", ".join(state_names(booklet, tuple(dict.fromkeys(helping)))), lasting)]
    added = (f" {'+' if n > 0 else '−'} {label} {abs(n)}" for label, n in parts if n)
    return _("score {score}", score=number(blow.score or 0)) + "".join(added)


def _consequence(fight: Fight, blow: Blow) -> Text | None:
    """`fight` is as the round began."""
    if blow.spared:
        return text((_("no damage: the attack went to another"), "dim"))
    if blow.splits_helm:
        striker = fight.fighters[blow.striker]
        words = [_("the helm splits: no damage")]
        words += [_("{name} earns {on} On", name=striker.shown, on=blow.on)] * bool(blow.on)
        words += [
            _("{amount} on page {page} for the rest of the fight", amount=signed(by), page=page)
            for page, by in striker.booklet.helm_bonuses.items()
            if by
        ]
        return text(("; ".join(words), "yellow"))
    if blow.score is None:
        return None
    total = _("damage {damage}", damage=blow.damage)
    sum_up = f": {_arithmetic(fight, blow)}"
    return text((total, "bold red" if blow.damage else "dim"), (sum_up, "dim"))


def _aftermath(played: Round, me: int) -> list[Text]:
    """What the round has done to a fighter besides wounds."""
    fighter, before, after = (
        played.after.fighters[me],
        played.before.vitals[me],
        played.after.vitals[me],
    )
    booklet, words = fighter.booklet, []
    damage = sum(blow.damage for blow in played.blows if blow.victim == me)
    if (healed := after.body - (before.body - damage)) > 0:
        words.append(_("heals {n}", n=healed))
    elif healed:
        words.append(_("loses {n} more", n=-healed))
    for id in booklet.all_states if after.status == "standing" else ():
        if after.states.count(id) > before.states.count(id):
            words.append(state_text(booklet, id))
        elif id in before.states and id not in after.states:
            over = _("“{name}” is over", name=booklet.all_states[id].name)
            words.append(_("the weapon is back in hand") if id == DISARMED else over)
    return [text((f"{fighter.shown} — {each}", "yellow")) for each in words]


def _blow(fight: Fight, blow: Blow) -> list[RenderableType]:
    striker, victim = fight.fighters[blow.striker], fight.fighters[blow.victim]
    maneuver = striker.booklet.sheet[blow.maneuver]
    title = str(maneuver.name) if maneuver.range == "far" else striker.booklet.title(blow.maneuver)
    converted = f"{blow.chosen}→" * (blow.chosen != blow.maneuver)
    picture = victim.booklet.pictures[blow.page].name
    pages = _("p. {pages}", pages="→".join(map(str, blow.pages)))
    line = text(
        (striker.shown, "bold"),
        ": ",
        (f"{converted}{blow.maneuver} {title}", colour_style(maneuver.colour)),
        f" — {victim.shown}: {picture} ",
        (f"({pages})".replace(" ", "\N{NO-BREAK SPACE}"), "dim"),
    )
    consequence = _consequence(fight, blow)
    return [_indented(line, 2), *([_indented(consequence, 4)] if consequence else [])]


def restrictions(fight: Fight, me: int) -> str:
    booklet, opponents, told = fight.fighters[me].booklet, fight.opponents(me), []
    for enemy in opponents:
        if (said := instruction(booklet, fight.stances[me, enemy].told)) != _("no restrictions"):
            told.append(said + f" ({fight.fighters[enemy].shown})" * (len(opponents) > 1))
    return "; ".join(told) or ("" if fight.vitals[me].states else _("no restrictions"))


def states_of(fight: Fight, me: int) -> str:
    return ", ".join(state_names(fight.fighters[me].booklet, fight.vitals[me].states))


def _standing(fight: Fight, places: Sequence[int]) -> RenderableType:
    rows = []
    for me in places:
        fighter, state = fight.fighters[me], fight.vitals[me]
        note = text()
        if state.status != "standing":
            note = text((status_word(state.status), "bold red"))
        elif fight.opponents(me) and not fight.ending():
            states, limits = states_of(fight, me), restrictions(fight, me)
            coming = "; " * bool(states) + _("next: {limits}", limits=limits) if limits else ""
            note = text((states, "yellow"), coming)
        bar = text(*Bar(state.body, fighter.body_points).parts(_BAR_LENGTH))
        rows.append((text(fighter.shown), bar, note))
    grid = table(("", "", ""), rows)
    grid.columns[1].no_wrap = True
    return _indented(grid, 2)


def standing_text(fight: Fight) -> str:
    return rendered(_standing(fight, range(len(fight.fighters))))


def opening_text(fight: Fight) -> str:
    lines: list[RenderableType] = [text((matchup(fight.fighters), "bold"))]
    if len(fight.fighters) > 2:
        pairs = [(a, b) for a, b in fight.stances if fight.fighters[a].side == 0]
        lines += [
            _indented(text(matchup([fight.fighters[a], fight.fighters[b]])), 2) for a, b in pairs
        ]
    return rendered(*lines) + standing_text(fight)


def event_text(event: Event) -> str:
    fight = event.after
    names = [fighter.shown for fighter in fight.fighters]
    lines: list[RenderableType]
    if isinstance(event, Round):
        lines = [text((_("Round {n}", n=fight.round), "bold cyan"))]
        lines += [line for blow in event.blows for line in _blow(event.before, blow)]
        engaged = event.before.engaged()
        lines += [_indented(line, 2) for me in engaged for line in _aftermath(event, me)]
        lines.append(_standing(fight, engaged))
    elif isinstance(event, Escaped):
        lines = [text(_("{name} escapes.", name=names[me])) for me in event.runners]
    else:
        lines = [
            text(_("{name} takes on {enemy}.", name=names[event.fighter], enemy=names[event.enemy]))
        ]
        if event.relieved is not None:
            lines.append(text(_("{name} has one opponent fewer.", name=names[event.relieved])))
    return rendered(Text(), *lines)


def show_fight(opening: Fight, events: Sequence[Event]) -> None:
    sys.stdout.write(opening_text(opening) + "".join(map(event_text, events)))


def show_ending(fight: Fight) -> None:
    ending = fight.ending()
    lines: list[RenderableType] = [
        Text(),
        text((verdict(ending, fight.fighters, fight.round), "bold")),
    ]
    for me, (fighter, state) in enumerate(zip(fight.fighters, fight.vitals, strict=True)):
        if state.xp and ending:
            lines.append(text(_("{name} earns {xp} experience.", name=fighter.shown, xp=state.xp)))
        if state.on and ending:
            lines.append(text(_("{name} earns {on} On", name=fighter.shown, on=state.on) + "."))
        if not ending and fight.opponents(me):
            escape = " " + _("Escape is open.") if fight.may_escape(me) else ""
            lines.append(text(list_of_legal(fight.legal_maneuvers(me), fighter.shown) + escape))
    show(*lines)


def _action_json(fight: Fight, blow: Blow) -> dict[str, Any]:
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


def fight_json(events: Sequence[Event], fight: Fight) -> dict[str, Any]:
    ending, names = fight.ending(), [fighter.name for fighter in fight.fighters]
    return {
        "game": "lost-worlds",
        "rounds": [
            {"round": event.after.round, "actions": [_action_json(fight, b) for b in event.blows]}
            for event in events
            if isinstance(event, Round)
        ],
        "joins": [
            {"after_round": e.after.round, "fighter": names[e.fighter], "against": names[e.enemy]}
            for e in events
            if isinstance(e, Joined)
        ],
        "fighters": [
            {
                "name": names[me],
                "side": fight.fighters[me].side + 1,
                "body": state.body,
                "status": state.status,
                "xp": state.xp,
                "on": state.on,
                "disarmed": state.disarmed,
                "helm": state.helm,
                "states": Counter(id for id in state.states if id != DISARMED),
                "legal": [] if ending else fight.legal_maneuvers(me),
                "may_escape": not ending and fight.may_escape(me),
            }
            for me, state in enumerate(fight.vitals)
        ],
        "result": result_of(ending),
        "reason": ending.reason if ending else None,
        "winners": winners(ending, fight.fighters),
    }
