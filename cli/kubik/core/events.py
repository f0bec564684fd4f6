"""What all events have in common. Each stands with the rules or the actions that emit it."""

from typing import ClassVar


class Event:
    """Something that happened, for the views to tell.

    Each subclass is a `@dataclass(eq=False, repr=False)`.

    `kind` is the event's `type` in JSON, so it is public and never changes. `game` is the game
    whose views tell it, or None for an event of both. One that `is_always_journalled` is written
    in a party's journal even if no file has changed.
    """

    kind: ClassVar[str]
    game: ClassVar[str | None] = None
    is_always_journalled: ClassVar[bool] = False

    # These two are written here once. A dataclass would compile its own at every start.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"
