"""An `Advice` in the prompt's own words: short forms for its commands, and `!` for `--force`."""

from collections.abc import Sequence
from contextlib import suppress

from kubik.core.advice import FORCE, Advice, AdvicePart, SuggestedCommand, SuggestedFlag
from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.prompt.parsing import HELP, OVERRULE, LineParser
from kubik.prompt.short_forms import SLOT, ShortForm, list_forms, pick_language
from kubik.prompt.splitting import split_line

_HELP_FLAG = "--help"
_END_OF_FLAGS = "--"


def word_advice(advice: Advice, form: ShortForm | None, parser: LineParser) -> str:
    """Returns the advice for a line that was typed in this `form`, or in none."""
    pieces = []
    parts = _refer_to_help(advice.parts, form) if form else advice.parts
    for at, part in enumerate(parts):
        if isinstance(part, SuggestedCommand):
            line = word_command(part, parser)
            is_inside_sentence = at + 1 < len(parts)
            if is_inside_sentence and line.endswith(OVERRULE):
                # Or it would run into the punctuation that follows.
                line = _("“{text}”", text=line)
            pieces.append(line)
        elif isinstance(part, SuggestedFlag):
            pieces.append(word_flag(part, form))
        else:
            pieces.append(part)
    return "".join(pieces)


def _refer_to_help(parts: Sequence[AdvicePart], form: ShortForm) -> list[AdvicePart]:
    """Returns the parts with the help on the form's word in place of its command's `--help`."""
    worded: list[AdvicePart] = []
    help_line = SuggestedCommand((HELP, form.word))
    for part in parts:
        if isinstance(part, SuggestedCommand) and part.words[-1:] == (_HELP_FLAG,):
            worded.append(help_line)
        elif isinstance(part, str) and part.startswith(f" {_HELP_FLAG}") and worded:
            worded[-1:] = [help_line, part.removeprefix(f" {_HELP_FLAG}")]
        else:
            worded.append(part)
    return worded


def word_flag(flag: SuggestedFlag, form: ShortForm | None) -> str:
    """Returns what stands for a flag in a line of this form; else the flag itself."""
    if flag == FORCE:
        return _("“!” at the end of the line")
    if form is None:
        return flag.name
    has_number = form.flag_slots.get(flag.name) in ("number", "count") or flag.name in form.units
    if has_number or flag.name == form.number_flag:
        return _("the number")
    short_word = _find_short_word(form, flag.name)
    return _("“{text}”", text=short_word) if short_word else flag.name


def word_command(command: SuggestedCommand, parser: LineParser) -> str:
    """Returns the shortest form that runs the command; else the command without `kubik`."""
    if not command.words:
        return str(command)
    words = [word for word in command.words if word != FORCE.name]
    fitting = []
    for form in list_forms():
        line = _fit_form(form, words, parser)
        if line:
            fitting.append(line)
    shortest = min(fitting, key=len, default=words)
    if FORCE.name in command.words:
        shortest = [*shortest, OVERRULE]
    return " ".join(_drop_needless_quotes(word) for word in shortest)


def _drop_needless_quotes(word: str) -> str:
    """Unquotes a word such as "rat*2", which only a shell would misread."""
    bare = word.removeprefix('"').removesuffix('"')
    return bare if split_line(bare) == [bare] == split_line(word) else word


def _fit_form(form: ShortForm, words: list[str], parser: LineParser) -> list[str] | None:
    """Returns a command's words in this form, if they would run that very command."""
    if not form.in_hints:
        return None
    phrase = form.phrases.get(" ".join(words))
    if phrase and _runs_as([form.word, pick_language(phrase)], words, parser):
        return [form.word, *pick_language(phrase).split()]
    if words == form.command and _stands_for_whole_command(form):
        return [form.word]
    for command in (form.command, form.alone.split()):
        if command and words[: len(command)] == command:
            arguments = _shorten_flags(form, _detach_values(words[len(command) :]))
            if arguments is None:
                continue
            if arguments and arguments[0] in form.subcommands:
                arguments[0] = pick_language(form.subcommands[arguments[0]])
            if _runs_as([form.word, *arguments], _name_by_ids(form, words, parser), parser):
                return [form.word, *arguments]
    return None


def _name_by_ids(form: ShortForm, words: list[str], parser: LineParser) -> list[str]:
    """Returns the words with an id for each name that a slot of the form would make one of."""
    named = _detach_values(words)
    for at, flag in enumerate(named[:-1]):
        if flag in form.flag_slots:
            # With broken house rules the line does not parse either, and stays a command.
            with suppress(KubikError):
                vocabularies = parser.open_workspace().library.el5.vocabularies
                vocabulary = vocabularies.get(form.flag_slots[flag])
                if vocabulary:
                    named[at + 1] = vocabulary.get(named[at + 1]) or named[at + 1]
    return named


def _stands_for_whole_command(form: ShortForm) -> bool:
    """Whether the form's word names its command, and not one use of it that needs a flag."""
    for part in form.runs.split():
        slot = SLOT.search(part)
        may_be_left_out = slot and (slot["optional"] or slot["default"])
        if part.startswith("--") and not may_be_left_out:
            return False
    return not form.alone


def _shorten_flags(form: ShortForm, words: list[str]) -> list[str] | None:
    """Returns the words with each flag as the form has it; None if it lacks one of them."""
    short = []
    remaining = list(words)
    while remaining:
        word = remaining.pop(0)
        if not word.startswith("--"):
            short.append(word)
        elif word in form.units and remaining:
            short += [remaining.pop(0), pick_language(form.units[word])]
        elif remaining and form.runs.endswith(f" {word} {remaining[0]}"):
            remaining.pop(0)  # The form supplies this flag, with this very value.
        elif word not in form.labels and (word in form.flag_slots or word in form.runs.split()):
            continue  # The form supplies this flag itself.
        elif remaining and f"{word}={remaining[0]}" in form.flags:
            short.append(_find_short_word(form, f"{word}={remaining.pop(0)}"))
        elif _find_short_word(form, word):
            short.append(_find_short_word(form, word))
        else:
            return None
    return short


def _find_short_word(form: ShortForm, flag: str) -> str:
    spellings = form.flags.get(flag) or form.flags.get(f"{flag}=") or form.labels.get(flag)
    return pick_language(spellings) if spellings else ""


def _detach_values(words: list[str]) -> list[str]:
    """Turns each `--count=2` into `--count` and `2`."""
    detached = []
    for word in words:
        if word.startswith("--"):
            detached += word.split("=", 1)
        else:
            detached.append(word)
    return detached


def _runs_as(line: list[str], command: list[str], parser: LineParser) -> bool:
    """Whether the prompt reads the line as the command. A card may be named like any word."""
    try:
        parsed = parser.parse(" ".join(line))
    except (KubikError, OSError):
        return False
    command_words = split_line(" ".join(command))
    if parsed.words == command_words:
        return True
    # A form puts its flags last, wherever they stood, so only the other words must keep order.
    wanted = _detach_values(command_words)
    arguments = []
    for word in parsed.words:
        if not word.startswith("--"):
            arguments.append(word)
        elif word != _END_OF_FLAGS and not _remove_flag(wanted, _detach_values([word])):
            return False
    return arguments == wanted


def _remove_flag(words: list[str], flag_and_value: list[str]) -> bool:
    """Takes a flag and its value, if it has one, out of the words. Returns whether it was there."""
    for start in range(len(words)):
        end = start + len(flag_and_value)
        if words[start:end] == flag_and_value:
            del words[start:end]
            return True
    return False
