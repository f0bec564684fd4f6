"""Throwing the dice that were given for a flag's count, such as `--nights 1d3`."""

import random
from typing import Any

import typer

from kubik.commands.options import DiceCount, parse_numbers, whole_number_parser
from kubik.commands.session import Session
from kubik.core.errors import UsageError
from kubik.dice.counts import roll_count
from kubik.dice.source import ListedDice, RandomDice
from kubik.workspace.events import Rolled


def roll_dice_counts(given: dict[str, Any], session: Session) -> None:
    """Puts a number in place of each `DiceCount` among a command's arguments.

    They take the first faces of `--dice`. A roll under the flag's least counts as that least.
    """
    seed = given["seed"]
    faces = [] if given.get("faces") is None else parse_numbers(given["faces"], "--dice", "6,3,2,5")
    spare = RandomDice(random.Random(None if seed is None else f"counts {seed}"))
    dice = ListedDice(faces, spare)
    for name, value in given.items():
        if isinstance(value, DiceCount):
            roll = roll_count(value.text, dice)
            given[name] = _check_range(max(roll.total, value.low), value)
            session.earlier_events.append(Rolled(value.text, roll.faces(), given[name]))
    if faces:
        given["faces"] = ",".join(map(str, faces[dice.used :])) or None


def _check_range(total: int, count: DiceCount) -> int:
    try:
        return whole_number_parser(count.low, count.high)(str(total))
    except typer.BadParameter as error:
        raise UsageError(error.message, key=count.flag) from None
