"""Counts over many fights, and how far they can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

_Z95 = 1.959964


@dataclass
class Tally:
    """`wins` has a count for each side and `deaths` one for each fighter."""

    wins: list[int]
    deaths: list[int]
    fights: int = 0
    draws: int = 0
    timeouts: int = 0
    rounds: int = 0

    @classmethod
    def of(cls, fighters: int) -> "Tally":
        return cls([0, 0], [0] * fighters)

    def add(self, winner: int | None, rounds: int, dead: Iterable[int], timeout: bool) -> None:
        self.fights += 1
        self.rounds += rounds
        self.timeouts += timeout
        if winner is None:
            self.draws += 1
        else:
            self.wins[winner] += 1
        for fighter in dead:
            self.deaths[fighter] += 1

    def interval(self, count: int) -> tuple[float, float]:
        """Wilson's 95% interval for the rate of something seen `count` times."""
        scale = self.fights + _Z95**2
        centre = (count + _Z95**2 / 2) / scale
        half = _Z95 * sqrt(count * (self.fights - count) / self.fights + _Z95**2 / 4) / scale
        return centre - half if count else 0.0, centre + half if count < self.fights else 1.0
