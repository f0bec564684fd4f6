"""Questions to the person at the terminal."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from kubik.core.advice import suggests_force
from kubik.core.errors import KubikError, UsageError, flatten_errors
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary
from kubik.core.numerals import parse_whole
from kubik.prompt.pasting import PASTED
from kubik.views.errors import show_error
from kubik.views.plain import paragraph, say

T = TypeVar("T")

_YES = ("", "y", "yes", "д", "да")
_NO = ("n", "no", "н", "нет")


def is_on_terminal() -> bool:
    """Whether there is a person to ask. There is none for the commands of a pasted script."""
    if PASTED.is_script:
        return False
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def read_answer(question: str, names: Iterable[str]) -> str:
    """Reads a line, where Tab offers the `names`. Raises `EOFError` or `KeyboardInterrupt`."""
    from kubik.prompt.line_editor import LineEditor

    offered = list(names)
    return LineEditor().read(question, lambda _words: offered)


def ask(
    question: str,
    parse: Callable[[str], T],
    names: Mapping[str, Name] | None = None,
    describe: Callable[[str], str] | None = None,
) -> T:
    """Asks until `parse` accepts the answer. With `describe`, `?` explains the `names` on offer."""
    names = names or {}
    while True:
        try:
            answer = read_answer(question, map(str, names.values()))
            if not (describe and "?" in answer):
                return parse(answer)
            _describe_names(answer.replace("?", " ").strip(), names, describe)
        except KubikError as error:
            for each in flatten_errors(error):
                # No flag can be typed here.
                if suggests_force(each.fix):
                    each.fix = ""
            show_error(error)


def _describe_names(wanted: str, names: Mapping[str, Name], describe: Callable[[str], str]) -> None:
    """Explains the one name that is `wanted`, or else all."""
    ids = [pick_id(wanted, names)] if wanted else list(names)
    for id in ids:
        paragraph(f"{names[id]}: {describe(id)}", indent="  ", hang="  ")


def pick_id(answer: str, names: Mapping[str, Name]) -> str:
    """Returns the id that the answer names, by its place in the menu or by its name."""
    ids = list(names)
    place = parse_whole(answer)
    if place is not None and 1 <= place <= len(ids):
        return ids[place - 1]
    if place is not None or answer == "?":
        raise UsageError(_("Give a number from 1 to {n}, or a name.", n=len(ids)))
    offered = Vocabulary(N_("“{name}” is not on offer."), names)
    return offered.get_loosely(answer) or offered.find(answer)


def show_menu(names: Mapping[str, Name]) -> None:
    menu = (
        f"{at} {name}".replace(" ", "\N{NO-BREAK SPACE}")
        for at, name in enumerate(names.values(), 1)
    )
    say()
    paragraph("   ".join(menu), indent="  ")


def choose(
    question: str,
    names: Mapping[str, Name],
    default: str,
    describe: Callable[[str], str] | None = None,
    vet: Callable[[str], None] = lambda answer: None,
) -> str:
    """Asks for one of the `names`. `vet` may refuse a bad answer with a better reason."""
    show_menu(names)

    def parse(answer: str) -> str:
        vet(answer)
        return pick_id(answer, names) if answer else default

    return ask(f"{question} [{names[default]}]:", parse, names, describe)


def parse_yes_or_no(answer: str) -> bool:
    """Reads yes or no. An empty answer is yes."""
    if answer.lower() not in _YES + _NO:
        raise UsageError(_("Answer yes or no."))
    return answer.lower() in _YES


def confirm(question: str) -> bool:
    """Asks for yes or no. An empty answer is yes."""
    return ask(question + " " + _("[Y/n]"), parse_yes_or_no)
