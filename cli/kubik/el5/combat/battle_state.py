"""A fight as it stands at one instant: who is where, whose turn it is, and who can be reached."""

from collections.abc import Iterable, Sequence
from math import inf, lcm
from typing import Any, Literal, NamedTuple, Self

from kubik.core.endings import Ending, Status
from kubik.core.fields import quickly
from kubik.core.i18n import _
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.ranks import Ranks
from kubik.el5.rulebook import Rulebook

AFTER_ALL = 1_000_000


class Timer(NamedTuple):
    """A condition, or without a `name` regeneration. Its present round ends at the tick `next`.

    Among the turns of that instant, it ends `before` that of this place; by default, after all.
    """

    name: str | None
    next: int
    rounds: int | None = None
    before: int = AFTER_ALL


class CombatState(NamedTuple):
    """`life` is as the present instant found it, and so is whether the fighter `stands`.

    They act at `due`, having readied a strike that takes `wait` ticks. `target` is whom they struck
    last, `provoker` who last hurt them, and `paid` how much of their worth has been earned.
    """

    life: int
    crystals: int
    due: int
    wait: int
    stands: bool = True
    readied: Strike | None = None
    target: int | None = None
    provoker: int | None = None
    timers: tuple[Timer, ...] = ()
    gone: Literal["fled", "left"] | None = None
    xp: int = 0
    paid: int = 0

    def wounded(self, life: int, provoker: int | None) -> "CombatState":
        """With the life that an instant's blows have left; at 0 they no longer stand."""
        values: list[Any] = [*self]
        values[_LIFE], values[_STANDS], values[_PROVOKER] = life, self.stands and life > 0, provoker
        return quickly(CombatState, values)

    def changed(self, **changes: Any) -> "CombatState":
        """Like `_replace`, which is too slow for simulations."""
        values: list[Any] = [*self]
        for field, value in changes.items():
            values[_PLACES[field]] = value
        return quickly(CombatState, values)


_PLACES = {field: at for at, field in enumerate(CombatState._fields)}
_LIFE, _STANDS, _PROVOKER = _PLACES["life"], _PLACES["stands"], _PLACES["provoker"]


class Landing(NamedTuple):
    """A hit of the present instant."""

    striker: int
    target: int
    change: int
    stuns: bool = False
    inflicts: str | None = None
    rounds: int | None = None
    cures: tuple[str, ...] = ()


