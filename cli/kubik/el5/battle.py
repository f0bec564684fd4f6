"""The state of a fight, and the checked step from one turn to the next.

The rulebook's order of combat is lost, so this one is a house rule. A fighter strikes every
1 / time factor, and blows at one instant all land: nobody falls until the last of them has.
"""

from collections.abc import Sequence
from math import lcm
from typing import Any, NamedTuple

from kubik.dice.source import Dice
from kubik.el5.blows import Impact, life_change, resolve
from kubik.el5.card import Hero
from kubik.el5.combatant import Combatant
from kubik.el5.strikes import Strike, lacks_crystals
from kubik.endings import Ending, Fate, Status
from kubik.errors import IllegalMove
from kubik.i18n import _


class CombatState(NamedTuple):
    """`life` is as the present instant found it. The fighter acts at `due`, with `readied`."""

    life: int
    crystals: int
    due: int
    readied: Strike | None = None
    xp: int = 0


class Turn(NamedTuple):
    """Without a `strike` the fighter passes, and without a `target` the rules pick one."""

    strike: Strike | None
    target: int | None = None


class Struck(NamedTuple):
    """`life` is the target's right after this blow."""

    round: int
    striker: int
    target: int
    strike: Strike
    impact: Impact
    life: int


class Battle(NamedTuple):
    """Fighters are known by their places. Time is in whole ticks, so equal instants are equal.

    `acted` are those who have had their turn at this instant, and `landing` their blows.
    """

    fighters: tuple[Combatant, ...]
    states: tuple[CombatState, ...]
    round_ticks: int
    max_rounds: int
    now: int = 0
    acted: tuple[int, ...] = ()
    landing: tuple[Struck, ...] = ()
    ending: Ending | None = None

    @classmethod
    def begin(cls, fighters: Sequence[Combatant], max_rounds: int) -> "Battle":
        states = tuple(CombatState(f.life.current, f.crystals, 1) for f in fighters)
        return cls(tuple(fighters), states, 1, max_rounds)._in_whole_ticks()

    @property
    def round(self) -> int:
        return -(-self.now // self.round_ticks)

    @property
    def turn(self) -> int:
        """Whose blow comes next: of those at one instant, the first listed."""
        return min((s.due, me) for me, s in enumerate(self.states) if s.life)[1]

    def acting(self) -> list[int]:
        """Who has still to act at this instant."""
        return [me for me, s in enumerate(self.states) if s.due == self.now and s.life]

    def life(self, me: int) -> int:
        """With the blows that have landed so far at this instant."""
        life = self.states[me].life
        life += sum(life_change(b.strike, b.impact) for b in self.landing if b.target == me)
        return min(max(life, 0), self.fighters[me].life.maximum)

    def status(self, me: int) -> Status:
        return "standing" if self.life(me) else "dead"

    def fate(self, me: int) -> Fate:
        fighter, state = self.fighters[me], self.states[me]
        lost, spent = fighter.life.current - state.life, fighter.crystals - state.crystals
        return Fate(fighter.name, self.status(me), None, state.xp, 0, lost, spent)

    def usable(self, me: int) -> list[Strike]:
        return self.fighters[me].usable(self.states[me].crystals)

    def targets(self, me: int, heals: bool = False) -> list[int]:
        side, states = self.fighters[me].side, self.states
        return [
            at
            for at, f in enumerate(self.fighters)
            if (f.side == side) == heals and states[at].life
        ]

    def best_target(self, me: int, strike: Strike) -> int:
        """The friend worst hurt; or the enemy named by `against`, else who will fall soonest."""
        fighters, states, options = self.fighters, self.states, self.targets(me, strike.heals)
        if strike.heals:
            return min(options, key=lambda at: states[at].life / fighters[at].life.maximum)
        if (enemy := fighters[me].against) is not None and enemy in options:
            return enemy
        rate = fighters[me].rate
        return max(options, key=lambda at: rate(strike, fighters[at]) / states[at].life)

    def check(self, me: int, turn: Turn) -> None:
        strike, target = turn
        if not strike:
            return
        crystals = self.states[me].crystals
        if strike.objections or strike.crystals > crystals:
            choices = ", ".join([*(str(option.name) for option in self.usable(me)), "pass"])
            cause = [*strike.objections, *lacks_crystals(strike, crystals)][0]
            raise IllegalMove(cause, fix=_("Legal moves: {moves}.", moves=choices))
        if (
            target is not None
            and (self.fighters[target].side == self.fighters[me].side) != strike.heals
        ):
            raise IllegalMove(_("Blows are for enemies, and healing is for friends."))

    def declared(self, me: int, strike: Strike | None) -> "Battle":
        """A fighter who names their next strike ahead waits for that one. A pass takes a round."""
        state = self.states[me]
        if strike is state.readied:
            return self
        due = state.due - self._wait(state.readied) + self._wait(strike)
        return self.with_state(me, due=due, readied=strike)

    def waited(self) -> "Battle":
        """With the clock at the next turn, or at the limit of rounds if that comes first."""
        instant, limit = self.states[self.turn].due, self.max_rounds * self.round_ticks
        if instant > limit:
            return self._replace(now=limit, ending=Ending(None, "limit"))
        return self._replace(now=instant)

    def step(self, turn: Turn, dice: Dice) -> tuple["Battle", list[Struck]]:
        """The turn of whoever acts now.

        They are then taken to ready the same strike again. If it was slower than the one that
        they had readied, the difference is added to their wait.
        """
        me, *others = self.acting()
        self.check(me, turn)
        state, strike, blows = self.states[me], turn.strike or self.states[me].readied, []
        crystals = state.crystals
        if turn.strike:
            blows.append(self._struck(me, turn.strike, turn.target, dice))
            crystals -= turn.strike.crystals
        wait = self._wait(strike)
        due = self.now + wait + max(wait - self._wait(state.readied), 0)
        after = self.with_state(me, crystals=crystals, due=due, readied=strike)
        after = after._replace(acted=(*self.acted, me), landing=(*self.landing, *blows))
        return after if others else after._landed(), blows

    def with_state(self, me: int, **changes: Any) -> "Battle":
        states = list(self.states)
        states[me] = states[me]._replace(**changes)
        return self._replace(states=tuple(states))

    def with_fighter(self, me: int, fighter: Combatant) -> "Battle":
        """With a fighter's new numbers. A new time factor stretches what is left of the wait."""
        fighters = (*self.fighters[:me], fighter, *self.fighters[me + 1 :])
        after = self._replace(fighters=fighters)._in_whole_ticks()
        state = after.states[me]
        same = (s for s in fighter.strikes if state.readied and s.id == state.readied.id)
        readied = next((strike for strike in same if not strike.objections), None)
        left = -(-(state.due - after.now) * after._wait(readied) // after._wait(state.readied))
        return after.with_state(
            me,
            life=state.life + fighter.life.current - self.life(me),
            crystals=fighter.crystals,
            due=after.now + left,
            readied=readied,
        )._concluded()

    def _in_whole_ticks(self) -> "Battle":
        """With ticks so fine that every fighter's every wait is a whole number of them."""
        unit = self.round_ticks * self.fighters[0].rules.combat.round_time_factor
        factors = (s.time.total for f in self.fighters for s in f.strikes if not s.objections)
        finer = lcm(unit, *factors) // unit
        states = tuple(state._replace(due=state.due * finer) for state in self.states)
        return self._replace(
            states=states, round_ticks=self.round_ticks * finer, now=self.now * finer
        )

    def _wait(self, strike: Strike | None) -> int:
        if not strike:
            return self.round_ticks
        pace = self.fighters[0].rules.combat.round_time_factor
        return self.round_ticks * pace // strike.time.total

    def _struck(self, me: int, strike: Strike, target: int | None, dice: Dice) -> Struck:
        if target is None or not self.states[target].life:
            target = self.best_target(me, strike)
        impact = resolve(strike, self.fighters[me].need(strike, self.fighters[target]), dice)
        blow = Struck(self.round, me, target, strike, impact, 0)
        return blow._replace(life=self._replace(landing=(*self.landing, blow)).life(target))

    def _landed(self) -> "Battle":
        """The end of an instant: wounds, stuns and deaths all take hold together."""
        after, hits = self._replace(acted=(), landing=()), [b for b in self.landing if b.impact.hit]
        targets = sorted({blow.target for blow in hits})
        for target in targets:
            state = self.states[target]
            stuns = sum(blow.strike.stuns for blow in hits if blow.target == target)
            # Who has just struck has only one blow to lose.
            delay = self._wait(state.readied) * (min(stuns, 1) if target in self.acted else stuns)
            after = after.with_state(target, life=self.life(target), due=state.due + delay)
        fallen = [target for target in targets if not after.states[target].life]
        for victim in fallen:
            strikers = [
                blow.striker
                for blow in hits
                if blow.target == victim and life_change(blow.strike, blow.impact) < 0
            ]
            after = after._rewarded(victim, strikers)
        return after._concluded() if fallen else after

    def _rewarded(self, victim: int, earners: list[int]) -> "Battle":
        after = self
        if self.fighters[victim].rules.combat.share_experience:
            earners = self.targets(victim)
        for me in (at for at in earners if isinstance(self.fighters[at].card, Hero)):
            share = self.fighters[victim].reward // len(earners)
            after = after.with_state(me, xp=after.states[me].xp + share)
        return after

    def _concluded(self) -> "Battle":
        sides = {f.side for f, state in zip(self.fighters, self.states, strict=True) if state.life}
        return self._replace(
            ending=None if len(sides) > 1 else Ending(min(sides, default=None), "fall")
        )
