"""How a party fares against some monsters, found by playing the battle as `battle auto` would."""

import random
from collections.abc import Callable, Sequence
from typing import Literal

from kubik.core import limits
from kubik.core.i18n import N_
from kubik.core.names import Name, Vocabulary
from kubik.core.tally import Tally
from kubik.dice.source import RandomDice
from kubik.el5.combat import battle_clock
from kubik.el5.combat.battle import Battle, Turn
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.players import best_attack, veteran

Verdict = Literal["easy", "fair", "hard", "deadly"]
VERDICTS: tuple[Verdict, ...] = ("easy", "fair", "hard", "deadly")
DIFFICULTIES = Vocabulary(
    N_("There is no difficulty “{name}”."),
    {
        "easy": Name("easy", "легко", ("лёгкий", "лёгкая")),
        "fair": Name("fair", "по силам", ("medium", "средне", "средний", "средняя", "честно")),
        "hard": Name("hard", "трудно", ("трудный", "трудная", "тяжело", "сложно")),
        "deadly": Name("deadly", "смертельно", ("смертельный", "смертельная")),
    },
)

# A verdict takes this many battles, or as many as fit in so many turns, but never under the least.
# The measure is in turns and not in seconds, so that a seed gives the same figures everywhere.
_BATTLES, VERDICT_TURNS, _LEAST_BATTLES = 400, 11_000, 20
_LONGEST_BATTLE = 5_000


def parse_verdict(text: str) -> Verdict:
    return VERDICTS[VERDICTS.index(DIFFICULTIES.find(text))]


class Forecast:
    """The party is side 0. `mourned` counts the battles that left any of it dead.

    `turns` are the party's, and `work` is everybody's. More battles can always be added.
    """

    def __init__(self, fighters: Sequence[Combatant], seed: int) -> None:
        self.fighters = fighters
        self.party = [me for me, fighter in enumerate(fighters) if fighter.side == 0]
        self.tally = Tally.of(len(fighters))
        self.mourned = self.turns = self.work = 0
        self._generator = random.Random(seed)
        self._opening = battle_clock.begin(fighters, limits.ROUNDS)
        for me in range(len(fighters)):
            strike = best_attack(self._opening, me)
            self._opening = battle_clock.declared(self._opening, me, strike)

    @property
    def death(self) -> float:
        """The share of battles in which any hero died."""
        return self.mourned / self.tally.fights

    @property
    def win(self) -> float:
        """The share of battles that the party won."""
        return self.tally.wins[0] / self.tally.fights

    @property
    def mean_turns(self) -> float:
        """The party's turns in a battle."""
        return self.turns / self.tally.fights

    @property
    def verdict(self) -> Verdict:
        below = self.fighters[0].rules.preparing.verdicts
        fitting = (
            each
            for each, percent in below.items()
            if 100 * self.mourned < percent * self.tally.fights
        )
        return min(fitting, key=VERDICTS.index, default="deadly")

    def run(
        self, battles: int | None = None, report: Callable[[float], None] = lambda share: None
    ) -> "Forecast":
        """Plays on until there are so many `battles` in all, or else enough for a verdict."""
        while (done := self._done(battles)) < 1:
            report(done)
            end = self._play()
            dead = [me for me in range(len(self.fighters)) if not end.life(me)]
            self.mourned += any(me in self.party for me in dead)
            stalled = not end.ending or end.ending.reason == "limit"
            self.tally.add(end.ending.winner if end.ending else None, end.round, dead, stalled)
        return self

    def _done(self, battles: int | None) -> float:
        played = self.tally.fights
        if battles:
            return played / battles
        return max(played / _BATTLES, min(self.work / VERDICT_TURNS, played / _LEAST_BATTLES))

    def _play(self) -> Battle:
        battle, generator = self._opening, self._generator
        dice = RandomDice(generator)
        for _turn in range(_LONGEST_BATTLE):
            battle, _events = battle_clock.waited(battle)
            if battle.ending:
                break
            me = battle.acting()[0]
            stopped = battle.stopped_by(me)
            self.turns += not (stopped or battle.fighters[me].side)
            self.work += 1
            battle, _events = battle.step(
                Turn() if stopped else veteran(battle, me, generator), dice
            )
        return battle