class BattleState(NamedTuple):
    """Fighters are known by their places. Time is in whole ticks, so equal instants are equal.

    `acted` are those who have had their turn at this instant. `ranks` follow from the fighters and
    from who stands, so a change of either goes through `regrouped`.
    """

    fighters: tuple[Combatant, ...]
    states: tuple[CombatState, ...]
    ranks: Ranks
    rules: Rulebook
    round_ticks: int
    max_rounds: int | None
    now: int = 0
    acted: tuple[int, ...] = ()
    landing: tuple[Landing, ...] = ()
    ending: Ending | None = None

    @property
    def round(self) -> int:
        return -(-self.now // self.round_ticks)

    def order(self) -> list[int]:
        """Those who stand, by their next turns: of those at one instant, the first listed."""
        return [
            me for _due, me in sorted((s.due, me) for me, s in enumerate(self.states) if s.stands)
        ]

    def acting(self) -> list[int]:
        """Who has still to act at this instant."""
        now = self.now
        return [me for me, state in enumerate(self.states) if state.due == now and state.stands]

    def life(self, me: int, more: int = 0) -> int:
        """With the blows that have landed so far at this instant."""
        life = self.states[me].life + more
        for hit in self.landing:
            life += hit.change if hit.target == me else 0
        return 0 if life < 0 else min(life, self.fighters[me].life.maximum)

    def status(self, me: int) -> Status:
        return "dead" if not self.life(me) else "fled" if self.states[me].gone else "standing"

    def stopped_by(self, me: int) -> str | None:
        """The condition that keeps the fighter from acting."""
        for timer in self.states[me].timers:
            if (rule := self.rules.conditions.get(timer.name or "")) and rule.stops:
                return timer.name
        return None

    def wait_for(self, strike: Strike | None) -> int:
        """The ticks between two such strikes; with none, a round."""
        if not strike:
            return self.round_ticks
        return self.round_ticks * self.rules.combat.round_time_factor // strike.time.total

    def enemies(self, me: int) -> Sequence[int]:
        """Those who stand on the other side."""
        return self.ranks.enemies[me]

    def friends(self, me: int) -> Sequence[int]:
        """Those who stand on the same side, which may include the fighter."""
        return self.ranks.friends[me]

    def out_of_melee(self, places: Iterable[int]) -> list[str]:
        """An objection for each of these who is sheltered in the back row."""
        sheltered = (self.fighters[me].shown for me in places if self.ranks.sheltered[me])
        return [_("{name} is in the back row, out of melee.", name=name) for name in sheltered]

    def fallen_friends(self, me: int) -> list[int]:
        """Those who could be raised."""
        side = self.fighters[me].side
        return [
            at
            for at, state in enumerate(self.states)
            if not (state.stands or state.gone or self.life(at)) and self.fighters[at].side == side
        ]

    def targets(self, me: int, strike: Strike) -> Sequence[int]:
        """Whom the strike can be aimed at just now."""
        if not strike.for_friends:
            return (self.ranks.near if strike.reach == "melee" else self.ranks.enemies)[me]
        if strike.traits.revives:
            return self.fallen_friends(me)
        return [me] if strike.on_self else self.friends(me)

    def spread(self, me: int, strike: Strike, first: int) -> tuple[int, ...]:
        """Whom else a strike of several targets takes: the next in line, or friends in need."""
        if (more := strike.traits.targets - 1) == 0:
            return ()
        others = sorted((at for at in self.targets(me, strike) if at != first), key=first.__gt__)
        if strike.for_friends:
            others.sort(key=lambda at: self._need_of(me, strike, at), reverse=True)
        return tuple(others[:more])

    def _need_of(self, me: int, strike: Strike, friend: int) -> float:
        fighter = self.fighters[friend]
        if any(strike.damage):
            return -self.states[friend].life / fighter.life.maximum
        return self.fighters[me].rates(strike)[fighter]

    def usable(self, me: int) -> Sequence[Strike]:
        """The strikes that can be made now, and would have somebody to work on."""
        fighter = self.fighters[me]
        options = fighter.usable(self.states[me].crystals)
        if fighter.revives and not self.fallen_friends(me):
            options = [s for s in options if not (s.for_friends and s.traits.revives)]
        if self.ranks.sheltered[me]:
            return [strike for strike in options if strike.reach != "melee" or strike.for_friends]
        return options

    def best_target(self, me: int, strike: Strike, among: Sequence[int] = ()) -> int:
        """The friend most in need; or the enemy named by `against`, else who will fall soonest."""
        fighters, states, options = self.fighters, self.states, among or self.targets(me, strike)
        if strike.for_friends:
            return max(options, key=lambda at: self._need_of(me, strike, at))
        if (enemy := fighters[me].against) is not None and enemy in options:
            return enemy
        rates, best, fastest = fighters[me].rates(strike), options[0], -inf
        for at in options:
            if (speed := rates[fighters[at]] / states[at].life) > fastest:
                best, fastest = at, speed
        return best

    def need_to_flee(self, me: int) -> int:
        chaser = max(self.fighters[at].fleetness for at in self.enemies(me))
        return self.rules.combat.flight.need - self.fighters[me].fleetness + chaser

    def regrouped(self) -> Self:
        """With the `ranks` brought up to date."""
        standing = tuple([state.stands for state in self.states])
        ranks = self.ranks.changed(self.fighters, standing)
        return quickly(type(self), (self.fighters, self.states, ranks, *self[3:]))

    def with_state(self, me: int, **changes: Any) -> Self:
        parts: list[Any] = [*self]
        states = [*self.states]
        states[me] = states[me].changed(**changes)
        parts[1] = tuple(states)
        after = quickly(type(self), parts)
        return after.regrouped() if "stands" in changes else after

    def returned(self, me: int) -> Self:
        """Back in the fight, with a whole wait ahead. Their conditions stood still meanwhile."""
        state, end_of_round = self.states[me], self.now + self.round_ticks
        timers = tuple(timer._replace(next=end_of_round) for timer in state.timers)
        return self.with_state(me, stands=True, gone=None, due=self.now + state.wait, timers=timers)

    def with_timers(self, me: int, timers: Iterable[Timer]) -> Self:
        """The fighter's numbers follow their conditions."""
        after, fighter = self.with_state(me, timers=tuple(timers)), self.fighters[me]
        bearer = fighter.bearing(tuple([t.name for t in after.states[me].timers if t.name]))
        return after if bearer is fighter else after.renumbered(me, bearer)

    def renumbered(self, me: int, fighter: Combatant) -> Self:
        """A new time factor stretches what is left of the wait."""
        fighters = (*self.fighters[:me], fighter, *self.fighters[me + 1 :])
        after = type(self)(fighters, *self[1:]).regrouped()._in_whole_ticks(fighter)
        state = after.states[me]
        readied = state.readied and fighter.strike_like(state.readied.id, state.readied.reach)
        wait = after.wait_for(readied)
        due = after.now - (after.now - state.due) * wait // state.wait
        life = min(state.life, fighter.life.maximum)
        return after.with_state(me, life=life, due=due, wait=wait, readied=readied)

    def _in_whole_ticks(self, fighter: Combatant) -> Self:
        """With ticks so fine that every wait of this fighter is a whole number of them."""
        unit = self.round_ticks * self.rules.combat.round_time_factor
        finer = lcm(unit, fighter.common_time) // unit
        if finer == 1:
            return self
        states = tuple(
            state._replace(
                due=state.due * finer,
                wait=state.wait * finer,
                timers=tuple(timer._replace(next=timer.next * finer) for timer in state.timers),
            )
            for state in self.states
        )
        return self._replace(
            states=states, round_ticks=self.round_ticks * finer, now=self.now * finer
        )
