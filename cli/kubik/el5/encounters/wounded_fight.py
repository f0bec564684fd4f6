"""A fight that is played many times by a party whose wounds differ from one time to the next."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kubik.core import limits
from kubik.el5.character import pools
from kubik.el5.character.card import Creature, Monster, Pool
from kubik.el5.character.conditions import remove_timed_conditions
from kubik.el5.combat.battle import Battle
from kubik.el5.combat.profile import CombatProfile
from kubik.el5.combat.ranks import Camp
from kubik.el5.combat.roster import begin_battle
from kubik.el5.encounters.forecast import PARTY_SIDE, CountedBattle, ready_fighters


class FightOutcome(NamedTuple):
    """The `cards` as one battle has left them, by their places, and how many `turns` it took."""

    cards: dict[int, Creature]
    is_won: bool
    turns: int


class WoundedFight:
    """The same fighters again and again. Only their life and crystals may differ at the start."""

    def __init__(self, profiles: Sequence[CombatProfile], ambushers: Camp | None) -> None:
        self.ambushers = ambushers
        self._opening = begin_battle(profiles, limits.ROUNDS)
        self._most_crystals = [
            pools.maximum(profile.card, "crystals", profile.rules).total for profile in profiles
        ]

    def play(self, cards: Mapping[int, Creature], generator: random.Random) -> FightOutcome:
        """Plays one battle, in which the fighters at these places have their cards' pools."""
        battle = self._opening.copy()
        for me, card in cards.items():
            fighter = battle.fighters[me]
            fighter.life = _read_pool(card.life, fighter.profile.max_life)
            fighter.crystals = _read_pool(card.crystals, self._most_crystals[me])
        ready_fighters(battle, self.ambushers)
        counted = CountedBattle(battle, generator)
        counted.play()
        after = {me: self._carry_over(card, me, battle) for me, card in cards.items()}
        is_won = battle.ending is not None and battle.ending.winner == PARTY_SIDE
        return FightOutcome(after, is_won, counted.turns)

    def _carry_over(self, card: Creature, me: int, battle: Battle) -> Creature:
        """Returns the card as the battle has left it, with the conditions that outlast one."""
        fighter = battle.fighters[me]
        life = replace(card.life, current=battle.life(me))
        crystals = replace(card.crystals, current=fighter.crystals)
        if isinstance(card, Monster):
            # A monster's card may give only the present value, which then serves as the maximum.
            life = replace(life, maximum=fighter.profile.max_life)
            crystals = replace(crystals, maximum=self._most_crystals[me])
        card = replace(card, life=life, crystals=crystals, conditions=tuple(fighter.conditions))
        return remove_timed_conditions(card) if card.conditions else card


def _read_pool(pool: Pool, maximum: int) -> int:
    return maximum if pool.current is None else min(pool.current, maximum)
