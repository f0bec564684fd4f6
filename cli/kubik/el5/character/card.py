"""The cards of Enchanted Land: facts only. `derived` and `strikes` work out the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from kubik.core import limits
from kubik.core.errors import KubikError
from kubik.core.fields import (
    BaseCard,
    Between,
    Complete,
    Count,
    IdOf,
    Label,
    Positive,
    Signed,
    empty,
)
from kubik.core.i18n import _
from kubik.core.names import fold
from kubik.el5.rulebook import TRAITS, Numbers, Rulebook, Traits, Ware
from kubik.el5.terms import (
    Aim,
    AlignmentId,
    ItemKind,
    Percent,
    RaceId,
    Reach,
    RoleId,
    Row,
    SkillId,
    Small,
    Span,
    StatId,
    StatusId,
    Tactics,
    TitleId,
    Triple,
)

GAME = "el5"
NO_STATUS = "normal"
FISTS = "fists"

Level = Annotated[int, Between(0, limits.LEVEL)]


@dataclass(frozen=True)
class Pool:
    """`base` is the roll plus what levels added; a `maximum` replaces all arithmetic."""

    SHORTHAND: ClassVar = "maximum"

    base: Count | None = None
    maximum: Count | None = None
    current: Count | None = None


@dataclass(frozen=True)
class Mastery:
    SHORTHAND: ClassVar = "units"

    units: Small = 0
    knowledge: Small = 0
    status: StatusId = NO_STATUS


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Belonging:
    name: Label
    id: str = ""
    kind: ItemKind | None = None
    count: Positive = 1
    equipped: bool = False


@dataclass(frozen=True, kw_only=True)
class Item(Numbers, _Belonging):
    """An item carries its own numbers. `id` says which of the shop's wares it is, if any."""

    SHORTHAND: ClassVar = "name"
    ADDED_LATER: ClassVar = (*TRAITS, "heals", "restores", "teaches", "weight")

    weight: Count | None = None


@dataclass(frozen=True)
class Condition:
    """`name` is an id of the table, or any reminder. With no `rounds` it lasts until removed."""

    SHORTHAND: ClassVar = "name"

    name: Label
    rounds: Positive | None = None


@dataclass(frozen=True, kw_only=True)
class Hero(BaseCard):
    """`choices` are levels whose choice is still to be made.

    `hunger` is the days that they have gone without food, and `fed` that they have eaten today.
    """

    ALWAYS_WRITTEN: ClassVar = ("format", "game", "alignment", "level", "xp", "coins")
    ADDED_LATER: ClassVar = ("rolls", "conditions", "hunger", "fed")

    game: str = GAME
    race: RaceId
    role: RoleId
    alignment: AlignmentId = "neutral"
    level: Level = 0
    xp: Annotated[int, Between(0, limits.EXPERIENCE)] = 0
    coins: Count = 0
    choices: Level = 0
    pool_raised_at: Level | None = None
    alignment_changed_at: Level | None = None
    hunger: Count = 0
    fed: bool = False
    titles: tuple[TitleId, ...] = ()
    spells: tuple[Annotated[str, IdOf("spell")], ...] = ()
    techniques: tuple[Annotated[str, IdOf("technique")], ...] = ()
    stats: Annotated[Mapping[StatId, Annotated[int, Between(1, limits.STAT)]], Complete("stat")]
    effects: Mapping[StatId, Annotated[int, Between(-limits.STAT, limits.STAT)]] = empty()
    life: Pool = Pool()
    crystals: Pool = Pool()
    character: Pool = Pool()
    skills: Mapping[SkillId, Mastery] = empty()
    items: tuple[Item, ...] = ()
    conditions: tuple[Condition, ...] = ()

    def mastery(self, skill: str | None) -> Mastery:
        return self.skills.get(skill or "", Mastery())

    def equipped(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.equipped and (not kinds or item.kind in kinds)]


class Loot(NamedTuple):
    """`coins` are a sum of money or a roll. Each of the `items` is there with this `chance`."""

    coins: str = "0"
    items: tuple[Item, ...] = ()
    chance: Percent = 100


@dataclass(frozen=True)
class Beast:
    """With no `morale` it never flees. `regeneration` is the life that comes back each round.

    `level` is that of the heroes whom it suits, and monsters of one `kin` go about together.
    """

    ADDED_LATER: ClassVar = (
        "level", "kin", "about", "about_ru",
        "speed", "tactics", "morale", "row", "regeneration", "loot",
    )  # fmt: skip

    armor_class: Triple
    time_factor: Signed
    reward: Count = 0
    level: Level | None = None
    kin: str = ""
    about: str = ""
    about_ru: str = ""
    speed: Positive | None = None
    tactics: Tactics = "weakest"
    morale: Percent | None = None
    row: Row = "front"
    regeneration: Count = 0
    loot: Loot | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Named:
    name: Label
    name_ru: str = ""


