"""The prompt: each line becomes the words of a command, and runs as that command would."""

import random
import sys
from functools import partial

from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import _
from kubik.prompt.asking import PersonAtPrompt, read_table_state
from kubik.prompt.git_bash import is_git_bash_window
from kubik.prompt.help import show_help
from kubik.prompt.parsing import HELP, QUIT, Sight, parse_repeats
from kubik.prompt.pasting import PASTED
from kubik.prompt.questions import is_on_terminal
from kubik.prompt.short_forms import command_roles
from kubik.prompt.typed_line import LineSession, TypedLine
from kubik.storage.text import Text
from kubik.views.errors import show_error
from kubik.views.failures import report_lost_output, run_and_report
from kubik.views.output import OutputLost
from kubik.views.play import list_turn_lines, show_greeting, show_turn_lines

_COMMENT = "#"
_SEED_BITS = 64


class Prompt:
    """The loop of `kubik play`.

    It holds nothing of the game: every line reads the files afresh, and saves its changes.
    """

    def __init__(self, session: LineSession, seed: int | None) -> None:
        self.session = session
        self.seeds = None if seed is None else random.Random(seed)
        self.commands = session.list_commands()
        self.has_person = is_on_terminal() or is_git_bash_window()
        self.has_failed = False
        self.is_done = False
        self._needs_turn_shown = True
        self._last_session = session

    def run(self) -> int:
        """Runs lines until they end or their answers cannot be printed. Returns the exit code."""
        try:
            if self.has_person:
                self._run_typed_lines()
            else:
                self._run_piped_lines()
        except OutputLost as lost:
            report_lost_output(lost, self._last_session.has_saved)
            return KubikError.exit_code
        return KubikError.exit_code if self.has_failed and not self.has_person else 0

    def _run_typed_lines(self) -> None:
        person = PersonAtPrompt(self.session, self.commands)
        show_greeting()
        while not self.is_done:
            try:
                self._run_typed_line(person)
            except KubikError as error:
                show_error(error)
            except KeyboardInterrupt:
                PASTED.clear()
                person.pager.discard()
            except EOFError:
                return

    def _run_typed_line(self, person: PersonAtPrompt) -> None:
        needs_turn_shown, self._needs_turn_shown = self._needs_turn_shown, True
        line, sight = person.ask_line(needs_turn_shown)
        if PASTED.has_more():
            PASTED.is_script = True
        if line.startswith(_COMMENT):
            return
        with person.hold_output():
            self._run_with_repeats(line, sight)
        if person.pager.lines_left and self._must_show_end():
            person.pager.show_all()

    def _must_show_end(self) -> bool:
        """Whether the last line's output is not to be paged, since it leads up to a turn."""
        if self.is_done or not self._needs_turn_shown:
            return True
        session = self._last_session
        return session.has_saved and read_table_state(self.session).battle is not None

    def _run_piped_lines(self) -> None:
        """Runs a script's lines, which were written with no turn in sight."""
        while not self.is_done:
            # Whoever writes the lines may be waiting for the answer to the last one.
            sys.stdout.flush()
            raw = sys.stdin.buffer.readline()
            if not raw:
                return
            try:
                line = Text(raw, "").content.strip()
            except KubikError as error:
                self.has_failed = True
                show_error(error)
                continue
            if not line.startswith(_COMMENT):
                self._run_with_repeats(line, None)
                self._show_turn_to_script()

    def _show_turn_to_script(self) -> None:
        if self._needs_turn_shown and not self.is_done:
            battle = read_table_state(self.session).battle
            if battle:
                show_turn_lines(list_turn_lines(battle))
        self._needs_turn_shown = True

    def _run_with_repeats(self, line: str, sight: Sight | None) -> None:
        """Runs a line as many times as it asks for, up to its first failure."""
        single_line, times = parse_repeats(line, self.session.root)
        for _time in range(times):
            exit_code = self._run_line(single_line, sight)
            if exit_code == INTERRUPTED:
                PASTED.clear()
                self.is_done = not self.has_person
            if exit_code:
                self.has_failed = True
                return

    def _run_line(self, line: str, sight: Sight | None) -> int:
        """Runs a line in a session of its own, and returns its exit code."""
        seed = self.seeds.getrandbits(_SEED_BITS) if self.seeds else None
        session = self.session.for_line(line or _("an empty turn"), seed)
        typed_line = TypedLine(line, sight, session, self.commands)
        session.typed_line = typed_line
        self._last_session = session
        return run_and_report(partial(self._run_command, typed_line), lambda: session.has_saved)

    def _run_command(self, line: TypedLine) -> int:
        try:
            words = line.parse_command()
        except KubikError as error:
            line.explain(error)
            raise
        if words[:1] == [QUIT]:
            self.is_done = True
            return 0
        if words[:1] == [HELP]:
            words = show_help(words[1:], self.commands)
        if not words:
            return 0
        exit_code = line.session.run_command(words)
        if "--json" in words or line.session.command in command_roles().showing_turn:
            self._needs_turn_shown = False
        return exit_code
