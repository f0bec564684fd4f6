"""Throwing the dice that count cards: `1d4+1 wolves` becomes `3 wolves`."""

import re
from collections.abc import Sequence

from kubik.dice.counts import DICE_COUNT, is_dice_count, roll_count
from kubik.workspace.events import Rolled
from kubik.workspace.finding import CardFinder

_DICE_FIRST = re.compile(rf"(?P<dice>{DICE_COUNT})(?:\s*[*×]\s*|\s+)(?P<name>[^\W\d].*)", re.I)
_DICE_LAST = re.compile(rf"(?P<name>[^\W\d][^*×]*?)\s*[*×]\s*(?P<dice>{DICE_COUNT})", re.I)


def roll_card_counts(words: Sequence[str], work: CardFinder) -> list[str]:
    """Returns the words with a number for each roll that counts cards. At least one always comes.

    A card that is named like dice stays a card.
    """
    counted = []
    for at, word in enumerate(words):
        if work.find_file(word):
            counted.append(word)
        elif is_dice_count(word) and at < len(words) - 1:
            counted.append(str(roll_at_least_one(word, work)))
        else:
            counted.append(",".join(_roll_inside(part, work) for part in word.split(",")))
    return counted


def _roll_inside(text: str, work: CardFinder) -> str:
    """Rolls in one word, such as `wolf*1d4`, or `1d4 wolves` in quotes."""
    found = _DICE_FIRST.fullmatch(text.strip()) or _DICE_LAST.fullmatch(text.strip())
    if not found:
        return text
    return f"{roll_at_least_one(found['dice'], work)} {found['name']}"


def roll_at_least_one(dice: str, work: CardFinder) -> int:
    """Throws the dice for a count, and tells of the roll."""
    roll = roll_count(dice, work.dice)
    count = max(roll.total, 1)
    work.emit(None, Rolled(dice, roll.faces(), count))
    return count
