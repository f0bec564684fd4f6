"""What happens to things and to the stash. `views/el5/item_events.py` puts it into words."""

from dataclasses import dataclass
from typing import Literal

from kubik.el5.character.card import Item
from kubik.el5.events import El5Event


@dataclass(eq=False, repr=False)
class Picked(El5Event):
    """A name fitted several things that differ, and this `item` was taken to be meant."""

    kind = "picked"
    item: Item
    which: Literal["best", "plainest", "other"]


@dataclass(eq=False, repr=False)
class Shared(El5Event):
    """Coins of the stash were shared: so many to `each` of the `heroes`, and some `left` there."""

    kind = "shared"
    each: int
    heroes: int
    left: int
