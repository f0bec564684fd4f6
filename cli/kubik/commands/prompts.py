"""Questions to the person at the terminal."""

import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

from kubik.errors import KubikError, UsageError, flatten
from kubik.i18n import N_, _
from kubik.names import Name, Vocabulary
from kubik.numerals import parse_whole
from kubik.views.errors import show_error
from kubik.views.plain import clean, paragraph, say

T = TypeVar("T")


def on_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def read_line(question: str, secret: bool = False) -> str:
    """Raises `EOFError` at the end of input, and `KeyboardInterrupt` on Ctrl-C."""
    from getpass import getpass

    sys.stdout.flush()
    try:
        return (getpass if secret else input)(clean(question) + " ").strip()
    except UnicodeError:
        return "\N{REPLACEMENT CHARACTER}"


def ask(question: str, parse: Callable[[str], T], secret: bool = False) -> T:
    """Asks until `parse` accepts the answer."""
    while True:
        try:
            return parse(read_line(question, secret))
        except KubikError as error:
            for each in flatten(error):
                # No flag can be typed here.
                each.fix = "" if "--force" in each.fix else each.fix
            show_error(error)


def choose(question: str, names: Mapping[str, Name], default: str) -> str:
    """One of the ids, picked by its number or its name."""
    ids = list(names)
    menu = (
        f"{at} {name}".replace(" ", "\N{NO-BREAK SPACE}")
        for at, name in enumerate(names.values(), 1)
    )
    say()
    paragraph("   ".join(menu), indent="  ")

    def parse(answer: str) -> str:
        place = parse_whole(answer)
        if place is not None and 1 <= place <= len(ids):
            return ids[place - 1]
        if place is not None or answer == "?":
            raise UsageError(_("Give a number from 1 to {n}, or a name.", n=len(ids)))
        return (
            Vocabulary(N_("“{name}” is not on offer."), names).find(answer) if answer else default
        )

    return ask(f"{question} [{names[default]}]:", parse)


def confirm(question: str) -> bool:
    """Yes unless the answer is no."""

    def parse(answer: str) -> bool:
        if answer.lower() not in ("", "y", "yes", "д", "да", "n", "no", "н", "нет"):
            raise UsageError(_("Answer yes or no."))
        return not answer.lower().startswith(("n", "н"))

    return ask(question + " " + _("[Y/n]"), parse)
