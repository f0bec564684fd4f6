"""Fighters who join a battle or leave it, and the cards that go in and come out."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from kubik.core import limits
from kubik.core.advice import advise, suggest_command
from kubik.core.endings import Fate
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.el5.character import pools
from kubik.el5.character.card import Creature
from kubik.el5.character.conditions import STUNNED
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.combatant import AFTER_ALL, Combatant, Timer
from kubik.el5.combat.experience import credit_experience
from kubik.el5.combat.players import best_attack
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.terms import Row


def begin_battle(profiles: Sequence[CombatProfile], max_rounds: int | None) -> Battle:
    """Returns the opening of a fight, in which everybody waits a round."""
    battle = Battle(profiles[0].rules, max_rounds)
    for profile in profiles:
        add_fighter(battle, profile)
    return battle


def add_fighter(battle: Battle, profile: CombatProfile) -> None:
    """Adds a newcomer, who has readied nothing yet and so waits a round."""
    wait = battle.round_ticks
    battle.fighters.append(Combatant(profile, due=battle.now + wait, wait=wait))
    update_fighter(battle, len(battle.fighters) - 1, profile)


def readmit_fighter(battle: Battle, me: int, side: int) -> None:
    """Brings back a fighter who is out of the fight alive, to their own side, or raises."""
    fighter = battle.fighters[me]
    if not fighter.gone:
        name = fighter.profile.card.shown_name
        raise UsageError(_("{name} is in the battle already.", name=name))
    if fighter.side != side:
        raise UsageError(_("{name} can come back only on the same side.", name=fighter.shown))
    battle.bring_back(me)


def remove_fighter(battle: Battle, me: int) -> None:
    """Takes a fighter out. Nobody earns experience for them. `Battle.settle` has to follow."""
    battle.fighters[me].gone = "left"
    battle.set_standing(me, False)


def accept_surrender(battle: Battle, me: int) -> None:
    """Takes a fighter out alive, for their full worth. `Battle.settle` has to follow."""
    battle.fighters[me].gone = "surrendered"
    battle.set_standing(me, False)
    credit_experience(battle, me, battle.fighters[me].profile.reward)


def check_fighter_count(count: int, is_under_way: bool = False) -> None:
    """Raises if a fight cannot have so many fighters."""
    if count <= limits.FIGHTERS:
        return
    error = UsageError(_("A fight has from 2 to {n} fighters.", n=limits.FIGHTERS))
    if is_under_way:
        error.fix = advise(
            _("The fallen count too, until {command} takes them out."),
            command=suggest_command("battle", "remove"),
        )
    raise error


def ready_first_strikes(battle: Battle) -> None:
    """Makes everybody who has only just begun to wait, and for nothing, ready their best attack."""
    for me, fighter in enumerate(battle.fighters):
        if fighter.readied is None and fighter.stands and fighter.due == battle.now + fighter.wait:
            battle.declare(me, best_attack(battle, me))


def begin_ambush(battle: Battle, side: int) -> None:
    """Lets each fighter of a side act once before the clock starts. It must not have started."""
    ambushers = [me for me, fighter in enumerate(battle.fighters) if fighter.side == side]
    for me in ambushers:
        battle.fighters[me].due = 0
    for me in ambushers:
        fighter = battle.fighters[me]
        fighter.readied = best_attack(battle, me)
        fighter.wait = battle.wait_for(fighter.readied)


def move_to_row(battle: Battle, me: int, row: Row) -> None:
    profile = battle.fighters[me].profile
    if profile.in_back != (row == "back"):
        update_fighter(battle, me, profile.with_card(current_card(battle, me), row))


def update_fighter(
    battle: Battle, me: int, profile: CombatProfile, renewed: Collection[str] = ()
) -> None:
    """Takes in a fighter's card as somebody has changed it. `Battle.settle` has to follow.

    A condition begins now if it is new, has other rounds than it had, or is `renewed`.
    """
    fighter = battle.fighters[me]
    life_before = battle.life(me)
    battle.set_profile(me, profile)
    _take_in_conditions(battle, fighter, renewed)
    fighter.crystals = profile.crystals
    if profile.life == life_before:
        return
    battle.hits = [hit for hit in battle.hits if hit.target != me]
    fighter.life = profile.life
    if not fighter.life:
        battle.set_standing(me, False)
        credit_experience(battle, me, profile.reward)
    elif not fighter.stands and not fighter.gone:
        battle.bring_back(me)


def _take_in_conditions(battle: Battle, fighter: Combatant, renewed: Collection[str]) -> None:
    """Gives the fighter a timer for each condition on their card, and one for regeneration.

    One that begins between two turns ends its rounds between the same two.
    """
    wanted: dict[str | None, int | None] = {}
    days: dict[str | None, int | None] = {}
    for condition in fighter.profile.card.conditions:
        wanted[condition.name] = condition.rounds
        days[condition.name] = condition.days
    if fighter.profile.life_each_round(None):
        wanted[None] = None
    running = {(old.name, old.rounds): old for old in fighter.timers if old.name not in renewed}
    round_end = battle.now + battle.round_ticks
    next_to_act = min(battle.acting(), default=AFTER_ALL)
    timers = []
    for name, rounds in wanted.items():
        timer = running.get((name, rounds), Timer(name, round_end, rounds, next_to_act))
        timers.append(timer._replace(days=days.get(name)))
    fighter.timers = tuple(timers)
    # One round of `stunned` is a stun: it costs a blow, which taking it off gives back.
    stun = running.get((STUNNED, 1))
    if stun is None:
        if wanted.get(STUNNED) == 1:
            fighter.stun(1)
    elif STUNNED not in wanted and stun.next == fighter.due - fighter.wait:
        fighter.due = stun.next


def current_card(battle: Battle, me: int) -> Creature:
    """Returns the fighter's card, with the life, crystals and conditions that they have now."""
    fighter = battle.fighters[me]
    profile = fighter.profile
    card = profile.card
    conditions = tuple(fighter.conditions)
    if conditions != card.conditions:
        card = replace(card, conditions=conditions)
    if battle.life(me) != profile.life:
        card = pools.change_pool(card, "life", battle.life(me) - profile.life, battle.rules)
    if fighter.crystals != profile.crystals:
        card = pools.change_pool(
            card, "crystals", fighter.crystals - profile.crystals, battle.rules
        )
    return card


def list_fates(opening: Battle, end: Battle) -> list[Fate]:
    """Returns what the fight has cost and earned each fighter, for its record."""
    return [
        Fate(
            after.name,
            end.status(me),
            xp=after.xp,
            life_lost=before.life - end.life(me),
            crystals_spent=before.crystals - after.crystals,
        )
        for me, (before, after) in enumerate(zip(opening.fighters, end.fighters, strict=True))
    ]
