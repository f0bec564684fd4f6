"""A Lost Worlds fight, told round by round."""

import sys
from collections.abc import Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from kubik.core.i18n import _
from kubik.lostworlds.booklet import DISARMED
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.referee import Escaped, FightEvent, Joined, Round
from kubik.lostworlds.wording import instruction, list_of_legal, state_names, state_text
from kubik.views.number_text import format_number, format_signed
from kubik.views.plain import keep_together
from kubik.views.sheet import Bar
from kubik.views.sheet_terminal import colour_style
from kubik.views.terminal import format_blocks, make_table, make_text, show_blocks
from kubik.views.verdict import matchup_text, status_word, verdict_text

_BAR_LENGTH = 12


def _indent_block(block: RenderableType, spaces: int = 2) -> Padding:
    return Padding(block, (0, 0, 0, spaces), expand=False)


def arithmetic_text(fight: Fight, blow: Blow) -> str:
    """Returns the score, and all that is added to it to make the damage."""
    states = state_names(fight.fighters[blow.striker].booklet, fight.states_affecting(blow))
    terms = [
        (_("modifier"), blow.modifier.printed),
        (_("raises"), blow.modifier.raises),
        (_("height"), blow.modifier.height),
        (_("bonus"), blow.modifier.bonus),
        (_("split helm"), blow.helm_bonus),
        (", ".join(states), blow.modifier.states),
    ]
    text = _("score {score}", score=format_number(blow.score or 0))
    for label, value in terms:
        if value:
            sign = "+" if value > 0 else "−"
            text += f" {sign} {label} {abs(value)}"
    return text


def split_helm_text(fight: Fight, blow: Blow) -> str:
    striker = fight.fighters[blow.striker]
    clauses = [_("the helm splits: no damage")]
    if blow.on:
        clauses.append(_("{name} earns {on} On", name=striker.shown, on=blow.on))
    for page, bonus in striker.booklet.helm_bonuses.items():
        if bonus:
            amount = format_signed(bonus)
            clauses.append(
                _("{amount} on page {page} for the rest of the fight", amount=amount, page=page)
            )
    return "; ".join(clauses)


def _make_damage_line(fight: Fight, blow: Blow) -> Text | None:
    """Returns what a blow did, or None for a miss. `fight` is as the round began."""
    if blow.spared:
        return make_text((_("no damage: the attack went to another"), "dim"))
    if blow.splits_helm:
        return make_text((split_helm_text(fight, blow), "yellow"))
    if blow.score is None:
        return None
    damage = _("damage {damage}", damage=blow.damage)
    style = "bold red" if blow.damage else "dim"
    return make_text((damage, style), (f": {arithmetic_text(fight, blow)}", "dim"))


def _make_blow_lines(fight: Fight, blow: Blow) -> list[RenderableType]:
    """Returns the maneuver with the picture that it led to, and below them the damage."""
    striker = fight.fighters[blow.striker]
    victim = fight.fighters[blow.victim]
    maneuver = striker.booklet.sheet[blow.maneuver]
    title = f"{blow.maneuver} {striker.booklet.short_title(blow.maneuver)}"
    if blow.chosen != blow.maneuver:
        title = f"{blow.chosen}→{title}"
    picture = victim.booklet.pictures[blow.page].name
    pages = _("p. {pages}", pages="→".join(map(str, blow.pages)))
    maneuver_line = make_text(
        (striker.shown, "bold"),
        ": ",
        (title, colour_style(maneuver.colour)),
        f" — {victim.shown}: {picture} ",
        (keep_together(f"({pages})"), "dim"),
    )
    lines: list[RenderableType] = [_indent_block(maneuver_line)]
    damage_line = _make_damage_line(fight, blow)
    if damage_line:
        lines.append(_indent_block(damage_line, spaces=4))
    return lines


def list_side_effects(played: Round, me: int) -> list[str]:
    """Returns what the round has done to a fighter besides wounds."""
    effects = []
    healed = played.healing(me)
    if healed > 0:
        effects.append(_("heals {n}", n=healed))
    elif healed < 0:
        effects.append(_("loses {n} more", n=-healed))
    if played.after.vitals[me].status != "standing":
        return effects
    booklet = played.after.fighters[me].booklet
    for state in booklet.all_states:
        is_over = played.has_lost_state(me, state)
        if played.has_gained_state(me, state):
            effects.append(state_text(booklet, state))
        elif is_over and state == DISARMED:
            effects.append(_("the weapon is back in hand"))
        elif is_over:
            effects.append(_("“{name}” is over", name=booklet.all_states[state].name))
    return effects


def restrictions_text(fight: Fight, me: int) -> str:
    """Returns what the last pictures allow a fighter next. If that is anything, it is the range.

    Where the opponents' pictures differ, each restriction says whose it is.
    """
    booklet = fight.fighters[me].booklet
    enemies_by_text: dict[str, list[str]] = {}
    for enemy in fight.opponents(me):
        text = instruction(booklet, fight.stances[me, enemy].told)
        if text == _("no restrictions"):
            text = _("close range")
        enemies_by_text.setdefault(text, []).append(fight.fighters[enemy].shown)
    if len(enemies_by_text) == 1:
        return next(iter(enemies_by_text))
    return "; ".join(f"{text} ({', '.join(names)})" for text, names in enemies_by_text.items())


