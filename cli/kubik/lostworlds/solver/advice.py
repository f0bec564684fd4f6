"""What a solved fight can tell a player."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubik.lostworlds.fight import Fight
from kubik.lostworlds.referee import Round


class BestPlay(NamedTuple):
    """`score` is what best play expects. `worth` is each maneuver's score against best play."""

    score: float
    mix: dict[int, float]
    worth: dict[int, float]


class Choice(NamedTuple):
    round: int
    fighter: int
    maneuver: int
    advice: BestPlay

    @property
    def cost(self) -> float:
        """The expected score given away, whatever the other side happened to play."""
        return max(self.advice.score - self.advice.worth[self.maneuver], 0.0)


def review(rounds: Sequence[Round], advise: Callable[[Fight, int], BestPlay]) -> list[Choice]:
    """Every choice that was made, beside the advice for its position."""
    return [
        Choice(played.after.round, blow.striker, blow.chosen, advise(played.before, blow.striker))
        for played in rounds
        for blow in played.blows
    ]
