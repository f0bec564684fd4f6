"""Things on a card: finding and stacking them, and what may be worn or held together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kubik.core.errors import KubikError, enforce
from kubik.core.i18n import N_, _
from kubik.core.names import Name, Vocabulary, fold
from kubik.el5.character.card import Hero, Item, item_name
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import HAND_SLOT, RUSSIAN_SLOTS

_HANDS = 2


def find_item(hero: Hero, text: str, rules: Rulebook, equipped: bool = False) -> int:
    """The place of an item on the card. Of several alike, one that is or isn't `equipped`."""
    names = {}
    for item in hero.items:
        ware = rules.shop.get(item.id)
        also = (item.name, item.id, *ware.name.spellings) if ware else ()
        names[item_name(item, rules)] = Name(item_name(item, rules), also=also)
    vocabulary = Vocabulary(N_("The card has no “{name}”."), names)
    try:
        wanted = vocabulary.get_loosely(text) or vocabulary.find(text)
    except KubikError as error:
        raise KubikError(error.message, fix=error.fix) from None
    places = [at for at, item in enumerate(hero.items) if item_name(item, rules) == wanted]
    return min(places, key=lambda at: hero.items[at].equipped != equipped)


def _with_item(hero: Hero, at: int, *items: Item) -> Hero:
    return replace(hero, items=(*hero.items[:at], *items, *hero.items[at + 1 :]))


def add(hero: Hero, item: Item, rules: Rulebook) -> tuple[Hero, int]:
    """The hero with the item, stacked on its like if there is one, and its place."""

    def kind_of(thing: Item) -> Item:
        return replace(thing, count=1, name=item_name(thing, rules))

    for at, owned in enumerate(hero.items):
        if kind_of(owned) == kind_of(item):
            return _with_item(hero, at, replace(owned, count=owned.count + item.count)), at
    return replace(hero, items=(*hero.items, item)), len(hero.items)


def remove(hero: Hero, at: int, count: int, rules: Rulebook) -> Hero:
    """With `count` fewer of the item at this place."""
    item = hero.items[at]
    if count > item.count:
        raise KubikError(
            _("The card has only {count} × {name}.", count=item.count, name=item_name(item, rules)),
            fix=_("Lower --count."),
        )
    return _with_item(hero, at, *[replace(item, count=item.count - count)] * (count < item.count))


def _slot(item: Item) -> str:
    return RUSSIAN_SLOTS.get(fold(item.slot), fold(item.slot))


def _hands(item: Item) -> int:
    if item.kind == "melee":
        return _HANDS if item.two_handed else 1
    return int(_slot(item) == HAND_SLOT)


def _least_status(allows: str, rules: Rulebook) -> str:
    """The name of the first status that allows `two_handed`, `two_weapons` or `techniques`."""
    statuses = rules.training.statuses.values()
    return next((str(status.name) for status in statuses if getattr(status, allows)), "—")


def technique_objections(hero: Hero, skill: str, rules: Rulebook) -> Iterator[str]:
    if not rules.training.statuses[hero.mastery(skill).status].techniques:
        status = _least_status("techniques", rules)
        yield _("Techniques need the status {status} in the weapon.", status=status)


def skill_objections(hero: Hero, item: Item, rules: Rulebook) -> Iterator[str]:
    if item.skill:
        name, skill = item_name(item, rules), rules.name("skill", item.skill)
        mastery = hero.mastery(item.skill)
        if not mastery.units:
            yield _("{name} needs the skill {skill}.", name=name, skill=skill)
        elif item.two_handed and not rules.training.statuses[mastery.status].two_handed:
            yield _(
                "{name} takes both hands, which needs the status {status} in {skill}.",
                status=_least_status("two_handed", rules),
                name=name,
                skill=skill,
            )


def weapon_objections(hero: Hero, weapons: Sequence[Item], rules: Rulebook) -> Iterator[str]:
    """Why these weapons cannot be used together."""
    for weapon in weapons:
        yield from skill_objections(hero, weapon, rules)
        status = rules.training.statuses[hero.mastery(weapon.skill).status]
        if len(weapons) > 1 and weapon.skill and not status.two_weapons:
            skill = rules.name("skill", weapon.skill)
            yield _(
                "Two weapons at once need the status {status} in {skill}.",
                skill=skill,
                status=_least_status("two_weapons", rules),
            )


def outfit_objections(hero: Hero, rules: Rulebook) -> Iterator[str]:
    """Why all that is equipped cannot be, together."""
    yield from weapon_objections(hero, hero.equipped("melee"), rules)
    worn = hero.equipped()
    for at, item in enumerate(worn):
        yield from skill_objections(hero, item, rules)
        for other in worn[:at]:
            if item.kind != "melee" and _displaces(item, other):
                yield _(
                    "{first} and {second} take the same place.",
                    first=item_name(other, rules),
                    second=item_name(item, rules),
                )
    if sum(map(_hands, worn)) > _HANDS:
        yield _("That takes more than two hands.")


def _displaces(new: Item, old: Item) -> bool:
    same_weapon = new.kind == old.kind and new.kind in ("melee", "ranged")
    same_slot = bool(new.slot) and _slot(new) == _slot(old)
    return same_weapon or same_slot or _hands(new) + _hands(old) > _HANDS


def equip(hero: Hero, at: int, rules: Rulebook, second: bool = False, force: bool = False) -> Hero:
    """What was in the item's place goes into the pack; a held weapon stays beside a `second`."""
    item = hero.items[at]
    if item.equipped:
        return hero
    items = [
        replace(old, equipped=False)
        if _displaces(item, old) and not (second and old.kind == item.kind == "melee")
        else old
        for old in hero.items
    ]
    spare = [replace(item, count=item.count - 1)] * (item.count > 1)
    items[at : at + 1] = [replace(item, count=1, equipped=True), *spare]
    dressed, standing = replace(hero, items=tuple(items)), set(outfit_objections(hero, rules))
    enforce((new for new in outfit_objections(dressed, rules) if new not in standing), force)
    return dressed


def unequip(hero: Hero, at: int) -> Hero:
    return _with_item(hero, at, replace(hero.items[at], equipped=False))
