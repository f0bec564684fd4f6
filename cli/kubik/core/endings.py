"""How a fight of either game ends, and who has won."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from kubik.core.fields import Count, Signed

FightResult = Literal["win", "draw", "unfinished"]
Status = Literal["standing", "unconscious", "dead", "escaped", "fled", "surrendered"]


class Ending(NamedTuple):
    """How a fight ended. `winner` is a side, 0 or 1, or None for a draw."""

    winner: int | None
    reason: Literal["fall", "escape", "resignation", "limit"]


def result_of(ending: Ending | None) -> FightResult:
    """Returns the result of a fight. One with no ending is unfinished."""
    if ending is None:
        return "unfinished"
    if ending.winner is None:
        return "draw"
    return "win"


class Contender(Protocol):
    """A fighter of either game. `shown` is the `name` in the user's language."""

    name: str
    shown: str
    side: int


def side_names(fighters: Sequence[Contender], side: int | None, shown: bool = True) -> list[str]:
    """Returns the names of those on one side: as they are `shown`, or else as they are stored."""
    members = [fighter for fighter in fighters if fighter.side == side]
    return [fighter.shown if shown else fighter.name for fighter in members]


def winner_names(ending: Ending | None, fighters: Sequence[Contender]) -> list[str]:
    """Returns the names of everybody on the winning side, fallen or not."""
    if ending is None:
        return []
    return side_names(fighters, ending.winner, shown=False)


class Fate(NamedTuple):
    """How the fight ended for one fighter: what they earned, and in EL-5 what they lost."""

    name: str
    status: Status
    body: Signed | None = None
    xp: Count = 0
    on: Count = 0
    life_lost: Signed = 0
    crystals_spent: Count = 0

    @property
    def ALWAYS_WRITTEN(self) -> tuple[str, ...]:
        """The fields that a file gets even when they have their default."""
        return ("xp",)


class Outcome(NamedTuple):
    """The end of a fight, as its record keeps it."""

    result: FightResult
    rounds: Count
    winners: tuple[str, ...] = ()
    fighters: tuple[Fate, ...] = ()


def build_outcome(
    ending: Ending | None, rounds: int, fighters: Sequence[Contender], fates: Iterable[Fate]
) -> Outcome:
    return Outcome(result_of(ending), rounds, tuple(winner_names(ending, fighters)), tuple(fates))
