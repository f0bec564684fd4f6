"""The state of a fight, and the checked step from one turn to the next.

The rulebook's order of combat is lost, so this one is a house rule. A fighter strikes every
1 / time factor, and blows at one instant all land: nobody falls until the last of them has.
`battle_clock` moves the state on between turns.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from kubik.dice import el
from kubik.dice.source import Dice
from kubik.el5.battle_events import BattleEvent, Fell, Passed, Struck, TriedToFlee
from kubik.el5.blows import life_change, resolve
from kubik.el5.card import Hero
from kubik.el5.combatant import Combatant
from kubik.el5.conditions import STUNNED, cannot_act, shown_name
from kubik.el5.rulebook import Rulebook
from kubik.el5.strikes import Strike, lacks_crystals
from kubik.endings import Ending, Status
from kubik.errors import IllegalMove
from kubik.i18n import _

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


class Turn(NamedTuple):
    """With no `strike`, the fighter passes or `flees`. What is left out is picked or rolled."""

    strike: Strike | None = None
    target: int | None = None
    roll: int | None = None
    amount: int | None = None
    flees: bool = False


class Landing(NamedTuple):
    """A hit of the present instant."""

    striker: int
    target: int
    change: int
    stuns: bool = False


class Battle(NamedTuple):
    """Fighters are known by their places. Time is in whole ticks, so equal instants are equal.

    `acted` are those who have had their turn at this instant.
    """

    fighters: tuple[Combatant, ...]
    states: tuple[CombatState, ...]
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
        return min(max(life, 0), self.fighters[me].life.maximum)

    def status(self, me: int) -> Status:
        return "dead" if not self.life(me) else "fled" if self.states[me].gone else "standing"

    def stopped_by(self, me: int) -> str | None:
        """The condition that keeps the fighter from acting."""
        for timer in self.states[me].timers:
            if (rule := self.rules.conditions.get(timer.name or "")) and rule.stops:
                return timer.name
        return None

    def wait_for(self, strike: Strike | None) -> int:
        if not strike:
            return self.round_ticks
        return self.round_ticks * self.rules.combat.round_time_factor // strike.time.total

    def enemies(self, me: int) -> list[int]:
        side, states = self.fighters[me].side, self.states
        return [at for at, f in enumerate(self.fighters) if f.side != side and states[at].stands]

    def friends(self, me: int) -> list[int]:
        side, states = self.fighters[me].side, self.states
        return [at for at, f in enumerate(self.fighters) if f.side == side and states[at].stands]

    def is_sheltered(self, me: int) -> bool:
        """In the back row, while anybody stands in front."""
        fighters = self.fighters
        return fighters[me].in_back and not all(fighters[at].in_back for at in self.friends(me))

    def out_of_melee(self, places: Iterable[int]) -> list[str]:
        sheltered = (self.fighters[me].shown for me in places if self.is_sheltered(me))
        return [_("{name} is in the back row, out of melee.", name=name) for name in sheltered]

    def targets(self, me: int, strike: Strike) -> list[int]:
        if strike.heals:
            return self.friends(me)
        return (
            self.in_melee_reach(me, self.enemies(me))
            if strike.reach == "melee"
            else self.enemies(me)
        )

    def in_melee_reach(self, me: int, enemies: list[int]) -> list[int]:
        fighters = self.fighters
        if fighters[me].in_back and self.is_sheltered(me):
            return []
        return [at for at in enemies if not fighters[at].in_back] or enemies

    def usable(self, me: int) -> Sequence[Strike]:
        options = self.fighters[me].usable(self.states[me].crystals)
        if self.fighters[me].in_back and self.is_sheltered(me):
            return [strike for strike in options if strike.reach != "melee"]
        return options

    def best_target(self, me: int, strike: Strike, among: Sequence[int] = ()) -> int:
        """The friend worst hurt; or the enemy named by `against`, else who will fall soonest."""
        fighters, states, options = self.fighters, self.states, among or self.targets(me, strike)
        if strike.heals:
            return min(options, key=lambda at: states[at].life / fighters[at].life.maximum)
        if (enemy := fighters[me].against) is not None and enemy in options:
            return enemy
        rates = fighters[me].rates(strike)
        speeds = [rates[fighters[at]] / states[at].life for at in options]
        return options[speeds.index(max(speeds))]

    def need_to_flee(self, me: int) -> int:
        chaser = max(self.fighters[at].fleetness for at in self.enemies(me))
        return self.rules.combat.flight.need - self.fighters[me].fleetness + chaser

    def check_strike(self, me: int, strike: Strike, target: int | None) -> None:
        """What holds whenever the strike is made, so it can be checked when it is declared."""
        crystals, fighters = self.states[me].crystals, self.fighters
        if strike.objections or strike.crystals > crystals:
            raise self._illegal(me, [*strike.objections, *lacks_crystals(strike, crystals)][0])
        if strike.reach == "melee" and self.is_sheltered(me):
            raise self._illegal(me, self.out_of_melee([me])[0])
        if target is not None and (fighters[target].side == fighters[me].side) != strike.heals:
            raise IllegalMove(_("Blows are for enemies, and healing is for friends."))

    def check(self, me: int, turn: Turn) -> None:
        strike, target, roll, _amount, flees = turn
        if (strike or flees) and (condition := self.stopped_by(me)):
            raise IllegalMove(
                cannot_act(self.fighters[me].shown, shown_name(condition, self.rules))
            )
        if roll is not None and not 1 <= roll <= el.EL_TOP:
            raise IllegalMove(
                _("{roll} cannot be the roll, which is from 1 to 18.", roll=roll),
                fix=_("Give the roll first, and then the damage."),
            )
        if strike:
            self.check_strike(me, strike, target)
        if strike and target is not None and target not in (options := self.targets(me, strike)):
            name, choices = self.fighters[target].shown, (self.fighters[at].shown for at in options)
            raise IllegalMove(
                _("{name} is in the back row, out of melee.", name=name)
                if self.states[target].stands
                else _("{name} is out of the fight.", name=name),
                fix=_("Choose from: {choices}.", choices=", ".join(choices)),
            )

    def _illegal(self, me: int, cause: str) -> IllegalMove:
        choices = ", ".join([*(str(option.name) for option in self.usable(me)), _("pass")])
        return IllegalMove(cause, fix=_("Legal moves: {moves}.", moves=choices))

    def step(self, turn: Turn, dice: Dice) -> tuple["Battle", list[BattleEvent]]:
        """The turn of whoever acts now.

        They are then taken to ready their last strike again. If it was slower than the one that
        they had readied, the difference is added to their wait.
        """
        me, *others = self.acting()
        self.check(me, turn)
        state, landing, event = self.states[me], self.landing, None
        if strike := turn.strike:
            target = self.best_target(me, strike) if turn.target is None else turn.target
            need = self.fighters[me].need(strike, self.fighters[target])
            impact = resolve(strike, need, dice, turn.roll, turn.amount)
            change = life_change(strike, impact)
            event = Struck(self.round, me, target, strike, impact, self.life(target, change))
            landing += (Landing(me, target, change, strike.stuns),) if impact.hit else ()
            wait = state.wait if strike is state.readied else self.wait_for(strike)
            due, crystals = (
                self.now + wait + max(wait - state.wait, 0),
                state.crystals - strike.crystals,
            )
            state = CombatState(state.life, crystals, due, wait, True, strike, target, *state[7:])
        else:
            state = state._replace(due=self.now + state.wait)
        states = (*self.states[:me], state, *self.states[me + 1 :])
        acted = (*self.acted, me) if others or landing else ()
        after = Battle(self.fighters, states, *self[2:6], acted, landing)
        if turn.flees and self.life(me):  # Who is falling at this instant gets nowhere.
            return after._flight(me, turn.roll, dice)
        events: list[BattleEvent] = [event or Passed(self.round, me, self.stopped_by(me))]
        if others or not landing:
            return after, events
        after, deaths = after.landed()
        return after, events + deaths

    def _flight(self, me: int, roll: int | None, dice: Dice) -> tuple["Battle", list[BattleEvent]]:
        after, need, faces = self, self.need_to_flee(me), tuple[int, ...]()
        if roll is None:
            roll = el.el_total(*(faces := el.throw_el(dice)))
        if success := roll >= need:
            worth = self.fighters[me].reward * self.rules.combat.flight.reward_percent // 100
            after = after.with_state(me, stands=False, gone="fled").rewarded(me, worth)
        after, deaths = after.settled()
        return after, [TriedToFlee(self.round, me, need, faces, roll, success), *deaths]

    def with_state(self, me: int, **changes: Any) -> "Battle":
        states = (*self.states[:me], self.states[me]._replace(**changes), *self.states[me + 1 :])
        return Battle(self.fighters, states, *self[2:])

    def settled(self) -> tuple["Battle", list[BattleEvent]]:
        """After somebody has come or gone: the instant ends if nobody is left to act in it."""
        after, deaths = self.concluded(), list[BattleEvent]()
        if after.ending or not after.acting():
            after, deaths = after.landed()
        return after.concluded(), deaths

    def landed(self) -> tuple["Battle", list[BattleEvent]]:
        """The end of an instant: wounds, stuns and deaths all take hold together."""
        states, fallen = list(self.states), []
        for target in sorted({hit.target for hit in self.landing}):
            hits, life, state = (
                [h for h in self.landing if h.target == target],
                self.life(target),
                states[target],
            )
            strikers = [hit.striker for hit in hits if hit.change < 0 and hit.striker != target]
            provoker = strikers[-1] if strikers else state.provoker
            state = state._replace(life=life, stands=state.stands and life > 0, provoker=provoker)
            if stuns := sum(hit.stuns for hit in hits):
                # Who has just struck has only one blow to lose.
                state = stunned(state, 1 if target in self.acted else stuns)
            states[target] = state
            fallen += [] if life else [(target, strikers)]
        after = Battle(self.fighters, tuple(states), *self[2:6])
        for victim, strikers in fallen:
            after = after.rewarded(victim, self.fighters[victim].reward, strikers)
        deaths: list[BattleEvent] = [Fell(self.round, victim) for victim, _strikers in fallen]
        return after.concluded() if fallen else after, deaths

    def rewarded(self, beaten: int, worth: int, earners: Sequence[int] = ()) -> "Battle":
        """Those who struck the last blows divide the experience; if nobody did, all enemies do."""
        due = max(worth - self.states[beaten].paid, 0)
        after = self.with_state(beaten, paid=self.states[beaten].paid + due)
        if self.rules.combat.share_experience or not earners:
            earners = self.enemies(beaten)
        for me in (at for at in earners if isinstance(self.fighters[at].card, Hero)):
            after = after.with_state(me, xp=after.states[me].xp + due // len(earners))
        return after

    def concluded(self) -> "Battle":
        """With the ending that those who stand make, or none if both sides do."""
        pairs = list(zip(self.fighters, self.states, strict=True))
        sides = {fighter.side for fighter, state in pairs if state.stands}
        fled = all(state.gone for fighter, state in pairs if fighter.side not in sides)
        ending = Ending(min(sides, default=None), "escape" if fled else "fall")
        return self._replace(ending=ending if len(sides) < 2 else None)


def stunned(state: CombatState, blows: int) -> CombatState:
    """The next blow comes as late as the one after those lost would have."""
    due = state.due + state.wait * blows
    longer = any(t.name == STUNNED and t.rounds != 1 for t in state.timers)
    others = (timer for timer in state.timers if timer.name != STUNNED)
    timers = state.timers if longer else (*others, Timer(STUNNED, due - state.wait, 1))
    return state._replace(due=due, timers=timers)
