"""What a fallen monster leaves."""

from collections.abc import Iterable

from kubik.core.errors import KubikError
from kubik.dice import notation, rolling
from kubik.dice.source import Dice
from kubik.el5.character.card import Item, Loot, completed_item
from kubik.el5.items import money
from kubik.el5.rulebook import Rulebook

_PERCENT = 100


def loot_coins(loot: Loot, dice: Dice, rules: Rulebook) -> int:
    """The coins are a sum of money, or a roll."""
    try:
        return money.coins_in(loot.coins, rules)
    except KubikError:
        return max(rolling.roll(notation.parse(loot.coins), dice).total, 0)


def loot_items(loots: Iterable[Loot], dice: Dice, rules: Rulebook) -> list[Item]:
    return [
        completed_item(item, rules)
        for loot in loots
        for item in loot.items
        if loot.chance == _PERCENT or dice.throw(_PERCENT) <= loot.chance
    ]
