"""The dice of an open battle, which fall as before when a turn is undone and typed again.

The battle's file holds a seed, and counts each fighter's turns. Those alone decide the dice of a
turn, so nothing that was typed in between can change them.
"""

import random
import zlib
from typing import NamedTuple

from kubik.dice.source import Dice, RandomDice
from kubik.workspace.files import Files

_SEEDS = 2**48


class Luck(NamedTuple):
    """The `dice` of one turn, and the `generator` of the choices that no die makes."""

    dice: Dice
    generator: random.Random


def make_battle_seed(command_seed: int | None) -> str:
    """Returns the seed of a new battle. It is repeatable if the command that begins it is."""
    generator = random.Random(None if command_seed is None else f"battle {command_seed}")
    return f"{int(generator.random() * _SEEDS):x}"


def derive_battle_seed(file: bytes) -> str:
    """Returns a seed for a battle's file that has none. Undo brings the same file back."""
    return f"{zlib.crc32(file):x}"


def find_luck(files: Files, battle_seed: str, occasion: str) -> Luck:
    """Returns the luck of one occasion in a battle, unless the command names its own dice."""
    if files.are_dice_named:
        return Luck(files.dice, files.generator)
    dice = RandomDice(random.Random(f"dice {battle_seed} {occasion}"))
    return Luck(dice, random.Random(f"choices {battle_seed} {occasion}"))
