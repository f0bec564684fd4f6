"""Who does what in a battle that kubik plays, counted over many seeded battles."""

import random
from dataclasses import dataclass, field
from pathlib import Path

from kubik.dice.source import ListedDice, RandomDice
from kubik.el5.combat.battle_events import Struck
from kubik.el5.combat.roster import begin_battle
from kubik.el5.combat.turn_loop import TurnLoop
from kubik.el5.encounters.forecast import PARTY_SIDE, ready_fighters
from kubik.queries.sizing import size_encounter
from kubik.storage.tables.library import Library
from kubik.workspace.workspace import Workspace

MOST_ROUNDS = 200


@dataclass
class Census:
    """`turns` and `work` are by hero, `lengths` by battle, and the rest are counts over all.

    Work is the life that a hero's strikes really took from enemies, or gave to friends.
    """

    turns: list[int]
    work: list[int]
    lengths: list[int] = field(default_factory=list)
    stances: int = 0
    with_death: int = 0
    with_danger: int = 0
    with_flight: int = 0

    @property
    def shares(self):
        return [each / sum(self.work) for each in self.work]

    @property
    def turn_ratio(self):
        return max(self.turns) / min(self.turns)

    def add(self, other):
        """Takes in the turns and the work of the same heroes against other monsters."""
        self.turns = [sum(pair) for pair in zip(self.turns, other.turns, strict=True)]
        self.work = [sum(pair) for pair in zip(self.work, other.work, strict=True)]


class WatchedBattle(TurnLoop):
    """One battle, played as `battle auto` plays it, that adds itself to a census."""

    def __init__(self, battle, generator, census):
        super().__init__(battle, RandomDice(generator), generator)
        self.census = census
        self.heroes = battle.fighters[: len(census.turns)]
        self.length = 0
        self.was_dangerous = False

    def take_turn(self, me, turn):
        battle = self.battle
        lives = [battle.life(place) for place in range(len(battle.fighters))]
        is_hero_turn = me < len(self.heroes) and not battle.fighters[me].stopping_condition()
        events = super().take_turn(me, turn)
        if is_hero_turn:
            self.length += 1
            self.census.turns[me] += 1
            if turn.is_stance:
                self.census.stances += 1
            for event in events:
                if isinstance(event, Struck):
                    self.census.work[me] += abs(lives[event.target] - event.life)
        for place, hero in enumerate(self.heroes):
            if 2 * battle.life(place) < hero.profile.max_life:
                self.was_dangerous = True
        return events

    def play(self):
        super().play()
        self.census.lengths.append(self.length)
        if any(not hero.life for hero in self.heroes):
            self.census.with_death += 1
        if self.was_dangerous:
            self.census.with_danger += 1
        if any(fighter.gone == "fled" for fighter in self.battle.fighters):
            self.census.with_flight += 1


def take_census(heroes, monsters, battles):
    """Plays so many battles between cards of the current folder, or ready-made ones."""
    words = [*heroes, "vs", *monsters]
    root = Path.cwd()
    work = Workspace(root, Library.at(None, root), ListedDice([]), print)
    encounter = size_encounter(words, None, work, 0, 1, lambda share: None)
    profiles = encounter.forecast.profiles
    party_size = sum(1 for profile in profiles if profile.side == PARTY_SIDE)
    census = Census([0] * party_size, [0] * party_size)
    opening = begin_battle(profiles, MOST_ROUNDS)
    ready_fighters(opening, ambushers=None)
    generator = random.Random(0)
    for _battle in range(battles):
        WatchedBattle(opening.copy(), generator, census).play()
    return census
