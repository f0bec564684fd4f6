"""What happens to a fight between its turns: time passes, and fighters come, go and change."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce

from kubik.core.endings import Ending, Fate
from kubik.core.fields import quickly
from kubik.el5.character import pools
from kubik.el5.character.card import Condition, Creature
from kubik.el5.character.conditions import STUNNED
from kubik.el5.character.strikes import Strike
from kubik.el5.combat.battle import Battle, stunned
from kubik.el5.combat.battle_events import BattleEvent, Expired, Fell, Ticked
from kubik.el5.combat.battle_state import AFTER_ALL, CombatState, Landing, Timer
from kubik.el5.combat.combatant import Combatant
from kubik.el5.combat.ranks import Ranks
from kubik.el5.rulebook import Rulebook

# A round begins with this many ticks, so that halves, thirds and the like of a wait are exact.
_FIRST_TICKS = 720


def empty(rules: Rulebook, max_rounds: int | None) -> Battle:
    """A fight with nobody in it yet."""
    return Battle((), (), Ranks((), ()), rules, _FIRST_TICKS, max_rounds)


def begin(fighters: Sequence[Combatant], max_rounds: int | None) -> Battle:
    """The opening of a fight, in which everybody waits a round."""
    return reduce(joined, fighters, empty(fighters[0].rules, max_rounds))


def joined(battle: Battle, fighter: Combatant) -> Battle:
    """The newcomer has readied nothing yet, and so waits a round."""
    wait, life = battle.round_ticks, fighter.life.current
    state = CombatState(life, fighter.crystals, battle.now + wait, wait, stands=life > 0)
    battle = battle._replace(fighters=(*battle.fighters, fighter), states=(*battle.states, state))
    return with_fighter(battle, len(battle.fighters) - 1, fighter)


def declared(battle: Battle, me: int, strike: Strike | None) -> Battle:
    """A fighter who readies a strike waits for that one. With none, a round passes."""
    state = battle.states[me]
    if strike is state.readied:
        return battle
    wait = battle.wait_for(strike)
    return battle.with_state(me, due=state.due - state.wait + wait, wait=wait, readied=strike)


def waited(battle: Battle) -> tuple[Battle, list[BattleEvent]]:
    """With the clock at the next turn, unless the fight ends first."""
    events: list[BattleEvent] = []
    while not battle.ending:
        fighters, states, ranks, rules, ticks, most, _now, acted, landing, _ending = battle
        now, tick = _next_moment(states)
        if most and now > most * ticks:
            return battle._replace(now=most * ticks, ending=Ending(None, "limit")), events
        battle = quickly(
            Battle, (fighters, states, ranks, rules, ticks, most, now, acted, landing, None)
        )
        if not tick:
            break
        for me, state in enumerate(battle.states):
            if state.stands and (over := [t for t in state.timers if (t.next, t.before) == tick]):
                battle = _round_of_conditions(battle, me, over, events)
        battle, deaths = battle.settled()
        events += deaths
    return battle, events


def _next_moment(states: Sequence[CombatState]) -> tuple[int, tuple[int, int] | None]:
    """Its time, and unless it is a turn, the `next` and `before` of the timers that end then."""
    timers: tuple[Timer, ...] = ()
    turn, first = 0, -1
    for me, state in enumerate(states):
        if state.stands:
            timers += state.timers
            if state.due < turn or first < 0:
                turn, first = state.due, me
    if timers and (tick := min([(t.next, t.before) for t in timers])) <= (turn, first):
        return tick[0], tick
    return turn, None


def _round_of_conditions(
    battle: Battle, me: int, over: list[Timer], events: list[BattleEvent]
) -> Battle:
    fighter, timers = battle.fighters[me], []
    for timer in battle.states[me].timers:
        if timer in over:
            before, life = battle.life(me), battle.life(me, fighter.life_each_round(timer.name))
            if before and life != before:
                events.append(Ticked(battle.round, me, timer.name, life - before, life))
                if any(hit.target == me for hit in battle.landing):
                    battle = battle._replace(
                        landing=(*battle.landing, Landing(me, me, life - before))
                    )
                else:
                    battle = battle.with_state(me, life=life, stands=life > 0)
            if timer.name and timer.rounds == 1:
                events.append(Expired(battle.round, me, timer.name))
                continue
            name, ended, rounds, place = timer
            timer = Timer(name, ended + battle.round_ticks, rounds and rounds - 1, place)
        timers.append(timer)
    if not battle.states[me].stands:
        events.append(Fell(battle.round, me))
        return battle.with_state(me, timers=tuple(timers)).rewarded(me, fighter.reward)
    return battle.with_timers(me, timers)


def card_now(battle: Battle, me: int) -> Creature:
    """The fighter's card, with the life, crystals and conditions that the fight has left."""
    fighter, state, rules = battle.fighters[me], battle.states[me], battle.rules
    conditions = tuple(Condition(timer.name, timer.rounds) for timer in state.timers if timer.name)
    card = fighter.card
    if conditions != card.conditions:
        card = replace(card, conditions=conditions)
    for pool, now, then in (
        ("life", battle.life(me), fighter.life.current),
        ("crystals", state.crystals, fighter.crystals),
    ):
        card = card if now == then else pools.shifted(card, pool, now - then, rules)
    return card


