"""The tables of Enchanted Land, as values. docs/house-rules.md explains each key."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from kubik.core import limits
from kubik.core.fields import NOTHING, Between, Count, IdOf, Positive, Signed, empty
from kubik.core.names import Name, Vocabulary
from kubik.el5.terms import (
    Aim,
    AlignmentId,
    ConditionId,
    ItemKind,
    Percent,
    Reach,
    RoleId,
    SkillId,
    Small,
    Span,
    StatId,
    StatusId,
    TitleId,
    Triple,
)

Scale = Mapping[Signed, Signed]
Effect = Literal["attack", "damage", "time_factor", "armor_class"]


class Hunger(NamedTuple):
    endurance_per_day: Positive
    life_percent: Percent
    drinks: tuple[str, ...]


class Carrying(NamedTuple):
    per_endurance: Count
    without_sacks: Count
    weights: Mapping[ItemKind, Count]


class Stats(NamedTuple):
    lowest: Positive
    playable: Mapping[StatId, Count]
    names: Mapping[str, Name]
    rolls: Scale
    points: Scale
    coins: Scale
    hunger: Hunger
    carrying: Carrying


def on_scale(scale: Scale, value: int) -> int:
    """What the scale gives for the range that the value falls in."""
    return scale[max((start for start in scale if start <= value), default=min(scale))]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Traits:
    """What a spell, a technique, a monster's attack or a thing does besides its damage.

    It reaches so many `targets`. On each that it hits it `inflicts` a condition for some `rounds`,
    and ends those that it `cures`. The striker gains the percentage of the damage that it `drains`.
    """

    targets: Annotated[int, Between(1, limits.FIGHTERS)] = 1
    stuns: bool = False
    inflicts: ConditionId | None = None
    rounds: Positive | None = None
    cures: tuple[ConditionId, ...] = ()
    drains: Percent = 0
    revives: bool = False


TRAITS = tuple(Traits.__annotations__)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Numbers(Traits):
    """What a thing does, whether it lies in the shop or is on a card.

    Used up, it `heals` life and `restores` crystals. A book `teaches` spells or techniques.
    """

    price: Count = 0
    skill: SkillId | None = None
    attack: Signed = 0
    damage: Span = (0, 0)
    two_handed: bool = False
    slot: str = ""
    armor: Triple = (0, 0, 0)
    time_factor: Signed = 0
    bonus: Mapping[StatId, Signed] = empty()
    heals: Span = (0, 0)
    restores: Span = (0, 0)
    teaches: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ware(Numbers):
    """It `holds` so much weight, or as an animal `bears` it. `resale` is a shop's share for it."""

    name: Name
    kind: ItemKind
    about: Name | None = None
    weight: Count | None = None
    holds: Count = 0
    bears: Count = 0
    resale: Percent | None = None


class ToHit(NamedTuple):
    base: Signed
    most: Signed
    least: Signed
    unhittable: bool
    unhittable_below: Signed


class Flight(NamedTuple):
    need: Signed
    reward_percent: Count


class Combat(NamedTuple):
    time_per_speed: Positive
    round_time_factor: Positive
    hero_reward: Count
    share_experience: bool
    monster_stat: Positive
    to_hit: ToHit
    flight: Flight
    fists: Ware


class PoolRule(NamedTuple):
    name: Name
    stat: StatId
    rest: Span
    least: Count = 0
    low: Count = 0
    rest_stat: StatId | None = None
    rest_step: Count = 0


class Levels(NamedTuple):
    formula: bool
    slip_percent: Count
    pool_die: Positive
    pool_every: Count
    alignment_every: Count
    printed: Mapping[str, tuple[Positive, ...]]
    deeds: Mapping[str, Name]


class Coin(NamedTuple):
    name: Name
    worth: Positive
    in_change: bool = True


class Money(NamedTuple):
    starting_coins: Count
    sale_percent: Count
    coins: Mapping[str, Coin]


class Alignment(NamedTuple):
    name: Name
    percent: Mapping[Annotated[str, IdOf("deed")], Signed] = NOTHING
    otherwise: Signed = 100


class Race(NamedTuple):
    name: Name
    armor_class: Triple
    life: Span
    character: Span
    changes: Mapping[StatId, Signed] = NOTHING
    barred_roles: tuple[RoleId, ...] = ()
    barred_alignments: tuple[AlignmentId, ...] = ()


