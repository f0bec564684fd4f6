"""A battle as it stands: whose turn it is, what they need, and everybody's life."""

import re
import shutil
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.el5.character.conditions import cannot_act_message, condition_name
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent, FighterEvent
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.ranks import SIDES
from kubik.el5.combat.turn_defaults import default_strike, default_target
from kubik.views.el5.battle_events import condense_events, event_json, event_line, round_text
from kubik.views.el5.battle_json import standing_json
from kubik.views.el5.battle_summary import summarize_battle, word_sides, word_verdict
from kubik.views.el5.descriptions import condition_text, is_life_low, strike_text, triple_text
from kubik.views.hints import WordAdvice
from kubik.views.plain import (
    Part,
    keep_together,
    paragraph,
    say,
    show_wrapped,
    terminal_width,
    unstyled_text,
    wrap_parts,
)
from kubik.views.sheet import Bar
from kubik.views.verdict import status_word

_NAME_LENGTH = 20
# A row of tags this long or longer is written as a range.
_RANGE = 3
# The line that was typed, a warning about it, and the next prompt.
_PROMPT_LINES = 3
# Events that span more rounds than this get a heading for each round.
_ROUNDS_WITHOUT_HEADINGS = 3
# The columns of the roster's bar, and of the numbers after it.
_BAR_WIDTH = 12
_LIFE_WIDTH = 9


def _is_next_tag(earlier: str, later: str) -> bool:
    """Returns whether two names have the same letters and numbers that follow on, as g1 and g2."""
    first = re.fullmatch(r"(\D+)([0-9]+)", earlier)
    second = re.fullmatch(r"(\D+)([0-9]+)", later)
    if not first or not second:
        return False
    return first[1] == second[1] and int(first[2]) + 1 == int(second[2])


def _act_together(first: Combatant, second: Combatant) -> bool:
    """Returns whether both are monsters of one side, whose turns come at one instant."""
    if first.is_of_party or second.is_of_party:
        return False
    return first.side == second.side and first.due == second.due


