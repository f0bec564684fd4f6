"""The person at the prompt: what they see before each line, and how the line is asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from kubik.actions.shown_turn import note_turn
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.prompt.completion import list_offers
from kubik.prompt.first_evening import FirstEvening
from kubik.prompt.git_bash import GitBashReader
from kubik.prompt.next_line import NextLine, find_next_line
from kubik.prompt.paging import Pager
from kubik.prompt.parsing import CommandTree, Sight
from kubik.prompt.questions import is_on_terminal
from kubik.prompt.typed_line import LineSession
from kubik.storage.paths import TOP_FOLDER
from kubik.views.failures import word_system_error
from kubik.views.output import OutputLost
from kubik.views.plain import Part
from kubik.views.play import (
    list_turn_lines,
    more_lines_hint,
    offer_status,
    party_status,
    show_turn_lines,
)
from kubik.views.presenter import battle_view
from kubik.workspace.files import read_history
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.prompt.line_editor import LineEditor

_LONGEST_NAME_IN_PROMPT = 30
# The line that was typed stands above its output, and the new line below.
_ROWS_AROUND_PAGE = 2

Lines = Sequence[Sequence[Part]]


class TableState(NamedTuple):
    """The files and the battle, as far as they can be read."""

    work: Workspace | None
    battle: OpenBattle | None


def read_table_state(session: LineSession) -> TableState:
    """Reads the files in silence. What is wrong with them is told when a line runs into it."""
    work = None
    battle = None
    with suppress(KubikError, OSError):
        work = session.for_line("").workspace(quiet=True)
        battle = work.battle()
    return TableState(work, battle)


class PersonAtPrompt:
    """Asks for lines on a terminal, where long output is paged, or in a Git Bash window."""

    def __init__(self, session: LineSession, commands: CommandTree) -> None:
        self.session = session
        self.commands = commands
        self.pager = Pager()
        self._first_evening = FirstEvening()
        self._offer = NextLine()
        self._editor = self._open_editor() if is_on_terminal() else None
        self._reader = self._editor or GitBashReader()

    def _open_editor(self) -> "LineEditor":
        """Returns an editor whose arrows recall the folder's history."""
        from kubik.prompt.line_editor import LineEditor

        earlier = []
        try:
            earlier = [command.line for command in read_history(TOP_FOLDER, self.session.root).done]
        except KubikError as error:
            self.session.warn(error)
        except OSError as error:
            self.session.warn(word_system_error(error))
        return LineEditor([line for line in earlier if line not in ("", _("an empty turn"))])

    @contextmanager
    def hold_output(self) -> Iterator[None]:
        """Keeps what does not fit the screen for `ask_line` to show."""
        if self._editor:
            with self.pager.hold_output():
                yield
        else:
            yield

    def ask_line(self, needs_turn_shown: bool) -> tuple[str, Sight]:
        """Shows the output and the turn, and returns the next line with what was in sight.

        Raises `EOFError` at the end of input, and `KeyboardInterrupt` on Ctrl-C.
        """
        while True:
            work, battle = read_table_state(self.session)
            sight = Sight(work, note_turn(battle))
            turn = list_turn_lines(battle) if battle and needs_turn_shown else []
            status = self._list_status(work, battle)
            self._show_page([*turn, *status, *offer_status(*self._offer)])
            if not self.pager.lines_left:
                show_turn_lines(turn)
            self._offer = self._offer_line(work, battle)
            line = self._read_line(sight, battle, turn, [*status, *offer_status(*self._offer)])
            if line is not None:
                self.pager.discard()
                return line, sight

    def _show_page(self, below: Lines) -> None:
        """Shows as much output as fits; all of it if the next line is there already."""
        if not self._editor:
            return
        reserved_rows = _ROWS_AROUND_PAGE + self._editor.count_rows(below)
        if self.pager.fits(reserved_rows) or self._editor.has_lines_ahead():
            self.pager.show_all()
        else:
            self.pager.show_page(reserved_rows + 1)

    def _read_line(
        self, sight: Sight, battle: OpenBattle | None, turn: Lines, status: Lines
    ) -> str | None:
        """Returns the line, or None if the next page is asked for instead."""
        prompt = _prompt_text(battle)
        offer = self._offer.line
        offers = partial(list_offers, sight.work, self.commands)
        if not (self._editor and self.pager.lines_left):
            return self._reader.read(prompt, offers, status, offer)
        # Enter turns the page only where it would do nothing else.
        by_enter = not (sight.turn.tag or offer)
        above = [more_lines_hint(self.pager.lines_left), *turn]
        return self._editor.read_or_turn_page(
            above, by_enter, partial(self._editor.read, prompt, offers, status, offer)
        )

    def _list_status(self, work: Workspace | None, battle: OpenBattle | None) -> list[list[Part]]:
        with suppress(KubikError, OSError):
            if battle:
                return battle_view(battle).status_lines()
            if work:
                return party_status(work)
        return []

    def _offer_line(self, work: Workspace | None, battle: OpenBattle | None) -> NextLine:
        try:
            first = self._first_evening.offer_line(work, battle)
        except OutputLost:
            raise
        except (KubikError, OSError):
            return NextLine()
        # While a scene is only partly shown, Enter turns its page; but a newcomer's leads on.
        is_reading = self.pager.lines_left and not self._first_evening.is_under_way
        if first or work is None or is_reading:
            return NextLine(first)
        return find_next_line(work)


def _prompt_text(battle: OpenBattle | None) -> str:
    name = _("kubik")
    if battle and battle.turn is not None:
        name = battle.state.fighters[battle.turn].shown
    return f"{shorten_text(name, _LONGEST_NAME_IN_PROMPT)}>"