class Role(NamedTuple):
    name: Name
    curve: str
    units: Annotated[int, Between(0, 100)]
    skills: tuple[SkillId, ...]
    crystals: Span
    minimums: Mapping[StatId, Count] = NOTHING
    magical: bool = False
    alignments: tuple[AlignmentId, ...] = ()
    barred_skills: tuple[SkillId, ...] = ()
    highest_status: Mapping[SkillId, StatusId] = NOTHING
    knowledge_with_units: bool = False
    grows: tuple[StatId, ...] = ()
    kit: tuple[Annotated[str, IdOf("ware")], ...] = ()
    main: SkillId | None = None


class Teacher(NamedTuple):
    units: Count = 0
    stats: Mapping[StatId, Count] = NOTHING


class Skill(NamedTuple):
    name: Name
    group: Literal["combat", "magic", "other"]
    parent: SkillId | None = None
    has_knowledge: bool = False
    elemental: bool = False
    per_unit: Mapping[Literal["life", "crystals", "crystals_rest", "sale"], Signed] = NOTHING
    teachers: Mapping[StatusId, Teacher] = NOTHING


class Status(NamedTuple):
    name: Name
    times: Mapping[Effect, Count] = NOTHING
    techniques: bool = False
    two_handed: bool = False
    two_weapons: bool = False
    elemental_titles: tuple[TitleId, ...] = ()
    units: Count = 0
    fee: Count = 0


class Title(NamedTuple):
    name: Name
    role: RoleId


class Training(NamedTuple):
    learned_per_knowledge: Count
    starting_knowledge: Small
    unit_fee: Count
    knowledge_fee: Count
    spell_fee: Count
    roll_per_unit: Count
    per_unit: Mapping[Effect, Fraction]
    statuses: Mapping[str, Status]
    titles: Mapping[str, Title]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Technique(Traits):
    name: Name
    about: Name | None = None
    skill: SkillId
    level: Positive
    attack: Signed = 0
    damage: Signed = 0
    time_factor: Signed = 0


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Spell(Traits):
    """One that `heals` is aimed at friends, to whom its `damage` is life."""

    name: Name
    about: Name | None = None
    skill: SkillId
    level: Positive
    crystals: Count
    damage: Span = (0, 0)
    time_factor: Signed
    attack: Signed = 0
    heals: bool = False
    aim: Aim = "enemy"


class ConditionRule(NamedTuple):
    name: Name
    stats: Mapping[StatId, Signed] = NOTHING
    armor: Triple = (0, 0, 0)
    attack: Signed = 0
    damage: Signed = 0
    time_percent: Positive = 100
    life: Signed = 0
    stops: bool = False
    rounds: Positive | None = None


class Yardstick(NamedTuple):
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
    potions: tuple[Small, ...]
    studies: Mapping[Literal["combat", "magic"], tuple[SkillId, ...]]
    teachers_percent: Percent
    highest_status: StatusId
    rolls: Mapping[StatId, Span]
    money_roll: Span
    pool_roll: Span


class Preparing(NamedTuple):
    turns_each: Positive
    verdicts: Mapping[Literal["easy", "fair", "hard"], Percent]
    monster: Yardstick
    hero: Career


def at_level(numbers: Sequence[int], level: int) -> int:
    """Past the end of the table, its last number holds."""
    return numbers[min(level, len(numbers) - 1)]


class Rulebook:
    """Each field is one file of tables/el5, which `read` gives when it is first asked for."""

    stats: Stats
    combat: Combat
    pools: Mapping[str, PoolRule]
    levels: Levels
    money: Money
    alignments: Mapping[str, Alignment]
    races: Mapping[str, Race]
    roles: Mapping[str, Role]
    skills: Mapping[str, Skill]
    training: Training
    shop: Mapping[str, Ware]
    spells: Mapping[str, Spell]
    techniques: Mapping[str, Technique]
    conditions: Mapping[str, ConditionRule]
    preparing: Preparing

    def __init__(self, read: Callable[[str], Any], vocabularies: Mapping[str, Vocabulary]) -> None:
        self._read = read
        self.vocabularies = vocabularies

    if not TYPE_CHECKING:  # Or mypy would take any misspelt field for a table.

        def __getattr__(self, table: str) -> Any:
            if table not in Rulebook.__annotations__:
                raise AttributeError(table)
            setattr(self, table, read := self._read(table))
            return read

    def find(self, kind: str, text: str) -> str:
        """The id of the race, role, stat and so on that a user means."""
        return self.vocabularies[kind].find(text)

    def name(self, kind: str, id: str) -> str:
        return str(self.vocabularies[kind].names[id])

    def listed(self, kind: str, ids: tuple[str, ...] | list[str]) -> str:
        """The names of these ids in the user's language, with commas."""
        return ", ".join(self.name(kind, id) for id in ids)
