"""A command's help page."""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.i18n import _
from kubik.views.plain import wrap_text

_WIDEST_PAGE = 100
_LONGEST_NAME = 22
# Two spaces before a name, and two after it.
_NAME_PADDING = 4

# The name of a command or a parameter, and what it means.
Definition = tuple[str, str]


class HelpPage(NamedTuple):
    """What a help page says. `commands` and `parameters` are grouped under their titles."""

    summary: str
    examples: Sequence[str]
    usage: str
    details: str
    commands: dict[str, list[Definition]]
    parameters: dict[str, list[Definition]]


def format_help(page: HelpPage, columns: int) -> str:
    columns = min(columns, _WIDEST_PAGE)
    blocks = [wrap_text(page.summary, columns)]
    if page.examples:
        blocks.append([_("Examples:"), *(f"  {example}" for example in page.examples)])
    blocks.append([_("Usage: {usage}", usage=page.usage)])
    blocks += [wrap_text(text, columns) for text in page.details.split("\n") if text]
    # All the groups of commands share one margin.
    all_commands = [command for group in page.commands.values() for command in group]
    for title, group in page.commands.items():
        blocks.append([title, *_format_definitions(group, _margin(all_commands), columns)])
    for title, group in page.parameters.items():
        if group:
            blocks.append([title, *_format_definitions(group, _margin(group), columns)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _margin(definitions: list[Definition]) -> int:
    """Returns the column at which the meanings begin."""
    longest = max(len(name) for name, _meaning in definitions)
    return min(longest, _LONGEST_NAME) + _NAME_PADDING


def _format_definitions(definitions: list[Definition], margin: int, columns: int) -> list[str]:
    """Returns each name beside its meaning, or above it if the name is too long."""
    lines = []
    for name, meaning in definitions:
        meaning_lines = wrap_text(meaning, columns - margin) or [""]
        if len(name) + _NAME_PADDING > margin:
            lines.append(f"  {name}")
        else:
            lines.append(f"  {name}".ljust(margin) + meaning_lines.pop(0))
        lines += [" " * margin + line for line in meaning_lines]
    return lines
