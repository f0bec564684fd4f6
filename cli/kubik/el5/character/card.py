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
    empty_mapping,
)
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.el5.rulebook import TRAITS, ItemNumbers, Rulebook, Traits, Ware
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
    """Life, crystals or character points, as the card stores them.

    `base` is the roll plus what levels added. A `maximum` replaces all arithmetic.
    """

    SHORTHAND: ClassVar = "maximum"

    base: Count | None = None
    maximum: Count | None = None
    current: Count | None = None


@dataclass(frozen=True)
class Mastery:
    """How far a hero has come in one skill."""

    SHORTHAND: ClassVar = "units"

    units: Small = 0
    knowledge: Small = 0
    status: StatusId = NO_STATUS


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _ItemHeading:
    """The fields of an item that a card writes before its numbers."""

    name: Label
    id: str = ""
    kind: ItemKind | None = None
    count: Positive = 1
    equipped: bool = False


@dataclass(frozen=True, kw_only=True)
class Item(ItemNumbers, _ItemHeading):
    """A thing on a card, with its own numbers. `id` is that of the shop's ware, if it is one."""

    SHORTHAND: ClassVar = "name"
    ADDED_LATER: ClassVar = (*TRAITS, "heals", "restores", "teaches", "weight")

    weight: Count | None = None


@dataclass(frozen=True)
class Condition:
    """A condition on a card.

    `name` is an id of the table, or any reminder. It lasts some `rounds` or some `days`, and with
    neither until it is removed.
    """

    SHORTHAND: ClassVar = "name"
    ADDED_LATER: ClassVar = ("days",)

    name: Label
    rounds: Positive | None = None
    days: Annotated[int, Between(1, limits.CONDITION_DAYS)] | None = None


@dataclass(frozen=True, kw_only=True)
class Hero(BaseCard):
    """A hero's card.

    `choices` counts the levels whose choice is still to be made. `hunger` is the days that the
    hero has gone without food, and `fed` says that they have eaten today.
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
    effects: Mapping[StatId, Annotated[int, Between(-limits.STAT, limits.STAT)]] = empty_mapping()
    life: Pool = Pool()
    crystals: Pool = Pool()
    character: Pool = Pool()
    skills: Mapping[SkillId, Mastery] = empty_mapping()
    items: tuple[Item, ...] = ()
    conditions: tuple[Condition, ...] = ()

    def mastery(self, skill: str | None) -> Mastery:
        """Returns the hero's mastery of a skill, which is blank for a skill that they lack."""
        return self.skills.get(skill or "", Mastery())

    def equipped_items(self, *kinds: str) -> list[Item]:
        """Returns what is worn or held: all of it, or only the items of these kinds."""
        return [item for item in self.items if item.equipped and (not kinds or item.kind in kinds)]


class Loot(NamedTuple):
    """What a monster leaves when it falls.

    `coins` are a sum of money or a roll. Each of the `items` is there with this `chance`.
    """

    coins: str = "0"
    items: tuple[Item, ...] = ()
    chance: Percent = 100


@dataclass(frozen=True)
class Beast:
    """The `[monster]` section of a monster's card: its fighting numbers and its habits.

    With no `morale` it never flees. `regeneration` is the life that comes back each round.
    `level` is that of the heroes whom it suits, and monsters of one `kin` go about together.
    """

    ADDED_LATER: ClassVar = (
        "level",
        "kin",
        "about",
        "about_ru",
        "speed",
        "tactics",
        "morale",
        "row",
        "regeneration",
        "loot",
    )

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
class _AttackHeading:
    """The fields of an attack that a card writes before its traits."""

    name: Label
    name_ru: str = ""


@dataclass(frozen=True, kw_only=True)
class Attack(Traits, _AttackHeading):
    """One of a monster's attacks.

    Without a `time_factor` of its own, it has the monster's. Aimed at friends, its damage is life.
    """

    ADDED_LATER: ClassVar = (*TRAITS, "aim")

    kind: Reach = "melee"
    attack: Signed = 0
    damage: Span
    time_factor: Signed | None = None
    crystals: Count = 0
    aim: Aim = "enemy"