class BattleView(NamedTuple):
    """A battle's text and JSON. `tags` has one for each fighter; `turn` is None once it is over."""

    battle: Battle
    tags: Sequence[str]
    turn: int | None

    def _short_name(self, me: int) -> str:
        """Returns the name of a hero or a henchman, or a monster's tag."""
        fighter = self.battle.fighters[me]
        return shorten_text(fighter.shown, _NAME_LENGTH) if fighter.is_of_party else self.tags[me]

    def label(self, places: Sequence[int], least: int = _RANGE) -> str:
        """Returns these fighters' short names. At `least` so many tags in a row make a range."""
        runs: list[list[str]] = []
        for name in map(self._short_name, places):
            if runs and _is_next_tag(runs[-1][-1], name):
                runs[-1].append(name)
            else:
                runs.append([name])
        return " ".join(
            f"{run[0]}–{run[-1]}" if len(run) >= least else " ".join(run) for run in runs
        )

    def _conditions_text(self, me: int) -> str:
        """Returns the fighter's conditions, and their stance."""
        fighter = self.battle.fighters[me]
        words = [condition_text(condition, self.battle.rules) for condition in fighter.conditions]
        if fighter.defends:
            words.append(_("defending"))
        if fighter.ward is not None and self.battle.fighters[fighter.ward].stands:
            words.append(_("guarding {ward}", ward=self._short_name(fighter.ward)))
        return ", ".join(words)

    def _is_caster(self, me: int) -> bool:
        return any(strike.crystals for strike in self.battle.fighters[me].profile.strikes)

    def matchup(self) -> str:
        return word_sides(self.battle)

    def event_text(self, event: BattleEvent) -> str:
        """Returns an event's line in the journal, with the round if it concerns a fighter."""
        text = unstyled_text(event_line(self.battle, event))
        return f"{round_text(event.round)} · {text}" if isinstance(event, FighterEvent) else text

    def event_json(self, event: BattleEvent) -> dict[str, Any]:
        return event_json(self.battle, event)

    def room(self) -> int | None:
        """Returns the lines of a terminal that are left above the turn, prompt and status."""
        if not sys.stdout.isatty():
            return None
        below = (
            wrap_parts(line, terminal_width() - 1)
            for line in (*self.turn_lines(), *self.status_lines())
        )
        return shutil.get_terminal_size().lines - sum(map(len, below)) - _PROMPT_LINES

    def show_events(self, events: Sequence[BattleEvent], room: int | None = None) -> None:
        """Shows a line for each event. They are condensed if they need more lines than `room`."""
        lines = [event_line(self.battle, event) for event in events]
        if (
            room is not None
            and sum(len(wrap_parts(line, terminal_width())) for line in lines) > room
        ):
            for line in condense_events(self.battle, events, self.label):
                show_wrapped(*line)
            return
        rounds = events[-1].round - events[0].round + 1 if events else 0
        leaves_ambush = rounds > 1 and events[0].round == 0
        has_headings = rounds > _ROUNDS_WITHOUT_HEADINGS or leaves_ambush
        last_round = 0
        for event, line in zip(events, lines, strict=True):
            if has_headings and event.round != last_round:
                say((round_text(event.round), "cyan"))
            last_round = event.round
            show_wrapped(*line)

    def _needs_text(self, me: int, strike: Strike) -> str:
        """Returns a strike's numbers, with the roll that it needs against each enemy."""
        battle = self.battle
        text = f"  {strike.name} {strike_text(strike, battle.rules)}"
        if strike.crystals:
            text += f", {strike.crystals} {battle.rules.name('pool', 'crystals')}"
        targets = battle.targets(me, strike)
        if strike.for_friends or not targets:
            return text
        living = [target for target in targets if battle.life(target)]
        by_need: dict[int | None, list[int]] = {}
        for target in living or targets:
            by_need.setdefault(battle.need_when_aimed(me, strike, target), []).append(target)
        needs = (
            _("{whom} need {need}", whom=self.label(places), need=need or "—")
            for need, places in by_need.items()
        )
        return f"{text}: {', '.join(needs)}"

    def turn_lines(self, every_strike: bool = False) -> list[list[Part]]:
        """Returns whose turn it is and what they can do, or the verdict if the battle is over."""
        me = self.turn
        if me is None:
            return [[(word_verdict(self.battle), "bold")]]
        following = self._following_text(me)
        lines: list[list[Part]] = [
            [
                (round_text(self.battle.round) + " · ", "cyan"),
                (_("{name} to act", name=self.battle.fighters[me].shown), "bold cyan"),
                (" · " + _("next: {names}", names=following), "cyan") if following else "",
            ]
        ]
        if not self.battle.life(me):
            falls = _("Falls at this very instant, and still has this turn.")
            lines.append([("  " + falls, "yellow")])
        return lines + self._strike_lines(me, every_strike)

    def _following_text(self, me: int) -> str:
        """Returns who acts after this fighter. Monsters who act at one instant go together."""
        fighters = self.battle.fighters
        groups: list[list[int]] = []
        last = None
        for place in self.battle.order():
            if place == me or not self.battle.life(place):
                continue
            fighter = fighters[place]
            if last and _act_together(last, fighter):
                groups[-1].append(place)
            else:
                groups.append([place])
            last = fighter
        return ", ".join(self.label(group, _RANGE + 1) for group in groups)

    def _strike_lines(self, me: int, every_strike: bool) -> list[list[Part]]:
        """Returns the default strike and its target, then the others: in full, or by name."""
        battle = self.battle
        name = battle.fighters[me].shown
        condition = battle.fighters[me].stopping_condition()
        if condition:
            return [["  " + cannot_act_message(name, condition_name(condition, battle.rules))]]
        usual = default_strike(battle, me)
        if not usual:
            return [["  " + _("{name} has nothing to strike with.", name=name)]]
        first = default_target(battle, me, usual)
        targets = self.label([first, *battle.further_targets(me, usual, first)])
        lines: list[list[Part]] = [
            [self._needs_text(me, usual), " · ", (_("target {name}", name=targets), "bold")]
        ]
        others = [strike for strike in battle.usable(me) if strike is not usual]
        if every_strike:
            lines += [[self._needs_text(me, strike)] for strike in others]
            lines.append(["  " + self._other_turns_text(me)])
        elif others:
            also = _("also: {strikes}", strikes=", ".join(str(strike.name) for strike in others))
            lines.append([(shorten_text("  " + also, terminal_width() - 1), "dim")])
        return lines

    def _other_turns_text(self, me: int) -> str:
        """Returns the turns that are no strike, with their numbers."""
        battle = self.battle
        defence = triple_text(battle.rules.combat.defence)
        turns = [
            _("flee") + ": " + _("need {need}", need=battle.need_to_flee(me)),
            _("defend: armour {armor}", armor=defence),
        ]
        if len(battle.friends(me)) > 1:
            turns.append(_("guard NAME"))
        return " · ".join(turns)

    def status_lines(self) -> list[list[Part]]:
        """Returns a line for each side, with its heroes and those of its monsters who stand."""
        battle = self.battle
        lines = []
        for side in SIDES:
            line: list[Part] = []
            for me in battle.present():
                fighter = battle.fighters[me]
                is_shown = fighter.is_of_party or battle.status(me) == "standing"
                if fighter.side != side or not is_shown:
                    continue
                if line:
                    line.append(" · ")
                line.append(self._status_cell(me))
            if line:
                lines.append(line)
        return lines

    def _status_cell(self, me: int) -> Part:
        """Returns a fighter's life and what ails them, as one word that is never wrapped."""
        fighter = self.battle.fighters[me]
        life = self.battle.life(me)
        max_life = fighter.profile.max_life
        words = [self._short_name(me), f"{life}/{max_life}" if fighter.is_of_party else str(life)]
        status = self.battle.status(me)
        if status in ("fled", "surrendered"):
            words.append(status_word(status))
        elif life and self._is_caster(me):
            words.append(_("cr {n}", n=fighter.crystals))
        if life:
            words.append(self._conditions_text(me))
        if is_life_low(life, max_life):
            style = "red"
        elif me == self.turn:
            style = "bold"
        else:
            style = ""
        return keep_together(" ".join(words).strip()), style

    def show_roster(self) -> None:
        """Shows a table of the fighters, side by side."""
        battle = self.battle
        names = {
            me: shorten_text(battle.fighters[me].shown, _NAME_LENGTH) for me in battle.present()
        }
        tag_width = max(map(len, self.tags))
        name_width = max(map(len, names.values()), default=0)
        for me in sorted(names, key=lambda me: battle.fighters[me].side):
            pointer = ">" if me == self.turn else " "
            bar = Bar(battle.life(me), battle.fighters[me].profile.max_life)
            padding = " " * (_LIFE_WIDTH - len(str(bar)))
            say(
                (f"{pointer} {self.tags[me]:{tag_width}}  ", "cyan"),
                f"{names[me]:{name_width}}  ",
                *bar.parts(_BAR_WIDTH),
                (padding + self._roster_notes(me)).rstrip(),
            )

    def _roster_notes(self, me: int) -> str:
        fighter = self.battle.fighters[me]
        status = self.battle.status(me)
        if status != "standing":
            return status_word(status)
        notes = []
        if self._is_caster(me):
            notes.append(f"{self.battle.rules.name('pool', 'crystals')} {fighter.crystals}")
        if fighter.profile.in_back:
            notes.append(_("back row"))
        notes.append(self._conditions_text(me))
        return ", ".join(filter(None, notes))

    def summary(self) -> str:
        return summarize_battle(self.battle)

    def json(self) -> dict[str, Any]:
        return standing_json(self.battle, self.tags, self.turn)

    def show(self, word_advice: WordAdvice, whole: bool = False) -> None:
        """Shows the turn, and under it everybody's life: as a table if `whole`, else in brief."""
        for line in self.turn_lines(every_strike=whole):
            show_wrapped(*line)
        if whole:
            self.show_roster()
        else:
            for line in self.status_lines():
                show_wrapped(*line)
        if self.turn is None:
            command = suggest_command("battle", "end")
            hint = advise(_("For the experience and the loot: {command}"), command=command)
            paragraph(word_advice(hint), "dim")
