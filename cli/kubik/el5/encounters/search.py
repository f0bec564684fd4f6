"""Finding groups of monsters of a wanted difficulty.

Arithmetic only says which group to try next. What it is called comes from playing the battle.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nsmallest
from math import log
from statistics import mean
from typing import NamedTuple

from kubik.core import limits
from kubik.core.names import fold
from kubik.el5.character.card import Monster
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.blows import chance_to_hit
from kubik.el5.combat.combatant import Combatant
from kubik.el5.creation.new_monster import level_of
from kubik.el5.encounters.forecast import VERDICT_TURNS, VERDICTS, Forecast, Verdict

WANTED = 3
# The turns that a search may play, its verdicts included: as a rule, and if it is a group short.
_WORK = (4 * VERDICT_TURNS, 8 * VERDICT_TURNS)
# A group is dropped after so many battles if its chance of a death is that far off the mark.
_TRIALS = ((10, 0.3), (30, 0.06), (90, 0.01))
# The first guess: a death is an even chance at this threat, and its log-odds grow at this rate.
_EVEN, _SLOPE = 0.75, 4.0
# All four were fitted to simulated battles. Monsters that go for one hero together kill sooner.
_FRESH, _FOCUS = 0.25, {"weakest": 1.7, "casters": 1.5}


class Foe(NamedTuple):
    """`toll` is the share of a hero's life that it takes in the time `lasts` is counted in."""

    card: str
    kin: str
    fighter: Combatant
    lasts: float
    toll: float


class Troop(NamedTuple):
    """So many of each foe. `threat` is the logarithm of the heroes' lives that they would take."""

    members: tuple[tuple[Foe, int], ...]
    threat: float
    lasts: float

    @property
    def cards(self) -> list[str]:
        return [foe.card for foe, count in self.members for _one in range(count)]


class Suggestion(NamedTuple):
    troop: Troop
    forecast: Forecast


def _rate(striker: Combatant, strike: Strike, target: Combatant) -> float:
    """A condition counts for less than its worth, since most hits find it there already."""
    chance = float(chance_to_hit(striker.need(strike, target)))
    wounds = chance * strike.mean_damage * strike.time.total
    return wounds + _FRESH * (striker.rates(strike)[target] - wounds)


