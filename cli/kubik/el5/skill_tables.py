"""The tables of skills and of their training: skills.toml and training.toml."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from kubik.core.fields import NOTHING, Count, Signed
from kubik.core.names import Name
from kubik.el5.terms import RoleId, SkillId, Small, StatId, StatusId, TitleId

# What the units in a weapon or a school improve.
Effect = Literal["attack", "damage", "time_factor", "armor_class"]


class Teacher(NamedTuple):
    """The units and the characteristics that a teacher demands before giving a status."""

    units: Count = 0
    stats: Mapping[StatId, Count] = NOTHING


class Skill(NamedTuple):
    """A skill. A secondary or tertiary one has a `parent`, which it never exceeds."""

    name: Name
    group: Literal["combat", "magic", "other"]
    parent: SkillId | None = None
    has_knowledge: bool = False
    elemental: bool = False
    per_unit: Mapping[Literal["life", "crystals", "crystals_rest", "sale"], Signed] = NOTHING
    teachers: Mapping[StatusId, Teacher] = NOTHING


class Status(NamedTuple):
    """A status in a skill: what it allows, and how many `times` each effect of a unit counts."""

    name: Name
    times: Mapping[Effect, Count] = NOTHING
    techniques: bool = False
    two_handed: bool = False
    two_weapons: bool = False
    elemental_titles: tuple[TitleId, ...] = ()
    units: Count = 0
    fee: Count = 0


class Title(NamedTuple):
    """A title that heroes of one role can hold."""

    name: Name
    role: RoleId


class Training(NamedTuple):
    """What units and knowledge give, and what teachers charge for them."""

    learned_per_knowledge: Count
    starting_knowledge: Small
    unit_fee: Count
    knowledge_fee: Count
    spell_fee: Count
    monster_casts: Small
    roll_per_unit: Count
    per_unit: Mapping[Effect, Fraction]
    statuses: Mapping[str, Status]
    titles: Mapping[str, Title]
