"""The time between two turns, in which conditions hurt, heal and run out."""

from collections.abc import Sequence

from kubik.core.endings import Ending
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.battle_events import BattleEvent, Expired, Fell, Ticked
from kubik.el5.combat.combatant import Timer
from kubik.el5.combat.experience import credit_experience
from kubik.el5.combat.hits import Hit

# A tick, and a place that orders what happens at that tick.
Moment = tuple[int, int]


def advance_clock(battle: Battle) -> list[BattleEvent]:
    """Runs the clock to the next turn, unless the battle ends first. Returns what happened."""
    events: list[BattleEvent] = []
    while not battle.ending:
        tick, timer_moment = _find_next_tick(battle)
        if battle.max_rounds and tick > battle.max_rounds * battle.round_ticks:
            battle.now = battle.max_rounds * battle.round_ticks
            battle.ending = Ending(None, "limit")
            break
        battle.now = tick
        if timer_moment is None:
            break
        for me, timers in _find_timers_at(battle, timer_moment).items():
            events += _end_round_of_timers(battle, me, timers)
        events += battle.settle()
    return events


def _find_next_tick(battle: Battle) -> tuple[int, Moment | None]:
    """Returns when something next happens, and if timers end before any turn, their moment."""
    first = None
    timers: list[Timer] = []
    for fighter in battle.fighters:
        if fighter.stands:
            if first is None or fighter.due < first.due:
                first = fighter
            if fighter.timers:
                timers += fighter.timers
    if first is None:
        return 0, None
    if timers:
        tick, before = min([(timer.next, timer.before) for timer in timers])
        if (tick, before) <= (first.due, battle.fighters.index(first)):
            return tick, (tick, before)
    return first.due, None


def _find_timers_at(battle: Battle, moment: Moment) -> dict[int, list[Timer]]:
    """Returns the timers whose round ends at this moment, by the places of those who stand."""
    found: dict[int, list[Timer]] = {}
    for me, fighter in enumerate(battle.fighters):
        for timer in fighter.timers:
            if fighter.stands and (timer.next, timer.before) == moment:
                found.setdefault(me, []).append(timer)
    return found


def _end_round_of_timers(battle: Battle, me: int, ending: Sequence[Timer]) -> list[BattleEvent]:
    """Lets each of these timers take effect, and then run out or begin its next round."""
    fighter = battle.fighters[me]
    events: list[BattleEvent] = []
    running = []
    for timer in fighter.timers:
        if timer not in ending:
            running.append(timer)
            continue
        if timer.days is None:
            events += _hurt_or_heal(battle, me, timer.name)
        if timer.name and timer.rounds == 1:
            events.append(Expired(battle.round, me, timer.name))
        else:
            rounds_left = timer.rounds - 1 if timer.rounds else timer.rounds
            round_end = timer.next + battle.round_ticks
            running.append(timer._replace(next=round_end, rounds=rounds_left))
    fighter.timers = tuple(running)
    if fighter.stands:
        battle.follow_conditions(me)
    else:
        events.append(Fell(battle.round, me))
        credit_experience(battle, me, fighter.profile.reward)
    return events


def _hurt_or_heal(battle: Battle, me: int, condition: str | None) -> list[BattleEvent]:
    """Changes life by one round of a condition, or with none of regeneration.

    If the fighter has been hit at this instant, the change lands together with that hit.
    """
    fighter = battle.fighters[me]
    before = battle.life(me)
    after = battle.life(me, fighter.profile.life_each_round(condition))
    if not before or after == before:
        return []
    if any(hit.target == me for hit in battle.hits):
        battle.hits.append(Hit(me, me, after - before))
    else:
        fighter.life = after
        if not after:
            battle.set_standing(me, False)
    return [Ticked(battle.round, me, condition, after - before, after)]
