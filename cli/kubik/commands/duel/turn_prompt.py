"""Enchanted Land played by a person at the keyboard, with the same turns as in a battle."""

import random
from contextlib import suppress

from kubik.core.errors import INTERRUPTED, BadMove, IllegalMove
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.called_numbers import describe_unusual_amount
from kubik.el5.combat.fighter_names import list_fighters
from kubik.el5.combat.referee import LiveReferee
from kubik.el5.combat.turn_readings import WORDS
from kubik.el5.combat.turn_words import parse_turn
from kubik.el5.combat.turns import Turn, check_turn
from kubik.prompt.line_editor import LineEditor
from kubik.views.el5.battle import BattleView
from kubik.views.errors import show_error, warn
from kubik.views.plain import paragraph, say, show_wrapped
from kubik.views.play import turn_help
from kubik.views.verdict import matchup_text

_HELP = ("?", "help", "помощь")
_QUIT = ("quit", "exit", "выход")


class TurnPrompt:
    """Plays a referee's duel, and asks at the keyboard for the turns of its people."""

    def __init__(self, referee: LiveReferee) -> None:
        self.referee = referee
        self.tags = [handle.tag for handle in referee.handles]
        self.editor = LineEditor()
        self._events_shown = 0
        for me in referee.people:
            referee.players[me] = self.ask_for_turn

    def play(self) -> int:
        """Plays, and returns the exit code. If it is broken off, the turns so far are kept."""
        exit_code = 0
        paragraph(matchup_text(self.referee.battle.fighters), "bold")
        try:
            self.referee.play()
        except EOFError:
            pass
        except KeyboardInterrupt:
            exit_code = INTERRUPTED
        with suppress(OSError):
            self._show_new_events(BattleView(self.referee.battle, self.tags, None))
            say()
        return exit_code

    def _show_new_events(self, view: BattleView) -> None:
        events = self.referee.events
        view.show_events(events[self._events_shown :], view.room())
        self._events_shown = len(events)

    def ask_for_turn(self, battle: Battle, me: int, _generator: random.Random) -> Turn:
        """Asks until a legal turn is typed. Quitting raises EOFError, as the end of input does."""
        view = BattleView(battle, self.tags, me)
        self._show_new_events(view)
        strikes = [str(strike.name) for strike in battle.usable(me)]
        offered = [*strikes, *self.tags, _("pass"), _("flee"), _("defend"), _("guard")]
        while True:
            for line in view.turn_lines():
                show_wrapped(*line)
            answer = self.editor.read(
                f"{battle.fighters[me].shown}>", lambda _words: offered, view.status_lines()
            )
            if fold_name(answer) in _QUIT:
                raise EOFError
            if fold_name(answer) in _HELP:
                paragraph(
                    turn_help() + " " + _("There are also pass, defend, guard NAME, flee and quit.")
                )
                continue
            try:
                return self._read_turn(battle, me, answer)
            except BadMove as error:
                show_error(error)

    def _read_turn(self, battle: Battle, me: int, answer: str) -> Turn:
        if fold_name(answer).partition(" ")[0] in WORDS["use"]:
            raise IllegalMove(_("A duel changes no card, so nothing can be used up in it."))
        turn = parse_turn(battle, me, answer.split(), list_fighters(battle, self.referee.handles))
        check_turn(battle, me, turn)
        warning = describe_unusual_amount(turn)
        if warning:
            warn(warning)
        return turn
