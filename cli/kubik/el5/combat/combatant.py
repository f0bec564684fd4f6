"""One fighter in a battle, with all that the battle changes."""

from typing import Literal, NamedTuple

from kubik.core.fields import Count
from kubik.el5.character.card import Condition
from kubik.el5.character.conditions import STUNNED
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.profile import CombatProfile

# A place later than any fighter's.
AFTER_ALL = 1_000_000
# Why a fighter who may be alive is out of the fight.
Absence = Literal["fled", "left", "surrendered"]


class Timer(NamedTuple):
    """A condition, or without a `name` regeneration. Its present round ends at the tick `next`.

    Among the turns of that instant, it ends `before` that of this place; by default, after all.
    One that lasts `days` neither hurts nor heals by the round.
    """

    name: str | None
    next: int
    rounds: int | None = None
    before: int = AFTER_ALL
    days: int | None = None


class Payment(NamedTuple):
    """The experience that the fighter at the place `earner` has had for a beaten one."""

    earner: Count
    xp: Count


class Combatant:
    """A fighter as the battle has left them. Their card's numbers are in the `profile`.

    Every attribute is replaced and never changed in place, so a shallow copy is a whole one.
    """

    def __init__(self, profile: CombatProfile, due: int, wait: int) -> None:
        self.profile = profile
        self.name = profile.name
        self.shown = profile.shown
        self.side = profile.side
        self.is_hired = profile.is_hired
        # These two are as the present instant found them: its hits have yet to land.
        self.life = profile.life
        self.stands = profile.life > 0
        self.gone: Absence | None = None
        self.crystals = profile.crystals
        self.timers: tuple[Timer, ...] = ()
        # They act at the tick `due`, having `readied` a strike that takes `wait` ticks.
        self.due = due
        self.wait = wait
        self.readied: Strike | None = None
        # The places of whom they struck last, and of who last hurt them.
        self.target: int | None = None
        self.provoker: int | None = None
        # Until their next turn they may defend themselves, or guard the friend at the place `ward`.
        self.defends = False
        self.ward: int | None = None
        # The experience that they have earned, and how much of their own worth others have.
        self.xp = 0
        self.paid = 0
        self.payments: tuple[Payment, ...] = ()

    def copy(self) -> "Combatant":
        twin = Combatant(self.profile, self.due, self.wait)
        twin.is_hired = self.is_hired
        twin.life = self.life
        twin.stands = self.stands
        twin.gone = self.gone
        twin.crystals = self.crystals
        twin.timers = self.timers
        twin.readied = self.readied
        twin.target = self.target
        twin.provoker = self.provoker
        twin.defends = self.defends
        twin.ward = self.ward
        twin.xp = self.xp
        twin.paid = self.paid
        twin.payments = self.payments
        return twin

    @property
    def is_monster(self) -> bool:
        return self.profile.beast is not None

    @property
    def is_of_party(self) -> bool:
        """Whether they are a hero or a henchman."""
        return self.is_hired or not self.is_monster

    @property
    def takes_share(self) -> bool:
        """Whether they have a part in their side's experience."""
        return not self.is_monster and not self.is_hired

    @property
    def conditions(self) -> list[Condition]:
        """The conditions that they bear, with the rounds that are left of each."""
        return [Condition(each.name, each.rounds, each.days) for each in self.timers if each.name]

    def stopping_condition(self) -> str | None:
        """Returns the condition that keeps the fighter from acting, if any does."""
        for timer in self.timers:
            rule = self.profile.rules.conditions.get(timer.name or "")
            if rule and rule.stops:
                return timer.name
        return None

    def stun(self, blows: int) -> None:
        """Takes so many blows away: the next comes as late as the one after them would have."""
        self.due += self.wait * blows
        if any(timer.name == STUNNED and timer.rounds != 1 for timer in self.timers):
            return
        others = [timer for timer in self.timers if timer.name != STUNNED]
        self.timers = (*others, Timer(STUNNED, self.due - self.wait, rounds=1))
