"""The tables of Enchanted Land, as values. docs/house-rules.md explains each key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from kubik.core import limits
from kubik.core.fields import NOTHING, Between, Count, IdOf, Positive, Signed, empty_mapping
from kubik.core.names import Name, Vocabulary
from kubik.el5.preparing_table import Preparing
from kubik.el5.skill_tables import Skill, Training
from kubik.el5.tactics_table import TacticsTable
from kubik.el5.terms import (
    Aim,
    AlignmentId,
    ConditionId,
    ItemKind,
    Percent,
    RoleId,
    SkillId,
    Span,
    StatId,
    StatusId,
    Triple,
)
from kubik.el5.travel_table import TravelRules

Scale = Mapping[Signed, Signed]


class Hunger(NamedTuple):
    """How long a hero can go without food, and how much hunger then slows healing."""

    endurance_per_day: Positive
    life_percent: Percent
    drinks: tuple[str, ...]


class Carrying(NamedTuple):
    """How much a hero can carry, and what each kind of item usually weighs."""

    per_endurance: Count
    without_sacks: Count
    weights: Mapping[ItemKind, Count]


class Stats(NamedTuple):
    """The characteristics, and the scales of what they add to rolls, points and coins."""

    lowest: Positive
    playable: Mapping[StatId, Count]
    names: Mapping[str, Name]
    rolls: Scale
    points: Scale
    coins: Scale
    hunger: Hunger
    carrying: Carrying


def value_on_scale(scale: Scale, value: int) -> int:
    """Returns what the scale gives for the range that the value falls in.

    Each key of a scale is the start of a range. A value below them all counts as the lowest.
    """
    start = max((start for start in scale if start <= value), default=min(scale))
    return scale[start]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Traits:
    """What a spell, a technique, a monster's attack or a thing does besides its damage.

    It reaches so many `targets`. On each that it hits it `inflicts` a condition for some `rounds`,
    and ends those that it `cures`. `drains` is the percentage of the damage that the striker gains
    as life. One made `from_behind` needs an ambush, or a target who is busy with somebody else.
    """

    targets: Annotated[int, Between(1, limits.FIGHTERS)] = 1
    stuns: bool = False
    inflicts: ConditionId | None = None
    rounds: Positive | None = None
    cures: tuple[ConditionId, ...] = ()
    drains: Percent = 0
    revives: bool = False
    from_behind: bool = False


TRAITS = tuple(Traits.__annotations__)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ItemNumbers(Traits):
    """The numbers that say what an item does, whether it lies in the shop or is on a card.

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
    bonus: Mapping[StatId, Signed] = empty_mapping()
    heals: Span = (0, 0)
    restores: Span = (0, 0)
    teaches: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ware(ItemNumbers):
    """An item as the shop offers it.

    A sack `holds` so much weight, and an animal `bears` it. `resale` is the percentage of the
    price that a shop pays for it.
    """

    name: Name
    kind: ItemKind
    about: Name | None = None
    weight: Count | None = None
    holds: Count = 0
    bears: Count = 0
    resale: Percent | None = None


class Cantrip(NamedTuple):
    """The weak spell that every caster has, and that takes no crystals."""

    name: Name
    allowed: bool
    attack: Signed
    damage: Span
    time_factor: Signed


class ToHit(NamedTuple):
    """The numbers of the formula for the roll that a blow needs."""

    base: Signed
    most: Signed
    least: Signed
    unhittable: bool
    unhittable_below: Signed


class Flight(NamedTuple):
    """The rule for fleeing from a battle."""

    need: Signed
    reward_percent: Count


class Combat(NamedTuple):
    """The numbers of the rules of combat."""

    time_per_speed: Positive
    round_time_factor: Positive
    hero_reward: Count
    share_experience: bool
    monsters_take_shares: bool
    experience_is_final: bool
    monster_stat: Positive
    defence: Triple
    to_hit: ToHit
    flight: Flight
    fists: Ware
    cantrip: Cantrip
    one_weapon_per_technique: bool


class PoolRule(NamedTuple):
    """The rule for life, crystals or character points: what adds to it, and how it recovers."""

    name: Name
    stat: StatId
    rest: Span
    least: Count = 0
    low: Count = 0
    rest_stat: StatId | None = None
    rest_step: Count = 0


class Levels(NamedTuple):
    """The rules for gaining levels, and the level curves that the rulebook prints."""

    formula: bool
    slip_percent: Count
    pool_die: Positive
    pool_every: Count
    alignment_every: Count
    printed: Mapping[str, tuple[Positive, ...]]
    deeds: Mapping[str, Name]


class Coin(NamedTuple):
    """A kind of coin, with its `worth` in the smallest ones."""

    name: Name
    worth: Positive
    in_change: bool = True


class Money(NamedTuple):
    """The coins, a new hero's money, and what a shop pays for used things."""

    starting_coins: Count
    sale_percent: Count
    coins: Mapping[str, Coin]


class Alignment(NamedTuple):
    """An alignment, with the `percent` of experience that it gets for each kind of deed."""

    name: Name
    percent: Mapping[Annotated[str, IdOf("deed")], Signed] = NOTHING
    otherwise: Signed = 100


class Race(NamedTuple):
    """A race: its starting numbers, and what it never becomes."""

    name: Name
    armor_class: Triple
    life: Span
    character: Span
    changes: Mapping[StatId, Signed] = NOTHING
    barred_roles: tuple[RoleId, ...] = ()
    barred_alignments: tuple[AlignmentId, ...] = ()


class Role(NamedTuple):
    """A role: what it asks of a hero, what it starts with, and what it may learn."""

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
    first_units: Count = 0


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Technique(Traits):
    """A special blow with a weapon. Its numbers change those of the plain blow."""

    name: Name
    about: Name | None = None
    skill: SkillId
    level: Positive
    attack: Signed = 0
    damage: Signed = 0
    time_factor: Signed = 0


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Spell(Traits):
    """A spell. One that `heals` is aimed at friends, to whom its `damage` is life."""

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
    """What a condition does to a card while it lasts."""

    name: Name
    stats: Mapping[StatId, Signed] = NOTHING
    armor: Triple = (0, 0, 0)
    attack: Signed = 0
    damage: Signed = 0
    time_percent: Positive = 100
    life: Signed = 0
    stops: bool = False
    rounds: Positive | None = None
    life_a_day: Signed = 0
    trap_rounds: Positive | None = None


class Rulebook:
    """All the tables of the game.

    Each field is one file of tables/el5, which `read` gives when it is first asked for.
    """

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
    tactics: TacticsTable
    travel: TravelRules

    def __init__(self, read: Callable[[str], Any], vocabularies: Mapping[str, Vocabulary]) -> None:
        self._read = read
        self.vocabularies = vocabularies

    if not TYPE_CHECKING:  # Or mypy would take any misspelt field for a table.

        def __getattr__(self, table: str) -> Any:
            if table not in Rulebook.__annotations__:
                raise AttributeError(table)
            contents = self._read(table)
            setattr(self, table, contents)
            return contents

    def find(self, kind: str, text: str) -> str:
        """Returns the id of the race, role, stat and so on that a user means."""
        return self.vocabularies[kind].find(text)

    def name(self, kind: str, id: str) -> str:
        """Returns the name of a race, role, stat and so on in the user's language."""
        return str(self.vocabularies[kind].names[id])

    def join_names(self, kind: str, ids: tuple[str, ...] | list[str]) -> str:
        """Returns the names of these ids in the user's language, with commas."""
        return ", ".join(self.name(kind, id) for id in ids)
