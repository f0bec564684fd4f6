"""Things on a card: finding and stacking them, and what may be worn or held together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from kubik.core.errors import enforce_rules
from kubik.core.i18n import _
from kubik.core.names import fold_name
from kubik.el5.character.card import Hero, Item, item_name
from kubik.el5.items.holders import AnyHolder, Holder
from kubik.el5.items.picking import are_alike, choose_items, too_few_error
from kubik.el5.rulebook import Rulebook
from kubik.el5.skill_tables import Status
from kubik.el5.terms import HAND_SLOT, RUSSIAN_SLOTS, WEAPON_KINDS

_HANDS = 2


def find_item(holder: Holder, text: str, rules: Rulebook) -> int:
    """Returns the index on the card of the item that a user means: one in the pack, if any is."""
    return choose_items(holder, text, "use", rules).places[0]


def _replace_item(holder: AnyHolder, at: int, *items: Item) -> AnyHolder:
    """Returns the holder with these items, or with none, in place of the one at this index."""
    return replace(holder, items=(*holder.items[:at], *items, *holder.items[at + 1 :]))


def add_item(holder: AnyHolder, item: Item, rules: Rulebook) -> tuple[AnyHolder, int]:
    """Returns the holder with the item, stacked on its like if there is one, and its index."""
    for at, owned in enumerate(holder.items):
        if owned.equipped == item.equipped and are_alike(owned, item, rules):
            return _replace_item(holder, at, replace(owned, count=owned.count + item.count)), at
    return replace(holder, items=(*holder.items, item)), len(holder.items)


def remove_item(holder: AnyHolder, at: int, count: int, rules: Rulebook) -> AnyHolder:
    """Returns the holder with `count` fewer of the item at this index."""
    item = holder.items[at]
    if count > item.count:
        raise too_few_error(holder, [at], rules)
    if count == item.count:
        return _replace_item(holder, at)
    return _replace_item(holder, at, replace(item, count=item.count - count))


def _slot_of(item: Item) -> str:
    slot = fold_name(item.slot)
    return RUSSIAN_SLOTS.get(slot, slot)


def _count_hands(item: Item) -> int:
    """Returns how many hands the item takes while it is equipped."""
    if item.kind == "melee":
        return _HANDS if item.two_handed else 1
    return 1 if _slot_of(item) == HAND_SLOT else 0


def _name_lowest_status(is_enough: Callable[[Status], bool], rules: Rulebook) -> str:
    """Returns the name of the lowest status that is enough for something, or a dash."""
    for status in rules.training.statuses.values():
        if is_enough(status):
            return str(status.name)
    return "—"


def technique_objections(hero: Hero, skill: str, rules: Rulebook) -> Iterator[str]:
    """Yields the reason why the hero cannot use this weapon's techniques, if there is one."""
    if not rules.training.statuses[hero.mastery(skill).status].techniques:
        needed = _name_lowest_status(lambda status: status.techniques, rules)
        yield _("Techniques need the status {status} in the weapon.", status=needed)


def skill_objections(hero: Hero, item: Item, rules: Rulebook) -> Iterator[str]:
    """Yields the reason why the hero's skill is too low for this item, if it is."""
    if not item.skill:
        return
    name = item_name(item, rules)
    skill = rules.name("skill", item.skill)
    mastery = hero.mastery(item.skill)
    if not mastery.units:
        yield _("{name} needs the skill {skill}.", name=name, skill=skill)
    elif item.two_handed and not rules.training.statuses[mastery.status].two_handed:
        yield _(
            "{name} takes both hands, which needs the status {status} in {skill}.",
            status=_name_lowest_status(lambda status: status.two_handed, rules),
            name=name,
            skill=skill,
        )


def weapon_objections(hero: Hero, weapons: Sequence[Item], rules: Rulebook) -> Iterator[str]:
    """Yields the reasons why the hero cannot use these weapons together."""
    for weapon in weapons:
        yield from skill_objections(hero, weapon, rules)
        own_status = rules.training.statuses[hero.mastery(weapon.skill).status]
        if len(weapons) > 1 and weapon.skill and not own_status.two_weapons:
            yield _(
                "Two weapons at once need the status {status} in {skill}.",
                skill=rules.name("skill", weapon.skill),
                status=_name_lowest_status(lambda status: status.two_weapons, rules),
            )


def outfit_objections(hero: Hero, rules: Rulebook) -> Iterator[str]:
    """Yields the reasons why the hero cannot have all their equipped items on at once."""
    yield from weapon_objections(hero, hero.equipped_items("melee"), rules)
    worn = hero.equipped_items()
    for at, item in enumerate(worn):
        yield from skill_objections(hero, item, rules)
        for earlier in worn[:at]:
            if item.kind != "melee" and _is_in_the_way(earlier, item):
                yield _(
                    "{first} and {second} take the same place.",
                    first=item_name(earlier, rules),
                    second=item_name(item, rules),
                )
    if sum(_count_hands(item) for item in worn) > _HANDS:
        yield _("That takes more than two hands.")


def _is_in_the_way(old: Item, new: Item) -> bool:
    """Whether the `old` item takes the place or the hands that the `new` one needs."""
    if new.kind == old.kind and new.kind in WEAPON_KINDS:
        return True
    if new.slot and _slot_of(new) == _slot_of(old):
        return True
    return _count_hands(new) + _count_hands(old) > _HANDS


def equip(hero: Hero, at: int, rules: Rulebook, second: bool = False, force: bool = False) -> Hero:
    """Returns the hero with one of the item at this index worn or held.

    What was in its place goes into the pack, but a held weapon stays beside a `second` one.
    Only the objections that the hero's outfit did not already have can stop it.
    """
    item = hero.items[at]
    if item.equipped:
        return hero
    items = []
    for old in hero.items:
        stays_in_hand = second and old.kind == "melee" and item.kind == "melee"
        if _is_in_the_way(old, item) and not stays_in_hand:
            items.append(replace(old, equipped=False))
        else:
            items.append(old)
    items[at] = replace(item, count=1, equipped=True)
    if item.count > 1:
        items.insert(at + 1, replace(item, count=item.count - 1))
    dressed = replace(hero, items=tuple(items))
    old_objections = set(outfit_objections(hero, rules))
    enforce_rules(
        (new for new in outfit_objections(dressed, rules) if new not in old_objections), force
    )
    return dressed


def unequip(hero: Hero, at: int) -> Hero:
    """Returns the hero with the item at this index put in the pack."""
    return _replace_item(hero, at, replace(hero.items[at], equipped=False))
