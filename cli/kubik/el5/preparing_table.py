"""The table of what ordinary monsters and heroes are like at each level: preparing.toml."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from kubik.core.fields import Count, Positive, Signed
from kubik.el5.terms import Percent, Reach, SkillId, Small, Span, StatId, StatusId, Triple


class MonsterYardstick(NamedTuple):
    """An ordinary monster, with a number for each level from 0."""

    life: tuple[Positive, ...]
    damage: tuple[Positive, ...]
    attack: tuple[Signed, ...]
    armor_class: tuple[Signed, ...]
    reward: tuple[Positive, ...]
    coins: tuple[Positive, ...]
    against: Triple
    spread: Percent
    blows: Mapping[Reach, Count]
    levels_below: Count


class Career(NamedTuple):
    """How far a hero who is made ready to play has come, with a number for each level from 0."""

    purse: tuple[Count, ...]
    main_units: tuple[Small, ...]
    side_units: tuple[Small, ...]
    slowest: tuple[Positive, ...]
    fastest: tuple[Positive, ...]
    potions: tuple[Small, ...]
    studies: Mapping[Literal["combat", "magic"], tuple[SkillId, ...]]
    teachers_percent: Percent
    highest_status: StatusId
    rolls: Mapping[StatId, Span]
    money_roll: Span
    pool_roll: Span


class Preparing(NamedTuple):
    """The numbers for judging encounters, and for making monsters and heroes of any level."""

    turns_each: Positive
    verdicts: Mapping[Literal["easy", "fair", "hard"], Percent]
    monster: MonsterYardstick
    hero: Career


def value_at_level(column: Sequence[int], level: int) -> int:
    """Returns a column's number for this level. Past the column's end, its last number holds."""
    return column[min(level, len(column) - 1)]
