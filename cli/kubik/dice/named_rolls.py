"""Rolls that a card keeps under names, in its table `rolls`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from kubik.core import limits
from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _
from kubik.core.names import as_word, fold_name, shorten_text, stem_name, suggest_name
from kubik.dice.expression import Expression
from kubik.dice.misreadings import find_misreadings
from kubik.dice.notation import parse_expression, parse_expressions

_END_OF_NAME = r"\s|[-+−*×/]|$"


def find_named_roll(typed: str, rolls: Mapping[str, str]) -> tuple[str, list[Expression]] | None:
    """Returns the longest name that `typed` begins with, and its rolls.

    What follows the name goes on to the first of them: `sword+2 at the orc`.
    """
    found = _split_off_name(typed, list(rolls))
    if found is None:
        return None
    name, rest = found
    expressions = _parse_named_roll(name, rolls)
    if rest.strip():
        expressions[0] = _extend_expression(expressions[0], rest)
    return name, expressions


def _split_off_name(typed: str, names: Sequence[str]) -> tuple[str, str] | None:
    """Returns the longest of `names` that `typed` begins with, and the text after it.

    A name as it is spelt comes before one in another number or case.
    """
    ends = [match.start() for match in re.finditer(_END_OF_NAME, typed[: limits.EXPRESSION_LENGTH])]
    for normalize in (fold_name, stem_name):
        # Reversed, so that the first of two names that are alike wins.
        by_form = {normalize(name): name for name in reversed(names)}
        for end in reversed(ends):
            name = by_form.get(normalize(typed[:end]))
            if name:
                return name, typed[end:]
    return None


def _extend_expression(expression: Expression, addition: str) -> Expression:
    """Returns the roll with more terms or words after it. A factor applies to the whole roll."""
    text = expression.text
    if addition.lstrip().startswith(("*", "×", "/")):
        text = f"({text})"
    longer = parse_expression(text + addition)
    return longer._replace(label=f"{expression.label} {longer.label}".strip())


def _parse_named_roll(name: str, rolls: Mapping[str, str]) -> list[Expression]:
    """Parses the rolls of this name. An error blames the card's key, and not the command line."""
    try:
        return parse_expressions(rolls[name])
    except UsageError as error:
        raise KubikError(
            error.message,
            fix=error.fix,
            key=_card_key(name),
            text=error.text,
            position=error.position,
        ) from None


def _card_key(name: str) -> str:
    return f"rolls.{shorten_text(name)}"


def find_roll_warnings(rolls: Mapping[str, str]) -> Iterator[KubikError]:
    """Yields a warning for each roll that cannot be read, or is probably misread."""
    for name in rolls:
        try:
            for warning in find_misreadings(*_parse_named_roll(name, rolls)):
                warning.key = _card_key(name)
                yield warning
        except KubikError as error:
            yield error


def unknown_roll_error(typed: str, owners: Sequence[str], names: Sequence[str]) -> UsageError:
    """Returns the error for a roll that none of the `owners` has. `names` are all their rolls."""
    message = _(
        "{name}: there is no roll “{roll}” on the card.",
        name=", ".join(dict.fromkeys(owners)),
        roll=shorten_text(typed),
    )
    fix: str | Advice
    if names:
        choices = ", ".join(dict.fromkeys(names))
        fix = suggest_name(typed, names) or _("Choose from: {choices}.", choices=choices)
    else:
        stat = as_word("dexterity", "ловкость")
        fix = advise(
            _("Add one like this: {command}. Or make a check: {check}"),
            command=suggest_command("hero", "set", _("CARD"), _("rolls.sword=1d20+5")),
            check=suggest_command("roll", "--hero", _("party"), "--stat", stat, "--need", "14"),
        )
    return UsageError(message, fix=fix)
