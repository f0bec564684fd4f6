"""The table of how kubik plays monsters and heroes: tactics.toml."""

from typing import NamedTuple

from kubik.core.fields import Count
from kubik.el5.terms import Percent


class MoraleRule(NamedTuple):
    """Who leads a side, and how much the leader's loss adds to its losses."""

    leader_reward_percent: Count
    leader_loss_percent: Percent


class HeroTactics(NamedTuple):
    """When a hero whom kubik plays protects somebody, and which spells they keep for later."""

    danger_percent: Percent
    stance_gain_percent: Count
    weighs_blows: bool
    costly_percent: Percent
    last_blows: Count


class TacticsTable(NamedTuple):
    """The numbers behind the choices that kubik makes for a fighter."""

    morale: MoraleRule
    heroes: HeroTactics
