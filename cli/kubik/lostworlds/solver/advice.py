"""What a solved fight can tell a player."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kubik.lostworlds.fight import Fight
from kubik.lostworlds.referee import Round


class BestPlay(NamedTuple):
    """Best play for one fighter in one position: its `mix`, and the `score` that it expects.

    `worth` is each maneuver's score against the other side's best play.
    """

    score: float
    mix: dict[int, float]
    worth: dict[int, float]


class Choice(NamedTuple):
    """A maneuver that was played, and the advice for its position."""

    round: int
    fighter: int
    maneuver: int
    advice: BestPlay

    @property
    def cost(self) -> float:
        """The expected score given away, whatever the other side happened to play."""
        return max(self.advice.score - self.advice.worth[self.maneuver], 0.0)


def review_choices(
    rounds: Sequence[Round], advise: Callable[[Fight, int], BestPlay]
) -> list[Choice]:
    """Returns every choice that was made, beside the advice for its position."""
    choices = []
    for played in rounds:
        for blow in played.blows:
            advice = advise(played.before, blow.striker)
            choices.append(Choice(played.after.round, blow.striker, blow.chosen, advice))
    return choices
