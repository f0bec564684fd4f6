"""How a fight of either game ends, and who has won."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

FightResult = Literal["win", "draw", "unfinished"]
Status = Literal["standing", "unconscious", "dead", "escaped"]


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
