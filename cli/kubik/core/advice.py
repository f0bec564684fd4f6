"""Advice that names a command or a flag, kept as data so that each front end words it its own way.

The shell shows `kubik battle end`, where the prompt shows its short word `end`.
"""

from typing import NamedTuple


class SuggestedCommand(NamedTuple):
    """A command to try: its `words` after `kubik`, each as it would be typed, quotes included."""

    words: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(("kubik", *self.words))


class SuggestedFlag(NamedTuple):
    """A flag of the command that has just been run, such as `--count`."""

    name: str

    def __str__(self) -> str:
        return self.name


FORCE = SuggestedFlag("--force")
AdvicePart = str | SuggestedCommand | SuggestedFlag


class Advice:
    """Translated text with commands and flags among its `parts`. `str` words it for a shell."""

    def __init__(self, *parts: AdvicePart) -> None:
        self.parts = tuple(part for part in parts if part != "")

    def __str__(self) -> str:
        return "".join(str(part) for part in self.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)


def suggest_command(*words: str) -> SuggestedCommand:
    return SuggestedCommand(words)


def advise(template: str, /, **values: object) -> Advice:
    """Fills the placeholders of a translated text, and keeps commands and flags as data.

    For example: `advise(_("Finish it: {command}"), command=suggest_command("battle", "end"))`.
    """
    from string import Formatter

    parts: list[AdvicePart] = []
    for text, name, _format, _conversion in Formatter().parse(template):
        parts.append(text)
        if name is not None:
            value = values[name]
            if isinstance(value, SuggestedCommand | SuggestedFlag):
                parts.append(value)
            else:
                parts.append(str(value))
    return Advice(*parts)


def join_advice(*sentences: str | Advice) -> Advice:
    """Joins the sentences that are not empty, with spaces between them."""
    parts: list[AdvicePart] = []
    for sentence in sentences:
        if not sentence:
            continue
        if parts:
            parts.append(" ")
        parts += sentence.parts if isinstance(sentence, Advice) else [sentence]
    return Advice(*parts)


def suggests_force(advice: str | Advice) -> bool:
    """Whether the advice is to add `--force`, to this command or to another."""
    if isinstance(advice, str):
        return False
    commands = [part for part in advice.parts if isinstance(part, SuggestedCommand)]
    return FORCE in advice.parts or any(FORCE.name in command.words for command in commands)