@dataclass(frozen=True, kw_only=True)
class Attack(Traits, _Named):
    """Without a `time_factor` of its own, it has the monster's. To friends, damage is life."""

    ADDED_LATER: ClassVar = (*TRAITS, "aim")

    kind: Reach = "melee"
    attack: Signed = 0
    damage: Span
    time_factor: Signed | None = None
    crystals: Count = 0
    aim: Aim = "enemy"


@dataclass(frozen=True, kw_only=True)
class Monster(BaseCard):
    ALWAYS_WRITTEN: ClassVar = ("format", "game")
    ADDED_LATER: ClassVar = ("rolls", "conditions")

    game: str = GAME
    monster: Beast
    life: Pool
    crystals: Pool = Pool()
    character: Pool = Pool()
    attacks: tuple[Attack, ...] = ()
    conditions: tuple[Condition, ...] = ()


Creature = Hero | Monster
AnyCreature = TypeVar("AnyCreature", Hero, Monster, Creature)


def as_creature(card: BaseCard) -> Creature:
    if not isinstance(card, Hero | Monster):
        raise KubikError(
            _(
                "{name} is a Lost Worlds card, and this is for Enchanted Land.",
                name=card.shown_name,
            ),
            fix=_("Lost Worlds cards go to duel and advance."),
        )
    return card


def as_hero(card: BaseCard) -> Hero:
    creature = as_creature(card)
    if not isinstance(creature, Hero):
        raise KubikError(
            _("{name} is a monster, and this is for heroes.", name=card.shown_name),
            fix=_("A monster's numbers are edited in its file."),
        )
    return creature


def item_from(ware: Ware, id: str) -> Item:
    numbers = {field.name: getattr(ware, field.name) for field in fields(Numbers)}
    return Item(name=str(ware.name), id=id, kind=ware.kind, **numbers)


def ware_of(item: Item, rules: Rulebook) -> Ware | None:
    """The shop's entry that the item was made from, if it has one."""
    return rules.combat.fists if item.id == FISTS else rules.shop.get(item.id)


def is_plain_ware(item: Item, rules: Rulebook) -> bool:
    """Whether the item is from the shop, and has not been given a name of its own."""
    ware = ware_of(item, rules)
    return bool(ware and fold(item.name) in map(fold, (item.id, *ware.name.spellings)))


def item_name(item: Item, rules: Rulebook) -> str:
    """In the user's language, if the shop knows the name."""
    ware = ware_of(item, rules)
    return str(ware.name) if ware and is_plain_ware(item, rules) else item.name


def _has_numbers(item: Item) -> bool:
    return any((*item.damage, *item.armor, item.attack, item.time_factor, item.bonus))


def completed_item(item: Item, rules: Rulebook) -> Item:
    """An item written without a `kind` takes what it lacks from the shop's ware of its name.

    If the shop has none, its numbers tell what it is.
    """
    if item.kind:
        return item
    wares = rules.vocabularies["ware"]
    id = wares.get(item.id or item.name)
    # A card with numbers of its own may be older than the ware of that name.
    if id is None or (id in wares.later and not item.id and _has_numbers(item)):
        shoots = any(w.kind == "ranged" and w.skill == item.skill for w in rules.shop.values())
        weapon: ItemKind = "ranged" if shoots and item.skill else "melee"
        kind: ItemKind = weapon if any(item.damage) else "armor" if any(item.armor) else "gear"
        return replace(item, kind=kind)
    blank = Item(name="")
    own: dict[str, Any] = {k: v for k, v in vars(item).items() if v != getattr(blank, k)}
    return replace(item_from(rules.shop[id], id), **own)


def condition_id(text: str, rules: Rulebook) -> str:
    """The table's id for this name; a reminder stays as it is."""
    return rules.vocabularies["condition"].get(text) or text


def completed(card: Creature, rules: Rulebook) -> Creature:
    """With what a card written by hand may leave to the tables filled in."""
    if card.conditions:
        named = (replace(old, name=condition_id(old.name, rules)) for old in card.conditions)
        card = replace(card, conditions=tuple(named))
    if isinstance(card, Monster):
        return card
    return replace(card, items=tuple(completed_item(item, rules) for item in card.items))
