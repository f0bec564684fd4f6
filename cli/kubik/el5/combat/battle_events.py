"""What happens in a fight. Fighters are known by their places in it."""

from dataclasses import dataclass

from kubik.core.events import Event
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.blows import Impact


@dataclass
class BattleEvent(Event):
    """Something that a fighter did or underwent in a round. A view of the battle tells it."""

    game = "el5"
    round: int
    fighter: int


@dataclass
class Struck(BattleEvent):
    """A blow was struck at one target. `life` is the target's right after it."""

    kind = "struck"
    target: int
    strike: Strike
    impact: Impact
    life: int


@dataclass
class Drained(BattleEvent):
    """The striker has gained `change` from the blow just struck."""

    kind = "drained"
    change: int
    life: int


@dataclass
class Passed(BattleEvent):
    """The fighter did nothing. `condition` is the one that kept them from acting, if any did."""

    kind = "passed"
    condition: str | None


@dataclass
class TriedToFlee(BattleEvent):
    kind = "tried_to_flee"
    need: int
    dice: tuple[int, ...]
    roll: int
    success: bool


@dataclass
class Fell(BattleEvent):
    kind = "died"


@dataclass
class Ticked(BattleEvent):
    """A round of a condition that hurts or heals; with none, of a monster's regeneration."""

    kind = "ticked"
    condition: str | None
    change: int
    life: int


@dataclass
class Expired(BattleEvent):
    kind = "expired"
    condition: str


@dataclass
class Entered(BattleEvent):
    kind = "entered"


@dataclass
class Left(BattleEvent):
    kind = "left"
