"""One line of the prompt, and what the prompt needs of the commands in order to run it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from kubik.actions.shown_turn import ShownTurn
from kubik.core.advice import FORCE, Advice
from kubik.core.errors import KubikError, MalformedMove, flatten_errors
from kubik.prompt.hints import extend_turn_fix
from kubik.prompt.parsing import CommandTree, LineParser, Sight
from kubik.prompt.short_forms import ShortForm, command_roles
from kubik.prompt.wording import word_advice
from kubik.workspace.workspace import Workspace


class LineSession(Protocol):
    """A run of kubik, as the prompt needs it. `commands.session.Session` is the one there is."""

    root: Path
    command: str
    has_saved: bool
    typed_line: "TypedLine | None"

    def for_line(self, line: str, seed: int | None = None) -> "LineSession": ...

    def workspace(self, quiet: bool = False) -> Workspace: ...

    def warn(self, warning: KubikError) -> None: ...

    def list_commands(self) -> CommandTree: ...

    def takes_flag(self, words: Sequence[str], flag: str) -> bool: ...

    def run_command(self, words: list[str]) -> int: ...


class TypedLine:
    """A line as it was typed. It gives the command to run, and words that command's advice."""

    def __init__(
        self, text: str, sight: Sight | None, session: LineSession, commands: CommandTree
    ) -> None:
        self.text = text
        self.sight = sight
        self.session = session
        self.commands = commands
        self.form: ShortForm | None = None

    def parse_command(self) -> list[str]:
        """Returns the words to run, if any."""
        parsed = LineParser(self.commands, self.session.workspace, self.sight).parse(self.text)
        self.form = parsed.form
        if parsed.overrules and self.session.takes_flag(parsed.words, FORCE.name):
            return [*parsed.words, FORCE.name]
        return parsed.words

    def find_held_turn(self, command: str) -> ShownTurn | None:
        """Returns the turn that the person saw, if this command may apply to no other."""
        if self.sight and command in command_roles().held_to_turn:
            return self.sight.turn
        return None

    def word_advice(self, advice: Advice) -> str:
        # What is wrong with the files is no news to somebody who reads a hint.
        parser = LineParser(self.commands, partial(self.session.workspace, quiet=True))
        return word_advice(advice, self.form, parser)

    def explain(self, error: KubikError) -> None:
        """Puts the error's fixes in the prompt's words, and adds a guess at what was meant."""
        if isinstance(error, MalformedMove) and error.text:
            battle = self.session.workspace().battle()
            error.fix = extend_turn_fix(error, self.text, self.commands, battle)
        for each in flatten_errors(error):
            if isinstance(each.fix, Advice):
                each.fix = self.word_advice(each.fix)
            is_untyped_flag = each.key.startswith("--") and each.key not in self.text
            if self.form and is_untyped_flag:
                each.key = ""
