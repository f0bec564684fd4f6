"""Short forms that end in free text, such as a note, which reaches the command as it was typed."""

import re
from pkgutil import resolve_name

from kubik.prompt.expansion import fill_slots
from kubik.prompt.precedence import is_reserved
from kubik.prompt.short_forms import ShortForm
from kubik.prompt.slots import SlotValues
from kubik.prompt.splitting import cut_first_word
from kubik.workspace.workspace import Workspace

_SHARED_FLAG = re.compile(r"(?:^|\s+)(--(?:json|dry-run|help))(?!\S)")
_END_OF_FLAGS = re.compile(r"(?<!\S)--(?!\S)|$")


def expand_text_form(form: ShortForm, first: str, rest: str, work: Workspace) -> list[str]:
    """Returns the command for a line of this `first` word and the `rest` after it.

    Returns no words if the line is the command of that name, with a flag of its own in front.
    """
    flags: list[str] = []
    is_command = first == form.command[0]
    # After a reserved word that is no command, even `--json` has always been text.
    if is_command or not is_reserved(first):
        flags, rest = _lift_shared_flags(rest)
        if is_command and re.match("--[a-z]", rest):
            return []
        rest = re.sub(r"^--\s+", "", rest)
    if "--help" in flags:
        return [*form.command, "--help"]
    if form.alone and not rest:
        return [*form.alone.split(), *flags]
    if form.reader:
        return [*form.command, *flags, *resolve_name(form.reader)(rest, work)]
    values: SlotValues = {}
    if "word" in form.slots and rest:
        word, rest = cut_first_word(rest)
        values["word"] = [word.rstrip(",:") or word]
    if flags and not cut_first_word(rest)[1]:
        rest = cut_first_word(rest)[0]  # With flags it is written as in a shell, quotes and all.
    if rest:
        values["text"] = [rest]
    command = fill_slots(form.runs, values, form)
    name_length = len(form.command)
    return [*command[:name_length], *flags, *command[name_length:]]


def _lift_shared_flags(line: str) -> tuple[list[str], str]:
    """Returns the flags that every command has, up to a lone `--`, and the line without them."""
    end = next(_END_OF_FLAGS.finditer(line)).start()
    before, after = line[:end], line[end:]
    return _SHARED_FLAG.findall(before), (_SHARED_FLAG.sub("", before) + after).strip()