def with_fighter(
    battle: Battle, me: int, fighter: Combatant, renewed: Collection[str] = ()
) -> Battle:
    """With a fighter's card as somebody has changed it; `Battle.settled` has to follow.

    A condition begins now if it is new, has other rounds than it had, or is `renewed`.
    """
    life_before, life = battle.life(me), fighter.life.current
    battle = battle.renumbered(me, fighter)
    state = _with_conditions(battle, me, renewed)
    battle = battle.with_state(me, due=state.due, timers=state.timers, crystals=fighter.crystals)
    if life == life_before:
        return battle
    battle = battle._replace(landing=tuple(hit for hit in battle.landing if hit.target != me))
    battle = battle.with_state(me, life=life)
    if not life:
        return battle.with_state(me, stands=False).rewarded(me, fighter.reward)
    return battle if state.stands or state.gone else battle.returned(me)


def _with_conditions(battle: Battle, me: int, renewed: Collection[str]) -> CombatState:
    """One that begins between two turns ends its rounds between the same two."""
    fighter, state = battle.fighters[me], battle.states[me]
    wanted: dict[str | None, int | None] = {c.name: c.rounds for c in fighter.card.conditions}
    wanted |= {None: None} if fighter.life_each_round(None) else {}
    running = {(t.name, t.rounds): t for t in state.timers if t.name not in renewed}
    fresh = Timer(
        None, battle.now + battle.round_ticks, None, min(battle.acting(), default=AFTER_ALL)
    )
    timers = (
        running.get((n, rounds)) or fresh._replace(name=n, rounds=rounds)
        for n, rounds in wanted.items()
    )
    state = state._replace(timers=tuple(timers))
    # One round of `stunned` is a stun: it costs a blow, which taking it off gives back.
    if (STUNNED, 1) in running and STUNNED not in wanted:
        lost = running[STUNNED, 1].next
        return state._replace(due=lost) if lost == state.due - state.wait else state
    return stunned(state, 1) if wanted.get(STUNNED) == 1 and (STUNNED, 1) not in running else state


def fates(opening: Battle, end: Battle) -> list[Fate]:
    """What the fight has cost and earned each fighter, for its record."""
    return [
        Fate(
            end.fighters[me].name,
            end.status(me),
            xp=after.xp,
            life_lost=before.life - end.life(me),
            crystals_spent=before.crystals - after.crystals,
        )
        for me, (before, after) in enumerate(zip(opening.states, end.states, strict=True))
    ]
