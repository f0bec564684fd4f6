"""A battle as it stands: whose turn it is, what they need, and everybody's life."""

import re
import shutil
import sys
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from kubik.core.endings import result_of, side_names, winners
from kubik.core.i18n import _, ngettext
from kubik.core.names import shortened
from kubik.el5.character.card import Condition
from kubik.el5.character.conditions import cannot_act, shown_name
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent
from kubik.el5.combat.turn_words import default_strike, default_target
from kubik.views.el5.battle_events import condensed, event_json, event_line
from kubik.views.el5.descriptions import condition_text, strike_text
from kubik.views.plain import Part, bare, flow, flowed, paragraph, say, width
from kubik.views.sheet import Bar
from kubik.views.verdict import matchup, status_word

_NAME_LENGTH = 20
# A row of tags this long or longer is written as a range.
_RANGE = 3
# The line that was typed, a warning about it, and the next prompt.
_PROMPT_LINES = 3


class BattleView(NamedTuple):
    """`tags` has one for each fighter, and `turn` is None once the battle is over."""

    state: Battle
    tags: Sequence[str]
    turn: int | None

    def _present(self) -> list[int]:
        return [me for me, state in enumerate(self.state.states) if state.gone != "left"]

    def _short(self, me: int) -> str:
        """Heroes go by their names, and monsters by their tags."""
        fighter = self.state.fighters[me]
        return self.tags[me] if fighter.beast else shortened(fighter.shown, _NAME_LENGTH)

    def label(self, places: Sequence[int], least: int = _RANGE) -> str:
        def run_of(pair: tuple[int, int]) -> object:
            numbered = re.fullmatch(r"(\D+)([0-9]+)", self._short(pair[1]))
            return (numbered[1], int(numbered[2]) - pair[0]) if numbered else pair[0]

        runs = [
            [self._short(me) for _at, me in run] for _key, run in groupby(enumerate(places), run_of)
        ]
        return " ".join(
            f"{run[0]}–{run[-1]}" if len(run) >= least else " ".join(run) for run in runs
        )

    def _conditions(self, me: int) -> str:
        named = (Condition(t.name, t.rounds) for t in self.state.states[me].timers if t.name)
        return ", ".join(condition_text(condition, self.state.rules) for condition in named)

    def matchup(self) -> str:
        return matchup(self.state.fighters)

    def event_text(self, event: Any) -> str:
        return _("Round {n}", n=event.round) + f" · {bare(event_line(self.state, event))}"

    def event_json(self, event: Any) -> dict[str, Any]:
        return event_json(self.state, event)

    def room(self) -> int | None:
        """The lines of a terminal that are left above the turn, the prompt and the status."""
        if not sys.stdout.isatty():
            return None
        below = (flowed(line, width() - 1) for line in (*self.turn_lines(), *self.status_lines()))
        return shutil.get_terminal_size().lines - sum(map(len, below)) - _PROMPT_LINES

    def show_events(self, events: Sequence[BattleEvent], room: int | None = None) -> None:
        """With `room`, they are condensed if they need more lines than that."""
        lines = [event_line(self.state, event) for event in events]
        if room is not None and sum(len(flowed(line, width())) for line in lines) > room:
            lines = list(condensed(self.state, events, self.label))
        elif events and events[-1].round > events[0].round + 2:
            for round, run in groupby(zip(events, lines, strict=True), lambda pair: pair[0].round):
                say((_("Round {n}", n=round), "cyan"))
                for _event, line in run:
                    flow(*line)
            return
        for line in lines:
            flow(*line)

    def _needs(self, me: int, strike: Strike) -> list[Part]:
        state, fighter = self.state, self.state.fighters[me]
        cost = f", {strike.crystals} {state.rules.name('pool', 'crystals')}" * bool(strike.crystals)
        head = f"  {strike.name} {strike_text(strike, state.rules)}{cost}"
        by_need: dict[int | None, list[int]] = {}
        for target in [] if strike.for_friends else state.targets(me, strike):
            if state.life(target) or not any(map(state.life, state.targets(me, strike))):
                by_need.setdefault(fighter.need(strike, state.fighters[target]), []).append(target)
        needs = (
            _("{whom} need {need}", whom=self.label(targets), need=need or "—")
            for need, targets in by_need.items()
        )
        return [head + f": {', '.join(needs)}" * bool(by_need)]

    def turn_lines(self, every_strike: bool = False) -> list[list[Part]]:
        state, me = self.state, self.turn
        if me is None:
            return [[(self.verdict(), "bold")]]
        others = [each for each in state.order() if each != me and state.life(each)]
        runs = groupby(
            others, lambda at: at if not state.fighters[at].beast else -1 - state.states[at].due
        )
        following = ", ".join(self.label(list(run), _RANGE + 1) for _key, run in runs)
        lines: list[list[Part]] = [
            [
                (_("Round {n}", n=state.round) + " · ", "cyan"),
                (_("{name} to act", name=state.fighters[me].shown), "bold cyan"),
                (" · " + _("next: {names}", names=following), "cyan") if following else "",
            ]
        ]
        if not state.life(me):
            lines.append(
                [("  " + _("Falls at this very instant, and still has this turn."), "yellow")]
            )
        if condition := state.stopped_by(me):
            return [
                *lines,
                ["  " + cannot_act(state.fighters[me].shown, shown_name(condition, state.rules))],
            ]
        if not (usual := default_strike(state, me)):
            return [
                *lines,
                ["  " + _("{name} has nothing to strike with.", name=state.fighters[me].shown)],
            ]
        first = default_target(state, me, usual)
        target = _("target {name}", name=self.label([first, *state.spread(me, usual, first)]))
        lines.append([*self._needs(me, usual), " · ", (target, "bold")])
        more = [strike for strike in state.usable(me) if strike is not usual]
        if every_strike:
            flight = _("flee") + ": " + _("need {need}", need=state.need_to_flee(me))
            return [*lines, *(self._needs(me, strike) for strike in more), [f"  {flight}"]]
        also = "  " + _("also: {strikes}", strikes=", ".join(str(strike.name) for strike in more))
        return [*lines, [(shortened(also, width() - 1), "dim")]] if more else lines

    def verdict(self) -> str:
        ending = self.state.ending
        if not ending or ending.winner is None:
            return _("The battle is over.") if not ending else _("Nobody is left standing.")
        fighters = [self.state.fighters[me] for me in self.state.order()]
        fighters.sort(key=self.state.fighters.index)
        return _("Victory for {names}.", names=", ".join(side_names(fighters, ending.winner)))

    def status_lines(self) -> list[list[Part]]:
        """A line for each side, with the life of those who stand and what ails them."""
        state, lines = self.state, list[list[Part]]()
        for side in (0, 1):
            line: list[Part] = []
            for me in self._present():
                fighter, life = state.fighters[me], state.life(me)
                if fighter.side == side and (state.status(me) == "standing" or not fighter.beast):
                    cell = f"{self._short(me)} {life}" + f"/{fighter.life.maximum}" * (
                        not fighter.beast
                    )
                    if state.status(me) == "fled":
                        cell += " " + status_word("fled")
                    elif life and any(strike.crystals for strike in fighter.strikes):
                        cell += " " + _("cr {n}", n=state.states[me].crystals)
                    cell = f"{cell} {self._conditions(me) * bool(life)}".strip()
                    style = "red" if life * 3 < fighter.life.maximum else "bold" * (me == self.turn)
                    line += [" · ", (cell.replace(" ", "\N{NO-BREAK SPACE}"), style)]
            lines += [line[1:]] * bool(line)
        return lines

    def show_roster(self) -> None:
        state, present = self.state, self._present()
        names = {me: shortened(state.fighters[me].shown, _NAME_LENGTH) for me in present}
        tag_width, name_width = max(map(len, self.tags)), max(map(len, names.values()), default=0)
        for me in sorted(present, key=lambda me: state.fighters[me].side):
            fighter, status = state.fighters[me], state.status(me)
            notes = [status_word(status)] * (status != "standing")
            if status == "standing":
                crystals = f"{state.rules.name('pool', 'crystals')} {state.states[me].crystals}"
                notes += [crystals] * any(strike.crystals for strike in fighter.strikes)
                notes += [_("back row")] * fighter.in_back + [self._conditions(me)]
            bar = Bar(state.life(me), fighter.life.maximum)
            say(
                (f"{'>' if me == self.turn else ' '} {self.tags[me]:{tag_width}}  ", "cyan"),
                f"{names[me]:{name_width}}  ",
                *bar.parts(12),
                (" " * (9 - len(str(bar))) + ", ".join(filter(None, notes))).rstrip(),
            )

    def summary(self) -> str:
        state = self.state
        length = ngettext(
            "The battle ends after {n} round.", "The battle ends after {n} rounds.", state.round
        )
        parts = [length, self.verdict() * bool(state.ending)]
        for status, text in (("dead", _("Fallen: {names}.")), ("fled", _("Fled: {names}."))):
            names = [
                state.fighters[me].shown
                for me in range(len(self.tags))
                if state.status(me) == status and (status == "dead" or me in self._present())
            ]
            parts += [text.format(names=", ".join(names))] * bool(names)
        pairs = zip(state.fighters, state.states, strict=True)
        earned = {bool(now.xp) for fighter, now in pairs if now.stands and not fighter.beast}
        if len(earned) > 1 and not state.rules.combat.share_experience:
            parts.append(_("Experience goes to whoever struck the last blow."))
        return " ".join(filter(None, parts))

    def json(self) -> dict[str, Any]:
        state, me = self.state, self.turn
        return {
            "round": state.round,
            "turn": None if me is None else state.fighters[me].name,
            "over": me is None,
            "next": [state.fighters[at].name for at in state.order() if me not in (None, at)],
            "needs": {} if me is None else self._needs_json(me),
            "fighters": [
                {
                    "name": state.fighters[at].name,
                    "tag": self.tags[at],
                    "side": state.fighters[at].side + 1,
                    "row": "back" if state.fighters[at].in_back else "front",
                    "life": state.life(at),
                    "crystals": state.states[at].crystals,
                    "status": state.status(at),
                    "xp": state.states[at].xp,
                    "conditions": [
                        {"name": timer.name, "rounds": timer.rounds}
                        for timer in state.states[at].timers
                        if timer.name
                    ],
                }
                for at in self._present()
            ],
            "result": result_of(state.ending),
            "winners": winners(state.ending, [state.fighters[at] for at in self._present()]),
        }

    def _needs_json(self, me: int) -> dict[str, Any]:
        fighters = self.state.fighters
        return {
            strike.id: {
                fighters[at].name: fighters[me].need(strike, fighters[at])
                for at in self.state.targets(me, strike)
            }
            for strike in self.state.usable(me)
            if not strike.for_friends
        }

    def show(self, whole: bool = False) -> None:
        """The turn, and under it everybody's life: as a table if `whole`, and else in brief."""
        for line in self.turn_lines(every_strike=whole):
            flow(*line)
        if whole:
            self.show_roster()
        for line in [] if whole else self.status_lines():
            flow(*line)
        if self.turn is None:
            paragraph(_("For the experience and the loot: kubik battle end"), "dim")
