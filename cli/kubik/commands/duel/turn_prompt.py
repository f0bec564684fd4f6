"""Enchanted Land played by a person at the keyboard, with the same turns as in a battle."""

import random
from contextlib import suppress

from kubik.core.errors import INTERRUPTED, BadMove, IllegalMove
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.dice.source import Dice
from kubik.el5.combat.battle import Battle, Turn
from kubik.el5.combat.referee import BattleReferee
from kubik.el5.combat.tags import new_tags
from kubik.el5.combat.turn_words import WORDS, parse_turn, unusual_amount
from kubik.prompt.line_editor import LineEditor
from kubik.views.el5.battle import BattleView
from kubik.views.errors import show_error, warn
from kubik.views.plain import flow, paragraph, say
from kubik.views.play import turn_help
from kubik.views.verdict import matchup

_HELP = ("?", "help", "помощь")
_QUIT = ("quit", "exit", "выход")


class TurnPrompt:
    def __init__(self, opening: Battle) -> None:
        kinds = [(fold(f.card.name), f.card.shown_name) for f in opening.fighters]
        self.tags = [tag for tag, _number in new_tags(kinds, {})]
        self.names = [
            (tag, f.name, f.shown) for tag, f in zip(self.tags, opening.fighters, strict=True)
        ]
        self.editor = LineEditor()
        self.referee: BattleReferee | None = None
        self._shown = 0

    def play(self, referee: BattleReferee, dice: Dice, generator: random.Random) -> int:
        """The exit code. However the play is broken off, the turns so far stay in `referee`."""
        self.referee, code = referee, 0
        paragraph(matchup(referee.battle.fighters), "bold")
        try:
            referee.play(dice, generator)
        except (EOFError, KeyboardInterrupt) as stop:
            code = INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
        with suppress(OSError):
            self._catch_up(BattleView(referee.battle, self.tags, None))
            say()
        return code

    def _catch_up(self, view: BattleView) -> None:
        events = self.referee.events if self.referee else []
        view.show_events(events[self._shown :], view.room())
        self._shown = len(events)

    def __call__(self, battle: Battle, me: int, _generator: random.Random) -> Turn:
        view = BattleView(battle, self.tags, me)
        self._catch_up(view)
        offered = [
            *(str(strike.name) for strike in battle.usable(me)),
            *self.tags,
            _("pass"),
            _("flee"),
        ]
        while True:
            for line in view.turn_lines():
                flow(*line)
            answer = self.editor.read(
                f"{battle.fighters[me].shown}>", lambda _words: offered, view.status_lines()
            )
            if fold(answer) in _QUIT:
                raise EOFError
            if fold(answer) in _HELP:
                paragraph(turn_help() + " " + _("There are also pass, flee and quit."))
                continue
            try:
                if fold(answer).partition(" ")[0] in WORDS["use"]:
                    raise IllegalMove(_("A duel changes no card, so nothing can be used up in it."))
                battle.check(me, turn := parse_turn(battle, me, answer.split(), self.names))
            except BadMove as error:
                show_error(error)
                continue
            if warning := unusual_amount(turn):
                warn(warning)
            return turn
