"""The experience and the coins that an adventure holds for a party that wins all its fights."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import NamedTuple

from kubik.actions.playthrough import FightRecord
from kubik.actions.step_trials import SoundStep
from kubik.core.errors import KubikError
from kubik.dice.counts import has_dice
from kubik.el5.character.card import Hero, Monster
from kubik.el5.items.loot import roll_loot_coins
from kubik.queries.battle_sides import find_battle_sides
from kubik.workspace.draft import Draft
from kubik.workspace.rehearsal import Rehearsal
from kubik.workspace.rolled_counts import roll_card_counts

_REWARDING_STEPS = ("loot", "give", "xp", "quest")
# What dice decide is the mean of so many tries.
_TRIES = 40


class Rewards(NamedTuple):
    """What the whole party gains, all its heroes together."""

    xp: float
    coins: float


def count_rewards(
    steps: Sequence[SoundStep], fights: Sequence[FightRecord], rehearsal: Rehearsal
) -> Rewards:
    """Adds up the monsters' worth and loot, and what the steps give. A quest pays only once."""
    rehearsal.start_over()
    gains = []
    for step in steps:
        if step.word in _REWARDING_STEPS:
            is_random = step.word != "quest" and has_dice(step.written.text)
            gains.append(_take_mean(partial(_gain_by_step, step, rehearsal), is_random))
    rehearsal.start_over()
    sides: dict[tuple[str, ...], list[Draft]] = {}
    for fight in fights:
        gains.append(_take_mean(partial(_gain_by_fight, fight, sides, rehearsal), is_random=True))
    return Rewards(sum(gain.xp for gain in gains), sum(gain.coins for gain in gains))


def _take_mean(measure: Callable[[], Rewards], is_random: bool) -> Rewards:
    gains = [measure() for _try in range(_TRIES if is_random else 1)]
    return Rewards(fmean(gain.xp for gain in gains), fmean(gain.coins for gain in gains))


def _gain_by_step(step: SoundStep, rehearsal: Rehearsal) -> Rewards:
    before = _count_wealth(rehearsal)
    rehearsal.begin_action()
    with suppress(KubikError):
        step.action.apply_to(rehearsal)
    after = _count_wealth(rehearsal)
    return Rewards(after.xp - before.xp, after.coins - before.coins)


def _count_wealth(rehearsal: Rehearsal) -> Rewards:
    heroes = [draft.card for draft in rehearsal.members if isinstance(draft.card, Hero)]
    coins = rehearsal.stash.holder.coins + sum(hero.coins for hero in heroes)
    return Rewards(sum(hero.xp for hero in heroes), coins)


def _gain_by_fight(
    fight: FightRecord, known_foes: dict[tuple[str, ...], list[Draft]], rehearsal: Rehearsal
) -> Rewards:
    words = tuple(roll_card_counts(fight.words, rehearsal))
    if words not in known_foes:
        _party, known_foes[words] = find_battle_sides(words, rehearsal)
    beasts = [foe.card.monster for foe in known_foes[words] if isinstance(foe.card, Monster)]
    coins = 0
    for beast in beasts:
        if beast.loot:
            with suppress(KubikError):
                coins += roll_loot_coins(beast.loot, rehearsal.dice, rehearsal.library.el5)
    return Rewards(sum(beast.reward for beast in beasts), coins)
