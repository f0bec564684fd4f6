"""How a party fares against some monsters, found by playing the battle as `battle auto` would."""

import random
from collections.abc import Callable, Sequence
from typing import Literal

from kubik.core import limits
from kubik.core.i18n import N_
from kubik.core.names import Name, Vocabulary
from kubik.core.overriding import override
from kubik.core.tally import Tally
from kubik.dice.source import RandomDice
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent
from kubik.el5.combat.players import best_attack
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.ranks import Camp
from kubik.el5.combat.roster import begin_ambush, begin_battle
from kubik.el5.combat.turn_loop import TurnLoop
from kubik.el5.combat.turns import Turn
from kubik.el5.rulebook import Rulebook

PARTY_SIDE = 0
MONSTERS_SIDE = 1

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
_BATTLES = 400
VERDICT_TURNS = 11_000
_LEAST_BATTLES = 20
_MOST_TURNS_IN_BATTLE = 5_000


def parse_verdict(text: str) -> Verdict:
    return VERDICTS[VERDICTS.index(DIFFICULTIES.find(text))]


def find_verdict(mourned: int, fights: int, rules: Rulebook) -> Verdict:
    """Returns the mildest verdict whose bound the chance of a death is under."""
    bounds = rules.preparing.verdicts
    fitting = (verdict for verdict, percent in bounds.items() if 100 * mourned < percent * fights)
    return min(fitting, key=VERDICTS.index, default="deadly")


def ready_fighters(battle: Battle, ambushers: Camp | None) -> None:
    """Has everybody ready their best strike, and lets any `ambushers` act first."""
    for me in range(len(battle.fighters)):
        battle.declare(me, best_attack(battle, me))
    if ambushers:
        begin_ambush(battle, PARTY_SIDE if ambushers == "party" else MONSTERS_SIDE)


class CountedBattle(TurnLoop):
    """A battle of veterans that counts everybody's `turns`, and the `party_turns` really taken."""

    def __init__(self, battle: Battle, generator: random.Random) -> None:
        super().__init__(battle, RandomDice(generator), generator)
        self.turns = 0
        self.party_turns = 0

    @override
    def prepare_turn(self) -> bool:
        return self.turns < _MOST_TURNS_IN_BATTLE

    @override
    def take_turn(self, me: int, turn: Turn) -> list[BattleEvent]:
        fighter = self.battle.fighters[me]
        self.turns += 1
        is_asked = fighter.side == PARTY_SIDE and not fighter.is_hired
        if is_asked and not fighter.stopping_condition():
            self.party_turns += 1
        return self.battle.step(turn, self.dice)


class Forecast:
    """The counts over the battles played so far. More battles can always be added.

    `mourned` counts those that left any of the `heroes` dead, who are the party but for its
    henchmen. `turns` are the heroes', and `work` is everybody's. `ambushers` act first.
    """

    def __init__(
        self, profiles: Sequence[CombatProfile], seed: int, ambushers: Camp | None = None
    ) -> None:
        self.profiles = profiles
        self.party = [me for me, profile in enumerate(profiles) if profile.side == PARTY_SIDE]
        self.heroes = [me for me in self.party if not profiles[me].is_hired] or self.party
        self.tally = Tally.for_fighters(len(profiles))
        self.mourned = 0
        self.turns = 0
        self.work = 0
        self._generator = random.Random(seed)
        self._opening = begin_battle(profiles, limits.ROUNDS)
        ready_fighters(self._opening, ambushers)

    @property
    def death(self) -> float:
        """The share of battles in which any hero died."""
        return self.mourned / self.tally.fights

    @property
    def reward(self) -> int:
        """The experience that all the monsters are worth."""
        return sum(each.reward for each in self.profiles if each.side == MONSTERS_SIDE)

    @property
    def win(self) -> float:
        """The share of battles that the party won."""
        return self.tally.wins[PARTY_SIDE] / self.tally.fights

    @property
    def mean_turns(self) -> float:
        """The party's turns in a battle."""
        return self.turns / self.tally.fights

    @property
    def verdict(self) -> Verdict:
        return find_verdict(self.mourned, self.tally.fights, self.profiles[0].rules)

    def run(
        self, battles: int | None = None, report: Callable[[float], None] = lambda share: None
    ) -> "Forecast":
        """Plays on until there are so many `battles` in all, or else enough for a verdict."""
        while self._share_done(battles) < 1:
            report(self._share_done(battles))
            self._play_battle()
        return self

    def _share_done(self, battles: int | None) -> float:
        played = self.tally.fights
        if battles:
            return played / battles
        return max(played / _BATTLES, min(self.work / VERDICT_TURNS, played / _LEAST_BATTLES))

    def _play_battle(self) -> None:
        battle = self._opening.copy()
        counted = CountedBattle(battle, self._generator)
        counted.play()
        self.turns += counted.party_turns
        self.work += counted.turns
        dead = [me for me in range(len(self.profiles)) if not battle.life(me)]
        if any(me in self.heroes for me in dead):
            self.mourned += 1
        winner = battle.ending.winner if battle.ending else None
        is_stalled = not battle.ending or battle.ending.reason == "limit"
        self.tally.add(winner, battle.round, dead, is_stalled)
