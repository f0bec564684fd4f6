"""Finding groups of monsters of a wanted difficulty.

Arithmetic only says which group to try next. What it is called comes from playing the battle.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from heapq import nsmallest
from math import log
from statistics import mean
from typing import NamedTuple

from kubik.el5.character.card import Monster
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.creation.new_monster import level_of
from kubik.el5.encounters.forecast import VERDICT_TURNS, VERDICTS, Forecast, Verdict
from kubik.el5.encounters.troops import TINY, Troop, list_troops, rate_foe

WANTED = 3
# The turns that a search may play, its verdicts included: as a rule, and if it is a group short.
_WORK = (4 * VERDICT_TURNS, 8 * VERDICT_TURNS)
# The turns that the verdict on a group that is still to be found is expected to take.
_TURNS_OWED = VERDICT_TURNS * 3 // 4
# A group is dropped after so many battles if its chance of a death is that far off the mark.
_TRIALS = ((10, 0.3), (30, 0.06), (90, 0.01))
# The first guess: a death is an even chance at this threat, and its log-odds grow at this rate.
# Both were fitted to simulated battles.
_EVEN_THREAT = 0.75
_SLOPE = 4.0
# The next group to try is the most suitable of so many whose threat is nearest.
_SHORTLIST = 100
# These add to a group's distance: at most for a whim, for a monster that is offered already, at
# most for a crowd, and a whole one for so many levels too far from the party's.
_MOST_WHIM = 0.25
_REPEAT_COST = 0.5
_MOST_CROWD_COST = 0.5
_LEVELS_PER_COST = 10
# A chance is well inside its bounds if it is one such part of their span away from both.
_MARGIN_PARTS = 6
# A battle that drags misfits by this much, which only breaks ties.
_DRAG_COST = 0.001


class Suggestion(NamedTuple):
    troop: Troop
    forecast: Forecast


def _log_odds(chance: float, battles: float = 100) -> float:
    """Returns the log-odds of a chance seen in so many battles. They are finite at 0 and 1 too."""
    return log((chance * battles + 0.25) / ((1 - chance) * battles + 0.25))


def _level(profile: CombatProfile) -> int:
    card = profile.card
    return level_of(card, profile.rules) if isinstance(card, Monster) else card.level


class _Search:
    """The groups tried so far, and the threat at which the wanted verdict now seems to lie.

    That threat is the `aim`, and `quirks` are how much further off it lies for groups of each
    monster. `whims` are random dislikes of monsters, so that searches differ.
    """

    def __init__(
        self, party: Sequence[CombatProfile], wanted: Verdict, whims: Mapping[str, float]
    ) -> None:
        preparing = party[0].rules.preparing
        self.party = party
        self.wanted = wanted
        self.whims = whims
        # The chance of a death has to be from `low` to `high`, and is best at the `goal`.
        edges = [0, *sorted(preparing.verdicts.values()), 100]
        self.low = edges[VERDICTS.index(wanted)] / 100
        self.high = edges[VERDICTS.index(wanted) + 1] / 100
        self.goal = (self.low + self.high) / 2 if self.low else self.high / 4
        self.aim = _EVEN_THREAT + _log_odds(self.goal) / _SLOPE
        self.most_turns = preparing.turns_each * len(party)
        self.speed = 0
        for hero in party:
            self.speed += max((strike.time.total for strike in hero.usable(0)), default=0)
        self.level = mean(map(_level, party))
        self.leeway = preparing.monster.levels_below
        self.quirks: dict[str, float] = {}
        self.tried: list[Suggestion] = []
        self.found: list[Suggestion] = []

    @property
    def spent(self) -> int:
        """The turns played, with what the missing verdicts will yet take."""
        owed = (WANTED - len(self.found)) * _TURNS_OWED
        return sum(each.forecast.work for each in self.tried) + owed

    def threat_gap(self, troop: Troop) -> float:
        """Returns how far a group's threat is from the one aimed at."""
        return abs(troop.threat - self.aim - self.quirks.get(troop.main_foe.card, 0))

    def distance(self, troop: Troop) -> float:
        """Returns least for a likely group that is new, quick, small, and of the party's level.

        Against a crowd of weaklings too much hangs on who in the party can strike several.
        """
        offered = {card for each in self.found for card in each.troop.cards}
        dislike = 0.0
        for squad in troop.squads:
            repeat = _REPEAT_COST if squad.foe.card in offered else 0
            dislike = max(dislike, self.whims[squad.foe.card] + repeat)
        length = max(log(max(troop.lasts * self.speed / self.most_turns, TINY)), 0)
        crowd = min(max(len(troop.cards) / len(self.party) - 1, 0) / 2, _MOST_CROWD_COST)
        levels_off = max(abs(_level(troop.main_foe.profile) - self.level) - self.leeway, 0)
        return self.threat_gap(troop) + dislike + length + crowd + levels_off / _LEVELS_PER_COST

    def misfit(self, forecast: Forecast, strictly: bool = True) -> float:
        """Returns 0 for a brief battle whose chance of a death is inside the bounds, or more.

        If `strictly`, it has to be well inside.
        """
        margin = (self.high - self.low) / _MARGIN_PARTS if strictly else 0
        low_margin = margin if self.low else 0
        high_margin = margin if self.high < 1 else 0
        under = self.low + low_margin - forecast.death
        over = forecast.death - self.high + high_margin
        drag = _DRAG_COST if self.is_too_long(forecast) else 0
        return max(under, over, 0) + drag

    def is_too_long(self, forecast: Forecast) -> bool:
        return forecast.mean_turns > self.most_turns and self.wanted in ("easy", "fair")

    def try_troop(self, troop: Troop, seed: int) -> None:
        """Plays a group's battles for as long as it is promising, and learns from them."""
        forecast = Forecast([*self.party, *(foe.profile for foe in troop.foes)], seed)
        suggestion = Suggestion(troop, forecast)
        self.tried.append(suggestion)
        if self._play_trials(forecast):
            forecast.run()
            if forecast.verdict == self.wanted and not self.is_too_long(forecast):
                self.found.append(suggestion)
        self._correct_aim(troop, forecast)

    def _play_trials(self, forecast: Forecast) -> bool:
        """Plays more and more battles. Returns False as soon as they are too far off the mark."""
        for battles, slack in _TRIALS:
            forecast.run(battles)
            if self.misfit(forecast) > slack or self.is_too_long(forecast):
                return False
        return True

    def _correct_aim(self, troop: Troop, forecast: Forecast) -> None:
        """Blames a quarter of the guess's error on all monsters, and the rest on this one."""
        card = troop.main_foe.card
        quirk = self.quirks.get(card, 0)
        surprise = _log_odds(self.goal) - _log_odds(forecast.death, forecast.tally.fights)
        error = troop.threat + surprise / _SLOPE - self.aim - quirk
        self.aim += error / 4
        self.quirks[card] = quirk + error * 3 / 4

    def list_nearest(self) -> list[Suggestion]:
        """Returns the groups that were tried and did not fit, the nearest first."""

        def rank(each: Suggestion) -> tuple[float, float, float]:
            forecast = each.forecast
            threat = each.troop.threat if forecast.death > self.goal else -each.troop.threat
            return self.misfit(forecast, strictly=False), self.misfit(forecast), threat

        return sorted((each for each in self.tried if each not in self.found), key=rank)


