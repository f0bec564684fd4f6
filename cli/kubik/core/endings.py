"""How a fight of either game ends, and who has won."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from kubik.core.fields import Count, Signed

FightResult = Literal["win", "draw", "unfinished"]
Status = Literal["standing", "unconscious", "dead", "escaped", "fled"]


class Ending(NamedTuple):
    """`winner` is a side, 0 or 1, or None for a draw."""

    winner: int | None
    reason: Literal["fall", "escape", "limit"]


def result_of(ending: Ending | None) -> FightResult:
    return "unfinished" if ending is None else "draw" if ending.winner is None else "win"


class Contender(Protocol):
    name: str
    shown: str
    side: int


def side_names(fighters: Sequence[Contender], side: int | None, shown: bool = True) -> list[str]:
    return [f.shown if shown else f.name for f in fighters if f.side == side]


def winners(ending: Ending | None, fighters: Sequence[Contender]) -> list[str]:
    """Everybody on the winning side, fallen or not."""
    return side_names(fighters, ending.winner if ending else None, shown=False)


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
        return ("xp",)


class Outcome(NamedTuple):
    result: FightResult
    rounds: Count
    winners: tuple[str, ...] = ()
    fighters: tuple[Fate, ...] = ()


def outcome_of(
    ending: Ending | None, rounds: int, fighters: Sequence[Contender], fates: Iterable[Fate]
) -> Outcome:
    return Outcome(result_of(ending), rounds, tuple(winners(ending, fighters)), tuple(fates))