@dataclass(frozen=True, kw_only=True)
class Monster(BaseCard):
    """A monster's card. Only a hired one eats, and so can have days of `hunger`."""

    ALWAYS_WRITTEN: ClassVar = ("format", "game")
    ADDED_LATER: ClassVar = ("rolls", "conditions", "hunger")

    game: str = GAME
    hunger: Count = 0
    monster: Beast
    life: Pool
    crystals: Pool = Pool()
    character: Pool = Pool()
    attacks: tuple[Attack, ...] = ()
    conditions: tuple[Condition, ...] = ()


Creature = Hero | Monster
AnyCreature = TypeVar("AnyCreature", Hero, Monster, Creature)


def as_creature(card: BaseCard) -> Creature:
    """Returns the card as a hero or a monster, and refuses one of the other game."""
    if not isinstance(card, Hero | Monster):
        raise KubikError(
            _(
                "{name} is a Lost Worlds card, and this is for Enchanted Land.",
                name=card.shown_name,
            ),
            fix=_("A Lost Worlds card fights only in duels."),
        )
    return card


def as_hero(card: BaseCard) -> Hero:
    """Returns the card as a hero, and refuses any other."""
    creature = as_creature(card)
    if not isinstance(creature, Hero):
        raise KubikError(
            _("{name} is a monster, and this is for heroes.", name=card.shown_name),
            fix=_("A monster's numbers are edited in its file."),
        )
    return creature


def make_item(ware: Ware, id: str) -> Item:
    """Returns an item with the name and the numbers of the shop's ware."""
    numbers = {field.name: getattr(ware, field.name) for field in fields(ItemNumbers)}
    return Item(name=str(ware.name), id=id, kind=ware.kind, **numbers)


def ware_of(item: Item, rules: Rulebook) -> Ware | None:
    """Returns the shop's entry that the item was made from, if it has one."""
    if item.id == FISTS:
        return rules.combat.fists
    return rules.shop.get(item.id)


def is_plain_ware(item: Item, rules: Rulebook) -> bool:
    """Whether the item is from the shop, and has not been given a name of its own."""
    ware = ware_of(item, rules)
    if ware is None:
        return False
    return fold_name(item.name) in map(fold_name, (item.id, *ware.name.spellings))


def item_name(item: Item, rules: Rulebook) -> str:
    """Returns the item's name, in the user's language if the shop knows that name."""
    ware = ware_of(item, rules)
    if ware and is_plain_ware(item, rules):
        return str(ware.name)
    return item.name


def complete_item(item: Item, rules: Rulebook) -> Item:
    """Fills in an item that was written without a `kind`.

    It takes what it lacks from the shop's ware of its name. If the shop has none, its numbers
    tell what kind it is.
    """
    if item.kind:
        return item
    id = _find_ware_id(item, rules)
    if id is None:
        return replace(item, kind=_infer_kind(item, rules))
    blank = Item(name="")
    own_values: dict[str, Any] = {
        key: value for key, value in vars(item).items() if value != getattr(blank, key)
    }
    return replace(make_item(rules.shop[id], id), **own_values)


def _find_ware_id(item: Item, rules: Rulebook) -> str | None:
    wares = rules.vocabularies["ware"]
    id = wares.get(item.id or item.name)
    # A card with numbers of its own may be older than the ware of that name.
    if id in wares.later and not item.id and _has_numbers(item):
        return None
    return id


def _has_numbers(item: Item) -> bool:
    return any((*item.damage, *item.armor, item.attack, item.time_factor, item.bonus))


def _infer_kind(item: Item, rules: Rulebook) -> ItemKind:
    if any(item.damage):
        ranged_skills = {ware.skill for ware in rules.shop.values() if ware.kind == "ranged"}
        if item.skill and item.skill in ranged_skills:
            return "ranged"
        return "melee"
    if any(item.armor):
        return "armor"
    return "gear"


def condition_id(text: str, rules: Rulebook) -> str:
    """Returns the table's id for a condition's name. A reminder stays as it is."""
    return rules.vocabularies["condition"].get(text) or text


def complete_card(card: Creature, rules: Rulebook) -> Creature:
    """Fills in what a card written by hand may leave to the tables."""
    if card.conditions:
        conditions = [replace(old, name=condition_id(old.name, rules)) for old in card.conditions]
        card = replace(card, conditions=tuple(conditions))
    if isinstance(card, Monster):
        return card
    return replace(card, items=tuple(complete_item(item, rules) for item in card.items))