def list_range_changes(played: Round) -> list[str]:
    """Returns a sentence for each pair that fights on at another range."""
    after = played.after
    if after.ending():
        return []
    sentences = []
    for me, enemy in after.stances:
        distance = after.range_between(me, enemy)
        if me > enemy or distance == played.before.range_between(me, enemy):
            continue
        if distance == "close":
            sentence = _("{first} and {second} are now at close range.")
        else:
            sentence = _("{first} and {second} are now at extended range.")
        sentences.append(
            sentence.format(first=after.fighters[me].shown, second=after.fighters[enemy].shown)
        )
    return sentences


def states_text(fight: Fight, me: int) -> str:
    return ", ".join(state_names(fight.fighters[me].booklet, fight.vitals[me].states))


def _make_status_note(fight: Fight, me: int) -> Text:
    """Returns how a fighter left the fight, or else the states and what may be done next."""
    status = fight.vitals[me].status
    if status != "standing":
        return make_text((status_word(status), "bold red"))
    if not fight.opponents(me) or fight.ending():
        return make_text()
    states = states_text(fight, me)
    restrictions = restrictions_text(fight, me)
    separator = "; " if states else ""
    return make_text((states, "yellow"), separator + _("next: {limits}", limits=restrictions))


def _make_standing_table(fight: Fight, places: Sequence[int]) -> RenderableType:
    rows = []
    for me in places:
        fighter = fight.fighters[me]
        bar = Bar(fight.vitals[me].body, fighter.body_points).parts(_BAR_LENGTH)
        rows.append((make_text(fighter.shown), make_text(*bar), _make_status_note(fight, me)))
    table = make_table(("", "", ""), rows)
    _name_column, bar_column, _note_column = table.columns
    bar_column.no_wrap = True
    return _indent_block(table)


def standing_text(fight: Fight) -> str:
    """Returns every fighter's body points and status."""
    return format_blocks(_make_standing_table(fight, range(len(fight.fighters))))


def opening_text(fight: Fight) -> str:
    """Returns who fights whom, and how they stand."""
    lines: list[RenderableType] = [make_text((matchup_text(fight.fighters), "bold"))]
    if len(fight.fighters) > 2:
        for me, enemy in fight.stances:
            if fight.fighters[me].side == 0:
                pair = matchup_text([fight.fighters[me], fight.fighters[enemy]])
                lines.append(_indent_block(make_text(pair)))
    return format_blocks(*lines) + standing_text(fight)


def _make_round_lines(played: Round) -> list[RenderableType]:
    fight = played.after
    lines: list[RenderableType] = [make_text((_("Round {n}", n=fight.round), "bold cyan"))]
    for blow in played.blows:
        lines += _make_blow_lines(played.before, blow)
    engaged = played.before.engaged_fighters()
    for me in engaged:
        for effect in list_side_effects(played, me):
            line = make_text((f"{fight.fighters[me].shown} — {effect}", "yellow"))
            lines.append(_indent_block(line))
    for sentence in list_range_changes(played):
        lines.append(_indent_block(make_text((sentence, "cyan"))))
    lines.append(_make_standing_table(fight, engaged))
    return lines


def _make_escape_lines(escaped: Escaped) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for me in escaped.runners:
        name = escaped.after.fighters[me].shown
        if escaped.after.vitals[me].status == "surrendered":
            lines.append(make_text(_("{name} resigns.", name=name)))
        else:
            lines.append(make_text(_("{name} escapes.", name=name)))
    return lines


def _make_join_lines(joined: Joined) -> list[RenderableType]:
    names = [fighter.shown for fighter in joined.after.fighters]
    lines = [_("{name} takes on {enemy}.", name=names[joined.fighter], enemy=names[joined.enemy])]
    if joined.relieved is not None:
        lines.append(_("{name} has one opponent fewer.", name=names[joined.relieved]))
    return [make_text(line) for line in lines]


def event_text(event: FightEvent) -> str:
    if isinstance(event, Round):
        lines = _make_round_lines(event)
    elif isinstance(event, Escaped):
        lines = _make_escape_lines(event)
    else:
        lines = _make_join_lines(event)
    return format_blocks(Text(), *lines)


def show_fight(opening: Fight, events: Sequence[FightEvent]) -> None:
    sys.stdout.write(opening_text(opening) + "".join(map(event_text, events)))


def _list_earnings(fight: Fight) -> list[str]:
    lines = []
    for fighter, vitals in zip(fight.fighters, fight.vitals, strict=True):
        if vitals.xp:
            lines.append(_("{name} earns {xp} experience.", name=fighter.shown, xp=vitals.xp))
        if vitals.on:
            lines.append(_("{name} earns {on} On", name=fighter.shown, on=vitals.on) + ".")
    return lines


def _list_next_moves(fight: Fight) -> list[str]:
    lines = []
    for me, fighter in enumerate(fight.fighters):
        if fight.opponents(me):
            line = list_of_legal(fight.legal_maneuvers(me), fighter.shown)
            if fight.may_escape(me):
                line += " " + _("Escape is open.")
            lines.append(line)
    return lines


def show_ending(fight: Fight) -> None:
    """Prints the verdict, and what was earned or, in an unfinished fight, the legal moves."""
    ending = fight.ending()
    verdict = verdict_text(ending, fight.fighters, fight.round)
    lines = _list_earnings(fight) if ending else _list_next_moves(fight)
    show_blocks(Text(), make_text((verdict, "bold")), *map(make_text, lines))
