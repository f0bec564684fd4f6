"""From a step to the words of its command, through the prompt's own parser."""

from kubik.core.errors import KubikError
from kubik.core.i18n import _
from kubik.core.names import shorten_text
from kubik.core.steps import find_step_objection, is_command_of_step, is_meant_as_step
from kubik.prompt.parsing import LineParser, ParsedLine

# No word of a short form stands for these, and if one ever does, a step still cannot use it.
_FORBIDDEN_FLAGS = ("--force", "--file", "--fight", "--rules")


def parse_step(line: str, parser: LineParser) -> ParsedLine:
    """Returns the command that a step runs. Raises for a line that no file may offer.

    The line is judged afresh, since the campaign's file that it was kept in may be edited too.
    """
    refusal = _("“{text}” is no step.", text=shorten_text(line))
    if not is_meant_as_step(line) or find_step_objection(line):
        raise KubikError(refusal, fix=find_step_objection(line))
    parsed = parser.parse(line)
    has_flag = any(word.partition("=")[0] in _FORBIDDEN_FLAGS for word in parsed.words)
    if parsed.overrules or has_flag or not is_command_of_step(parsed.words, line):
        raise KubikError(refusal)
    return parsed
