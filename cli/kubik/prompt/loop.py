"""The prompt: each line becomes the words of a command, and runs as that command would."""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from kubik.actions.shown_turn import note_turn
from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.prompt.git_bash import GitBashReader, is_git_bash_window
from kubik.prompt.parsing import HELP, QUIT, Sight, parse_repeats
from kubik.prompt.questions import is_on_terminal
from kubik.prompt.short_forms import command_roles, find_form, list_crib
from kubik.prompt.typed_line import LineSession, TypedLine
from kubik.storage.paths import TOP_FOLDER
from kubik.storage.text import Text
from kubik.views.errors import show_error
from kubik.views.failures import report_lost_output, run_and_report, word_system_error
from kubik.views.output import OutputLost
from kubik.views.plain import Part, paragraph, show_wrapped
from kubik.views.play import battle_over_hint, offer_status, party_status, show_crib, show_greeting
from kubik.views.presenter import battle_view
from kubik.workspace.files import read_history
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.prompt.line_editor import LineEditor

_LONGEST_NAME_IN_PROMPT = 30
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
        lines = self._read_typed_lines() if self.has_person else self._read_piped_lines()
        try:
            for line, sight in lines:
                self._run_with_repeats(line, sight)
                if self.is_done:
                    break
        except OutputLost as lost:
            report_lost_output(lost, self._last_session.has_saved)
            return KubikError.exit_code
        return KubikError.exit_code if self.has_failed and not self.has_person else 0

    def _show_turn(self) -> tuple[Workspace | None, OpenBattle | None]:
        """Shows whose turn it is, and returns the files and the battle as they were read.

        What is wrong with the files is told only when a line runs into it.
        """
        work = None
        battle = None
        with suppress(KubikError, OSError):
            work = self.session.for_line("").workspace(quiet=True)
            battle = work.battle()
        if battle and self._needs_turn_shown:
            for line in battle_view(battle).turn_lines():
                show_wrapped(*line)
            if battle.turn is None:
                paragraph(battle_over_hint(), "dim")
        self._needs_turn_shown = True
        return work, battle

    def _open_reader(self) -> "LineEditor | GitBashReader":
        """Returns a reader of lines. On a terminal, its arrows recall the folder's history."""
        if not is_on_terminal():
            return GitBashReader()
        from kubik.prompt.line_editor import LineEditor

        earlier = []
        try:
            earlier = [command.line for command in read_history(TOP_FOLDER, self.session.root).done]
        except KubikError as error:
            self.session.warn(error)
        except OSError as error:
            self.session.warn(word_system_error(error))
        return LineEditor([line for line in earlier if line not in ("", _("an empty turn"))])

    def _read_typed_lines(self) -> Iterator[tuple[str, Sight | None]]:
        """Asks a person for each line, and gives it with what they saw."""
        from kubik.prompt.completion import list_offers
        from kubik.prompt.first_evening import FirstEvening

        reader = self._open_reader()
        show_greeting()
        first_evening = FirstEvening()
        while True:
            work, battle = self._show_turn()
            sight = Sight(work, note_turn(battle))
            offer = ""
            status: list[list[Part]] = []
            try:
                offer = first_evening.offer_line(work, battle)
                status = _status_lines(work, battle)
            except OutputLost:
                raise
            except (KubikError, OSError):
                pass  # As in `_show_turn`, it is told when a line runs into it.
            try:
                line = reader.read(
                    _prompt_text(battle),
                    partial(list_offers, work, self.commands),
                    [*status, *offer_status(offer)],
                    offer,
                )
            except KubikError as error:
                show_error(error)
                continue
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            yield line, sight

    def _read_piped_lines(self) -> Iterator[tuple[str, Sight | None]]:
        """Gives a script's lines, which were written with no turn in sight."""
        while True:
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
            if not line.startswith("#"):
                yield line, None
                self._show_turn()

    def _run_with_repeats(self, line: str, sight: Sight | None) -> None:
        """Runs a line as many times as it asks for, up to its first failure."""
        single_line, times = parse_repeats(line, self.session.root)
        for _time in range(times):
            exit_code = self._run_line(single_line, sight)
            if exit_code == INTERRUPTED and not self.has_person:
                self.is_done = True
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
            words = self._show_help(words[1:])
        if not words:
            return 0
        exit_code = line.session.run_command(words)
        if "--json" in words or line.session.command in command_roles().showing_turn:
            self._needs_turn_shown = False
        return exit_code

    def _show_help(self, topic: list[str]) -> list[str]:
        """Shows the prompt's own part of the help, and returns the command that shows the rest."""
        form = find_form(" ".join(topic))
        if not topic or (form and form.command[0] not in self.commands):
            show_crib(list_crib())
            return []
        if not form:
            return [*topic, "--help"]
        paragraph(form.usage, "bold")
        for flag, spellings in form.flags.items():
            paragraph(f"{flag.rstrip('=')}: {', '.join(spellings)}", indent="  ")
        # A third word, as in `battle do pass`, is already an argument.
        return [*form.command[:2], "--help"]


def _prompt_text(battle: OpenBattle | None) -> str:
    name = _("kubik")
    if battle and battle.turn is not None:
        name = battle.state.fighters[battle.turn].shown
    return f"{shorten_text(name, _LONGEST_NAME_IN_PROMPT)}>"


def _status_lines(work: Workspace | None, battle: OpenBattle | None) -> list[list[Part]]:
    if battle:
        return battle_view(battle).status_lines()
    return party_status(work) if work else []