def _pace(striker: Combatant, target: Combatant, crowd: int) -> float:
    """Damage in a unit of time. A costly strike counts for as long as the crystals last."""
    pace, left = 0.0, 1.0
    attacks = [s for s in striker.usable(striker.crystals) if not s.for_friends]
    rates = [
        (_rate(striker, s, target) * min(s.traits.targets, crowd), s.crystals) for s in attacks
    ]
    for rate, cost in sorted(rates, reverse=True):
        turns = striker.rules.preparing.turns_each
        share = min(left, striker.crystals // cost / turns) if cost else left
        pace, left = pace + share * rate, left - share
    return pace


def _foe(card: str, monster: Monster, party: Sequence[Combatant]) -> Foe:
    fighter = Combatant(monster.name, monster.shown_name, 1, monster, party[0].rules)
    against = max(sum(_pace(hero, fighter, 2) for hero in party), 1e-9)
    toll = sum(_pace(fighter, hero, 2) / hero.life.current for hero in party) / len(party)
    toll *= _FOCUS.get(monster.monster.tactics, 1)
    return Foe(
        card, fold(monster.monster.kin), fighter, fighter.life.current / against, max(toll, 1e-9)
    )


def _troop(*members: tuple[Foe, int]) -> Troop:
    """They fall one after another, the frailest first."""
    time = taken = 0.0
    for foe, count in sorted(members, key=lambda member: member[0].lasts):
        taken += foe.toll * count * (time + foe.lasts * (count + 1) / 2)
        time += foe.lasts * count
    return Troop(members, log(taken), time)


def _troops(foes: Sequence[Foe], heroes: int, chosen: bool) -> Iterator[Troop]:
    """Some of one kind, or a stronger one with some of its kin. All `chosen` foes count as kin."""
    most = min(limits.FIGHTERS if chosen else 2 * heroes, limits.FIGHTERS - heroes)
    for foe in foes:
        yield from (_troop((foe, count)) for count in range(1, most + 1))
        for leader in foes:
            is_kin = chosen or (foe.kin and foe.kin == leader.kin)
            ratio = leader.lasts * leader.toll / (foe.lasts * foe.toll)
            if is_kin and ratio > 1 and (chosen or ratio < 30):
                yield from (_troop((leader, 1), (foe, count)) for count in range(1, most))


def _log_odds(chance: float, battles: float = 100) -> float:
    return log((chance * battles + 0.25) / ((1 - chance) * battles + 0.25))


class _Search:
    """The groups tried so far, and the threat at which the wanted verdict now seems to lie.

    `quirks` are how much further off it lies for groups of each monster.
    """

    def __init__(self, party: Sequence[Combatant], wanted: Verdict, whims: Mapping[str, float]):
        preparing = party[0].rules.preparing
        edges = [0, *sorted(preparing.verdicts.values()), 100]
        self.low, self.high = (edges[VERDICTS.index(wanted) + at] / 100 for at in (0, 1))
        self.goal = (self.low + self.high) / 2 if self.low else self.high / 4
        self.aim = _EVEN + _log_odds(self.goal) / _SLOPE
        self.party, self.wanted, self.whims = party, wanted, whims
        self.most_turns = preparing.turns_each * len(party)
        self.speed = sum(max((s.time.total for s in each.usable(0)), default=0) for each in party)
        self.level, self.leeway = mean(map(_level, party)), preparing.monster.levels_below
        self.quirks: dict[str, float] = {}
        self.tried: list[Suggestion] = []
        self.found: list[Suggestion] = []

    @property
    def spent(self) -> int:
        """The turns played, with what the missing verdicts will yet take."""
        owed = (WANTED - len(self.found)) * VERDICT_TURNS * 3 // 4
        return sum(each.forecast.work for each in self.tried) + owed

    def miss(self, troop: Troop) -> float:
        return abs(troop.threat - self.aim - self.quirks.get(troop.members[-1][0].card, 0))

    def distance(self, troop: Troop) -> float:
        """Least for a likely group that is new, quick, small, and of the party's level.

        Against a crowd of weaklings too much hangs on who in the party can strike several.
        """
        used = {card for each in self.found for card in each.troop.cards}
        foes = [foe for foe, _count in troop.members]
        return (
            self.miss(troop)
            + max(self.whims[foe.card] + (foe.card in used) / 2 for foe in foes)
            + max(log(max(troop.lasts * self.speed / self.most_turns, 1e-9)), 0)
            + min(max(len(troop.cards) / len(self.party) - 1, 0) / 2, 0.5)
            + max(abs(_level(foes[-1].fighter) - self.level) - self.leeway, 0) / 10
        )

    def misfit(self, forecast: Forecast, strictly: bool = True) -> float:
        """Nothing for a brief battle whose chance of a death is well inside the bounds."""
        margin = strictly * (self.high - self.low) / 6
        under = self.low + margin * bool(self.low) - forecast.death
        over = forecast.death - self.high + margin * (self.high < 1)
        return max(under, over, 0) + self.drags(forecast) / 1000

    def drags(self, forecast: Forecast) -> bool:
        return forecast.mean_turns > self.most_turns and self.wanted in ("easy", "fair")

    def play(self, troop: Troop, seed: int) -> None:
        foes = (foe.fighter for foe, count in troop.members for _one in range(count))
        forecast = Forecast([*self.party, *foes], seed)
        self.tried.append(Suggestion(troop, forecast))
        promises = all(
            self.misfit(forecast.run(battles)) <= slack and not self.drags(forecast)
            for battles, slack in _TRIALS
        )
        if promises and forecast.run().verdict == self.wanted and not self.drags(forecast):
            self.found.append(self.tried[-1])
        surprise = _log_odds(self.goal) - _log_odds(forecast.death, forecast.tally.fights)
        card = troop.members[-1][0].card
        error = troop.threat + surprise / _SLOPE - self.aim - self.quirks.get(card, 0)
        self.aim += error / 4
        self.quirks[card] = self.quirks.get(card, 0) + error * 3 / 4

    def nearest(self) -> list[Suggestion]:
        return sorted(
            (each for each in self.tried if each not in self.found),
            key=lambda each: (
                self.misfit(each.forecast, strictly=False),
                self.misfit(each.forecast),
                each.troop.threat * (1 if each.forecast.death > self.goal else -1),
            ),
        )


def _level(fighter: Combatant) -> int:
    card = fighter.card
    return level_of(card, fighter.rules) if isinstance(card, Monster) else card.level


def suggest(
    party: Sequence[Combatant],
    stock: Mapping[str, Monster],
    wanted: Verdict,
    chosen: bool,
    generator: random.Random,
    seed: int,
    report: Callable[[float], None],
) -> list[Suggestion]:
    """Up to three different groups: of the `wanted` verdict if there are such, else the nearest."""
    foes = [_foe(card, monster, party) for card, monster in stock.items()]
    troops = list(_troops(foes, len(party), chosen))
    search = _Search(party, wanted, {foe.card: generator.random() / 4 for foe in foes})
    for work in _WORK:
        while troops and len(search.found) < WANTED and search.spent < work:
            report(len(search.found) / WANTED)
            likely = nsmallest(100, troops, key=search.miss)
            troops.remove(troop := min(likely, key=search.distance))
            search.play(troop, seed)
        found = search.found + search.nearest()[: WANTED - len(search.found)]
        if len({each.forecast.run().verdict == wanted for each in found}) < 2:
            break
    return sorted(found, key=lambda each: (each.forecast.verdict != wanted, each.forecast.death))
