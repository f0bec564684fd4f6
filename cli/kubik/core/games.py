"""The two games, and the one way to choose something by a card's or a fight's game."""

from typing import Generic, Literal, TypeVar

T = TypeVar("T")

GameId = Literal["el5", "lost-worlds"]
EL5: GameId = "el5"
LOST_WORLDS: GameId = "lost-worlds"
GAME_IDS = (EL5, LOST_WORLDS)


class ByGame(Generic[T]):
    """One value for each game, found by the game's id. None can be left out."""

    def __init__(self, *, el5: T, lost_worlds: T) -> None:
        self._values: dict[str, T] = {EL5: el5, LOST_WORLDS: lost_worlds}

    def __getitem__(self, game: str) -> T:
        return self._values[game]
