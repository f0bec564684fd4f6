"""Questions to the person at the terminal."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from kubik.core.errors import KubikError, UsageError, flatten
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary
from kubik.core.numerals import parse_whole
from kubik.views.errors import show_error
from kubik.views.plain import paragraph, say

T = TypeVar("T")


def on_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def edited_line(question: str, names: Iterable[str]) -> str:
    """Raises `EOFError` at the end of input, and `KeyboardInterrupt` on Ctrl-C."""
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
            answer = edited_line(question, map(str, names.values()))
            if not (describe and "?" in answer):
                return parse(answer)
            wanted = answer.replace("?", " ").strip()
            for id in [picked(wanted, names)] if wanted else names:
                paragraph(f"{names[id]}: {describe(id)}", indent="  ", hang="  ")
        except KubikError as error:
            for each in flatten(error):
                # No flag can be typed here.
                each.fix = "" if "--force" in str(each.fix) else each.fix
            show_error(error)


def picked(answer: str, names: Mapping[str, Name]) -> str:
    """One of the ids, by its number or its name."""
    ids, place = list(names), parse_whole(answer)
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
    """`vet` may refuse an answer that is not on offer with a better reason."""
    show_menu(names)

    def parse(answer: str) -> str:
        vet(answer)
        return picked(answer, names) if answer else default

    return ask(f"{question} [{names[default]}]:", parse, names, describe)


def confirm(question: str) -> bool:
    """Yes unless the answer is no."""

    def parse(answer: str) -> bool:
        if answer.lower() not in ("", "y", "yes", "д", "да", "n", "no", "н", "нет"):
            raise UsageError(_("Answer yes or no."))
        return not answer.lower().startswith(("n", "н"))

    return ask(question + " " + _("[Y/n]"), parse)
