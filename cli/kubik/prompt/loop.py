"""The prompt: each line becomes the words of a command, and runs as that command would."""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kubik.actions.shown_turn import ShownTurn, note_turn
from kubik.actions.undo import history_of
from kubik.commands.running import exit_code_of, report_lost_output, word_system_error
from kubik.commands.session import Session
from kubik.core.errors import INTERRUPTED, KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold, shortened
from kubik.prompt.git_bash import GitBashReader, is_git_bash_window
from kubik.prompt.hints import explain, unknown_command
from kubik.prompt.questions import on_terminal
from kubik.prompt.short_forms import crib, is_dice, repeated, short_forms, split_line, translated
from kubik.storage.text import Text
from kubik.views.errors import show_error
from kubik.views.output import OutputLost
from kubik.views.plain import Part, flow, paragraph
from kubik.views.play import offer_status, party_status, show_crib
from kubik.views.presenter import battle_view
from kubik.workspace.open_battle import OpenBattle
from kubik.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubik.prompt.line_editor import LineEditor

OVERRULE = "!"


class Sight(NamedTuple):
    """What a person had before them as they typed a line: the files, and the turn."""

    work: Workspace | None
    turn: ShownTurn


class Prompt:
    """It holds nothing of the game: every line reads the files afresh, and saves its changes."""

    def __init__(self, session: Session, seed: int | None) -> None:
        self.session = session
        self.seeds = None if seed is None else random.Random(seed)
        self.commands = session.program.commands_in_full()
        self.has_person = on_terminal() or is_git_bash_window()
        self.failed = False
        self.done = False
        self._last: list[str] = []
        self._last_session = session

    def run(self) -> int:
        """Runs lines until they end or their answers cannot be printed. Returns the exit code."""
        try:
            for line, sight in self._typed_lines() if self.has_person else self._piped_lines():
                once, times = repeated(line)
                for _time in range(times):
                    if self._take(once, sight):
                        break
                if self.done:
                    break
        except OutputLost as lost:
            report_lost_output(lost, self._last_session.has_saved)
            return KubikError.exit_code
        return int(self.failed and not self.has_person)

    def _look(self) -> tuple[Workspace | None, OpenBattle | None]:
        """Shows whose turn it is. What is wrong with the files is told when a line runs into it."""
        work = battle = None
        with suppress(KubikError, OSError):
            work = self.session.for_line("").workspace(quiet=True)
            battle = work.battle()
        if (
            battle
            and "--json" not in self._last
            and self._last not in (["battle"], ["battle", "show"])
        ):
            for line in battle_view(battle).turn_lines():
                flow(*line)
            if battle.turn is None:
                paragraph(_("For the experience and the loot, type end."), "dim")
        self._last = []
        return work, battle

    def _open_reader(self) -> "LineEditor | GitBashReader":
        """On a terminal, the arrows recall the lines of the folder's history."""
        if not on_terminal():
            return GitBashReader()
        from kubik.prompt.line_editor import LineEditor

        earlier = []
        try:
            earlier = [command.line for command in history_of(Path()).done]
        except KubikError as error:
            self.session.warn(error)
        except OSError as error:
            self.session.warn(word_system_error(error))
        return LineEditor([line for line in earlier if line not in ("", _("an empty turn"))])

    def _typed_lines(self) -> Iterator[tuple[str, Sight | None]]:
        """Asks a person for each line, and gives it with what they saw."""
        from kubik.prompt.completion import offers
        from kubik.prompt.first_evening import FirstEvening

        reader = self._open_reader()
        paragraph(
            _("Type help for the short words, and quit to leave. All is saved as you go."), "dim"
        )
        first_evening = FirstEvening()
        while True:
            work, battle = self._look()
            sight = Sight(work, note_turn(battle))
            name, offer = _("kubik"), ""
            if battle and battle.turn is not None:
                name = battle.state.fighters[battle.turn].shown
            status: list[list[Part]] = []
            try:
                offer = first_evening.offer(work, battle)
                if battle:
                    status = battle_view(battle).status_lines()
                elif work:
                    status = party_status(work)
            except OutputLost:
                raise
            except (KubikError, OSError):
                pass  # As in `_look`, it is told when a line runs into it.
            try:
                line = reader.read(
                    f"{shortened(name, 30)}>",
                    partial(offers, work, self.commands),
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

    def _piped_lines(self) -> Iterator[tuple[str, Sight | None]]:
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
                self.failed = True
                show_error(error)
                continue
            if not line.startswith("#"):
                yield line, None
                self._look()

    def _take(self, line: str, sight: Sight | None) -> int:
        """Runs a line, and returns its exit code."""
        session = self.session.for_line(
            line or _("an empty turn"), self.seeds.getrandbits(64) if self.seeds else None
        )
        session.explain = lambda error: explain(error, line, self.commands, session.workspace)
        session.shown_turn = sight.turn if sight else None
        self._last, self._last_session = [], session

        def run_line() -> int:
            try:
                self._last = self._command(line, session, sight)
            except KubikError as error:
                session.explain(error)
                raise
            return session.program.run(self._last, session) if self._last else 0

        code = exit_code_of(run_line, lambda: session.has_saved)
        self.failed |= bool(code)
        self.done |= code == INTERRUPTED and not self.has_person
        return code

    def _command(self, line: str, session: Session, sight: Sight | None) -> list[str]:
        """The words to run, if any."""
        first, _space, rest = " ".join(line.split(None, 1)).partition(" ")
        if fold(first) in ("kubik", "кубик"):
            return self._command(rest or "help", session, sight)
        form, words = short_forms().get(fold(first)), split_line(rest)
        if (
            form
            and "text" in form.slots
            and not any(word.startswith("--") and first in self.commands for word in words)
        ):
            return translated(form, [rest] * bool(rest), session.workspace())
        overrules = words[-1:] == [OVERRULE]
        words = words[:-1] if overrules else words
        if form and words == ["--help"]:
            words = ["help", first]
        elif form and not (words and words[0] in self.commands.get(first, ())):
            # Whether `use` or `cast` is a turn depends on whose turn the person saw.
            seen = sight.work if sight and form.turn else None
            words = translated(form, words, seen or session.workspace())
        elif first.startswith("--") or (first in self.commands and not _is_blow(first, words)):
            words = [first, *words]
        elif is_dice(first):
            words = ["roll", first, *words]
        else:
            words = self._turn(split_line(first) + words, line, session, sight)
        if words[:1] in (["help"], ["quit"], ["play"]):
            return self._own_word(*words)
        return words + ["--force"] * (overrules and session.program.takes(words, "--force"))

    def _turn(
        self, words: list[str], line: str, session: Session, sight: Sight | None
    ) -> list[str]:
        if sight and sight.turn.tag:
            return ["battle", "do", *words]
        battle = session.workspace().battle(strict=bool(words))
        # A person who saw no turn means none by Enter. Their words get the reason for refusal.
        if battle and battle.turn is not None and (words or sight is None):
            return ["battle", "do", *words]
        if words:
            raise unknown_command(line, self.commands, battle)
        return []

    def _own_word(self, word: str, *topic: str) -> list[str]:
        """Runs what belongs to the prompt itself, and returns what is left to run."""
        form = short_forms().get(fold(" ".join(topic)))
        if word == "play":
            raise UsageError(_("This is the prompt already."))
        if word == "quit":
            self.done = True
        elif not topic or (form and form.command[0] not in self.commands):
            show_crib(crib())
        elif form:
            paragraph(form.usage, "bold")
            for flag, spellings in form.flags.items():
                paragraph(f"{flag.rstrip('=')}: {', '.join(spellings)}", indent="  ")
            return [*form.command[:2], "--help"]
        else:
            return [*topic, "--help"]
        return []


def _is_blow(first: str, words: list[str]) -> bool:
    """`attack g1 14` is a turn, where the command would take two cards or flags."""
    has_flags = any(word.startswith("--") for word in words)
    return first == "attack" and not has_flags and (len(words) == 1 or any(map(str.isdigit, words)))
