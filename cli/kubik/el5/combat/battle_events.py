"""What happens in a fight. Fighters are known by their places in it."""

from dataclasses import dataclass

from kubik.core.events import Event
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.blows import Impact
from kubik.el5.combat.ranks import Camp


@dataclass(eq=False, repr=False)
class BattleEvent(Event):
    """Something that happened in a round. A view of the battle tells it."""

    game = "el5"
    round: int


@dataclass(eq=False, repr=False)
class Ambushed(BattleEvent):
    """One side, `by` which the ambush was laid, acts before the clock starts."""

    kind = "ambushed"
    by: Camp


@dataclass(eq=False, repr=False)
class HandedOver(BattleEvent):
    """From now on the game master plays the monsters if `manual`, and otherwise kubik does."""

    kind = "handed_over"
    manual: bool


@dataclass(eq=False, repr=False)
class FighterEvent(BattleEvent):
    """Something that a fighter did or underwent."""

    fighter: int


@dataclass(eq=False, repr=False)
class Struck(FighterEvent):
    """A blow was struck at one target. `life` is the target's right after it.

    If the target took it as a guard, it was meant for their `ward`.
    """

    kind = "struck"
    target: int
    strike: Strike
    impact: Impact
    life: int
    ward: int | None = None

    @property
    def aimed_at(self) -> int:
        return self.target if self.ward is None else self.ward


@dataclass(eq=False, repr=False)
class Drained(FighterEvent):
    """The striker has gained `change` from the blow just struck."""

    kind = "drained"
    change: int
    life: int


@dataclass(eq=False, repr=False)
class Passed(FighterEvent):
    """The fighter did nothing. `condition` is the one that kept them from acting, if any did."""

    kind = "passed"
    condition: str | None


@dataclass(eq=False, repr=False)
class Defended(FighterEvent):
    """The fighter is harder to hit until their next turn."""

    kind = "defended"


@dataclass(eq=False, repr=False)
class Guarded(FighterEvent):
    """The fighter takes the melee blows at their `ward` until their next turn."""

    kind = "guarded"
    ward: int


@dataclass(eq=False, repr=False)
class TriedToFlee(FighterEvent):
    """The fighter rolled to get away. `dice` are empty for a total that was called."""

    kind = "tried_to_flee"
    need: int
    dice: tuple[int, ...]
    roll: int
    success: bool
    bonus: int = 0


@dataclass(eq=False, repr=False)
class Surrendered(FighterEvent):
    """The fighter has given up, and is out of the fight alive."""

    kind = "surrendered"


@dataclass(eq=False, repr=False)
class Fell(FighterEvent):
    """The fighter has died."""

    kind = "died"


@dataclass(eq=False, repr=False)
class Ticked(FighterEvent):
    """A round of a condition that hurts or heals; with none, of a monster's regeneration."""

    kind = "ticked"
    condition: str | None
    change: int
    life: int


@dataclass(eq=False, repr=False)
class Expired(FighterEvent):
    """A condition of the fighter's has run out."""

    kind = "expired"
    condition: str


@dataclass(eq=False, repr=False)
class Entered(FighterEvent):
    """The fighter has joined a battle that was under way."""

    kind = "entered"


@dataclass(eq=False, repr=False)
class Left(FighterEvent):
    """The fighter was taken out of the battle."""

    kind = "left"
