"""Asking a person for a maneuver of Lost Worlds, and answering whatever else they type."""

import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from kubik.commands.duel.coach import Coach
from kubik.commands.duel.questions import is_question, reply_to_question
from kubik.core.errors import BadMove, KubikError
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.lostworlds import pairing
from kubik.lostworlds.fight import Fight
from kubik.lostworlds.moves import find_maneuver, parse_move
from kubik.lostworlds.referee import Round
from kubik.views.errors import show_error
from kubik.views.lostworlds import choices as view
from kubik.views.lostworlds.explanations import Allowances, note_text

if TYPE_CHECKING:
    from kubik.prompt.line_editor import LineEditor

# In place of a maneuver's page.
ESCAPE = 0

_HINT = ("hint", "подсказка", "совет")
_QUIT = ("quit", "exit", "q", "выход")
_UNDO = ("undo", "отмена", "назад")
# The line that is typed, and the comment under it.
_PROMPT_LINES = 2
# An error and its fix.
_ERROR_LINES = 3
# What is said when a free fighter takes somebody on, and the question and menu if it is a person.
_JOINING_LINES = 3
_LINES_FOR_FREE_PERSON = 7


class TakeBack(Exception):
    """The player wants the last round again."""


class Resignation(Exception):
    """The player of this `fighter` gives up."""

    def __init__(self, fighter: int) -> None:
        self.fighter = fighter


class Keyboard:
    """What the people of one fight share.

    `lines_kept` at the bottom of the screen are to stay in sight. `save` is called before each
    question, since the window may close on any of them. `guide` gives a note for under the menu.
    """

    def __init__(self, coach: Coach, allowances: Allowances) -> None:
        self.coach = coach
        self.allowances = allowances
        self.lines_kept = 0
        self.last_round: Round | None = None
        self.save: Callable[[], None] = lambda: None
        self.guide: Callable[[Fight, int], str] = lambda fight, me: ""

    @cached_property
    def _editor(self) -> "LineEditor":
        from kubik.prompt.line_editor import LineEditor

        return LineEditor(secret=self.allowances.is_secret)

    def show(self, text: str, keep_earlier: bool = False) -> None:
        """Prints a text that the next menu must leave in sight, alone or with the earlier one."""
        text += note_text(self.coach.news)
        self.coach.news = ""
        if not keep_earlier:
            self.lines_kept = 0
        self.lines_kept += text.lstrip("\n").count("\n")
        sys.stdout.write(text)

    def find_room_above(self, fight: Fight, people: Sequence[int]) -> int:
        """Returns how many lines can stay in sight until all these people have chosen."""
        menus = [
            view.menu_text(fight, me, room=1).count("\n")
            if fight.opponents(me)
            else _LINES_FOR_FREE_PERSON
            for me in people
        ]
        joining = _JOINING_LINES * len(pairing.free_fighters(fight))
        earlier_prompts = len(people) - 1
        below = joining + earlier_prompts + max(menus) + _PROMPT_LINES
        return shutil.get_terminal_size().lines - below

    def ask_for_move(self, fight: Fight, me: int) -> int:
        """Asks until the answer is a legal move. Returns its page, or `ESCAPE`."""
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
            # The reply to a question gets the whole screen.
            self.lines_kept = shutil.get_terminal_size().lines

    def _show_refusal(self, error: KubikError) -> None:
        self.lines_kept += _ERROR_LINES
        if self.allowances.is_secret and isinstance(error, BadMove):
            error = KubikError(_("That is not a move open to you now."))
        show_error(error)

    def _read_answer(self, fight: Fight, me: int) -> str:
        fighter = fight.fighters[me]
        note = note_text(self.guide(fight, me))
        taken = _PROMPT_LINES + self.lines_kept + note.count("\n")
        menu = view.menu_text(fight, me, shutil.get_terminal_size().lines - taken) + note
        editor = self._editor  # It is loaded before the solver begins, which would slow that.
        self.coach.think_ahead()
        if self.allowances.is_secret:
            question = _("{name}, your move (hidden; ? for help):", name=fighter.shown)
            return editor.pick(menu, question, lambda _words: (), lambda _typed: "")
        names = [str(fighter.booklet.sheet[page].name) for page in fight.legal_maneuvers(me)]
        names += self.allowances.list_words()
        if fight.may_escape(me):
            names.append(_("escape"))
        question = _("{name}, your move (? for help):", name=fighter.shown)
        comment = partial(view.maneuver_advice_text, fight, me)
        return editor.pick(menu, question, lambda _words: names, comment)

    def _obey_answer(self, fight: Fight, me: int, answer: str) -> int | None:
        """Returns the move. For a question it shows the reply, and returns None."""
        word = fold_name(answer)
        kind = parse_move(answer).kind
        if word in _QUIT:
            raise EOFError
        if word in _UNDO:
            raise self._take_back(fight)
        if kind == "resign":
            if not self.allowances.resigning:
                raise KubikError(_("That is not a move open to you now."))
            raise Resignation(me)
        if kind == "escape":
            fight.check_escape(me)
            return ESCAPE
        if not word:
            sys.stdout.write(view.full_menu_text(fight, me))
        elif is_question(answer):
            sys.stdout.write(reply_to_question(answer, fight, me, self.last_round, self.allowances))
        elif word in _HINT:
            if not self.allowances.hints:
                raise KubikError(_("Hints are off in this fight."))
            self.coach.show_hint(fight, me)
        elif kind == "wait" and self.coach.has_stand_in:
            with suppress(KeyboardInterrupt):  # Giving up the wait is not giving up the fight.
                self.coach.solve()
        else:
            return find_maneuver(fight, me, answer)
        return None

    def _take_back(self, fight: Fight) -> Exception:
        """Returns what `undo` raises: the request, or the reason why it is refused."""
        if self.allowances.is_secret:
            return KubikError(_("A round can be taken back only against the computer."))
        if not self.allowances.undo:
            return KubikError(_("No round can be taken back in this fight."))
        if not fight.round:
            return KubikError(_("No round has been played yet."))
        return TakeBack()
