"""The battle, and the checked step that takes it from one turn to the next.

The rulebook's order of combat is lost, so this one is a house rule. A fighter strikes every
1 / time factor, and blows at one instant all land: nobody falls until the last of them has.
`clock` moves a battle on between turns, and `roster` lets fighters come, go and change.
"""

from math import lcm

from kubik.core.endings import Ending
from kubik.dice import el
from kubik.dice.source import Dice
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle_events import (
    BattleEvent,
    Defended,
    Drained,
    Fell,
    Guarded,
    Passed,
    Struck,
    TriedToFlee,
)
from kubik.el5.combat.battle_state import BattleState
from kubik.el5.combat.blows import roll_impacts
from kubik.el5.combat.combatant import Timer
from kubik.el5.combat.experience import credit_experience, withdraw_experience
from kubik.el5.combat.hits import (
    FighterTarget,
    Hit,
    apply_effects,
    life_change,
    life_drained,
    make_hit,
)
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.turns import Turn, check_turn


class Battle(BattleState):
    """A battle that changes as it is played. `copy` it to look ahead or to play it many times."""

    def step(self, turn: Turn, dice: Dice) -> list[BattleEvent]:
        """Takes the turn of whoever acts now, and returns what happened.

        The turn is checked and its dice are thrown before anything changes, so an error from
        either leaves the battle as it was.
        """
        acting = self.acting()
        me = acting[0]
        fighter = self.fighters[me]
        check_turn(self, me, turn)
        # Who is falling at this instant gets nowhere.
        flees = turn.flees and self.life(me) > 0
        events: list[BattleEvent]
        if turn.strike:
            events = self._strike(me, turn.strike, turn, dice)
        elif flees:
            events = [self._try_to_flee(me, turn, dice)]
        else:
            events = [self._hold_ground(me, turn)]
        fighter.defends = turn.defends
        fighter.ward = turn.ward
        is_last = len(acting) == 1
        if is_last and not self.hits:
            self.acted = []
        else:
            self.acted.append(me)
        if flees:
            events += self.settle()
        elif is_last and self.hits:
            events += self.end_instant()
        return events

    def _hold_ground(self, me: int, turn: Turn) -> BattleEvent:
        """Spends the fighter's usual wait on defending, on guarding, or on nothing."""
        fighter = self.fighters[me]
        fighter.due = self.now + fighter.wait
        if turn.defends:
            return Defended(self.round, me)
        if turn.ward is not None:
            return Guarded(self.round, me, turn.ward)
        return Passed(self.round, me, fighter.stopping_condition())

    def _strike(self, me: int, strike: Strike, turn: Turn, dice: Dice) -> list[BattleEvent]:
        """Makes a strike, whose hits land when the instant ends."""
        fighter = self.fighters[me]
        first = self.best_target(me, strike) if turn.target is None else turn.target
        aimed_at = [first]
        if strike.traits.targets > 1:
            aimed_at += turn.others or self.further_targets(me, strike, first)
        targets = []
        needs = []
        for place in aimed_at:
            target = self.recipient(strike, place)
            targets.append(target)
            needs.append(self.need(me, strike, target))
        impacts = roll_impacts(strike, needs, dice, turn.roll, turn.amount, turn.faces, turn.bonus)

        round = self.round
        events: list[BattleEvent] = []
        drained = 0
        for at, target in enumerate(targets):
            impact = impacts[at]
            if impact.hit:
                if strike.traits.drains:
                    drained += life_drained(strike, impact, self.life(target))
                self.hits.append(make_hit(me, target, life_change(strike, impact), strike.traits))
            ward = None if target == aimed_at[at] else aimed_at[at]
            events.append(Struck(round, me, target, strike, impact, self.life(target), ward))
        if drained:
            events += self._drain(me, drained)

        fighter.crystals -= strike.crystals
        fighter.target = targets[0]
        if strike is fighter.readied:
            fighter.due = self.now + fighter.wait
        else:
            # They ready it again. If it was slower than what they had readied, they owe the rest.
            wait = self.wait_for(strike)
            owed = 0 if self.is_ambush else max(wait - fighter.wait, 0)
            fighter.due = self.now + wait + owed
            fighter.wait = wait
            fighter.readied = strike
        return events

    def _drain(self, me: int, drained: int) -> list[BattleEvent]:
        """Gives the striker the life drained. Who is falling at this instant is past saving."""
        before = self.life(me)
        after = self.life(me, drained)
        if not before or after <= before:
            return []
        self.hits.append(Hit(me, me, after - before))
        return [Drained(self.round, me, after - before, after)]

    def _try_to_flee(self, me: int, turn: Turn, dice: Dice) -> TriedToFlee:
        fighter = self.fighters[me]
        need = self.need_to_flee(me)
        faces = turn.faces
        roll = turn.roll
        if roll is None:
            faces = el.throw_el(dice)
            roll = el.el_total(*faces)
        fighter.due += fighter.wait
        success = roll + turn.bonus >= need
        if success:
            fighter.gone = "fled"
            self.set_standing(me, False)
            percent = self.rules.combat.flight.reward_percent
            credit_experience(self, me, fighter.profile.reward * percent // 100)
        return TriedToFlee(self.round, me, need, faces, roll, success, turn.bonus)

    def flee_with_others(self, me: int, turn: Turn, dice: Dice) -> TriedToFlee:
        """Makes a fighter try to flee at once, whoever's turn it is. It costs their next turn.

        `settle` has to follow the last of those who flee together.
        """
        check_turn(self, me, turn)
        if me in self.acting():
            self.acted.append(me)
        self.fighters[me].defends = False
        self.fighters[me].ward = None
        return self._try_to_flee(me, turn, dice)

    def declare(self, me: int, strike: Strike | None) -> None:
        """Makes the fighter wait for this strike instead. With none, they wait a round."""
        fighter = self.fighters[me]
        if strike is not fighter.readied:
            wait = self.wait_for(strike)
            fighter.due += wait - fighter.wait
            fighter.wait = wait
            fighter.readied = strike

    def settle(self) -> list[BattleEvent]:
        """Ends the instant, or the battle, if somebody's coming or going has brought that about."""
        self._update_ending()
        if self.ending or not self.acting():
            return self.land_last_hits()
        return []

    def land_last_hits(self) -> list[BattleEvent]:
        """Ends the instant, whoever has yet to act, and finds whether the battle is decided."""
        deaths = self.end_instant()
        self._update_ending()
        return deaths

    def end_instant(self) -> list[BattleEvent]:
        """Lands the instant's hits, and returns the deaths. All of it takes hold together."""
        # For each who falls, those who struck them.
        killers: dict[int, list[int]] = {}
        # For each who was dead, the conditions that death does not end.
        lasting: dict[int, tuple[Timer, ...]] = {}
        for target in sorted({hit.target for hit in self.hits}):
            fighter = self.fighters[target]
            was_dead = not fighter.life and not fighter.gone
            strikers = self._wound(target)
            if not fighter.life:
                killers[target] = strikers
            if was_dead:
                lasting[target] = tuple(timer for timer in fighter.timers if timer.rounds is None)
        hits = self.hits
        self.hits = []
        self.acted = []
        # The hits may raise somebody, so an ending that was found before them no longer holds.
        self.ending = None
        if killers:
            self.regroup()

        for hit in hits:
            fighter = self.fighters[hit.target]
            if hit.target in lasting and hit.change > 0:
                fighter.timers = lasting[hit.target]
                self.follow_conditions(hit.target)
                self.bring_back(hit.target)
            if hit.has_effects and fighter.stands:
                apply_effects(hit, FighterTarget(fighter, self.now + self.round_ticks), self.rules)
                self.follow_conditions(hit.target)

        deaths: list[BattleEvent] = []
        for victim, strikers in killers.items():
            credit_experience(self, victim, self.fighters[victim].profile.reward, strikers)
            deaths.append(Fell(self.round, victim))
        if deaths:
            self._update_ending()
        return deaths

    def _wound(self, target: int) -> list[int]:
        """Applies the instant's changes of life and its stuns. Returns who has hurt the target."""
        fighter = self.fighters[target]
        fighter.life = self.life(target)
        if not fighter.life:
            fighter.stands = False
        strikers = []
        stuns = 0
        for hit in self.hits:
            if hit.target != target:
                continue
            if hit.stuns:
                stuns += 1
            if hit.change < 0 and hit.striker != target:
                strikers.append(hit.striker)
                fighter.provoker = hit.striker
        if stuns:
            # Who has just struck has only one blow to lose.
            fighter.stun(1 if target in self.acted else stuns)
        return strikers

    def _update_ending(self) -> None:
        """Sets the ending that those who stand make, which is none if both sides do."""
        if self.fighters and self.friends(0) and self.enemies(0):
            self.ending = None
            return
        winner = next((fighter.side for fighter in self.fighters if fighter.stands), None)
        all_fled = all(fighter.gone for fighter in self.fighters if fighter.side != winner)
        self.ending = Ending(winner, "escape" if all_fled else "fall")

    def regroup(self) -> None:
        """Brings the `ranks` up to date. It has to follow a change of a profile or of `stands`."""
        profiles = tuple([fighter.profile for fighter in self.fighters])
        standing = tuple([fighter.stands for fighter in self.fighters])
        self.ranks = self.ranks.regroup(profiles, standing)

    def set_standing(self, me: int, stands: bool) -> None:
        self.fighters[me].stands = stands
        self.regroup()

    def bring_back(self, me: int) -> None:
        """Returns a fighter to the fight, with a whole wait ahead. Their conditions stood still."""
        fighter = self.fighters[me]
        round_end = self.now + self.round_ticks
        fighter.timers = tuple(timer._replace(next=round_end) for timer in fighter.timers)
        fighter.gone = None
        fighter.defends = False
        fighter.ward = None
        fighter.due = self.now + fighter.wait
        self.set_standing(me, True)
        withdraw_experience(self, me)

    def follow_conditions(self, me: int) -> None:
        """Gives the fighter the numbers that go with the conditions that they bear now."""
        fighter = self.fighters[me]
        names = tuple([timer.name for timer in fighter.timers if timer.name])
        profile = fighter.profile.with_conditions(names)
        if profile is not fighter.profile:
            self.set_profile(me, profile)

    def set_profile(self, me: int, profile: CombatProfile) -> None:
        """Gives the fighter new numbers. A new time factor stretches what is left of the wait."""
        fighter = self.fighters[me]
        fighter.profile = profile
        fighter.name = profile.name
        fighter.shown = profile.shown
        fighter.life = min(fighter.life, profile.max_life)
        self.regroup()
        self._refine_ticks(profile.common_time_factor)
        if fighter.readied:
            fighter.readied = profile.find_strike_like(fighter.readied.id, fighter.readied.reach)
        wait = self.wait_for(fighter.readied)
        # Dividing the negative of what is left rounds the new wait up.
        fighter.due = self.now - (self.now - fighter.due) * wait // fighter.wait
        fighter.wait = wait

    def _refine_ticks(self, time_factor: int) -> None:
        """Makes the ticks so fine that the wait for this time factor is a whole number of them."""
        unit = self.round_ticks * self.rules.combat.round_time_factor
        scale = lcm(unit, time_factor) // unit
        if scale == 1:
            return
        self.round_ticks *= scale
        self.now *= scale
        for fighter in self.fighters:
            fighter.due *= scale
            fighter.wait *= scale
            fighter.timers = tuple(each._replace(next=each.next * scale) for each in fighter.timers)