def suggest_troops(
    party: Sequence[CombatProfile],
    stock: Mapping[str, Monster],
    wanted: Verdict,
    chosen: bool,
    generator: random.Random,
    seed: int,
    report: Callable[[float], None],
) -> list[Suggestion]:
    """Returns up to three groups: of the `wanted` verdict if there are such, else the nearest.

    The `stock` is the monsters by their cards, which the user may have `chosen`.
    """
    foes = [rate_foe(card, monster, party) for card, monster in stock.items()]
    troops = list(list_troops(foes, len(party), chosen))
    search = _Search(party, wanted, {foe.card: generator.random() * _MOST_WHIM for foe in foes})
    for work in _WORK:
        while troops and len(search.found) < WANTED and search.spent < work:
            report(len(search.found) / WANTED)
            likely = nsmallest(_SHORTLIST, troops, key=search.threat_gap)
            troop = min(likely, key=search.distance)
            troops.remove(troop)
            search.try_troop(troop, seed)
        found = search.found + search.list_nearest()[: WANTED - len(search.found)]
        fits = [each.forecast.run().verdict == wanted for each in found]
        # More work is worth it only if some groups fit and others do not.
        if all(fits) or not any(fits):
            break
    return sorted(found, key=lambda each: (each.forecast.verdict != wanted, each.forecast.death))
