"""The checked step from one turn of a fight to the next.

The rulebook's order of combat is lost, so this one is a house rule. A fighter strikes every
1 / time factor, and blows at one instant all land: nobody falls until the last of them has.
`battle_clock` moves the state on between turns.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kubik.core.endings import Ending
from kubik.core.errors import IllegalMove
from kubik.core.fields import quickly
from kubik.core.i18n import _
from kubik.dice import el
from kubik.dice.source import Dice
from kubik.el5.character.card import Hero
from kubik.el5.character.conditions import STUNNED, cannot_act, outlasts, shown_name
from kubik.el5.character.strikes import Strike, lacks_crystals, too_many_targets
from kubik.el5.combat.battle_events import BattleEvent, Drained, Fell, Passed, Struck, TriedToFlee
from kubik.el5.combat.battle_state import BattleState, CombatState, Landing, Timer
from kubik.el5.combat.blows import drained, life_change, resolve, resolve_further


class Turn(NamedTuple):
    """With no `strike`, the fighter passes or `flees`. What is left out is picked or rolled.

    `others` are the further targets of a strike that has several.
    """

    strike: Strike | None = None
    target: int | None = None
    roll: int | None = None
    amount: int | None = None
    flees: bool = False
    others: tuple[int, ...] = ()


class Battle(BattleState):
    __slots__ = ()

    def check_strike(self, me: int, strike: Strike, target: int | None) -> None:
        """What holds whenever the strike is made, so it can be checked when it is declared."""
        crystals, fighters = self.states[me].crystals, self.fighters
        if strike.objections or strike.crystals > crystals:
            raise self._illegal(me, [*strike.objections, *lacks_crystals(strike, crystals)][0])
        if strike.reach == "melee" and not strike.for_friends and self.ranks.sheltered[me]:
            raise self._illegal(me, self.out_of_melee([me])[0])
        if strike.traits.revives and not self.targets(me, strike):
            raise self._illegal(me, _("Nobody on this side is dead."))
        if (
            target is not None
            and (fighters[target].side == fighters[me].side) != strike.for_friends
        ):
            raise IllegalMove(_("Blows are for enemies, and healing is for friends."))

    def _check_targets(self, me: int, strike: Strike, named: Sequence[int]) -> None:
        if len({*named}) < len(named) or len(named) > strike.traits.targets:
            raise IllegalMove(too_many_targets(strike))
        options = self.targets(me, strike)
        for target in (at for at in named if at not in options):
            self.check_strike(me, strike, target)
            name, stands = self.fighters[target].shown, self.states[target].stands
            cause = _("{name} is out of the fight.", name=name)
            if stands and strike.for_friends:
                cause = _("{strike} does not work on {name}.", strike=strike.name, name=name)
            elif stands:
                cause = self.out_of_melee([target])[0]
            choices = ", ".join(self.fighters[at].shown for at in options)
            raise IllegalMove(cause, fix=_("Choose from: {choices}.", choices=choices))

    def check(self, me: int, turn: Turn) -> None:
        """Raises if the rules do not allow this turn now."""
        strike, target, roll, _amount, flees, others = turn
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
        if strike and target is not None:
            self._check_targets(me, strike, (target, *others))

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
        fighters, states, ranks, rules, ticks, most, now, acted, landing, _ending = self
        strike, target, roll, _amount, flees, _further = turn
        state = states[me]
        events: list[BattleEvent] = []
        if strike:
            target = self.best_target(me, strike) if target is None else target
            landing += self._blows(me, strike, target, turn, dice, events)
            wait = state.wait if strike is state.readied else self.wait_for(strike)
            due = now + wait + (wait - state.wait if wait > state.wait else 0)
            struck = state.life, state.crystals - strike.crystals, due, wait, True, strike, target
            state = quickly(CombatState, struck + state[7:])
        else:
            state = state.changed(due=now + state.wait)
        states = (*states[:me], state, *states[me + 1 :])
        acted = (*acted, me) if others or landing else ()
        after = quickly(
            Battle, (fighters, states, ranks, rules, ticks, most, now, acted, landing, None)
        )
        if flees and self.life(me):  # Who is falling at this instant gets nowhere.
            return after._flight(me, roll, dice)
        events = events or [Passed(self.round, me, self.stopped_by(me))]
        if others or not landing:
            return after, events
        after, deaths = after.landed()
        return after, events + deaths

    def _blows(
        self,
        me: int,
        strike: Strike,
        first: int,
        turn: Turn,
        dice: Dice,
        events: list[BattleEvent],
    ) -> tuple[Landing, ...]:
        """The hits of one strike. Its `events` are added to the list."""
        fighters, traits, hits, gain = self.fighters, strike.traits, [], 0
        _strike, _target, roll, amount, _flees, others = turn
        needs = fighters[me].rates(strike).needs
        impacts = [impact := resolve(strike, needs[fighters[first]], dice, roll, amount)]
        for target in (first, *(others or self.spread(me, strike, first))):
            if target != first:
                impact = resolve_further(impacts, strike, needs[fighters[target]], dice, amount)
                impacts.append(impact)
            change = life_change(strike, impact)
            life = self.life(target, change)
            events.append(Struck(self.round, me, target, strike, impact, life))
            if impact.hit:
                marks = traits.stuns, traits.inflicts, traits.rounds, traits.cures
                hits.append(quickly(Landing, (me, target, change, *marks)))
                gain += traits.drains and drained(strike, impact, self.life(target))
        # Who is falling at this instant is past saving.
        if gain and (before := self.life(me)) and (life := self.life(me, gain)) > before:
            events.append(Drained(self.round, me, life - before, life))
            hits.append(Landing(me, me, life - before))
        return tuple(hits)

    def _flight(self, me: int, roll: int | None, dice: Dice) -> tuple["Battle", list[BattleEvent]]:
        after, need, faces = self, self.need_to_flee(me), tuple[int, ...]()
        if roll is None:
            roll = el.el_total(*(faces := el.throw_el(dice)))
        if success := roll >= need:
            worth = self.fighters[me].reward * self.rules.combat.flight.reward_percent // 100
            after = after.with_state(me, stands=False, gone="fled").rewarded(me, worth)
        after, deaths = after.settled()
        return after, [TriedToFlee(self.round, me, need, faces, roll, success), *deaths]

    def settled(self) -> tuple["Battle", list[BattleEvent]]:
        """After somebody has come or gone: the instant ends if nobody is left to act in it."""
        after, deaths = self.concluded(), list[BattleEvent]()
        if after.ending or not after.acting():
            after, deaths = after.landed()
        return after.concluded(), deaths

    def landed(self) -> tuple["Battle", list[BattleEvent]]:
        """The end of an instant: wounds, stuns and deaths all take hold together."""
        fighters, before, ranks, rules, ticks, most, now, acted, landing, _ending = self
        states, fallen = [*before], []
        for target in sorted({hit.target for hit in landing}):
            life, state, strikers, stuns = self.life(target), states[target], [], 0
            for hit in landing:
                if hit.target == target:
                    stuns += hit.stuns
                    if hit.change < 0 and hit.striker != target:
                        strikers.append(hit.striker)
            provoker = strikers[-1] if strikers else state.provoker
            state = state.wounded(life, provoker)
            # Who has just struck has only one blow to lose.
            states[target] = stunned(state, 1 if target in acted else stuns) if stuns else state
            if not life:
                fallen.append((target, strikers))
        after = quickly(
            Battle, (fighters, tuple(states), ranks, rules, ticks, most, now, (), (), None)
        )
        after = after.regrouped() if fallen else after
        for hit in landing:
            if hit.change > 0 and not (before[hit.target].life or states[hit.target].gone):
                after = after.with_timers(hit.target, _lasting(states[hit.target]))
                after = after.returned(hit.target)
            if (hit.inflicts or hit.cures) and after.states[hit.target].stands:
                after = after._marked(hit)
        if not fallen:
            return after, []
        for victim, strikers in fallen:
            after = after.rewarded(victim, self.fighters[victim].reward, strikers)
        return after.concluded(), [Fell(self.round, victim) for victim, _strikers in fallen]

    def _marked(self, hit: Landing) -> "Battle":
        """A condition that the target bears already begins again, unless it would last longer."""
        timers = [t for t in self.states[hit.target].timers if t.name not in hit.cures]
        if name := hit.inflicts:
            rule = self.rules.conditions.get(name)
            rounds = hit.rounds or (rule.rounds if rule else None)
            if not any(t.name == name and outlasts(t.rounds, rounds) for t in timers):
                timers = [timer for timer in timers if timer.name != name]
                timers.append(Timer(name, self.now + self.round_ticks, rounds))
        return self.with_timers(hit.target, timers)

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
        if self.fighters and self.friends(0) and self.enemies(0):
            return self._replace(ending=None) if self.ending else self
        pairs = list(zip(self.fighters, self.states, strict=True))
        sides = {fighter.side for fighter, state in pairs if state.stands}
        fled = all(state.gone for fighter, state in pairs if fighter.side not in sides)
        return self._replace(ending=Ending(min(sides, default=None), "escape" if fled else "fall"))


def stunned(state: CombatState, blows: int) -> CombatState:
    """The next blow comes as late as the one after those lost would have."""
    due = state.due + state.wait * blows
    longer = any(t.name == STUNNED and t.rounds != 1 for t in state.timers)
    others = (timer for timer in state.timers if timer.name != STUNNED)
    timers = state.timers if longer else (*others, Timer(STUNNED, due - state.wait, 1))
    return state._replace(due=due, timers=timers)


def _lasting(state: CombatState) -> list[Timer]:
    """Death ends the conditions that have rounds."""
    return [timer for timer in state.timers if timer.rounds is None]
