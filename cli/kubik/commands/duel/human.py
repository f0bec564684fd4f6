"""A person's choices in a live fight of Lost Worlds."""

import shutil
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from kubik.commands.duel.coach import Coach
from kubik.core.errors import BadMove, KubikError
from kubik.core.i18n import _
from kubik.core.names import Name, fold_name
from kubik.core.overriding import override
from kubik.lostworlds import pairing
from kubik.lostworlds.exchange import Blow
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import WORDS, Kind, find_maneuver, parse_move
from kubik.lostworlds.players import Player
from kubik.prompt.questions import choose
from kubik.views.errors import show_error
from kubik.views.lostworlds import choices as view
from kubik.views.number_text import format_number
from kubik.views.plain import paragraph

if TYPE_CHECKING:
    from kubik.prompt.line_editor import LineEditor

_HELP = ("?", "help", "помощь")
_HINT = ("hint", "подсказка", "совет")
_QUIT = ("quit", "exit", "q", "выход")
_UNDO = ("undo", "отмена", "назад")
_ESCAPE = 0
_WAIT = "wait"
# The line that is typed, and the comment under it.
_PROMPT_LINES = 2
# An error and its fix.
_ERROR_LINES = 3


class TakeBack(Exception):
    """The player wants the last round again."""


class Keyboard:
    """What the people of one fight share. With `secret`, nothing shows what one has chosen.

    `lines_kept` at the bottom of the screen are to stay in sight. `save` is called before each
    question, since the window may close on any of them.
    """

    def __init__(self, coach: Coach, secret: bool) -> None:
        self.coach = coach
        self.secret = secret
        self.lines_kept = 0
        self.save: Callable[[], None] = lambda: None

    @cached_property
    def _editor(self) -> "LineEditor":
        from kubik.prompt.line_editor import LineEditor

        return LineEditor(secret=self.secret)

    def ask_for_move(self, fight: Fight, me: int) -> int:
        """Asks until the answer is a legal move. Returns its page, or `_ESCAPE`."""
        self.save()
        while True:
            answer = self._read_answer(fight, me)
            self.lines_kept += 1
            try:
                choice = self._obey_answer(fight, me, answer)
            except KubikError as error:
                self._show_refusal(error)
                continue
            if choice is not None:
                return choice

    def _show_refusal(self, error: KubikError) -> None:
        self.lines_kept += _ERROR_LINES
        if self.secret and isinstance(error, BadMove):
            error = KubikError(_("That is not a move open to you now."))
        show_error(error)

    def _read_answer(self, fight: Fight, me: int) -> str:
        fighter = fight.fighters[me]
        room = shutil.get_terminal_size().lines - _PROMPT_LINES - self.lines_kept
        menu = view.menu_text(fight, me, room)
        editor = self._editor  # It is loaded before the solver begins, which would slow that.
        self.coach.think_ahead()
        if self.secret:
            question = _("{name}, your move (hidden; ? for help):", name=fighter.shown)
            return editor.pick(menu, question, lambda _words: (), lambda _typed: "")
        names = [str(fighter.booklet.sheet[page].name) for page in fight.legal_maneuvers(me)]
        names += [_("hint"), _("undo"), _("quit")]
        if fight.may_escape(me):
            names.append(_("escape"))
        question = _("{name}, your move (? for help):", name=fighter.shown)
        comment = partial(view.maneuver_advice_text, fight, me)
        return editor.pick(menu, question, lambda _words: names, comment)

    def _obey_answer(self, fight: Fight, me: int, answer: str) -> int | None:
        """Returns the move. For a question it shows the reply, which gets the whole screen."""
        word = fold_name(answer)
        if word in _QUIT:
            raise EOFError
        if word in _UNDO:
            if self.secret:
                raise KubikError(_("A round can be taken back only against the computer."))
            if not fight.round:
                raise KubikError(_("No round has been played yet."))
            raise TakeBack
        if not word:
            view.show_full_menu(fight, me)
        elif word in _HELP:
            view.show_rules(fight, me, self.secret)
        elif word.startswith("?"):
            if self.secret:
                raise KubikError(_("With two at one screen, that would give your plan away."))
            view.show_prospects(fight, me, find_maneuver(fight, me, answer[1:].strip()))
        elif word in _HINT:
            self.coach.show_hint(fight, me)
        elif parse_move(answer).kind == "escape":
            fight.check_escape(me)
            return _ESCAPE
        else:
            return find_maneuver(fight, me, answer)
        self.lines_kept = shutil.get_terminal_size().lines
        return None


class Human(Player):
    """A player whose choices come from the keyboard."""

    def __init__(self, keyboard: Keyboard) -> None:
        self.keyboard = keyboard
        self._asked_in: Fight | None = None
        self._answer = _ESCAPE

    def forget_answer(self) -> None:
        self._asked_in = None

    @override
    def has_maneuver(self) -> bool:
        return True

    @override
    def chooses_escape(self, fight: Fight, me: int) -> bool:
        return fight.may_escape(me) and self.choose_maneuver(fight, me) == _ESCAPE

    @override
    def choose_maneuver(self, fight: Fight, me: int) -> int:
        """Returns the move. It serves for escape too, unless the fight changes in between."""
        if self._asked_in is not fight:
            self._answer = self.keyboard.ask_for_move(fight, me)
            self._asked_in = fight
        return self._answer

    @override
    def choose_enemy(self, fight: Fight, me: int) -> int | None:
        self.keyboard.save()
        names = {
            str(enemy): _name_enemy(fight, enemy, "join") for enemy in pairing.enemies(fight, me)
        }
        names[_WAIT] = Name(_("wait"), also=WORDS["wait"])
        question = _("{name} is free. Take on whom", name=fight.fighters[me].shown)
        answer = choose(question, names, str(pairing.default_enemy(fight, me)))
        return None if answer == _WAIT else int(answer)

    @override
    def choose_targets(self, fight: Fight, me: int, hits: Sequence[Blow]) -> list[int]:
        fighter = fight.fighters[me]
        names = {
            str(blow.victim): _name_enemy(fight, blow.victim, "hit", blow.damage)
            for blow in hits
            if blow.damage or blow.splits_helm
        }
        chosen: list[int] = []
        if len(names) > fighter.booklet.attacks:
            self.keyboard.save()
            paragraph(_("{name} has more hits than attacks.", name=fighter.shown), "bold")
            for _attack in range(fighter.booklet.attacks):
                victim = choose(_("Hit whom"), names, default=next(iter(names)))
                chosen.append(int(victim))
                del names[victim]
        return chosen


def _name_enemy(fight: Fight, enemy: int, verb: Kind, damage: int | None = None) -> Name:
    """Returns an enemy's entry in a menu, which can be picked as a written move would name it."""
    name = fight.fighters[enemy].shown
    body = fight.vitals[enemy].body
    body_text = format_number(body)
    if damage is not None:
        body_text += f" → {format_number(body - damage)}"
    as_moves = [f"{word} {name}" for word in WORDS[verb]]
    return Name(f"{name} ({body_text})", also=(name, *as_moves))
