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


class ReviewedChoice(NamedTuple):
    """A maneuver that was played, and the best play in its position."""

    round: int
    fighter: int
    maneuver: int
    best_play: BestPlay

    @property
    def cost(self) -> float:
        """The expected score given away, whatever the other side happened to play."""
        return max(self.best_play.score - self.best_play.worth[self.maneuver], 0.0)


def review_choices(
    rounds: Sequence[Round], find_best_play: Callable[[Fight, int], BestPlay]
) -> list[ReviewedChoice]:
    """Returns every choice that was made, beside the best play in its position."""
    choices = []
    for played in rounds:
        for blow in played.blows:
            best_play = find_best_play(played.before, blow.striker)
            choices.append(ReviewedChoice(played.after.round, blow.striker, blow.chosen, best_play))
    return choices
