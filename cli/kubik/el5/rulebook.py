"""The tables of Enchanted Land, as values. docs/house-rules.md explains each key."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from kubik.el5.terms import (
    AlignmentId,
    ItemKind,
    RoleId,
    SkillId,
    Small,
    Span,
    StatId,
    StatusId,
    TitleId,
    Triple,
)
from kubik.fields import Between, Count, Positive, Signed, Term, empty
from kubik.names import Name, Vocabulary

Scale = Mapping[Signed, Signed]
Effect = Literal["attack", "damage", "time_factor", "armor_class"]


@dataclass(frozen=True)
class Stats:
    lowest: Positive
    playable: Mapping[StatId, Count]
    names: Mapping[str, Name]
    rolls: Scale
    points: Scale
    coins: Scale


def on_scale(scale: Scale, value: int) -> int:
    return scale[max((start for start in scale if start <= value), default=min(scale))]


@dataclass(frozen=True, kw_only=True)
class Numbers:
    """What a thing does, whether it lies in the shop or is on a card."""

    price: Count = 0
    skill: SkillId | None = None
    attack: Signed = 0
    damage: Span = (0, 0)
    two_handed: bool = False
    slot: str = ""
    armor: Triple = (0, 0, 0)
    time_factor: Signed = 0
    bonus: Mapping[StatId, Signed] = empty()


@dataclass(frozen=True, kw_only=True)
class Ware(Numbers):
    name: Name
    kind: ItemKind


@dataclass(frozen=True)
class ToHit:
    base: Signed
    most: Signed
    least: Signed
    unhittable: bool
    unhittable_below: Signed


@dataclass(frozen=True)
class Combat:
    time_per_speed: Positive
    round_time_factor: Positive
    hero_reward: Count
    share_experience: bool
    to_hit: ToHit
    fists: Ware


@dataclass(frozen=True)
class PoolRule:
    name: Name
    stat: StatId
    rest: Span
    least: Count = 0
    low: Count = 0


@dataclass(frozen=True)
class Levels:
    formula: bool
    slip_percent: Count
    pool_die: Positive
    pool_every: Count
    alignment_every: Count
    printed: Mapping[str, tuple[Positive, ...]]
    deeds: Mapping[str, Name]


@dataclass(frozen=True)
class Coin:
    name: Name
    worth: Positive
    in_change: bool = True


@dataclass(frozen=True)
class Money:
    starting_coins: Count
    sale_percent: Count
    coins: Mapping[str, Coin]


@dataclass(frozen=True)
class Alignment:
    name: Name
    percent: Mapping[Annotated[str, Term("deed")], Signed] = empty()
    otherwise: Signed = 100


@dataclass(frozen=True)
class Race:
    name: Name
    armor_class: Triple
    life: Span
    character: Span
    changes: Mapping[StatId, Signed] = empty()
    barred_roles: tuple[RoleId, ...] = ()
    barred_alignments: tuple[AlignmentId, ...] = ()


@dataclass(frozen=True)
class Role:
    name: Name
    curve: str
    units: Annotated[int, Between(0, 100)]
    skills: tuple[SkillId, ...]
    crystals: Span
    minimums: Mapping[StatId, Count] = empty()
    magical: bool = False
    alignments: tuple[AlignmentId, ...] = ()
    barred_skills: tuple[SkillId, ...] = ()
    highest_status: Mapping[SkillId, StatusId] = empty()
    knowledge_with_units: bool = False
    grows: tuple[StatId, ...] = ()
    kit: tuple[Annotated[str, Term("ware")], ...] = ()


@dataclass(frozen=True)
class Teacher:
    units: Count = 0
    stats: Mapping[StatId, Count] = empty()


@dataclass(frozen=True)
class Skill:
    name: Name
    group: Literal["combat", "magic", "other"]
    parent: SkillId | None = None
    has_knowledge: bool = False
    elemental: bool = False
    per_unit: Mapping[Literal["life", "crystals", "crystals_rest", "sale"], Signed] = empty()
    teachers: Mapping[StatusId, Teacher] = empty()


@dataclass(frozen=True)
class Status:
    name: Name
    times: Mapping[Effect, Count] = empty()
    techniques: bool = False
    two_handed: bool = False
    two_weapons: bool = False
    elemental_titles: tuple[TitleId, ...] = ()
    units: Count = 0
    fee: Count = 0


@dataclass(frozen=True)
class Title:
    name: Name
    role: RoleId


@dataclass(frozen=True)
class Training:
    learned_per_knowledge: Count
    starting_knowledge: Small
    unit_fee: Count
    knowledge_fee: Count
    spell_fee: Count
    roll_per_unit: Count
    per_unit: Mapping[Effect, Fraction]
    statuses: Mapping[str, Status]
    titles: Mapping[str, Title]


@dataclass(frozen=True)
class Spell:
    name: Name
    skill: SkillId
    level: Positive
    crystals: Count
    damage: Span
    time_factor: Signed
    attack: Signed = 0
    heals: bool = False
    stuns: bool = False


@dataclass(frozen=True)
class Technique:
    name: Name
    skill: SkillId
    level: Positive
    attack: Signed = 0
    damage: Signed = 0
    time_factor: Signed = 0


class Rulebook(NamedTuple):
    """Each field but the last is one file of tables/el5."""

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
    vocabularies: Mapping[str, Vocabulary]

    def find(self, kind: str, text: str) -> str:
        """The id of the race, role, stat and so on that a user means."""
        return self.vocabularies[kind].find(text)

    def name(self, kind: str, id: str) -> str:
        return str(self.vocabularies[kind].names[id])

    def listed(self, kind: str, ids: tuple[str, ...] | list[str]) -> str:
        return ", ".join(self.name(kind, id) for id in ids)
