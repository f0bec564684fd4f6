"""The prompt: each line becomes the words of a command, and runs as that command would."""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from kubik.actions.open_battle import OpenBattle
from kubik.actions.workspace import Workspace
from kubik.commands.play.hints import explain, unknown_command
from kubik.commands.play.short_forms import (
    crib,
    is_dice,
    repeated,
    short_forms,
    split_line,
    translated,
)
from kubik.commands.prompts import on_terminal
from kubik.commands.session import Session
from kubik.errors import INTERRUPTED, KubikError, UsageError
from kubik.i18n import _
from kubik.names import fold, shortened
from kubik.storage.text import Text
from kubik.views.errors import show_error
from kubik.views.plain import flow, paragraph
from kubik.views.play import offer_status, party_status, show_crib
from kubik.views.presenter import battle_view

OVERRULE = "!"


class Prompt:
    """It holds nothing of the game: every line reads the files afresh, and saves its changes."""

    def __init__(self, session: Session, seed: int | None) -> None:
        self.session = session
        self.seeds = None if seed is None else random.Random(seed)
        self.commands = session.program.commands_in_full()
        self.failed = False
        self.done = False
        self._last: list[str] = []

    def run(self) -> int:
        for line, asked in self._typed_lines() if on_terminal() else self._piped_lines():
            once, times = repeated(line)
            for _time in range(times):
                if self._take(once, asked):
                    break
            if self.done:
                break
        return int(self.failed and not on_terminal())

    def _look(self) -> tuple[Workspace | None, OpenBattle | None]:
        """Shows whose turn it is. What is wrong with the files is told when a line runs into it."""
        work = battle = None
        with suppress(KubikError):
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
        return work, battle

    def _typed_lines(self) -> Iterator[tuple[str, str | None]]:
        """Each line, and the tag of the fighter whose turn it was typed for; empty for nobody's."""
        from kubik.actions.undo import history_of
        from kubik.commands.line_editor import LineEditor
        from kubik.commands.play.completion import offers
        from kubik.commands.play.first_evening import FirstEvening

        editor = LineEditor(
            [
                command.line
                for command in history_of(Path()).done
                if command.line not in ("", _("an empty turn"))
            ]
        )
        paragraph(
            _("Type help for the short words, and quit to leave. All is saved as you go."), "dim"
        )
        first_evening = FirstEvening()
        while True:
            work, battle = self._look()
            name, asked, offer = _("kubik"), "", first_evening.offer(work, battle)
            if battle and (me := battle.turn) is not None:
                name, asked = battle.state.fighters[me].shown, battle.seats[me].entry.tag
            status = (
                battle_view(battle).status_lines() if battle else party_status(work) if work else []
            )
            try:
                line = editor.read(
                    f"{shortened(name, 30)}>",
                    partial(offers, work, self.commands),
                    [*status, *offer_status(offer)],
                    offer,
                )
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            yield line, asked

    def _piped_lines(self) -> Iterator[tuple[str, str | None]]:
        for raw in sys.stdin.buffer if sys.stdin else ():
            try:
                line = Text(raw, "").content.strip()
            except KubikError as error:
                self.failed = True
                show_error(error)
                continue
            if not line.startswith("#"):
                yield line, None
                self._look()

    def _take(self, line: str, asked: str | None) -> int:
        """Runs a line, and returns its exit code.

        With `asked`, a turn is refused if another terminal has moved the battle on meanwhile.
        """
        session = self.session.for_line(
            line or _("an empty turn"), self.seeds.getrandbits(64) if self.seeds else None
        )
        session.explain = lambda error: explain(error, line, self.commands, session.workspace)
        self._last = []
        try:
            self._last = self._command(line, session, asked)
            code = session.program.run(self._last, session) if self._last else 0
        except KubikError as error:
            session.explain(error)
            show_error(error)
            code = error.exit_code
        except KeyboardInterrupt:
            code = INTERRUPTED
        self.failed |= bool(code)
        self.done |= code == INTERRUPTED and not on_terminal()
        return code

    def _command(self, line: str, session: Session, asked: str | None) -> list[str]:
        """The words to run, if any."""
        first, _space, rest = " ".join(line.split(None, 1)).partition(" ")
        if fold(first) in ("kubik", "кубик"):
            return self._command(rest or "help", session, asked)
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
            words = translated(form, words, session.workspace())
        elif first.startswith("--") or (first in self.commands and not _is_blow(first, words)):
            words = [first, *words]
        elif is_dice(first):
            words = ["roll", first, *words]
        else:
            words = self._turn(split_line(first) + words, line, session, asked)
        if words[:1] in (["help"], ["quit"], ["play"]):
            return self._own_word(*words)
        words += ["--by", asked] if asked and words[:2] == ["battle", "do"] else []
        return words + ["--force"] * (overrules and session.program.takes(words, "--force"))

    def _turn(self, words: list[str], line: str, session: Session, asked: str | None) -> list[str]:
        if asked:
            return ["battle", "do", *words]
        battle = session.workspace().battle(strict=bool(words))
        if battle and battle.turn is not None and asked is None:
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
