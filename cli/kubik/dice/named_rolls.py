"""Rolls that a card keeps under names, in its table `rolls`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import fold, shortened, stem, suggestion
from kubik.dice.expression import Expression
from kubik.dice.misreadings import misreadings
from kubik.dice.notation import parse, parse_several


def roll_named(typed: str, rolls: Mapping[str, str]) -> tuple[str, list[Expression]] | None:
    """The longest name that `typed` begins with, and its rolls.

    What follows the name goes on to the first of them: `sword+2 at the orc`.
    """
    ends = [
        match.start() for match in re.finditer(r"\s|[-+−*×/]|$", typed[: limits.EXPRESSION_LENGTH])
    ]
    for form in (fold, stem):
        names = {form(name): name for name in reversed([*rolls])}
        for end in reversed(ends):
            if name := names.get(form(typed[:end])):
                first, *others = _parsed(name, rolls)
                if typed[end:].strip():
                    scales = typed[end:].lstrip()[0] in "*×/"
                    whole = f"({first.text})" if scales else first.text
                    longer = parse(whole + typed[end:])
                    first = longer._replace(label=f"{first.label} {longer.label}".strip())
                return name, [first, *others]
    return None


def _parsed(name: str, rolls: Mapping[str, str]) -> list[Expression]:
    try:
        return parse_several(rolls[name])
    except UsageError as error:
        raise KubikError(
            error.message,
            fix=error.fix,
            key=f"rolls.{shortened(name)}",
            text=error.text,
            position=error.position,
        ) from None


def doubts(rolls: Mapping[str, str]) -> Iterator[KubikError]:
    """The rolls that cannot be read, or are probably misread."""
    for name in rolls:
        try:
            for warning in misreadings(*_parsed(name, rolls)):
                warning.key = f"rolls.{shortened(name)}"
                yield warning
        except KubikError as error:
            yield error


def no_such_roll(typed: str, owners: Sequence[str], names: Sequence[str]) -> UsageError:
    known = _("Choose from: {choices}.", choices=", ".join(dict.fromkeys(names)))
    return UsageError(
        _(
            "{name}: there is no roll “{roll}” on the card.",
            name=", ".join(dict.fromkeys(owners)),
            roll=shortened(typed),
        ),
        fix=suggestion(typed, names)
        or known * bool(names)
        or _("Add one like this: kubik hero set CARD rolls.sword=1d20+5. For a check, add --stat."),
    )
