"""Options that many commands share, and the parsers behind them."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import typer

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _, format_thousands
from kubik.core.numerals import parse_whole
from kubik.dice.source import Dice, ListedDice, RandomDice


def whole_number_parser(
    low: int = -limits.NUMBER, high: int = limits.NUMBER
) -> Callable[[str], int]:
    """Returns a parser of whole numbers from `low` to `high`."""

    def parse(text: str) -> int:
        value = parse_whole(str(text))
        if value is None:
            raise typer.BadParameter(_("“{text}” is not a whole number.", text=text))
        if value < low:
            raise typer.BadParameter(
                _("{value} is below the limit of {low}.", value=value, low=low)
            )
        if value > high:
            raise typer.BadParameter(
                _("{value} is above the limit of {high}.", value=value, high=format_thousands(high))
            )
        return value

    return parse


def choice_parser(choices: Sequence[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise typer.BadParameter(
                _("“{text}” is not one of: {choices}.", text=text, choices=", ".join(choices))
            )
        return text.lower()

    return parse


def flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


def option(name: str, placeholder: str, help: str) -> Any:
    return typer.Option(name, metavar=placeholder, help=help)


def choice(name: str, placeholder: str, help: str, choices: Sequence[str]) -> Any:
    return typer.Option(
        name,
        metavar=placeholder,
        help=help,
        parser=choice_parser(choices),
        autocompletion=lambda: list(choices),
    )


def integer(name: str, help: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Any:
    return typer.Option(name, metavar="N", help=help, parser=whole_number_parser(low, high))


class DiceCount(NamedTuple):
    """Dice that were given for a count from `low` to `high`. The command gets their total."""

    text: str
    flag: str
    low: int
    high: int


def count_parser(name: str, low: int, high: int) -> Callable[[str], int | DiceCount]:
    """Returns a parser of a whole number, or of dice to throw for one."""

    def parse(text: str) -> int | DiceCount:
        if parse_whole(str(text)) is None:
            from kubik.dice.counts import is_dice_count

            if is_dice_count(text):
                return DiceCount(text, name, low, high)
        return whole_number_parser(low, high)(text)

    return parse


def count_option(name: str, help: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Any:
    """Declares an `integer` for which dice may be given too."""
    return typer.Option(name, metavar="N", help=help, parser=count_parser(name, low, high))


def whole_number_argument(help: str, low: int) -> Any:
    return typer.Argument(metavar="N", help=help, parser=whole_number_parser(low))


def argument(placeholder: str, help: str) -> Any:
    return typer.Argument(metavar=placeholder, help=help)


CardArgument = Annotated[
    str, argument(N_("CARD"), N_("A file (.toml is optional) or a ready-made card."))
]
OptionalCard = Annotated[str | None, argument(N_("CARD"), N_("A card to take the numbers from."))]
CardsArgument = Annotated[list[str], argument(N_("CARD"), N_("One card or several."))]
Json = Annotated[bool, flag("--json", N_("Print one JSON document."))]
Moves = Annotated[list[str] | None, option("--moves", N_("MOVES"), N_("A fighter's moves: 50,36."))]
Seed = Annotated[
    int | None, integer("--seed", N_("Make the random results repeatable."), -(2**64), 2**64)
]
Faces = Annotated[
    str | None, option("--dice", N_("FACES"), N_("Use the faces of real dice, in order: 6,3,2,5."))
]
Need = Annotated[int | None, integer("--need", N_("Succeed on N or more."))]
DryRun = Annotated[bool, flag("--dry-run", N_("Show what would change, and change nothing."))]
Overrule = Annotated[bool, flag("--force", N_("Overrule the rules, as the game master may."))]
Overwrite = Annotated[bool, flag("--force", N_("Overwrite the file if it exists."))]


NOTATION = N_(
    "Dice: 2d6, d%, 4dF, el (1–18 from two dice), stat (a characteristic), joined by + - * / "
    "and parentheses. After dice, in this order: ro1 or rr<=2 (reroll once, or until it "
    "misses), ! or !>=5 (explode), min2 max5 (bound each die), kh3 kl1 dh1 dl1 (keep or drop), "
    "cs>=5 (count successes).\n"
    "Also: (1+2)d6, floor ceil round abs, a group {2d6,1d12}kh1, and a label 2d6[fire].\n"
    "In a roll, (2) was dropped, 1→4 was rerolled, 6!+4 exploded, 1↑2 was bounded and 5* is a "
    "success."
)


def parse_numbers(text: str, name: str, example: str) -> list[int]:
    """Returns the whole numbers in the value of the option `name`, parted by commas or spaces."""
    numbers = [parse_whole(word) for word in re.split(r"[,;\s]+", text.strip(" ,;"))]
    found = [value for value in numbers if value is not None and abs(value) <= limits.NUMBER]
    if len(found) != len(numbers):
        raise UsageError(
            _("“{text}” is not a list of whole numbers.", text=text),
            key=name,
            fix=_("Write it like this: {example}", example=f"{name} {example}"),
        )
    return found


def dice_source(seed: int | None, faces: str | None, required: int | None = None) -> Dice:
    """Returns the dice that `--seed` and `--dice` ask for. Call their `finish` before any output.

    With `required`, faces past that many may be left out.
    """
    dice = RandomDice(random.Random(seed))
    if faces is None:
        return dice
    listed = parse_numbers(faces, "--dice", "6,3,2,5")
    return ListedDice(listed) if required is None else ListedDice(listed, dice, required)


def refuse_both(card: str | None, *numbers: object) -> None:
    """Refuses a card together with numbers, since a calculator works from one or the other."""
    if card is not None and any(value is not None for value in numbers):
        raise UsageError(_("Give a card or the numbers, not both."))


def refuse_together(choices: Mapping[str, bool]) -> None:
    """Raises if more than one of these arguments and flags was given."""
    given = [name for name, is_given in choices.items() if is_given]
    if len(given) > 1:
        raise UsageError(_("{first} does not go with {second}.", first=given[0], second=given[1]))
