"""What a fallen monster leaves."""

from collections.abc import Iterable

from kubik.core.errors import KubikError
from kubik.dice import notation, rolling
from kubik.dice.source import Dice
from kubik.el5.character.card import Item, Loot, complete_item
from kubik.el5.items import money
from kubik.el5.rulebook import Rulebook

_PERCENT = 100


def roll_loot_coins(loot: Loot, dice: Dice, rules: Rulebook) -> int:
    """Returns the coins of some loot, which the card gives as a sum of money or as a roll."""
    try:
        return money.parse_coins(loot.coins, rules)
    except KubikError:
        return max(rolling.roll_expression(notation.parse_expression(loot.coins), dice).total, 0)


def roll_loot_items(loots: Iterable[Loot], dice: Dice, rules: Rulebook) -> list[Item]:
    """Returns the items that are found. No die is thrown for one that is certain."""
    found = []
    for loot in loots:
        for item in loot.items:
            if loot.chance == _PERCENT or dice.throw(_PERCENT) <= loot.chance:
                found.append(complete_item(item, rules))
    return found
