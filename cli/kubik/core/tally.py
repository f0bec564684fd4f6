"""Counts over many fights, and how far they can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z95 = 1.959964


@dataclass
class Tally:
    """The results of many fights. `wins` counts for each side, and `deaths` for each fighter."""

    wins: list[int]
    deaths: list[int]
    fights: int = 0
    draws: int = 0
    timeouts: int = 0
    rounds: int = 0

    @classmethod
    def for_fighters(cls, fighters: int) -> "Tally":
        """Returns a tally of no fights yet, for so many fighters."""
        return cls(wins=[0, 0], deaths=[0] * fighters)

    def add(self, winner: int | None, rounds: int, dead: Iterable[int], timeout: bool) -> None:
        """Counts one fight. `winner` is a side, or None for a draw, and `dead` are places."""
        self.fights += 1
        self.rounds += rounds
        if timeout:
            self.timeouts += 1
        if winner is None:
            self.draws += 1
        else:
            self.wins[winner] += 1
        for fighter in dead:
            self.deaths[fighter] += 1

    def interval(self, count: int) -> tuple[float, float]:
        """Returns the 95% interval for the rate of something seen in `count` of the fights."""
        return find_wilson_interval(count, self.fights)


def find_wilson_interval(count: int, trials: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval for the rate of something seen `count` times."""
    scale = trials + _Z95**2
    centre = (count + _Z95**2 / 2) / scale
    half = _Z95 * sqrt(count * (trials - count) / trials + _Z95**2 / 4) / scale
    low = centre - half if count else 0.0
    high = centre + half if count < trials else 1.0
    return low, high
