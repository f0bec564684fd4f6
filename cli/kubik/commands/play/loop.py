"""The prompt: each line becomes the words of a command, and runs as that command would."""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from kubik.actions.open_battle import OpenBattle
from kubik.actions.workspace import Workspace
from kubik.commands.play.short_forms import is_dice, short_forms, split_line, translated, usage
from kubik.commands.prompts import on_terminal
from kubik.commands.session import Session
from kubik.el5.turn_words import parse_turn
from kubik.errors import INTERRUPTED, BadMove, KubikError, MalformedMove, UsageError, flatten
from kubik.i18n import LANGUAGES, _, language
from kubik.names import fold, shortened, suggestion
from kubik.storage.text import Text
from kubik.views.errors import show_error
from kubik.views.plain import flow, paragraph
from kubik.views.play import party_status, show_crib
from kubik.views.presenter import battle_view

_LATIN_KEYS = "`qwertyuiop[]asdfghjkl;'zxcvbnm,."
_RUSSIAN_KEYS = "ёйцукенгшщзхъфывапролджэячсмитьбю"
_OTHER_LAYOUT = str.maketrans(_LATIN_KEYS + _RUSSIAN_KEYS, _RUSSIAN_KEYS + _LATIN_KEYS)
_OVERRULE = "!"


