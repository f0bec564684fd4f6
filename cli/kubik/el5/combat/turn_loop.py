"""The one loop that plays a battle, be it a duel, a forecast or the battle at the table."""

import random
from collections.abc import Sequence

from kubik.dice.source import Dice
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent
from kubik.el5.combat.clock import advance_clock
from kubik.el5.combat.players import play_veteran
from kubik.el5.combat.turns import Turn


class TurnLoop:
    """Plays a `battle` turn by turn. As it is, `veteran` plays everybody to the end.

    A subclass says who chooses the turns, when to stop, and what becomes of the events. Choices
    that no die makes come from the `generator`.
    """

    def __init__(self, battle: Battle, dice: Dice, generator: random.Random) -> None:
        self.battle = battle
        self.dice = dice
        self.generator = generator

    def play(self) -> None:
        """Plays until the battle ends, or `prepare_turn` or `choose_turn` stops it."""
        battle = self.battle
        while not battle.ending and self.prepare_turn():
            self.record(advance_clock(battle))
            if battle.ending:
                break
            me = battle.acting()[0]
            turn = self.choose_turn(me)
            if turn is None:
                break
            self.record(self.take_turn(me, turn))

    def prepare_turn(self) -> bool:
        """Does what has to come before the clock runs on. Returns False to stop there."""
        return True

    def choose_turn(self, me: int) -> Turn | None:
        """Returns the turn of the fighter who acts now, or None to stop before it."""
        if self.battle.fighters[me].stopping_condition():
            return Turn()
        return play_veteran(self.battle, me, self.generator)

    def take_turn(self, me: int, turn: Turn) -> list[BattleEvent]:
        return self.battle.step(turn, self.dice)

    def record(self, events: Sequence[BattleEvent]) -> None:
        """Receives what has happened, after each turn and each run of the clock."""
