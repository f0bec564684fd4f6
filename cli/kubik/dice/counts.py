"""Dice that stand where a count does, as in `1d4+1 wolves`."""

import re

from kubik.dice import notation, rolling
from kubik.dice.source import Dice

# One word that begins with a die of numbered sides. So `el`, or a name such as `Dorn`, is none.
DICE_COUNT = r"\(?[0-9]{0,5}[dкд][0-9](?:[-+−*×/()0-9]|[dкд][0-9]|[kd][hl])*(?<![-+−*×/(])"


def is_dice_count(word: str) -> bool:
    return bool(re.fullmatch(DICE_COUNT, word, re.IGNORECASE))


def has_dice(text: str) -> bool:
    return bool(re.search(r"[dкд][0-9%]", text, re.IGNORECASE))


def roll_count(text: str, dice: Dice) -> rolling.Roll:
    return rolling.roll_expression(notation.parse_expression(text), dice)