class Prompt:
    """It holds nothing of the game: every line reads the files afresh, and saves its changes."""

    def __init__(self, session: Session, seed: int | None) -> None:
        self.session = session
        self.seeds = None if seed is None else random.Random(seed)
        self.commands = session.program.commands_in_full()
        self.failed = False
        self.done = False

    def run(self) -> int:
        for line, asked in self._typed_lines() if on_terminal() else self._piped_lines():
            self.take(line, asked)
            if self.done:
                break
        return int(self.failed and not on_terminal())

    def _look(self) -> tuple[Workspace | None, OpenBattle | None]:
        """A problem with the files is told when a line runs into it."""
        with suppress(KubikError):
            work = self.session.for_line("").workspace(quiet=True)
            return work, work.battle()
        return None, None

    def _show_turn(self, battle: OpenBattle) -> None:
        for line in battle_view(battle).turn_lines():
            flow(*line)
        if battle.turn is None:
            paragraph(_("For the experience and the loot, type end."), "dim")
        for trouble in battle.troubles():
            self.session.for_line("").warn(trouble)

    def _typed_lines(self) -> Iterator[tuple[str, str | None]]:
        """Each line, and the tag of the fighter whose turn it was typed for."""
        from kubik.actions.undo import history_of
        from kubik.commands.line_editor import LineEditor
        from kubik.commands.play.completion import offers

        editor = LineEditor([command.line for command in history_of(Path()).done if command.line])
        paragraph(
            _("Type help for the short words, and quit to leave. All is saved as you go."), "dim"
        )
        line = ""
        while True:
            work, battle = self._look()
            prompt, asked, status = (
                _("kubik") + ">",
                "",
                party_status(work) if work and not battle else [],
            )
            if battle:
                if short_forms().get(fold(line)) != short_forms()["battle"]:
                    self._show_turn(battle)
                status = battle_view(battle).status_lines()
                if (me := battle.turn) is not None:
                    prompt, asked = (
                        shortened(battle.state.fighters[me].shown, 30) + ">",
                        battle.seats[me].entry.tag,
                    )
            try:
                line = editor.read(prompt, partial(offers, work, self.commands), status)
            except KeyboardInterrupt:
                line = ""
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
                if "--json" not in line and (battle := self._look()[1]):
                    self._show_turn(battle)

    def take(self, line: str, asked: str | None = None) -> None:
        """With `asked`, a turn is refused if another terminal has moved the battle on meanwhile."""
        session = self.session.for_line(line, self.seeds.getrandbits(64) if self.seeds else None)
        session.explain = lambda error: self._explain(error, line)
        try:
            words = self._command(line, session, asked)
            code = session.program.run(words, session) if words else 0
        except KubikError as error:
            show_error(error)
            code = error.exit_code
        except KeyboardInterrupt:
            code = INTERRUPTED
        self.failed |= bool(code)
        self.done |= code == INTERRUPTED and not on_terminal()

    def _command(self, line: str, session: Session, asked: str | None) -> list[str]:
        words = split_line(line)
        if words and fold(words[0]) in ("kubik", "кубик"):
            words, line = words[1:], "".join(line.split(None, 1)[1:])
        form = short_forms().get(fold(words[0])) if words else None
        overrules = (
            words[-1:] == [_OVERRULE] and len(words) > 1 and not (form and "text" in form.slots)
        )
        words = words[:-1] if overrules else words
        first, following = [*words, ""][0], [*words, "", ""][1]
        if form and first == "note" and ("--json" in words or following == "--help"):
            form = None
        if form and following not in self.commands.get(first, ()) and following != "--help":
            words = translated(form, line, words[1:], session.workspace())
        elif form and first not in self.commands:
            words = ["help", first]
        elif is_dice(first):
            words = ["roll", *words]
        elif first not in self.commands and not first.startswith("--"):
            words = self._turn(words, line, session, asked)
        if words[:2] == ["battle", "do"] and asked:
            words += ["--by", asked]
        if words[:1] in (["help"], ["quit"], ["play"]):
            return self._own_word(words)
        return words + ["--force"] * (overrules and session.program.takes(words, "--force"))

    def _own_word(self, words: list[str]) -> list[str]:
        """Runs the words that belong to the prompt itself, and returns what is left to run."""
        if words[:1] == ["quit"]:
            self.done = True
        elif words[:1] == ["play"]:
            raise UsageError(_("This is the prompt already."))
        elif words == ["help"]:
            at = LANGUAGES.index(language())
            show_crib(
                list(dict.fromkeys(f.example[at] for f in short_forms().values() if f.example))
            )
        elif words[:1] == ["help"]:
            if not (form := short_forms().get(fold(words[1]))) or words[2:]:
                return [*words[1:], "--help"]
            paragraph(usage(form))
            paragraph(
                _(
                    "It runs kubik {command}.",
                    command=form.runs.partition(" {")[0].partition(" --")[0],
                ),
                "dim",
            )
        return []

    def _turn(self, words: list[str], line: str, session: Session, asked: str | None) -> list[str]:
        battle = session.workspace().battle(strict=bool(words))
        if battle and battle.turn is not None and asked != "":
            return ["battle", "do", *words]
        if not words:
            return []
        known = [*(form.word for form in short_forms().values()), *self.commands]
        raise UsageError(
            _("There is no command “{name}”.", name=shortened(words[0])),
            fix=self._in_other_layout(line, None)
            or (
                _("For the experience and the loot, type end.")
                if battle and battle.turn is None
                else ""
            )
            or suggestion(words[0], known)
            or _("Type help for the short words."),
        )

    def _in_other_layout(self, line: str, battle: OpenBattle | None) -> str:
        """A suggestion, if the same keys would have made sense in the other layout."""
        other = line.lower().translate(_OTHER_LAYOUT)
        first = [*other.split(), ""][0]
        makes_sense = fold(first) in short_forms() or first in self.commands or is_dice(first)
        if battle and (me := battle.turn) is not None:
            with suppress(BadMove):
                makes_sense = makes_sense or bool(
                    parse_turn(battle.state, me, other.split(), battle.names())
                )
        hint = _(
            "The keyboard may be in the other layout. Did you mean “{line}”?", line=shortened(other)
        )
        return hint * (makes_sense and other != line.lower())

    def _explain(self, error: KubikError, line: str) -> None:
        """Adds what only the prompt knows to a command's error."""
        for each in flatten(error):
            each.fix = _in_short_words(each.fix)
        if isinstance(error, MalformedMove) and error.text:
            near = suggestion(error.text, (form.word for form in short_forms().values()))
            hint = self._in_other_layout(line, self._look()[1])
            error.fix = (
                hint
                or (near if line.startswith(error.text) and near and "?" not in error.fix else "")
                + " "
                + error.fix
            )
            error.fix = error.fix.strip()


def _in_short_words(text: str) -> str:
    """A fix that suggests a command, as it would be typed here."""
    for form in short_forms().values():
        for runs in (form.runs, form.alone):
            command = runs.partition(" {")[0].partition(" --")[0]
            if command and command not in ("roll", "advance", "party", "battle do"):
                text = text.replace(f"kubik {command}", form.word)
    party, battle = (short_forms()[word].word for word in ("party", "battle"))
    for command, short in (
        ("party --add", f"{party} +"),
        ("party --remove", f"{party} -"),
        ("party", party),
        ("battle", battle),
    ):
        text = text.replace(f"kubik {command}", short)
    return text.replace(" --force", f" {_OVERRULE}").replace("--force", _OVERRULE)
