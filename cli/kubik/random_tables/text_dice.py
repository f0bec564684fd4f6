"""Dice in the middle of a sentence: `2d6 wolves`, `1к10 × 10 часов`."""

import re

from kubik.dice.counts import roll_count
from kubik.dice.source import Dice

# With no count, a capital letter is more likely the key of a room, as in D4.
_POOL = r"(?:(?:100|[1-9][0-9]?)[dкдDКД]|[dкд])(?:[1-9][0-9]{0,3}|%)"
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,6}"
DICE_IN_TEXT = re.compile(
    rf"(?<![\w/]){_POOL}(?: ?[-+−*×xх] ?(?:{_POOL}|{_NUMBER})){{0,4}}(?![\w%])"
)
_PLAIN_SIGNS = str.maketrans({"×": "*", "x": "*", "х": "*", "−": "-", ",": None})


def throw_text_dice(text: str, dice: Dice) -> int:
    """Returns the total of what `DICE_IN_TEXT` has matched."""
    return roll_count(text.lower().translate(_PLAIN_SIGNS), dice).total
