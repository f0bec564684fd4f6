"""The numbers that are called for a turn: the roll or its two faces, a bonus, and the damage."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kubik.core.errors import MalformedMove
from kubik.core.i18n import _
from kubik.dice.el import el_total
from kubik.el5.combat.turns import Turn

FACES = re.compile(r"([1-6]), ?([1-6])")
WHOLE_NUMBER = re.compile(r"[-+−]?[0-9]{1,12}")
_SIGNS = ("+", "-", "−")


def is_called_number(word: str) -> bool:
    return bool(WHOLE_NUMBER.fullmatch(word) or FACES.fullmatch(word))


def is_bonus(word: str) -> bool:
    return word.startswith(_SIGNS) and is_called_number(word)


def add_numbers(turn: Turn, called: Sequence[str]) -> Turn:
    """Returns the turn with the numbers that were called for it.

    A blow takes the roll and then the damage, healing only the amount, and flight only the roll.
    Where there is a roll, two faces may stand for it, and a signed number is a bonus to it.
    """
    if not called:
        return turn
    if turn.strike and turn.strike.for_friends:
        return _add_healing(turn, called)
    if not turn.strike and not turn.flees:
        raise _refuse_numbers(called)
    bonus = 0
    faces: tuple[int, ...] = ()
    numbers: list[int] = []
    for word in called:
        pair = FACES.fullmatch(word)
        if pair and faces:
            raise _refuse_numbers(called)
        if pair:
            faces = (int(pair[1]), int(pair[2]))
            numbers.insert(0, el_total(*faces))
        elif is_bonus(word):
            bonus += int(word.replace("−", "-"))
        else:
            numbers.append(int(word))
    if len(numbers) > (2 if turn.strike else 1):
        raise _refuse_numbers(called)
    roll = numbers[0] if numbers else None
    amount = numbers[1] if len(numbers) > 1 else None
    return replace(turn, roll=roll, amount=amount, faces=faces, bonus=bonus)


def _add_healing(turn: Turn, called: Sequence[str]) -> Turn:
    amount = called[0].removeprefix("+")
    if len(called) > 1 or not amount.isdigit():
        raise _refuse_numbers(called)
    return replace(turn, amount=int(amount))


def _refuse_numbers(called: Sequence[str]) -> MalformedMove:
    return MalformedMove(
        _("These numbers do not fit the turn: {numbers}.", numbers=" ".join(called)),
        fix=_("A blow takes the roll and the damage, healing the amount, and flight the roll."),
    )


def format_numbers(turn: Turn) -> str:
    """Returns the words that `add_numbers` reads as this turn's numbers."""
    words = []
    if turn.faces:
        words.append(",".join(map(str, turn.faces)))
    elif turn.roll is not None:
        words.append(str(turn.roll))
    if turn.bonus:
        words.append(f"{turn.bonus:+}")
    if turn.amount is not None:
        words.append(str(turn.amount))
    return " ".join(words)


def describe_unusual_amount(turn: Turn) -> str:
    """Returns the warning for damage that was called outside the strike's range, or nothing."""
    if not turn.strike or turn.amount is None:
        return ""
    low, high = turn.strike.damage_range
    if low <= turn.amount <= high:
        return ""
    return _(
        "{amount} is outside the range of {strike}, {low}–{high}, and stands as called.",
        amount=turn.amount,
        strike=turn.strike.name,
        low=low,
        high=high,
    )
