"""From a line of the prompt to the words of a command: a short form, a roll or a turn."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kubik.actions.shown_turn import ShownTurn
from kubik.core.names import fold_name
from kubik.core.numerals import parse_whole
from kubik.prompt.expansion import expand_form
from kubik.prompt.free_text import expand_text_form
from kubik.prompt.hints import unknown_command_error
from kubik.prompt.next_line import find_next_line
from kubik.prompt.precedence import is_reserved, names_turn, yields_to_name
from kubik.prompt.short_forms import TURN_COMMAND, ShortForm, command_roles, find_form, find_key
from kubik.prompt.splitting import is_dice, split_line
from kubik.queries.offers import read_offer_quietly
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
_STEP_WORD = "step"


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
        if self._picks_step(first, rest):
            return self.parse(f"{_STEP_WORD} {line}")
        form = find_form(first)
        words = split_line(rest)
        overrules = words[-1:] == [OVERRULE]
        if overrules:
            words.pop()
        is_known = form is not None or first in self.commands
        if is_known and not is_reserved(first) and names_turn([first, *words], self._seen_files()):
            return ParsedLine([*TURN_COMMAND, first, *words], None, overrules)
        if is_known and words == ["--help"]:
            return ParsedLine(self._ask_for_command_help(first, form))
        if form and "text" in form.slots:
            command = expand_text_form(form, first, rest, self.open_workspace())
            if command:
                return ParsedLine(command, form)
        if form and "text" not in form.slots and not self._has_subcommand(form, first, words):
            work = self._seen_files() if form.turn else self.open_workspace()
            return ParsedLine(expand_form(form, words, work), form, overrules)
        if first not in self.commands and is_dice(first):
            return self._parse_dice([first, *words], overrules)
        return ParsedLine(self._parse_without_form(first, words, line), None, overrules)

    def _picks_step(self, first: str, rest: str) -> bool:
        """Whether the line is numbers, and perhaps `!`, while steps are on offer in no battle."""
        if not all(word.isdecimal() for word in [first, *rest.removesuffix(OVERRULE).split()]):
            return False
        work = self._seen_files()
        return not work.battle() and bool(read_offer_quietly(work).steps)

    def _ask_for_command_help(self, first: str, form: ShortForm | None) -> list[str]:
        if first in self.commands or form is None:
            return [first, "--help"]
        # A third word, as in `battle do pass`, is already an argument.
        return [*form.command[:2], "--help"] if form.command[0] in self.commands else [HELP]

    def _parse_dice(self, words: list[str], overrules: bool) -> ParsedLine:
        """Reads bare dice as the form of a roll would. A plain roll needs no files."""
        form = find_form(_ROLL_COMMAND)
        if form and any(find_key({**form.labels, **form.units}, word) for word in words):
            return ParsedLine(expand_form(form, words, self.open_workspace()), form, overrules)
        return ParsedLine([_ROLL_COMMAND, *words], form, overrules)

    def _has_subcommand(self, form: ShortForm, first: str, words: list[str]) -> bool:
        """Whether the words begin with a subcommand, and not with a card or the form's flag."""
        if not words or words[0] not in self.commands.get(first, ()) or form.subcommands:
            return False
        is_flag = find_key(form.flags, words[0]) and len(words) > 1 and not _has_flags(words[1:2])
        return not is_flag and not yields_to_name(form, words[0], self.open_workspace())

    def _seen_files(self) -> Workspace:
        """Returns the files as the person saw them, which decide whether words are a turn."""
        if self.sight and self.sight.work:
            return self.sight.work
        return self.open_workspace()

    def _parse_without_form(self, first: str, words: list[str], line: str) -> list[str]:
        if first.startswith("--") or (first in self.commands and not _reads_as_turn(first, words)):
            return [first, *words]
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
        # For a person, the editor has put what they saw on offer in place of an empty line.
        offered = "" if self.sight else find_next_line(self.open_workspace()).line
        return self.parse(offered).words if offered else []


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
