"""From a line of the prompt to the words of a command: a short form, a roll or a turn."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kubik.actions.shown_turn import ShownTurn
from kubik.core.names import fold_name
from kubik.core.numerals import parse_whole
from kubik.prompt.expansion import expand_form
from kubik.prompt.hints import unknown_command_error
from kubik.prompt.short_forms import TURN_COMMAND, ShortForm, command_roles, find_form
from kubik.prompt.splitting import is_dice, split_line
from kubik.storage.locating import find_file
from kubik.workspace.workspace import Workspace

# kubik's own commands, each with its subcommands.
CommandTree = Mapping[str, Sequence[str]]

OVERRULE = "!"
# The prompt answers these two itself.
HELP = "help"
QUIT = "quit"
_PROGRAM_NAMES = ("kubik", "кубик")
_ROLL_COMMAND = "roll"


class Sight(NamedTuple):
    """What a person had before them as they typed a line: the files, and the turn."""

    work: Workspace | None
    turn: ShownTurn


class ParsedLine(NamedTuple):
    """The `words` to run, if any, the `form` that they came from, and whether `!` followed."""

    words: list[str]
    form: ShortForm | None = None
    overrules: bool = False


def parse_repeats(line: str, root: Path) -> tuple[str, int]:
    """Returns the line to run, and how many times: `undo 3` is `undo` three times."""
    first, _space, rest = line.partition(" ")
    form = find_form(first)
    times = parse_whole(rest.strip())
    if form and form.repeats and times and times > 0 and not find_file(rest.strip(), root):
        return first, times
    return line, 1


class LineParser:
    """Reads lines against the files as they are. A script's line has no `sight`."""

    def __init__(
        self,
        commands: CommandTree,
        open_workspace: Callable[[], Workspace],
        sight: Sight | None = None,
    ) -> None:
        self.commands = commands
        self.open_workspace = open_workspace
        self.sight = sight

    def parse(self, line: str) -> ParsedLine:
        first, rest = _split_first_word(line)
        if fold_name(first) in _PROGRAM_NAMES:
            return self.parse(rest or HELP)
        form = find_form(first)
        words = split_line(rest)
        if form and self._is_free_text(form, first, words):
            text = [rest] if rest else []
            return ParsedLine(expand_form(form, text, self.open_workspace()), form)
        overrules = words[-1:] == [OVERRULE]
        if overrules:
            words.pop()
        if form and words == ["--help"]:
            return ParsedLine([HELP, first])
        has_subcommand = bool(words) and words[0] in self.commands.get(first, ())
        if form and not has_subcommand:
            return ParsedLine(expand_form(form, words, self._workspace_for(form)), form, overrules)
        return ParsedLine(self._parse_without_form(first, words, line), None, overrules)

    def _is_free_text(self, form: ShortForm, first: str, words: list[str]) -> bool:
        """Whether the rest of the line is text, and not the flags of a command of that name."""
        return "text" in form.slots and not (first in self.commands and _has_flags(words))

    def _workspace_for(self, form: ShortForm) -> Workspace:
        # Whether a form's words are a turn depends on whose turn the person saw.
        if form.turn and self.sight and self.sight.work:
            return self.sight.work
        return self.open_workspace()

    def _parse_without_form(self, first: str, words: list[str], line: str) -> list[str]:
        if first.startswith("--") or (first in self.commands and not _reads_as_turn(first, words)):
            return [first, *words]
        if is_dice(first):
            return [_ROLL_COMMAND, first, *words]
        return self._parse_turn(split_line(first) + words, line)

    def _parse_turn(self, words: list[str], line: str) -> list[str]:
        if self.sight and self.sight.turn.tag:
            return [*TURN_COMMAND, *words]
        battle = self.open_workspace().battle(strict=bool(words))
        # A person who saw no turn means none by Enter. Their words get the reason for refusal.
        if battle and battle.turn is not None and (words or self.sight is None):
            return [*TURN_COMMAND, *words]
        if words:
            raise unknown_command_error(line, self.commands, battle)
        return []


def _split_first_word(line: str) -> tuple[str, str]:
    first, _space, rest = " ".join(line.split(None, 1)).partition(" ")
    return first, rest


def _has_flags(words: list[str]) -> bool:
    return any(word.startswith("--") for word in words)


def _reads_as_turn(command: str, words: list[str]) -> bool:
    """Whether a command's name begins a turn: with no flag, and one word or a number after it."""
    if command not in command_roles().also_turns or _has_flags(words):
        return False
    return len(words) == 1 or any(word.isdigit() for word in words)
